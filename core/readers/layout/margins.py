"""What stands before the commentary on every line: bullets, counters, times of day, senders and halves."""

import re
from collections import Counter

from core.clock import parse_minute
from core.readers.layout.lines import DATE, EVENT_WORD, SEPARATOR, UNTIMED, WHEN, Line, opens_with_minute
from core.readers.notes import Notes, note
from core.readers.sequence import half_named
from core.readers.stamps import MARK, are_times_of_day, counts_up, split_stamp

Margin = list[tuple[Line, re.Match[str]]]

_BULLET = re.compile(
    r"(?:\+(?!\d)\s*|[-–—*>•◦▪▫‣⁃·●○■□►▶▸➤→\uf0b7]\ufe0f?\s*|o\s+|\(?(?:[a-zA-Z]|[ivx]{2,6})[.)]\s+(?=[\[(]?\d))+"
)
_PLUS = re.compile(r"\+ ?")
_COUNTER = re.compile(r"(?:#|No\.? ?)?[\[(]?(\d{1,5})(?:/\d*)?([.)\]:]?)(?:\s+[-–|])?\s+")
_POSTED_AT = r"(?i:(?:posted|published|updated|sent)(?: at| on)? )"
_WHEN = re.compile(rf"(?:[-•*] )?{_POSTED_AT}?[\[(]?({WHEN}|\d\d? ?\w{{1,7}} ago)([\])]?{SEPARATOR})")
_BARE_TIME = re.compile(r"\d\d?[:.]\d\d(?::\d\d)?")
_SENDER = re.compile(r"<([^<>]{1,40})>:?\s*|(?!\d{1,3}\b)([^:!?\n]{1,50}):(?:\s+|$)|(@[\w.]{1,40})\s+")
_NAME = re.compile(r"[^\d\s.!?][^\s!?]{0,30}(?: [^\s.!?]{1,30}){0,2}|From [^!?:]{1,60} to [^!?:]{1,60}:")
_HALF = re.compile(rf"[\[(]?([12]H|H[12]|(?i:(?:1st|2nd|first|second)[- ]half))\b[\])]?{SEPARATOR}")
_NO_MESSAGE = re.compile(
    r"<?(?:\w+ omitted|attached: .*|(?:this message was|you) deleted(?: this message)?\.?|null)>?"
    r"|\S+ \(file attached\)|messages and calls are end-to-end encrypted.*",
    re.I,
)
_EDITED = " <This message was edited>"
_MOST_MARGINS = 5
_MOST = 0.6  # of the lines, for a part to belong to the layout


def _margin(lines: list[Line], pattern: re.Pattern[str]) -> Margin:
    return [(line, found) for line in lines if not line.stamp and (found := pattern.match(line.text))]


def _rest(found: re.Match[str]) -> str:
    return found.string[found.end() :]


def _cut(margin: Margin) -> bool:
    for line, found in margin:
        line.text = _rest(found)
    return bool(margin)


def _leads_to_a_clock(found: re.Match[str]) -> bool:
    """Whether a marked minute or a time follows, so that this part is not the clock."""
    stamp = split_stamp(rest := _rest(found))[0]
    when = _WHEN.match(rest)
    is_timed = when is not None and ":" in when[1] and not _rest(when)[:1].islower()
    return is_timed or bool(re.search(rf"{MARK}|m|[:+]", stamp) or (stamp and rest != stamp))


def _added_time(lines: list[Line], _notes: Notes) -> bool:
    """Among lines that open with minutes, the plus of `+2'` is no bullet."""
    timed = sum(line.has_minute() for line in lines)
    added = [(line, *split_stamp(_rest(found))) for line, found in _margin(lines, _PLUS)]
    added = [(line, stamp, rest) for line, stamp, rest in added if stamp and (rest or not stamp.isdecimal())]
    if len(added) > 2 * timed or not all(re.fullmatch(r"1?\d\D*", stamp) for _, stamp, _ in added):
        return False
    for line, stamp, rest in added:
        line.stamp, line.text = f"+{stamp}", rest
    return bool(added)


def _bullets(lines: list[Line], _notes: Notes) -> bool:
    margin = _margin(lines, _BULLET)
    hides_a_stamp = any(_leads_to_a_clock(found) and not split_stamp(line.text)[0] for line, found in margin)
    return hides_a_stamp and _cut([(line, found) for line, found in margin if _rest(found)])


def _counters(lines: list[Line], notes: Notes) -> bool:
    margin = _margin(lines, _COUNTER)
    before_clocks = sum(_leads_to_a_clock(found) for _, found in margin)
    numbers = [int(found[1]) for _, found in margin]
    is_list = len(margin) > max(2, _MOST * len(lines)) and counts_up(numbers)
    if is_list and not before_clocks:  # `1: … 2: …` is a busy first few minutes
        is_list = all(found[2] in (".", ")") or "/" in found[0] or "#" in found[0] for _, found in margin)
    if not is_list and before_clocks < max(1 + (len(lines) > 2), len(margin) / 2):
        return False
    note(notes, "Taken for list numbers, not minutes", (found[0].strip() for _, found in margin))
    for line, _ in margin:
        line.posted = line.posted or UNTIMED
    return _cut(margin)


def _times(lines: list[Line], _notes: Notes) -> bool:
    margin = [(line, found) for line, found in _margin(lines, _WHEN) if _rest(found)]
    bare = [found for _, found in margin if _BARE_TIME.fullmatch(found[1])]
    beside_minutes = sum(bool(re.search(rf"\d{MARK}|\d ?min", _rest(found)[:60])) for found in bare) > len(bare) / 2
    stamps = [split_stamp(line.text)[0] for line in lines if not _BARE_TIME.match(line.text.lstrip("[("))]
    stamps += [found[1].replace(".", ":") for found in bare]
    stopwatch = any(re.match(r"(?:2[4-9]|[3-9]\d|\d{3}):", stamp) for stamp in stamps)
    if stopwatch or not (beside_minutes or are_times_of_day(stamps, [line.text for line in lines])):
        margin = [(line, found) for line, found in margin if not _BARE_TIME.fullmatch(found[1])]
    # `3pm kick-off` and `14 March is the replay` are prose, unless most lines open so.
    # A time and a sender may also have a line to themselves, over each message.
    rests = Counter(_rest(found) for _, found in margin if _is_sender(_rest(found)))
    has_senders = rests.total() == len(margin) > max(1, len(rests), len(lines) / 4)
    is_layout = (
        has_senders
        or len(margin) > max(1, _MOST * len(lines))
        or sum(map(_is_dated_time, (f[1] for _, f in margin))) > 1
    )
    if not is_layout:
        margin = [(line, found) for line, found in margin if opens_with_minute(_rest(found))]
    for line, found in margin:
        line.posted = found[1]
    return _cut(margin)


def _is_sender(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and not EVENT_WORD.search(text)


def _is_dated_time(when: str) -> bool:
    return bool(re.search(DATE, when)) and not re.fullmatch(DATE, when)


def _senders(lines: list[Line], notes: Notes) -> bool:
    if any(line.whole for line in lines):
        return False
    posts = [line for line in lines if line.posted]
    margin = _margin(posts or lines, _SENDER)
    names = Counter(found[found.lastindex or 0] for _, found in margin)
    if not posts:  # only the minutes after it tell a sender from a label
        before_clocks = Counter(found[found.lastindex or 0] for _, found in margin if _leads_to_a_clock(found))
        names = Counter({name: names[name] for name in before_clocks if not EVENT_WORD.search(name)})
        margin = [(line, found) for line, found in margin if found[found.lastindex or 0] in names]
    if len(margin) < max(2, _MOST * len(posts or lines)):
        return False
    name, count = names.most_common(1)[0]
    is_export = any(_is_dated_time(line.posted) for line in posts)
    if EVENT_WORD.fullmatch(name) or not (is_export or (count > 1 and not EVENT_WORD.search(name))):
        return False
    if not is_export and any(f"{name} " in line.text for line in lines if not line.text.startswith(f"{name}:")):
        return False  # a team or a player, since the title or the commentary has the name too
    note(notes, "Read as a chat, without its times and senders", names)
    _cut(margin)
    for line, _ in margin:
        line.whole, line.posted = True, line.posted or UNTIMED
    for line in lines:
        line.text = line.text.removesuffix(_EDITED)
    notices = [line for line in posts if _NO_MESSAGE.fullmatch(line.text) or (is_export and not line.whole)]
    note(notes, "Left out as the chat's own notices", (line.text for line in notices))
    for line in notices:
        line.text = ""
    return True


def _senders_alone(lines: list[Line], notes: Notes) -> bool:
    """A time and a name on one line, and the message under it."""
    posts = [line for line in lines if line.posted]
    seen = Counter(line.text for line in posts)
    named = [line for line in posts if _is_sender(line.text)]
    if len(named) < len(posts) or len(posts) > len(lines) / 2 or max(seen.values(), default=0) < 2:
        return False
    note(notes, "Read as a chat, without its times and senders", seen)
    for line in named:
        line.text, line.whole = "", True
    return True


def _halves(lines: list[Line], _notes: Notes) -> bool:
    margin = [(line, found) for line, found in _margin(lines, _HALF) if re.match(r"[\[(]?\d", _rest(found))]
    if len(margin) < 2:
        return False
    for line, found in margin:
        line.half = half_named(found[1])
    return _cut(margin)


def _times_after_minutes(lines: list[Line]) -> None:
    stamped = [(line, *split_stamp(line.text)) for line in lines if not line.stamp and line.has_minute()]
    timed = [(line, stamp, found) for line, stamp, rest in stamped if (found := _WHEN.match(rest))]
    timed = [entry for entry in timed if ":" in entry[2][1] and not _rest(entry[2])[:1].islower()]
    if len(timed) > max(1, _MOST * len(stamped)):
        for line, stamp, found in timed:
            if parse_minute(stamp):
                line.stamp, line.text = stamp, _rest(found)


def without_margins(lines: list[Line], notes: Notes) -> None:
    """Takes off one part at a time, so that they may come in any order."""
    parts = [_added_time, _bullets, _times, _counters, _halves, _senders, _senders_alone]
    for _ in range(_MOST_MARGINS):
        if not any(part(lines, notes) for part in parts):
            break
    _times_after_minutes(lines)
