"""Time stamps: the one that opens a line, and what a column of them means."""

import re
from collections.abc import Sequence
from itertools import pairwise

from core.clock import LAST_MINUTE, Minute, parse_minute
from core.readers.milestones import FULL_TIME, HALF_TIME, stage_of
from core.text import is_chinese

MARK = r"['’‘′`´]"
_UNIT = rf"(?:{MARK}{{1,2}}|[\"″”]|(?:st|nd|rd|th)? ?(?i:min(?:ute)?s?)\b\.?)"
_ADDED_STOPWATCH = re.compile(r"(45|90|105|120)(?::00|')? ?\+ ?(\d\d?:[0-5]\d)")
_STAMP = re.compile(
    rf"[-•*]? ?[\[(]?(?P<stamp>\d{{1,2}}[.:]\d\d ?(?i:[ap]m)\b|{_ADDED_STOPWATCH.pattern}"
    r"|(?:0?[0-2]:)?\d{1,3}:\d\d(?::00)?(?!\d)"
    rf"|\d{{1,3}}(?: ?{_UNIT})?(?: ?\+ ?\d{{1,2}}(?: ?{_UNIT})?| ?\(\+\d{{1,2}}\)"
    rf"|(?<=45|90)\+(?: ?{_UNIT})?)?)(?: (?:GMT|BST|CES?T|UTC))?"
    r"(?P<close>[\])]?(?: ?(?:[:|–—.,→»-]|[-=]?>)(?=\s|$)|:(?=\D)|\t)?)(?P<gap>\s*)"
)
_CHINESE_STAMP = re.compile(
    r"(第\s*\d[\d.+＋ ]{0,6}分钟|\d[\d+＋]{0,5}(?:分钟|['’′])?(?=：)|\d[\d+＋]{0,5}分钟(?=[:\s]))[，,:：]?\s*"
)
_NAMED_STAMP = re.compile(
    rf"[\[(]?(?:(?i:min(?:ute)?)[.:]? ?|{MARK})(\d{{1,3}}(?: ?\+ ?\d{{1,2}})?)"
    r"(?:[\])]? ?[:|–—.,-](?:\s+|$)|[\])]\s*|\s+(?![a-z\d])|$)"
)
_NO_STAMP = re.compile(r"\d [-–] \d(?:$|[.!,]| (?![a-z])| to\b)|\d+ ?min\.? (?:to (?:go|play)|left\b(?![ -]\w)|added)")
_HOURS_OR_MINUTES = re.compile(r"(\d{1,3}):(\d\d)(?::(\d\d))?")
_TIME_OF_DAY = re.compile(r"(?<![\d.:])(\d{1,2})[.:](\d\d)(?![.\d])")
_ADDED_ALONE = re.compile(rf"\(?\+ ?(\d\d?) ?{_UNIT}?\)?")
_WHISTLE = re.compile(r"\W*(?:(?:half|full)[- ]?time|[hf]t)\b(?-i:(?! [a-z]))", re.I)
_PERIOD_ENDS = (45, 90, 105, 120)
_LONGEST_STAMP = 40
_HOURS_OF_A_MATCH = 3


def _usual(stamp: str) -> str:
    """`Min 23` and `'23` as `23`, and `45:00+1:30` as `45+2`."""
    if found := _ADDED_STOPWATCH.fullmatch(stamp):
        return f"{found[1]}+{parse_minute(found[2])}"
    return found[1] if (found := _NAMED_STAMP.fullmatch(stamp)) else stamp


def minute_in(cell: str) -> Minute | None:
    """The minute of a cell or field, in any form that may open a line."""
    return parse_minute(_usual(cell)) if len(cell) < _LONGEST_STAMP else None


def split_stamp(line: str, bare_numbers: bool = False) -> tuple[str, str]:
    """The time stamp that opens a line, if any, and the rest. `10 minutes to go` and `2-1 now` have none."""
    if found := _CHINESE_STAMP.match(line):
        return found[1], line[found.end() :]
    if found := _NAMED_STAMP.match(line):
        return found[1], line[found.end() :]
    found = _STAMP.match(line)
    if found is None or _NO_STAMP.match(line):
        return "", line
    stamp, rest = _usual(found["stamp"].replace("‘", "'")), line[found.end() :]
    opens = bool(found["gap"]) or rest[:1].isupper() or is_chinese(rest[:1])
    if not rest or found["close"].strip(",") or (re.search(f'{MARK}|["″”]', stamp) and opens):
        is_stamp = True
    elif stamp.isdigit():
        is_stamp = bare_numbers and bool(found["gap"]) and not rest[0].islower()
    else:
        is_stamp = bool(found["gap"]) and (not rest[0].islower() or not stamp.endswith(("s", "minute", "am", "pm")))
    return (stamp, rest) if is_stamp and (parse_minute(stamp) or not stamp.isdigit()) else ("", line)


def rise(values: Sequence[Minute] | Sequence[int]) -> int:
    """Steps up less steps down, so that one mistyped minute does not decide."""
    return sum((after > before) - (after < before) for before, after in pairwise(values))  # type: ignore[operator]


def runs_one_way(minutes: Sequence[Minute]) -> bool:
    """Whether numbers behave as a match clock does. It may start again once, and a few may be mistyped."""
    steps = sum(before != after for before, after in pairwise(minutes))
    return (steps - abs(rise(minutes))) / 2 <= (steps > 2) + steps / 10


def counts_up(numbers: Sequence[int]) -> bool:
    """Whether numbers only count the lines, in either direction."""
    first = min(numbers, default=2)
    return first <= 1 and list(range(first, first + len(numbers))) in (list(numbers), list(numbers)[::-1])


def falls_through_the_day(stamps: Sequence[str]) -> bool:
    """Whether times of day run newest first. Noon and midnight are one step against the rest."""
    times = [60 * int(found[1]) + int(found[2]) for stamp in stamps if (found := _TIME_OF_DAY.search(stamp[:60]))]
    steps = [(after - before) % 720 for before, after in pairwise(times)]
    return sum(step > 360 for step in steps) > sum(0 < step < 360 for step in steps)


def are_times_of_day(stamps: Sequence[str], texts: Sequence[str] = ()) -> bool:
    """Only the other stamps tell whether `19:45` is a stopwatch or the time of day."""
    clocks = [found for stamp in stamps if (found := _HOURS_OR_MINUTES.fullmatch(stamp))]
    hours = [int(found[1]) for found in clocks]
    if not hours or max(hours) >= 24:
        return False
    if all(found[3] for found in clocks) and not _are_padded(clocks):  # a stopwatch with hours starts from none
        return min(hours) > 0 or max(hours) > 2
    others = (minute_in(s) for s in stamps if not _HOURS_OR_MINUTES.fullmatch(s))
    if min(hours) >= 10 or any(minute and minute.base < 45 for minute in others):
        return True
    if len(hours) < 2:
        return False
    if 0 in hours and 23 not in hours:
        return False
    # No half is over in 24 minutes, and few matches have all their comments in three.
    dial = 24 if max(hours) > 12 else 12
    span = min(max((hour - first) % dial for hour in set(hours)) for first in set(hours))
    return span <= _HOURS_OF_A_MATCH or any(stage_of(text) in (HALF_TIME, FULL_TIME) for text in texts)


def _are_padded(clocks: Sequence[re.Match[str]]) -> bool:
    """A spreadsheet takes minutes and seconds for hours and minutes, and adds `:00`."""
    return all(c[3] in (None, "00") for c in clocks) and any(60 * int(c[1]) + int(c[2]) > LAST_MINUTE for c in clocks)


def may_be_hours_played(stamps: Sequence[str]) -> bool:
    """`0:12` and `1:07` are a match's first seconds, or its hours and minutes."""
    clocks = [found for stamp in stamps if (found := _HOURS_OR_MINUTES.fullmatch(stamp))]
    is_short = len(clocks) > 1 and all(int(found[1]) < _HOURS_OF_A_MATCH and not found[3] for found in clocks)
    return is_short and not are_times_of_day(stamps)


def are_hours_played(stamps: Sequence[str], texts: Sequence[str]) -> bool:
    """Only a whistle at such a time settles it. Talk of one does not."""
    whistles = (":" in stamp and _WHISTLE.match(text) for stamp, text in zip(stamps, texts, strict=False))
    return may_be_hours_played(stamps) and any(whistles)


def read_stamps(stamps: Sequence[str], texts: Sequence[str] = ()) -> list[Minute | None]:
    """The minute of each stamp. `texts` are the comments beside them."""
    of_day = are_times_of_day(stamps, texts)
    in_hours = are_hours_played(stamps, texts)
    is_padded = _are_padded([found for stamp in stamps if (found := _HOURS_OR_MINUTES.fullmatch(stamp))])

    def minute(stamp: str) -> Minute | None:
        if clock := _HOURS_OR_MINUTES.fullmatch(stamp):
            if of_day:
                return None
            if in_hours or (clock[3] and int(clock[1]) < _HOURS_OF_A_MATCH and not is_padded):
                stamp = f"{60 * int(clock[1]) + int(clock[2])}:{clock[3] or '00'}"
            elif clock[3] == "00":
                stamp = stamp[:-3]
        return minute_in(stamp)

    return _with_added_time(stamps, [minute(stamp) for stamp in stamps])


def _with_added_time(stamps: Sequence[str], minutes: list[Minute | None]) -> list[Minute | None]:
    """`+2'` counts from the end of the half, if the clock has all but reached it."""
    clock = 0
    for index in range(len(stamps))[:: -1 if rise(list(filter(None, minutes))) < 0 else 1]:
        if minute := minutes[index]:
            clock = minute.base
        elif added := _ADDED_ALONE.fullmatch(stamps[index]):
            minutes[index] = next((Minute(end, int(added[1])) for end in _PERIOD_ENDS if end - 5 <= clock <= end), None)
    return minutes
