"""Rows that ignore a table's columns: a banner merged across them, or a comment typed without a time."""

import re

from core.readers.dates import iso_date
from core.readers.fixture import is_title
from core.readers.headings import column
from core.readers.milestones import stage_of
from core.readers.sequence import half_named
from core.readers.stamps import minute_in, split_stamp

PERIOD = re.compile(
    r"(?i)(?:(?:[hf]/?t|a?et[12]?|ko|pens|penalties|shoot-?out|half|full|extra|(?:half|full)?time|first|second|1st|2nd"
    r"|kick|off|pre|post|match)\b[ :-]*)+"
)
_WORD = re.compile(r"[^\W\d]{2}")
_TIME_OR_DATE = re.compile(r"\d[:./]\d|\d{4}|\d ?[ap]m\b| ago$", re.I)
_SENTENCE = re.compile(r"!|\w \w+ [a-z]+\.$")


class Banners:
    def __init__(self, headings: list[str], delimiter: str) -> None:
        self._headings = headings
        self._gap = f"{delimiter.strip()} "
        self._time, self._text = (headings.index(column(headings, role) or "") for role in ("time", "text"))
        self._names = {column(headings, role) for role in ("match", "home", "away", "competition")}

    def in_columns(self, cells: list[str]) -> list[str]:
        """The cells as they are, or else a banner's words as a comment."""
        filled = [index for index, cell in enumerate(cells) if cell]
        if not filled or filled[0] == self._text or filled[0] not in (0, self._time):
            return cells
        if not (self._is_banner(cells[filled[0]], filled[0]) if len(filled) == 1 else self._is_split_prose(cells)):
            return cells
        said = self._gap.join(filter(None, cells))
        stamp, text = split if all(split := split_stamp(said)) else ("", said)
        return [{self._time: stamp, self._text: text}.get(index, "") for index in range(len(self._headings))]

    def _is_banner(self, cell: str, index: int) -> bool:
        heading, is_period = self._headings[index], PERIOD.fullmatch(cell)
        is_date = column([heading], "date") and (iso_date(cell) or iso_date(f"{cell} 2000"))  # any year will do
        if is_date or (column([heading], "half") and half_named(cell)) or (index == self._time and is_period):
            return False
        if heading in self._names:
            return stage_of(cell) is not None or bool(_SENTENCE.search(cell))
        is_label = index != self._time and not column([heading], "date") and len(cell.split()) <= 3  # such as an author
        is_marker = stage_of(cell) is not None or is_period or is_title(cell)
        return bool(_SENTENCE.search(cell) or (_is_words(cell) and (is_marker or not is_label)))

    def _is_split_prose(self, cells: list[str]) -> bool:
        """Whether a comma of the comment's own was taken for the end of the first cell."""
        first, second = cells[:2]
        is_cut_short = len(cells) <= self._text and not any(map(minute_in, cells))
        if not (is_cut_short or (self._time, self._text, len(self._headings)) == (0, 1, 2)) or not _is_words(first):
            return False
        runs_on = second[:1].islower() and not re.search(r"\d", first) and not PERIOD.fullmatch(first)
        return runs_on or "!" in first or (len(first.split()) > 2 and self._headings[0] not in self._names)


def _is_words(cell: str) -> bool:
    return bool(_WORD.search(cell)) and not minute_in(cell) and not _TIME_OR_DATE.search(cell)
