"""The rewriters' training pairs ship without the publishers' comments. This puts the comments back."""

import json
from pathlib import Path
from typing import Any

from core.match import text_key
from ml.corpus import read_matches, source_folder, split_ids
from ml.research.data.sources import CORPORA
from ml.research.data.splits import save

_FILES = ("light_edits.jsonl", "rewrites.jsonl")


def restore_pairs(root: Path) -> None:
    """Adds the pairs of the sources that the corpus has to its files of pairs, keeping the rows that are there."""
    sources = split_ids(root)
    for name in _FILES:
        path = root / name
        present = path.read_bytes().rstrip() if path.is_file() else b""
        rows = [json.loads(line) for line in (CORPORA / name).read_bytes().splitlines()]
        rows = [row for row in rows if row["source"] in sources and f'"{row["key"]}"'.encode() not in present]
        comments = {
            text_key(comment.text): comment.text
            for source in {row["source"] for row in rows}
            for record in read_matches(source_folder(root, source), {r["match"] for r in rows if r["source"] == source})
            for comment in record.match.comments
        }
        added = [json.dumps(_whole(row, comments[row["key"]])).encode() for row in rows if row["key"] in comments]
        save(path, b"".join(line + b"\n" for line in (present, *added) if line))


def _whole(row: dict[str, Any], comment: str) -> dict[str, Any]:
    """A light edit is kept as ranges of the comment's words, and the words put in between them."""
    if "edit" not in row:
        return row | {"comment": comment}
    words = comment.split()
    pieces = (piece if isinstance(piece, str) else " ".join(words[slice(*piece)]) for piece in row["edit"])
    return row | {"comment": comment, "edit": " ".join(pieces)}
