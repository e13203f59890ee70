"""Plain text, as typed or as pasted from a live blog."""

import re
from dataclasses import dataclass, field

from core.clock import Minute, parse_minute
from core.limits import MAX_COMMENTS, MAX_PLAIN_TEXT_CHARACTERS, check_limit
from core.match import Match, make_comments
from core.readers.decoding import clean
from core.readers.fixture import is_title
from core.readers.stamps import read_stamps
from core.reference import Record
from core.text import is_chinese

_MARK = r"['’‘′`´]"
_UNIT = rf"(?:{_MARK}|(?:st|nd|rd|th)? ?(?i:min(?:ute)?s?)\b\.?)"
_STAMP = re.compile(
    rf"[-•*]? ?[\[(]?(?P<stamp>\d{{1,2}}[.:]\d\d ?(?i:[ap]m)\b|\d{{1,3}}:\d\d(?!\d)"
    rf"|\d{{1,3}}(?: ?{_UNIT})?(?: ?\+ ?\d{{1,2}}(?: ?{_UNIT})?| ?\(\+\d{{1,2}}\))?)(?: (?:GMT|BST|CES?T|UTC))?"
    r"(?P<close>[\])]?(?: ?[:|–—.,-](?=\s|$)|:(?=\D)|\t)?)(?P<gap>\s*)"
)
_CHINESE_STAMP = re.compile(
    r"(第\s*\d[\d.+＋ ]{0,6}分钟|\d[\d+＋]{0,5}(?:分钟|['’′])?(?=：)|\d[\d+＋]{0,5}分钟(?=[:\s]))[，,:：]?\s*"
)
_PERIOD = re.compile(r"\W*(?:(?:half|full)[- ]?time|kick[- ]?off|ht|ft|ko)\b", re.I)
_SENTENCE_END = re.compile(r"[.!?…。！？][\"'”’)]*$")
_WRAP_WIDTH = 50  # an unfinished line at least this long was broken by an editor or a mail program


@dataclass
class _Entry:
    stamp: str = ""
    lines: list[str] = field(default_factory=list)
    stamp_alone: bool = False
    after_blank: bool = False

    def is_list(self) -> bool:
        return bool(self.lines) and self.lines[0].endswith(":")


def split_stamp(line: str, bare_numbers: bool = False) -> tuple[str, str]:
    """The time stamp that opens a line, if any, and the rest. `10 minutes to go` and `2-1 now` have none."""
    if found := _CHINESE_STAMP.match(line):
        return found[1], line[found.end() :]
    found = _STAMP.match(line)
    if found is None:
        return "", line
    stamp, rest = found["stamp"].replace("‘", "'"), line[found.end() :]
    opens = bool(found["gap"]) or rest[:1].isupper() or is_chinese(rest[:1])
    if not rest or found["close"].strip(",") or (re.search(_MARK, stamp) and opens):
        is_stamp = True
    elif stamp.isdigit():
        is_stamp = bare_numbers and bool(found["gap"]) and not rest[0].islower()
    else:
        is_stamp = bool(found["gap"]) and (not rest[0].islower() or not stamp.endswith(("s", "minute", "am", "pm")))
    return (stamp, rest) if is_stamp and (parse_minute(stamp) or not stamp.isdigit()) else ("", line)


def _joiner(entry: _Entry, line: str) -> str | None:
    """What joins an unstamped line to the comment just above it; None when it starts a comment of its own."""
    last = entry.lines[-1].strip()
    unfinished = not _SENTENCE_END.search(last)
    if unfinished and (line[0].islower() or last.endswith((",", ";"))):
        return " "
    if _PERIOD.match(line):
        return None
    if entry.is_list() and (len(entry.lines) == 1 or len(line.split()) <= 6):
        return "\n"
    if unfinished and len(last) >= _WRAP_WIDTH and entry.stamp:
        return "\n" if ":" in line else " "
    is_headline = unfinished or (len(entry.lines) == 1 and last.endswith("!") and len(last.split()) <= 3)
    return "\n" if entry.stamp_alone and (entry.after_blank or (is_headline and not _PERIOD.match(last))) else None


def read_lines(text: str) -> list[tuple[Minute | None, str]]:
    """The comments of a text, in the order written."""
    check_limit(len(text), MAX_PLAIN_TEXT_CHARACTERS, "characters of plain text")
    lines = [line.strip() for line in clean(text).splitlines()]
    filled = [line for line in lines if line]
    bare_numbers = 2 * sum(bool(re.match(r"\d{1,3} +[^\Wa-z]", line)) for line in filled) > len(filled)
    entries: list[_Entry] = []
    after_blank = False
    for line in lines:
        if not line:
            after_blank = True
            continue
        above = entries[-1] if entries else None
        stamp, rest = split_stamp(line, bare_numbers)
        if above and above.is_list() and not after_blank and re.fullmatch(r"\d+\.? [^.!]+", line):
            stamp = ""  # a shirt number
        if above and not above.lines and not stamp:
            above.lines.append(line)
        elif above and not stamp and not after_blank and (joiner := _joiner(above, line)):
            above.lines.append(joiner + line)
        else:
            entries.append(_Entry(stamp, [rest] if rest else [], bool(stamp) and not rest, after_blank))
            check_limit(len(entries), MAX_COMMENTS, "comments in a match")
        after_blank = False
    minutes = read_stamps([entry.stamp for entry in entries])
    return [(minute, "".join(entry.lines)) for minute, entry in zip(minutes, entries, strict=True) if entry.lines]


def read_plain(text: str) -> tuple[Record, str]:
    """A match whose teams are still to be found, and the title above its commentary."""
    lines = read_lines(text)
    title = lines.pop(0)[1] if lines and lines[0][0] is None and is_title(lines[0][1]) else ""
    return Record(Match("", "", "", make_comments(lines))), title
