"""Plain text, as typed or as pasted from a live blog, a chat or a timeline."""

import re
from dataclasses import dataclass, field

from core.clock import parse_minute
from core.limits import MAX_COMMENTS, MAX_PLAIN_TEXT_CHARACTERS, MAX_PLAIN_TEXT_LINES, check_limit
from core.match import Match, make_comments
from core.names.sheets import bare_pair
from core.readers.decoding import clean
from core.readers.fixture import (
    LOOKS_AHEAD,
    beside_the_teams,
    competition_in_title,
    is_fixture,
    is_title,
    is_trailer,
    teams_in_title,
    trailed_teams,
)
from core.readers.layout.furniture import without_cues, without_export_details, without_furniture
from core.readers.layout.lines import Line, lines_of
from core.readers.layout.margins import without_margins
from core.readers.layout.minutes import with_minutes_first
from core.readers.milestones import stage_of
from core.readers.next_match import each_match
from core.readers.notes import Notes, note
from core.readers.sequence import Stamped, Timed, timed_lines, without_kick_numbers
from core.readers.stamps import read_stamps, rise, split_stamp
from core.reference import Record

_PERIOD = re.compile(r"\W*(?:(?:half|full)[- ]?time|kick[- ]?off|ht|ft|ko)\b", re.I)
_SENTENCE_END = re.compile(r"[.!?…。！？][\"'”’)]*$")
_WRAP_WIDTH = 50  # an unfinished line at least this long was broken by an editor or a mail program
_MOST_LABELS = 3
_FORUM_TAG = re.compile(r"\[/?(?:[biu]|color|size|font|url|quote|center)(?:=[^\]\n]{0,200})?\]", re.I)
_DOUBTFUL_MINUTE = re.compile(
    r"\d{1,3}(?: [A-Z]| ?min(?:ute)?s (?!(?:to|left|of|in|into|gone|played|added|remain\w*|later|after|before)\b))"
)
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")  # chat exports and timelines are full of them


@dataclass
class _Entry:
    stamp: str = ""
    lines: list[str] = field(default_factory=list)
    stamp_alone: bool = False
    after_blank: bool = False
    whole: bool = False
    half: int | None = None

    def is_list(self) -> bool:
        return bool(self.lines) and self.lines[0].endswith(":")

    def awaits_fixture(self) -> bool:
        """`Next up:` has one under it, and `Next fixtures:` several."""
        has_room = len(self.lines) == 1 or self.lines[0].endswith("s:")
        return self.is_list() and has_room and bool(LOOKS_AHEAD.search(self.lines[0]))

    def is_shout(self) -> bool:
        """A post that opens `GOAL!` and has yet to give its minute."""
        is_short = len(self.lines) == 1 and len(self.lines[0].split()) <= 6 and stage_of(self.lines[0]) is None
        return self.whole and is_short and not parse_minute(self.stamp) and not is_title(self.lines[0])

    def text(self) -> str:
        """A page gives its icon's name and a heading, and then the comment says the same."""
        if self.stamp_alone and len(self.lines) > 2 and all(map(_is_label, self.lines[:2])):
            prose = [line for line in self.lines if not _is_label(line)]
            said = prose[0].strip().casefold() if prose else ""
            return "".join(x for x in self.lines if x in prose[:1] or not said.startswith(x.strip().casefold())).strip()
        return "".join(self.lines)


def _is_label(line: str) -> bool:
    return len(line.split()) <= 3 and (line.endswith("!") or not _SENTENCE_END.search(line))


def _joiner(entry: _Entry, line: str) -> str | None:
    """What joins an unstamped line to the comment just above it; None when it starts a comment of its own."""
    last = entry.lines[-1].strip()
    unfinished = not _SENTENCE_END.search(last)
    if entry.is_list() and bare_pair(line) and last.count(",") == 1 and not last.endswith(","):
        return "\n"  # `de Wit, Jan` continues no sentence
    if unfinished and (line[0].islower() or last.endswith((",", ";"))):
        return " "
    if entry.whole:
        return "\n"
    if entry.awaits_fixture() and is_fixture(line):
        return "\n"
    if _PERIOD.match(line) or ((is_fixture(line) or is_trailer(line)) and not entry.stamp_alone):
        return None
    if entry.is_list() and is_trailer(entry.lines[0] + last):
        return None
    if entry.is_list() and (len(entry.lines) == 1 or len(line.split()) <= 6):
        return "\n"
    if unfinished and len(last) >= _WRAP_WIDTH and entry.stamp:
        return "\n" if ":" in line else " "
    is_headline = unfinished or (len(entry.lines) <= _MOST_LABELS and all(map(_is_label, entry.lines)))
    return "\n" if entry.stamp_alone and (entry.after_blank or (is_headline and not _PERIOD.match(last))) else None


def _entries(lines: list[Line]) -> list[_Entry]:
    texts = [line.text for line in lines if line.text]
    bare_numbers = 2 * sum(bool(re.match(r"\d{1,3} +[^\Wa-z]", text)) for text in texts) > len(texts)
    entries: list[_Entry] = []
    for line in lines:
        above = entries[-1] if entries else None
        stamp, rest = (line.stamp, line.text) if line.stamp else split_stamp(line.text, bare_numbers)
        in_list = above and above.is_list() and not line.after_blank and not line.posted
        if in_list and re.fullmatch(r"\d+\.? [^.!]+", line.text):
            stamp, rest = "", line.text  # a shirt number
        if above and not above.lines and not stamp and not (line.posted and rest):
            above.lines += [rest] * bool(rest)
            above.whole = above.whole or line.whole
        elif (
            above
            and not (stamp or line.posted)
            and (above.whole or not line.after_blank)
            and (joiner := _joiner(above, rest))
        ):
            above.lines.append(joiner + rest)
        elif above and stamp and not line.posted and above.is_shout():
            above.stamp, above.lines = stamp, above.lines + [f"\n{rest}"] * bool(rest)
        else:
            whole = line.whole or bool(above and above.whole and not above.lines)
            stamp = stamp or line.posted
            entries.append(_Entry(stamp, [rest] * bool(rest), not rest, line.after_blank, whole, line.half))
    return [entry for entry in entries if entry.lines]


def _laid_out(text: str, notes: Notes) -> tuple[list[Stamped], bool]:
    """The comments in the order written, and whether their ages show that to be newest first."""
    check_limit(len(text), MAX_PLAIN_TEXT_CHARACTERS, "characters of plain text")
    lines = lines_of(_FORUM_TAG.sub("", _DIRECTION_MARKS.sub("", clean(text))))
    check_limit(len(lines), MAX_PLAIN_TEXT_LINES, "lines of plain text")
    check_limit(sum(all(split_stamp(line.text)) for line in lines), MAX_COMMENTS, "comments in a match")
    lines = without_export_details(without_cues(lines, notes), notes)
    without_margins(lines, notes)
    lines, newest_first = without_furniture(lines, notes)
    entries = _entries(with_minutes_first(lines, notes))
    doubtful = (entry.lines[0] for entry in entries if not parse_minute(entry.stamp))
    note(notes, "The number was not taken for a minute (write one as 35')", filter(_DOUBTFUL_MINUTE.match, doubtful))
    return without_kick_numbers([Stamped(entry.stamp, entry.text(), entry.half) for entry in entries]), newest_first


def read_lines(text: str) -> list[Timed]:
    """The comments of a text, in the order written."""
    rows, _ = _laid_out(text, [])
    return list(zip(read_stamps([row.stamp for row in rows]), (row.text for row in rows), strict=True))


def _take_title(rows: list[Stamped], newest_first: bool, notes: Notes) -> str:
    """The first row, if it names the match. One that says more than a title does is a post too, and stays."""
    minutes = read_stamps([row.stamp for row in rows])
    if not rows or not is_title(rows[0].text) or minutes[0]:
        return ""
    row = rows.pop(0)
    if set(beside_the_teams(row.text)) - {competition_in_title(row.text)}:
        if is_fixture(row.text):
            rows.insert(len(rows) if newest_first or rise(list(filter(None, minutes))) < 0 else 0, row)
        else:  # a result, which must not be read as the score before kick-off
            note(notes, "Taken as the title, not as a comment", [row.text])
    return row.text


def read_plain(text: str) -> tuple[list[Record], str]:
    """The matches, whose teams may be still to find, and the title above the commentary if there is only one."""
    shared: Notes = []
    rows, newest_first = _laid_out(text, shared)
    parts = each_match(rows, shared)
    records, title = list[Record](), ""
    for part in parts:
        notes = list(shared)
        title = _take_title(part, newest_first, notes)
        comments = make_comments(timed_lines(part[::-1] if newest_first else part, notes))
        home, away = teams_in_title(title if len(parts) > 1 else "")
        if records and not home:
            home, away = trailed_teams(records[-1].match.comments, comments)
        match = Match("", home, away, comments, competition=competition_in_title(title))
        records.append(Record(match, notes=tuple(notes)))
    return records, title if len(parts) == 1 else ""
