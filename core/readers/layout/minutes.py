"""A match clock that does not open its lines: after a label, at the end, or underneath."""

import re
from collections import Counter

from core.clock import parse_minute
from core.names.sheets import listings
from core.readers.fixture import is_title
from core.readers.layout.lines import EVENT_WORD, SEPARATOR, UNTIMED, Line, shape
from core.readers.milestones import BUILD_UP, FULL_TIME, stage_of
from core.readers.notes import Notes
from core.readers.stamps import MARK, runs_one_way, split_stamp

_ADDED = r"(?: ?\+ ?\d{1,2})?"
_MARKED = re.compile(
    rf"[\[(]?(?<![^\s\[(@,:–—-])(?<!\d[,:-])(?P<stamp>\d{{1,3}}{MARK}?{_ADDED}"
    rf"(?:{MARK}|(?<={MARK}\+\d)|(?:st|nd|rd|th)? ?min(?:ute|s)?\b\.?|m\b)|(?<=[\[(])\d{{1,3}}{_ADDED}(?=[\])]\.?$))"
    rf"(?!\w)[\])]?{SEPARATOR}"
)
_AFTER_SYMBOLS = re.compile(r"(?:[^\w\s\"“'‘(\[#@£$€-]\s*){1,12}(?=[\[(]?\d)")
_SCORER = re.compile(rf"(?i)^\W*go+a+l\b[^()]{{0,80}}\([^()\d]{{1,40}} (\d{{1,3}}{_ADDED})(?:,? ?(?:pen|og))?\)")
_LABEL_WORDS = 4


def _after_emoji(lines: list[Line]) -> None:
    """The emoji stay, since a yellow square may be all that tells of a booking."""
    for line in lines:
        if not line.has_minute() and (symbols := _AFTER_SYMBOLS.match(line.text)):
            stamp, rest = split_stamp(line.text[symbols.end() :])
            if parse_minute(stamp):
                line.stamp, line.text = stamp, f"{symbols[0].strip()} {rest}" if rest else ""


def _within_lines(lines: list[Line], notes: Notes) -> None:
    unstamped = [line for line in lines if not line.has_minute()]
    marks = [(line, list(_MARKED.finditer(line.text))) for line in unstamped]
    # A line with several minutes sums up, unless it opens with one.
    marked = [(line, found[0]) for line, found in marks if len(found) == 1 or (found and not found[0].start())]
    in_metres = [(line, found) for line, found in marked if found["stamp"].endswith("m") and found.start()]
    marked = [pair for pair in marked if not pair[1]["stamp"].endswith("m") or not pair[1].start()]
    marked = [(line, found) for line, found in marked if parse_minute(found["stamp"])]
    stamped = len(lines) - len(unstamped)
    if len(marked) < max(2, (len(unstamped) - len(in_metres)) / 4) or len(marked) <= stamped:
        return
    if not runs_one_way([minute for _, found in marked if (minute := parse_minute(found["stamp"]))]):
        return
    labels = Counter(shape(line.text[: found.start()]) for line, found in marked)
    if any(labels):
        notes.append("The minutes were taken from inside the lines.")
    for line, found in marked:
        before, after = line.text[: found.start()], line.text[found.end() :]
        line.stamp = found["stamp"].replace("‘", "'")
        if not after.strip(". "):
            line.text = before.rstrip(" \t-–—|,@") + after.strip()
        elif not before or (
            labels[shape(before)] > 0.9 * len(marked) and not EVENT_WORD.search(before) and after[0].isupper()
        ):
            line.text = after
        elif len(before.split()) <= _LABEL_WORDS and not after[0].islower():
            line.text = before + after


def _within_posts(lines: list[Line]) -> None:
    """People who post by hand put the minute now here, now there."""
    above = Line("")
    for line in lines:
        opens_post = line.whole or (above.whole and not above.text and not above.stamp)
        if opens_post and not line.has_minute() and stage_of(line.text) is None:
            marks = [found["stamp"] for found in _MARKED.finditer(line.text) if re.search(MARK, found["stamp"])]
            marks = marks or _SCORER.findall(line.text)
            line.stamp = marks[0].replace("‘", "'") if len(marks) == 1 else ""
        above = line


def _is_build_up(line: Line) -> bool:
    return is_title(line.text) or bool(listings(line.text)) or stage_of(line.text) == BUILD_UP


def _stand_below(lines: list[Line], alone: list[int]) -> bool:
    """Blank lines show which comment a minute is with. Without them, the two ends of the text do."""
    ends_block = [i + 1 == len(lines) or lines[i + 1].after_blank for i in alone]
    opens_block = [i == 0 or lines[i].after_blank for i in alone]
    if alone[0] == 0 or _is_build_up(lines[alone[0] - 1]):
        return False
    lean = sum(ends_block) - sum(opens_block)
    last = parse_minute(lines[alone[-1]].stamp or split_stamp(lines[alone[-1]].text)[0])
    after = [stage_of(line.text) for line in lines[alone[-1] + 1 :]]
    # `Full-time` under a minute well short of it is a line of its own.
    is_last = not after or bool(last and 50 < last.base < 89 and after[0] == FULL_TIME)
    return lean > len(alone) / 2 or (lean >= 0 and is_last)


def _under_headings(lines: list[Line], alone: list[int]) -> list[Line]:
    """A page may give a post's heading, then its minute, then its words."""
    second = [i for i in alone if i and not lines[i].after_blank and (i == 1 or lines[i - 1].after_blank)]
    second = [
        i for i in second if lines[i - 1].text and not lines[i - 1].has_minute() and not is_title(lines[i - 1].text)
    ]
    if len(second) > max(1, len(alone) / 2):
        for index in second:
            heading, minute = lines[index - 1 : index + 1]
            heading.after_blank, minute.after_blank = False, True
            lines[index - 1 : index + 1] = minute, heading
    return lines


def _moved_above(lines: list[Line], alone: list[int]) -> list[Line]:
    has_blocks = any(line.after_blank for line in lines) and not all(lines[index].after_blank for index in alone)
    result: list[Line] = []
    start = 0
    for end in alone:
        first = end
        while first > start and not lines[first - 1].has_minute() and not _is_build_up(lines[first - 1]):
            first -= 1
            is_under_label = first and lines[first - 1].text.endswith("!") and len(lines[first - 1].text.split()) < 4
            if lines[first].after_blank if has_blocks else not (start or is_under_label):
                break
        lines[end].after_blank = lines[end].whole = True
        result += [*lines[start:first], lines[end], *lines[first:end]]
        if end + 1 < len(lines):
            lines[end + 1].posted = lines[end + 1].posted or UNTIMED  # the comment ends at its minute
        lines[first].posted = ""
        start = end + 1
    return result + lines[start:]


def with_minutes_first(lines: list[Line], notes: Notes) -> list[Line]:
    _after_emoji(lines)
    _within_lines(lines, notes)
    _within_posts(lines)
    alone = [index for index, line in enumerate(lines) if line.is_lone_minute()]
    if len(alone) > 1 and _stand_below(lines, alone):
        notes.append("Each minute was taken to belong to the comment above it.")
        return _moved_above(lines, alone)
    return _under_headings(lines, alone)
