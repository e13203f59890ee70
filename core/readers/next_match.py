"""Where one match ends and the next begins, in a text that was never cleared."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from core.limits import MAX_COMMENTS, check_limit
from core.names.sheets import listings
from core.readers.fixture import is_fixture, is_title, is_trailer, titles_another_match
from core.readers.milestones import BUILD_UP, EXTRA_TIME, FULL_TIME, HALF_TIME, KICK_OFF, stage_of
from core.readers.notes import Notes, note
from core.readers.sequence import Stamped, Timed
from core.readers.stamps import read_stamps, rise

_LATE = 80  # a minute after which a match may be over, though nobody said so
_SHORT_MATCH = 50  # minutes that even a youth match lasts
_ABANDONED = re.compile(r"\b(?:match|game) (?:is |has been )?abandoned\b", re.I)
_FALL = 20  # minutes by which the clock must go back
_A_RUN = 8  # comments on a new clock, where nothing else marks a new match
_A_SLIP = 2  # mistyped minutes in a row


@dataclass(frozen=True)
class Opening:
    index: int
    certain: bool  # or else the lines may be afterthoughts on the match before


class _Scan:
    def __init__(self, lines: Sequence[Timed]) -> None:
        self._lines = lines
        self._stages = [stage_of(text) for _, text in lines]
        self._first_place = {line: index for index, line in reversed(list(enumerate(lines)))}
        self._begin(0)

    def _begin(self, clock: int) -> None:
        self._clock = clock
        self._end: int | None = None  # the line at which the match may have ended
        self._opener: int | None = None  # the first line since then that reads like the start of one
        self._had_whistle = self._has_sheets = self._ends_in_doubt = self._is_trailed = False

    def openings(self) -> Iterator[Opening]:
        skip_to = 0
        for index, (minute, _) in enumerate(self._lines):
            if index < skip_to:
                continue
            start = index if self._opener is None else self._opener
            if minute and self._end is not None and self._goes_back(minute.base):
                stop = self._end_of_run(index)
                if self._is_same_match(self._end, start, index, stop):
                    skip_to = stop
                    self._opener = self._opener if self._is_fresh(start, [start]) else None
                    continue
                if not self._is_new_match(start, index, stop):
                    skip_to = stop
                    if stop == len(self._lines):
                        self._opener, self._ends_in_doubt = start, True
                    continue
            elif not (
                self._stages[index] == HALF_TIME and start < index and self._is_fresh(start, range(start, index))
            ):
                self._take(index)
                continue
            yield Opening(start, certain=True)
            self._begin(minute.base if minute else 0)
        if self._opener is not None and (self._had_whistle or self._ends_in_doubt):
            yield Opening(self._opener, certain=False)

    def _goes_back(self, base: int) -> bool:
        return base <= self._clock - _FALL and (base <= 45 or self._opener is not None)

    def _take(self, index: int) -> None:
        (minute, text), stage = self._lines[index], self._stages[index]
        if minute and (minute.base > self._clock or self._end is None) and not self._is_a_slip(index, minute.base):
            self._clock, self._opener, self._is_trailed = minute.base, None, False
            if minute.base >= _LATE:
                self._end = index
            else:
                self._end, self._had_whistle = None, False  # that whistle was at another ground
        if self._opener is not None:
            return
        if stage == FULL_TIME:
            self._end, self._had_whistle = index, True
        elif self._end is None and self._clock and _ABANDONED.search(text):
            self._end = index
        elif not minute and (self._end is not None or self._clock >= _SHORT_MATCH) and is_trailer(text):
            self._end, self._is_trailed = self._end or index, True
        elif self._end is None and not minute and self._clock >= _SHORT_MATCH and is_fixture(text):
            self._end = self._opener = index
        elif self._end is None:
            self._has_sheets = self._has_sheets or bool(listings(text))
        elif not minute and not EXTRA_TIME.search(text):
            # A match's only team sheets may come after it.
            opens = (
                self._has_sheets if listings(text) else is_fixture(text) or stage_of(text[:80]) in (BUILD_UP, KICK_OFF)
            )
            self._opener = index if opens else None

    def _is_a_slip(self, index: int, base: int) -> bool:
        """`83` for `38`: the clock leaps, and then goes on from where it was."""
        following = range(index + 1, min(len(self._lines), index + _A_RUN))
        timed = {place: minute.base for place in following if (minute := self._lines[place][0])}
        places = list(timed)[:_A_SLIP]
        resumes = len(places) == _A_SLIP and all(0 < self._clock <= timed[n] <= base - _FALL for n in places)
        return resumes and {FULL_TIME, KICK_OFF, BUILD_UP}.isdisjoint(self._stages[index : places[-1] + 1])

    def _end_of_run(self, index: int) -> int:
        for place in range(index + 1, len(self._lines)):
            if ((minute := self._lines[place][0]) and minute.base >= _LATE) or self._stages[place] == FULL_TIME:
                return place
        return len(self._lines)

    def _is_fresh(self, start: int, places: Sequence[int]) -> bool:
        return 2 * sum(self._first_place[self._lines[place]] >= start for place in places) >= len(places)

    def _is_same_match(self, end: int, start: int, index: int, stop: int) -> bool:
        """Extra time on a clock of its own, or a passage that was pasted again."""
        timed = {place: minute for place in range(index, stop) if (minute := self._lines[place][0])}
        told = any(EXTRA_TIME.search(text) for _, text in self._lines[max(0, end - 3) : index + 1])
        return (told and max(timed.values()).base <= 30) or not self._is_fresh(start, list(timed))

    def _is_new_match(self, start: int, index: int, stop: int) -> bool:
        timed = [minute.base for minute, _ in self._lines[index:stop] if minute]
        if timed[0] > 45:
            return start < index and len(timed) >= _A_RUN
        has_break = len(timed) > _A_SLIP and HALF_TIME in self._stages[index:stop]
        is_announced = (
            (start < index or self._is_trailed) if len(timed) > _A_SLIP else start < index and self._had_whistle
        )
        return is_announced or self._stages[index] == KICK_OFF or has_break or len(timed) >= _A_RUN


def openings(lines: Sequence[Timed]) -> Iterator[Opening]:
    """Where each further match opens, in lines that run oldest first. Only the last can be uncertain."""
    return _Scan(lines).openings()


def _direction(lines: Sequence[Timed]) -> int:
    """The step that puts lines oldest first."""
    return -1 if rise([minute for minute, _ in lines if minute]) < 0 else 1


def _at_titles(lines: Sequence[Timed], starts: list[int], title: str) -> Iterator[int]:
    """Where a text has a title at the top, one between two matches is for the match under it. Lines are as written."""
    for above, start in pairwise([0, *starts]):
        if lines[start][0] or not is_title(lines[start][1]):
            between = takewhile(lambda index: not lines[index][0], range(start - 1, above, -1))
            start = next((index for index in between if titles_another_match(lines[index][1], title)), start)
        title = lines[start][1] if is_title(lines[start][1]) else title
        yield start


def each_match(rows: list[Stamped], notes: Notes, title: str = "") -> list[list[Stamped]]:
    """The rows of each match as they were written, the oldest match first. `title` stands above them."""
    check_limit(len(rows), MAX_COMMENTS, "comments in a match")
    texts = [f"Full-time: {row.text}" if row.stamp.upper() == "FT" else row.text for row in rows]
    lines = list(zip(read_stamps([row.stamp for row in rows], texts), texts, strict=True))
    step = _direction(lines)
    ordered = lines[::step]
    found = list(openings(ordered))
    late = (text for one in found if not one.certain for minute, text in ordered[one.index :] if minute)
    note(notes, "The clock goes back at the end, so check that these belong to this match", late)
    starts = sorted(one.index if step > 0 else len(rows) - one.index for one in found if one.certain)
    if starts:
        starts = list(_at_titles(lines, starts, title or texts[0] * is_title(texts[0])))
    parts = [rows[start:stop] for start, stop in pairwise([0, *starts, len(rows)])][::step]
    note(notes, "Read as several matches, with a new one at", (part[::step][0].text for part in parts[1:]))
    return parts
