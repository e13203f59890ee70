"""Labels of attempts, offences, injuries and context. docs/training.md gives the format."""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, NamedTuple

from core.match import text_key
from core.reference import Record
from core.text import sentences
from resources import ROOT

Row = dict[str, Any]
Standoff = list[str | list[int]]


class Judged(NamedTuple):
    """A rewriter's sentence."""

    sentence: str
    verdict: str  # good, weak, garbled or wrong
    mended: str = ""  # with as few words changed as make it good

    def changed(self, change: Callable[[str], str]) -> "Judged":
        return self._replace(sentence=change(self.sentence), mended=self.mended and change(self.mended))


@dataclass(frozen=True)
class PlayLabels:
    """All that one comment holds. A name that begins with `~` is known only from the comments around it."""

    attempts: list[Row] = field(default_factory=list)
    offences: list[Row] = field(default_factory=list)
    injuries: list[Row] = field(default_factory=list)
    context: list[Row] = field(default_factory=list)  # each has the `text` of its sentence
    occasion: list[Row] = field(default_factory=list)


def from_standoff(pieces: Standoff | str, text: str) -> str:
    """New words, and ranges of a publisher's words that the project may not hold."""
    if isinstance(pieces, str):
        return pieces
    words = text.split()
    return " ".join(piece if isinstance(piece, str) else " ".join(words[slice(*piece)]) for piece in pieces)


def play_labels(row: Row, text: str) -> PlayLabels:
    def whole(label: Row) -> Row:
        label = dict(label)
        if "sentence" in label:
            label["sentence"] = from_standoff(label["sentence"], text)
        if "index" in label:
            label["text"] = sentences(text)[min(label["index"], len(sentences(text)) - 1)]
        if "rewrites" in label:
            label["rewrites"] = [Judged(*(from_standoff(part, text) for part in one)) for one in label["rewrites"]]
        return label

    return PlayLabels(**{part.name: [whole(label) for label in row.get(part.name, ())] for part in fields(PlayLabels)})


@cache
def _rows() -> dict[tuple[str, str], dict[str | None, Row]]:
    rows: dict[tuple[str, str], dict[str | None, Row]] = defaultdict(dict)
    for path in sorted(ROOT.glob("labels/plays/*.jsonl")):
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            rows[row["source"], row["match"]][row.get("key")] = row
    return rows


def labelled_sources() -> set[str]:
    return {source for source, _ in _rows()}


def labelled_matches(source: str) -> set[str]:
    return {match for own, match in _rows() if own == source}


def is_labelled(source: str, record: Record) -> bool:
    """By its words too, since two sources may give the same id to different matches."""
    rows = _rows().get((source, record.source_id), {})
    return any(text_key(comment.text) in rows for comment in record.match.comments)


def match_plays(source: str, record: Record) -> list[PlayLabels | None]:
    """One for each comment, or None where nobody looked. A row with no key says that the whole match was labelled."""
    rows = _rows().get((source, record.source_id), {})
    found = ((rows.get(text_key(comment.text), rows.get(None)), comment.text) for comment in record.match.comments)
    return [play_labels(row, text) if row else None for row, text in found]
