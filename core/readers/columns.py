"""Which column of a table is which. A heading suggests it, and the cells decide."""

import re
from collections.abc import Sequence
from itertools import pairwise

from core.readers.headings import HEADINGS, column, holds_something_else
from core.readers.notes import Notes, note
from core.readers.stamps import counts_up, read_stamps, runs_one_way
from core.text import word_count

Row = dict[str, str]

_CLOCK_WORD = re.compile(r"(?:^|_)(?:min|mins|minutes?|clock|time|elapsed)(?:_|$)")
_EVENTS = ("event", "type", "action", "incident")
_DETAILS = (*_EVENTS, "player", "scorer", "team", "club", "side")
_SAMPLE_ROWS = 500
_LABEL_WORDS = 3


def _cells(rows: Sequence[Row], heading: str) -> list[str]:
    return [row[heading] for row in rows if row[heading]]


def _clock(rows: Sequence[Row], named: str, text: str, free: list[str]) -> str:
    """The column with the match's minutes. `Time` often holds the time of day."""

    def minutes(heading: str) -> int:
        cells = [row[heading] for row in rows]
        found = [minute for minute in read_stamps(cells, [row[text] for row in rows]) if minute]
        if heading == named or _CLOCK_WORD.search(heading):
            return len(found)
        is_clock = len(set(found)) > 1 and max(found).base > 10 and runs_one_way(found)
        return len(found) * (is_clock and not counts_up([minute.base for minute in found]))

    if minutes(named):
        return named
    return max([named, *(heading for heading in free if not holds_something_else(heading))], key=minutes)


def _is_labels(rows: Sequence[Row], heading: str) -> bool:
    cells = _cells(rows, heading)
    return sum(word_count(cell) <= _LABEL_WORDS and not cell.endswith(".") for cell in cells) >= 0.8 * len(cells)


def _prose(rows: Sequence[Row], named: str, free: list[str]) -> str:
    def length(heading: str) -> float:
        cells = _cells(rows, heading)
        return sum(map(word_count, cells)) / max(1, len(cells))

    def size(heading: str) -> int:
        return sum(map(word_count, set(_cells(rows, heading))))

    if length(named) > _LABEL_WORDS and named != "event":
        return named
    others = [h for h in free if not holds_something_else(h) and not _is_labels(rows, h) and length(h) > length(named)]
    return max([named, *others], key=size)


def _new_scores(rows: Sequence[Row], home: str, away: str) -> dict[int, str]:
    """By row, the running score where it has gone up by a goal. The rows may run either way."""
    scores = [
        (number, int(row[home]), int(row[away]))
        for number, row in enumerate(rows)
        if re.fullmatch(r"\d\d? \d\d?", f"{row[home]} {row[away]}")
    ]

    def rises(ordered: list[tuple[int, int, int]]) -> dict[int, str]:
        steps = pairwise(ordered)
        return {n: f"{h}-{a}" for (_, *was), (n, h, a) in steps if was in ([h - 1, a], [h, a - 1])}

    ordered = max(scores, scores[::-1], key=lambda order: len(rises(order)))
    return rises([(-1, 0, 0), *ordered]) if rises(ordered) else {}


class Columns:
    """The heading of each role, and the text of a row."""

    def __init__(self, headings: list[str], rows: Sequence[Row], notes: Notes) -> None:
        every_row, rows, running = rows, rows[:_SAMPLE_ROWS], []
        self.roles = roles = {role: heading for role in HEADINGS if (heading := column(headings, role))}
        for side in ("home", "away"):  # they may hold the running score
            if side in roles and all(re.fullmatch(r"[\d.-]+", cell) for cell in _cells(rows, roles[side])):
                running.append(roles.pop(side))
        self.new_scores = _new_scores(every_row, *running) if len(running) == 2 else {}
        named = roles["text"]
        free = [heading for heading in headings if heading not in roles.values()]
        roles["text"] = _prose(rows, named, free)
        roles["time"] = _clock(rows, roles["time"], roles["text"], free)
        is_log = _is_labels(rows, roles["text"])  # such as `Goal`, `Roca`, `Verano`, which only say it together
        self._details = [h for h in headings if h != roles["text"] and (h == named or (is_log and h in _DETAILS))]
        self._order = [h for h in headings if h in self._details or h == roles["text"]] if is_log else []
        self._log = [h for h in headings if h in _DETAILS]  # all there is of a row that has no comment
        unread = [h for h in headings if h not in (*roles.values(), *self._details) and _cells(rows, h)]
        unread = [h for h in unread if not (self.new_scores and h in running)]
        prose = [h for h in unread if not _is_labels(rows, h) and not holds_something_else(h)]
        lost = (cell for heading in prose for cell in _cells(rows, heading))
        note(notes, "Only one column of commentary is read, so move these into it if they belong", lost)
        note(notes, "Columns that were not read", (h for h in unread if h not in prose and not h.startswith("#")))

    def other_words(self, row: Row) -> list[str]:
        """The cells with words in columns that have no role."""
        others = (cell for heading, cell in row.items() if heading not in self.roles.values())
        return [cell for cell in others if re.search(r"[^\W\d]{2}", cell)]

    def text(self, row: Row) -> str:
        if self._order:
            return ", ".join(filter(None, (row[heading] for heading in self._order)))
        text = row[self.roles["text"]]
        if not text and any(row[heading] for heading in self._log if heading in _EVENTS):
            return ", ".join(filter(None, (row[heading] for heading in self._log)))
        label = row[self._details[0]] if self._details else ""
        return text if label.casefold().rstrip(".!:") in text.casefold() else f"{label}: {text}" if text else label
