"""A line of text, and the parts that chats, timelines and pages put round commentary."""

import re
from dataclasses import dataclass
from itertools import groupby

from core.clock import parse_minute
from core.names.sheets import turned
from core.readers.stamps import split_stamp

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
_WEEKDAY = r"(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?\b"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
DATE = (
    rf"(?:(?:{_WEEKDAY},? )?(?:\d{{1,4}}[/.-]\d\d?[/.-]\d{{2,4}}\.?|\d\d?/\d\d?(?=,? \d\d?:)"
    rf"|(?:{_DAY} {_MONTH}|{_MONTH} {_DAY}(?![\d:]))(?:,? \d{{4}})?)"
    rf"|(?:[Tt]oday|[Yy]esterday|{_WEEKDAY})(?=,? (?:at )?\d))"
)
_NOON = r"\s?(?i:[ap]\.?\s?m\b\.?)"
TIME = (
    rf"(?:[012]?\d[:.h][0-5]\d(?:[:.][0-5]\d(?:\.\d+)?)?(?!\d)(?:{_NOON})?|1?\d{_NOON})"
    r"(?:Z|[+-]\d\d:?\d\d| (?:GMT|BST|UTC|CES?T|[ECMP][SD]?T|AE[SD]T|IST)\b(?:[+-]\d\d:?\d\d)?)?"
)
WHEN = rf"(?:{DATE}(?:,?\s+(?:at |[-·] )?|T){TIME}|{TIME}(?:,?\s+(?:[-·] )?{DATE})?|{DATE})"
UNTIMED = "-"  # for `Line.posted`, where a comment starts but nothing says when
SEPARATOR = r"\s*(?:[-–—|:·•>,]+\s+|[|:]\s*)?"
# A label with one of these words says what happened, so it is never dropped.
EVENT_WORD = re.compile(
    r"\b(?:go+a+l+s?|cards?|yellow|red|book(?:ing|ed)|sub(?:s|stitutes?|stitutions?)?|change|pen(?:alty)?|var|corner"
    r"|chance|saved?|shot|miss(?:ed)?|foul|offside|kick|injury|half|full|ht|ft|ko|xi|on|off|score[sd]?|wide|attempt)\b",
    re.I,
)
EXPORT_DETAIL = re.compile(
    r"\W{0,3}(?:export(?:ed)?|generated|created|downloaded|printed|saved|source|author|file(?:name)?|version|url)"
    r"(?: (?:on|at|by|from|date))?\s*[:=\t].{0,120}(?<![.!?])",
    re.I,
)
_SHIRT_AND_NAME = re.compile(r"\d\d?[.)]? [^\W\da-z][\w'’-]*(?: [\w'’-]+)??(?: [^\W\da-z][\w'’-]*)?(?: \(\w+\))?")
_REST_OF_A_MINUTE = re.compile(r"['’′]|\+ ?\d\d?['’′]?")
_FEWEST_PLAYERS = 5


@dataclass
class Line:
    text: str
    stamp: str = ""  # a minute that stood elsewhere than at the start
    posted: str = ""  # the time of day or age that it came with, which makes it start a comment
    whole: bool = False  # the lines under it, up to the next stamp, are the same comment
    half: int | None = None
    after_blank: bool = False

    def has_minute(self) -> bool:
        return bool(self.stamp) or opens_with_minute(self.text)

    def is_lone_minute(self) -> bool:
        return self.has_minute() and not (self.text if self.stamp else split_stamp(self.text)[1])


def opens_with_minute(text: str) -> bool:
    return parse_minute(split_stamp(text)[0]) is not None


def shape(text: str) -> str:
    """What stays the same from line to line, whatever the numbers."""
    return re.sub(r"\d+", "0", text)


def _written_lines(text: str) -> list[Line]:
    lines, after_blank = [], False
    for written in text.splitlines():
        if written := written.strip():
            lines.append(Line(written, after_blank=after_blank))
        after_blank = not written
    return lines


def lines_of(text: str) -> list[Line]:
    """With what belongs together on one: a minute that a page broke up, and a team sheet by shirt numbers."""
    lines: list[Line] = []
    for is_players, group in groupby(_written_lines(text), lambda line: _is_player(line.text)):
        run = list(group)
        if is_players and len(run) >= _FEWEST_PLAYERS and lines and _is_bare_heading(lines[-1]):
            lines[-1].text += "".join([":", *(f"\n{line.text}" for line in run)])
            continue
        for line in run:
            if (
                lines
                and _REST_OF_A_MINUTE.fullmatch(line.text)
                and len(lines[-1].text) < 5
                and lines[-1].is_lone_minute()
            ):
                lines[-1].text += line.text
            else:
                lines.append(line)
    return lines


def _is_player(text: str) -> bool:
    return bool(_SHIRT_AND_NAME.fullmatch(turned(text))) and not EVENT_WORD.search(text)


def _is_bare_heading(line: Line) -> bool:
    return len(line.text) < 60 and not line.has_minute() and not re.search(r"[:.!]$| vs?\.? ", line.text)
