"""From stamped texts to comments, for the formats that people type or paste."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse, groupby, pairwise

from core.clock import Minute, parse_minute
from core.limits import MAX_COMMENTS, check_limit
from core.readers.milestones import EXTRA_TIME, FULL_TIME, HALF_TIME, SECOND_HALF, stage_of
from core.readers.notes import Notes, note
from core.readers.stamps import (
    are_hours_played,
    are_times_of_day,
    counts_up,
    falls_through_the_day,
    may_be_hours_played,
    minute_in,
    read_stamps,
    rise,
    split_stamp,
)

Timed = tuple[Minute | None, str]

_GOAL = re.compile(r"\W*go+a+l+\b(?! ?-?kick)", re.I)
_TIME_OR_DATE = re.compile(r"\d[.:/-]\d\d|\d ?[ap]m\b", re.I)
_MATCH_CLOCK = re.compile(r"\d{1,3}(?::\d\d)? ?\+|(?:2[4-9]|[3-9]\d|\d{3}):")  # never a time of day
_BREAK = re.compile(r"[hf]/?t|(?:half|full)[- ]?time", re.I)
_SECOND_HALF = re.compile(r"\W*(?:second|2nd)[- ]half\b", re.I)
_SECOND_HALF_HEADING = re.compile(r"\W*(?:second|2nd)[- ]half\W*", re.I)
_HALVES = {
    half: re.compile(rf"(?:h|p|half ?|period ?)?(?:{half}(?:\.0|st|nd)?|{word})[- ]?(?:h|half|period)?|{word[0]}h")
    for half, word in ((1, "first"), (2, "second"))
}
_SHOOT_OUT = re.compile(r"\b(?:penalties|pens|shoot-? ?out)\W*$", re.I)
_SHORTEST_HALF, _LONGEST_HALF = 25, 60


@dataclass(frozen=True)
class Stamped:
    stamp: str
    text: str
    half: int | None = None  # 0 for any other period


def half_named(label: str) -> int | None:
    """`2`, `2H`, `2nd half` and the like."""
    return next((half for half, form in _HALVES.items() if form.fullmatch(label.strip().lower())), None)


def added_time(cell: str) -> str:
    """As `+2`. Blank if it is no count of minutes, since a column called `added` may hold anything."""
    found = parse_minute("45+" + cell[:20].strip("(+) ").removesuffix(".0"))
    return f"+{found.added}" if found and found.added else ""


def stamped(minute: str, text: str, added: str = "", half: str = "") -> Stamped:
    """A row of a format that has fields."""
    if (added := added_time(added)) and (not minute or minute_in(minute + added)):
        minute += added
    return Stamped(minute, text, half_named(half) or 0 if half else None)


def minutes_from_texts(rows: list[Stamped]) -> list[Stamped]:
    """Where the field for it holds no minutes, they may open the texts."""
    minutes = [minute.base for minute in read_stamps([r.stamp for r in rows], [r.text for r in rows]) if minute]
    if minutes and not counts_up(minutes):
        return rows
    split = [Stamped(*split_stamp(row.text), row.half) for row in rows]
    chosen = [new if parse_minute(new.stamp) and new.text else row for row, new in zip(rows, split, strict=True)]
    return chosen if 2 * sum(new is not row for row, new in zip(rows, chosen, strict=True)) >= len(rows) else rows


def timed_lines(rows: Sequence[Stamped], notes: Notes, keep_all: bool = False) -> list[Timed]:
    """Minutes on the match's own clock. With `keep_all`, there is one line a row, in the order given."""
    check_limit(len(rows), MAX_COMMENTS, "comments in a match")
    stamps, texts = [row.stamp for row in rows], [_with_break(row) for row in rows]
    minutes = read_stamps(stamps, texts)
    _note_doubts(stamps, texts, minutes, notes)
    halves = _halves(rows, minutes)
    second = [minute.base for half, minute in zip(halves, minutes, strict=True) if minute and half == 2]
    if second and min(second) < 45 and _mostly_within_a_half(second):
        minutes = list(map(_in_half, minutes, halves))
        notes.append("The second half's minutes start again, so 45 was added to them.")
    lines = list(zip(minutes, texts, strict=True))
    if not keep_all:
        lines = _once(lines, notes)
        times = [stamp for stamp, minute in zip(stamps, minutes, strict=True) if not minute and _is_time_or_date(stamp)]
        if not rise([minute for minute in minutes if minute]) and falls_through_the_day(times):
            lines.reverse()
    return _with_extra_time(_on_one_clock(lines, notes), notes)


def _note_doubts(stamps: list[str], texts: list[str], minutes: list[Minute | None], notes: Notes) -> None:
    unread = [stamp for stamp, minute in zip(stamps, minutes, strict=True) if not minute and re.search(r"\w", stamp)]
    unread = [stamp for stamp in unread if not _BREAK.fullmatch(stamp)]
    if are_times_of_day(stamps, texts) or not any(minutes):
        note(notes, "Taken for times of day, not minutes", filter(_is_time_or_date, unread))
    note(notes, "Not understood as minutes", filterfalse(_is_time_or_date, unread))
    if may_be_hours_played(stamps):
        units = "hours played" if are_hours_played(stamps, texts) else "minutes and seconds (write hours as 1:07:00)"
        note(notes, f"Taken for {units}", (stamp for stamp in stamps if ":" in stamp))


def _is_time_or_date(stamp: str) -> bool:
    return bool(_TIME_OR_DATE.search(stamp)) and not _MATCH_CLOCK.match(stamp)


def _halves(rows: Sequence[Stamped], minutes: list[Minute | None]) -> list[int | None]:
    """A half may be named only where it changes, and the rows may have been turned upside down since."""

    def filled(step: int) -> list[int | None]:
        carried: list[int | None] = []
        for row in rows[::step]:
            carried.append(carried[-1] if carried and row.half is None else row.half)
        paired = zip(rows, minutes, carried[::step], strict=True)
        return [half if minute and minute.base <= _LONGEST_HALF else row.half for row, minute, half in paired]

    def steadiness(halves: list[int | None]) -> int:
        return abs(rise(list(filter(None, map(_in_half, minutes, halves)))))

    halves = max(filled(1), filled(-1), key=steadiness)
    lines = [(_in_half(minute, half), row.text) for row, minute, half in zip(rows, minutes, halves, strict=True)]
    extra = _extra_time(lines, latest=45 + 30)  # it would pass for more of the second half
    return [rows[index].half if index in extra else half for index, half in enumerate(halves)]


def _mostly_within_a_half(minutes: Sequence[int]) -> bool:
    """A clock that has started again passes 45 only in added time. One mistyped minute is no new start."""
    return max(minutes) <= _LONGEST_HALF and 2 * sum(minute <= 45 for minute in minutes) > len(minutes)


def without_kick_numbers(rows: list[Stamped]) -> list[Stamped]:
    """Under a shoot-out's heading, 1, 2 and 3 count the kicks."""
    kept, due = [], None
    for row in rows:
        if due and row.stamp == str(due):
            row, due = replace(row, stamp=""), due + 1
        else:
            due = 1 if _SHOOT_OUT.search(row.text) else None
        kept.append(row)
    return kept


def _extra_time(lines: list[Timed], latest: int = 30) -> dict[int, Minute]:
    """By line, oldest first, the minutes of an extra time that has a clock of its own."""
    step = -1 if rise([minute for minute, _ in lines if minute]) < 0 else 1
    ordered = lines[::step]
    timed = [(index, minute) for index, (minute, _) in enumerate(ordered) if minute]
    falls = ((i, j) for (i, a), (j, b) in pairwise(timed) if a.base >= 80 and b.base <= latest)
    start = next((j for i, j in falls if any(EXTRA_TIME.search(x) for _, x in ordered[max(0, i - 3) : j + 1])), None)
    own = {range(len(lines))[::step][i]: minute for i, minute in timed if start is not None and i >= start}
    return own if all(minute.base <= latest for minute in own.values()) else {}


def _with_extra_time(lines: list[Timed], notes: Notes) -> list[Timed]:
    """Its clock may start again at its own break."""
    own, played, last = _extra_time(lines), 90, 0
    for index, minute in own.items():
        played, last = 105 if minute.base < last <= 15 else played, minute.base
        own[index] = Minute(minute.base + played, minute.added)
    if own:
        notes.append("The minutes start again in extra time, so they were counted on from 90.")
    return [(own.get(index, minute), text) for index, (minute, text) in enumerate(lines)]


def _with_break(row: Stamped) -> str:
    """`FT` in place of a minute may be all that says the match is over."""
    if not _BREAK.fullmatch(row.stamp):
        return row.text
    name = "Half-time" if row.stamp[0] in "hH" else "Full-time"
    return row.text if stage_of(row.text) == stage_of(name) else f"{name}: {row.text}"


def _in_half(minute: Minute | None, half: int | None) -> Minute | None:
    if minute is None or not half:
        return minute
    return Minute(45 * (half - 1) + min(minute.base, 45), minute.added + max(0, minute.base - 45))


def _once(lines: list[Timed], notes: Notes) -> list[Timed]:
    """Without what was pasted twice or pinned. Two corners in a minute may share their words, and both stay."""
    first: dict[Timed, int] = {}
    clock_moves, last = [0], None
    for index, line in enumerate(lines):
        first.setdefault(line, index)
        clock_moves.append(clock_moves[-1] + (line[0] not in (None, last)))
        last = line[0] or last

    def is_copy(index: int) -> bool:
        minute, text = lines[index]
        # A bare `GOAL!` may head two goals' descriptions. A score or a name makes it the same goal.
        below = lines[index + 1 : index + 2] if " " not in text and not lines[first[lines[index]] + 1][0] else []
        is_new = any(not line[0] and first[line] > index and stage_of(line[1]) is None for line in below)
        is_same_goal = _GOAL.match(text) and not is_new
        return bool(minute and (clock_moves[index + 1] > clock_moves[first[lines[index]] + 1] or is_same_goal))

    copies: set[int] = set()
    for repeated, indexes in groupby(range(len(lines)), lambda index: first[lines[index]] != index):
        run = list(indexes)
        if repeated and (any(map(is_copy, run)) or len({lines[i] for i in run if len(lines[i][1]) > 20}) > 2):
            copies.update(run)
    top = next((line for line in lines if line[0]), None)
    if top and (copy := next((index for index in sorted(copies) if lines[index] == top), None)):
        # A pinned comment belongs where its copy stands.
        choices = (copies, copies - {copy} | {first[top]})
        copies = max(choices, key=lambda out: abs(rise([m for i, (m, _) in enumerate(lines) if m and i not in out])))
    # A page's list of key events repeats the headings of its posts.
    headed = {(minute, text.partition("\n")[0]) for minute, text in lines if "\n" in text}
    copies.update(index for index, line in enumerate(lines) if line in headed and len(line[1]) > 20)
    note(notes, "Repeated, and read once", (lines[index][1] for index in sorted(copies)))
    return [line for index, line in enumerate(lines) if index not in copies]


def _on_one_clock(lines: list[Timed], notes: Notes) -> list[Timed]:
    minutes = [minute for minute, _ in lines if minute]
    if len(minutes) < 2 or max(minutes).base > _LONGEST_HALF:
        return lines
    stages = [SECOND_HALF if _SECOND_HALF.match(text) else stage_of(text) for _, text in lines]
    told = rise([stage for stage in stages if stage is not None])
    ways = (1, -1) if told >= 0 else (-1, 1)
    for step in ways if len(minutes) > 2 else ways[:1]:
        start = _second_half(lines[::step], stages[::step])
        if start is not None:
            notes.append("The minutes start again at half-time, so 45 was added to the second half's.")
            return [(_in_half(m, 1 + (i >= start)), text) for i, (m, text) in enumerate(lines[::step])][::step]
    return lines


def _second_half(lines: list[Timed], stages: list[int | None]) -> int | None:
    """Where a rising clock starts again, if it does."""
    timed = [(index, minute) for index, (minute, _) in enumerate(lines) if minute]
    falls = [(a.base - b.base, i, j) for (i, a), (j, b) in pairwise(timed) if b.base < a.base]
    if len(falls) > 1 + len(timed) / 15 or (len(timed) > 2 and rise([minute for _, minute in timed]) < 0):
        return None
    breaks = [index for index, stage in enumerate(stages) if stage in (HALF_TIME, SECOND_HALF)]
    fall, last, start = max(falls, default=(0, -1, -1))
    if any(last + (len(timed) == 2) <= index <= start for index in breaks):
        return start if _mostly_within_a_half([minute.base for index, minute in timed if index >= start]) else None
    is_over = FULL_TIME in stages[timed[-1][0] :]
    for index in breaks[-1:]:  # with few comments, the clock need not be seen to fall
        later = [minute.base for place, minute in timed if place > index]
        is_certain = is_over or _SECOND_HALF_HEADING.fullmatch(lines[index][1])
        whistle = lines[index][0]  # halves may be short
        goes_back = later and later[0] < min(45, whistle.base if whistle and whistle.base >= _SHORTEST_HALF else 45)
        return index + 1 if is_certain and timed[0][0] < index and goes_back else None
    if fall < 15 or len(timed) < 3:
        return None
    before = [minute for index, minute in timed if index <= last]
    after = [minute for index, minute in timed if index >= start]
    peak = max(before)
    # One minute out of place was mistyped, or typed late.
    overlap = min(sum(minute < peak for minute in after), sum(minute > after[0] for minute in before))
    return start if overlap >= 2 or is_over else None
