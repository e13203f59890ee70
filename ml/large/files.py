"""Where the large model is kept, and how it gets there. Imports no torch, so the window can ask."""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from core.errors import MatchdeskError
from ml.converting import SCRATCH, convert_once
from ml.downloading import progress_bar
from ml.large.chat import Unavailable

NAME = "HuggingFaceTB/SmolLM3-3B"
REVISION = "fcdab600285a1a9288ed2b08a38e2499bb9cca79"
DOWNLOAD_BYTES, KEPT_BYTES = 6_170_000_000, 3_110_000_000
GET_COMMAND = "matchdesk models get-large"
SIZE = f"a {DOWNLOAD_BYTES / 1e9:.1f} GB download, of which {KEPT_BYTES / 1e9:.1f} GB stays on disk"
NEEDS = "about 6 GB of memory"
WEIGHTS, TOKENIZER = "model.bin", "tokenizer.json"
_SIZES = "sizes.json"
_SOURCE_FILES = ["config.json", TOKENIZER, "*.safetensors"]

Progress = Callable[[str, int, int], None]  # "Downloading" or "Converting", bytes done, bytes in all


def _home() -> Path:
    return Path(os.environ.get("MATCHDESK_LARGE") or user_cache_path("matchdesk", appauthor=False)) / "large"


def model_folder() -> Path:
    return _home() / f"smollm3-{REVISION[:8]}-int8"


def is_on_disk() -> bool:
    return os.path.isdir(model_folder())


def check_whole() -> None:
    """A folder copied from another computer may have been cut short."""
    folder = model_folder()
    with suppress(OSError, ValueError):
        sizes = json.loads((folder / _SIZES).read_bytes())
        if sizes == {name: (folder / name).stat().st_size for name in sizes}:
            return
    raise Unavailable(f"The large model in {folder} is damaged: `{GET_COMMAND} --remove`, then get it again.")


def get_model(progress: Progress) -> Path:
    """Safe to kill: files that were downloaded whole are kept for the next try."""
    from ml.large.conversion import convert

    target, downloads = model_folder(), _home() / "download"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name("get.lock"), timeout=0):
            shutil.rmtree(target.with_name(SCRATCH), ignore_errors=True)  # or it would count against the free space
            if not is_on_disk():
                source = _own_copy() or _download(downloads, progress)
                convert_once(
                    target, lambda to: _with_sizes(convert(source, to, progress)), round(KEPT_BYTES / 1e9 + 0.5)
                )
            shutil.rmtree(downloads, ignore_errors=True)
    except Timeout:
        raise MatchdeskError("Another Matchdesk is already getting the large model.") from None
    except OSError as error:
        raise MatchdeskError(f"Cannot keep the large model in {target.parent}: {error.strerror or error}.") from error
    return target


def remove_model() -> None:
    """Renamed first, so that half a model is never taken for a whole one."""
    leftovers = _home() / "download"
    try:
        for folder in (leftovers, _home() / SCRATCH):
            shutil.rmtree(folder, ignore_errors=True)
        if is_on_disk():
            shutil.rmtree(model_folder().rename(leftovers))
    except OSError as error:
        raise MatchdeskError(f"Cannot delete {model_folder()}: {error.strerror or error}.") from error


def _with_sizes(folder: Path) -> Path:
    sizes = {path.name: path.stat().st_size for path in folder.iterdir()}
    (folder / _SIZES).write_text(json.dumps(sizes), encoding="utf-8")
    return folder


def _own_copy() -> Path | None:
    """In `MATCHDESK_MODELS`, or downloaded by another program. It is read and left alone."""
    import huggingface_hub

    folders = []
    if chosen := os.environ.get("MATCHDESK_MODELS"):
        folders += [Path(chosen, NAME), Path(chosen, NAME.rpartition("/")[2])]
    with suppress(OSError, ValueError):
        cached = huggingface_hub.snapshot_download(
            NAME, revision=REVISION, allow_patterns=_SOURCE_FILES, local_files_only=True
        )
        folders.append(Path(cached))
    return next((folder for folder in folders if all(any(folder.glob(name)) for name in _SOURCE_FILES)), None)


def _download(folder: Path, progress: Progress) -> Path:
    import huggingface_hub

    for piece in list(folder.rglob("*.incomplete")):  # a killed download's; none is ever resumed
        piece.unlink()
    needed = DOWNLOAD_BYTES + KEPT_BYTES - sum(path.stat().st_size for path in folder.glob("*.safetensors"))
    if (free := shutil.disk_usage(folder.parent).free) < needed:
        raise MatchdeskError(
            f"Getting the large model needs {needed / 1e9:.1f} GB free in {folder.parent}, which has "
            f"{free / 1e9:.1f} GB. Make room, or set MATCHDESK_LARGE to a folder on another disk."
        )
    bar = progress_bar(lambda done, total: progress("Downloading", done, total))
    try:
        huggingface_hub.snapshot_download(
            NAME, revision=REVISION, allow_patterns=_SOURCE_FILES, local_dir=folder, tqdm_class=bar
        )
        if not all(any(folder.glob(name)) for name in _SOURCE_FILES):  # offline, the hub returns whatever is there
            raise ConnectionError
    except Exception as error:  # the hub's client, HTTP and the disk each raise their own kinds
        raise MatchdeskError(
            f"Could not download the model {NAME} ({type(error).__name__}). Check the connection and try again."
        ) from error
    return folder
