"""Downloads the public corpora into a corpus folder. Nothing is saved that fails its hash."""

import csv
import json
import os
import zlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import httpx

from core.errors import MatchdeskError
from core.limits import MAX_FILE_BYTES
from core.network import client_options
from ml.corpus import source_folder, split_ids
from ml.research.data.sources import CORPORA, SOURCES, File, credit, digest
from ml.research.data.splits import add_splits, save, saved_splits

_GITHUB = "https://raw.githubusercontent.com"
_TIMEOUT_SECONDS = 30.0
Progress = Callable[[str, int, int], None]  # a source, its files done, and all its files


def fetch(names: Sequence[str], root: Path, progress: Progress) -> None:
    """Files that are already there and whole are kept, so a broken-off download goes on where it stopped."""
    saved_splits(root)  # a damaged one is better reported before the download than after
    hashes = json.loads((CORPORA / "hashes.json").read_text(encoding="utf-8"))
    mirror = os.environ.get("MATCHDESK_CORPUS_URL", "").rstrip("/")
    # The proxies of the environment are for the internet, not for a mirror.
    options = client_options(httpx.URL(mirror or _GITHUB))
    if mirror:
        options["proxy"] = None
    with httpx.Client(timeout=_TIMEOUT_SECONDS, follow_redirects=True, **options) as client:
        for name in names:
            source, expected = SOURCES[name], hashes[name]
            save(root / name / "CREDIT.md", f"{credit(name)}\n".encode())
            files = list(source.files(tuple(expected)))
            for done, file in enumerate(files, 1):
                address = f"{mirror or _GITHUB}/{source.repository}/{source.commit}/{file.remote}"
                if not _is_there(root / file.local, file, expected):
                    save(root / file.local, _checked(_download(client, address), file, expected, address))
                progress(name, done, len(files))
            if name == "sportsmole":  # its files name neither the teams nor the result
                save(root / name / "matches.json", (CORPORA / "sportsmole.json").read_bytes())
            parts = split_ids(CORPORA).items()
            add_splits(root, {part: ids for part, ids in parts if source_folder(root, part).name == name})


def _is_there(path: Path, file: File, expected: Mapping[str, str]) -> bool:
    if not os.path.lexists(path):
        return False
    try:
        _checked(path.read_bytes(), file, expected, str(path))
    except (MatchdeskError, OSError) as error:  # it may be the user's own work
        raise MatchdeskError(f"{path} is there, but is not the corpus's file. Move it away and fetch again.") from error
    return True


def _checked(data: bytes, file: File, expected: Mapping[str, str], place: str) -> bytes:
    try:
        kept, content = file.unpack(data, file.ids)
    except (
        MatchdeskError, ValueError, LookupError, TypeError, AttributeError, RecursionError, EOFError, OSError,
        csv.Error, zlib.error,
    ) as error:  # fmt: skip
        raise MatchdeskError(f"{place} is not the file that was expected, so it was not saved.") from error
    if wrong := [match for match in file.ids if digest(content.get(match)) != expected[match]]:
        raise MatchdeskError(
            f"{place} fails the hash check for {len(wrong)} of {len(file.ids)} (the first is {wrong[0]}), so it was "
            "not saved."
        )
    return kept


def _download(client: httpx.Client, address: str) -> bytes:
    body = bytearray()
    try:
        with client.stream("GET", address) as response:
            if not response.is_success:
                raise MatchdeskError(f"Could not download {address} (HTTP {response.status_code}).")
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > MAX_FILE_BYTES:
                    raise MatchdeskError(f"{address} is too large to be the file that was expected.")
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise MatchdeskError(
            f"Could not download {address} ({type(error).__name__}). Run the command again to go on from here."
        ) from error
    return bytes(body)
