"""Making and saving a source's splits."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from core.errors import MatchdeskError
from core.files import write_file
from ml.corpus import SPLITS, SPLITS_FILE, Splits, split_ids

HELD_OUT_SHARE = 0.15  # for validation, and again for the test


def make_splits(ids: Iterable[str], seed: int = 0, kept: Mapping[str, str] | None = None) -> Splits:
    """SOCCER's 70/15/15, by match. Ordering by hash gives the same split on any Python, from ids in any order.

    A match in `kept` stays in the split given there, and only the others are dealt out.
    """
    ids, kept = list(dict.fromkeys(ids)), kept or {}
    shuffled = sorted(set(ids) - set(kept), key=lambda match: hashlib.sha256(f"{seed}:{match}".encode()).digest())
    if len(ids) < 3 and shuffled:
        raise MatchdeskError(f"A split needs at least 3 different matches, and there are {len(ids)}.")
    splits = {split: [match for match in ids if kept.get(match) == split] for split in SPLITS}
    held = max(1, round(HELD_OUT_SHARE * len(ids)))
    for split in ("valid", "test"):
        room = 0 if splits[split] else held
        splits[split], shuffled = splits[split] + shuffled[:room], shuffled[room:]
    return splits | {"train": splits["train"] + shuffled}


def saved_splits(root: Path) -> dict[str, Splits]:
    return split_ids(root) if (root / SPLITS_FILE).exists() else {}


def check_unsplit(root: Path, source: str) -> None:
    """A new split would put matches that a model was trained on among its tests."""
    if source in saved_splits(root):
        raise MatchdeskError(f"{root / SPLITS_FILE} already splits {source}. Remove that entry to split it anew.")


def add_splits(root: Path, sources: Mapping[str, Splits]) -> None:
    """Sources that are already split stay as they are."""
    save(root / SPLITS_FILE, json.dumps({**sources, **saved_splits(root)}).encode())


def save(path: Path, content: bytes) -> None:
    """Write a file whole, making its folders."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise MatchdeskError(f"Cannot write {path}: {error.strerror}.") from error
    write_file(path, content)
