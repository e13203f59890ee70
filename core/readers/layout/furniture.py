"""Lines that a page or an app puts between comments: who posted and when, counts of likes, and buttons."""

import re
from collections import Counter
from itertools import takewhile

from core.clock import parse_minute
from core.errors import MatchdeskError
from core.readers.layout.lines import EVENT_WORD, EXPORT_DETAIL, UNTIMED, WHEN, Line
from core.readers.notes import Notes, note
from core.readers.stamps import are_times_of_day, rise, runs_one_way, split_stamp

_AGE = (
    r"(?:(?P<count>\d{1,2}|an?) ?(?P<unit>[smhdw])(?:(?:ec(?:ond)?|in(?:ute)?|(?:ou)?r|ay|eek)?s?\.? ago"
    r"|(?<=h)(?:ou)?rs?|(?<=\d[smhdw])|(?<=\d [hd])|(?<=\d m)(?= ?[·•]))|(?i:just now)|now)"
)
_HANDLE = r"@[\w.@-]{1,60}"
_GAP = r"[\s·•|,–—\[\]()-]"
_HEADER = re.compile(
    rf"(?P<name>.{{0,60}}?)(?:{_GAP}{{0,5}}(?P<handle>{_HANDLE}))?(?:^|{_GAP}{{1,5}})"
    rf"(?:(?P<when>{WHEN})|(?P<age>{_AGE})){_GAP}{{0,5}}(?:Edited|\(edited\)|[🌐🌎🌍])?"
)
_ACCOUNT = re.compile(rf"{_HANDLE}|[·•]")
_COUNT = re.compile(r"\d[\d,.]{0,9}[KkMm]?")
_BUTTONS = re.compile(
    r"(?:(?:\d[\d,.]{0,9}[KkM]? )?(?:like|repl(?:y|ies)|repost|retweet|share|comment|view|quote|reaction)s?\b[ ·•|]*)+"
    r"|post(?: update)?|(?:show|read|see|load|view) (?:more|all|less|this thread)(?: \w+)?|share (?:this|on|via).{0,20}"
    r"|copy link|advertisement|translate post|follow|pinned(?: post)?|image|video|gif|all reactions:|facebook|twitter"
    r"|replying to @.*|.{1,50} (?:reposted|retweeted)|from \w+(?:\.\w+)+|key events"
    r"|(?::[\w+-]{1,30}: ?\d* ?)+"  # a reaction
    rf"|(?:last )?updated at {WHEN}",
    re.I,
)
_POSTED = re.compile(r"(?i)(.{0,100}?)\s*\b(?:posted|published) at (?=\d)")
_CUE_TIMING = re.compile(r"[\d:,.]{8,12} --> [\d:,.]{8,12}(?: .*)?")
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_LONGEST = 130


def without_export_details(lines: list[Line], notes: Notes) -> list[Line]:
    """What a program says of its own file, above the first minute."""
    head = list(takewhile(lambda line: not line.has_minute(), lines[:10]))
    note(notes, "Left out as details of the export", (line.text for line in head if EXPORT_DETAIL.fullmatch(line.text)))
    return [line for line in head if not EXPORT_DETAIL.fullmatch(line.text)] + lines[len(head) :]


def without_cues(lines: list[Line], notes: Notes) -> list[Line]:
    """Subtitles are timed by the recording, so they are commentary only if their words give the minutes."""
    timings = {index for index, line in enumerate(lines) if _CUE_TIMING.fullmatch(line.text)}
    if not timings:
        return lines
    cues = timings | {index - 1 for index in timings if index and lines[index - 1].text.isdecimal()}
    kept = [line for index, line in enumerate(lines) if index not in cues and not line.text.startswith("WEBVTT")]
    if 2 * sum(line.has_minute() for line in kept) < len(timings):
        raise MatchdeskError(
            "these are subtitles, whose times are the recording's and not the match's. "
            "Give one comment a line, each opening with its minute."
        )
    note(notes, "Left out as the timings of subtitles", (lines[index].text for index in sorted(timings)))
    return kept


def _headers(lines: list[Line]) -> dict[int, re.Match[str]]:
    """The lines that only say when a comment was posted, and perhaps by whom."""
    found = {
        index: header
        for index, line in enumerate(lines)
        if not line.posted and len(line.text) < _LONGEST and (header := _HEADER.fullmatch(line.text))
        if not header["name"] or not (line.has_minute() or EVENT_WORD.search(header["name"]))
    }
    names = Counter(header["name"] for header in found.values())
    has_senders = any(name and count > 1 for name, count in names.items())
    found = {
        index: header
        for index, header in found.items()
        if not header["name"] or header["handle"] or names[header["name"]] > 1
        or (has_senders and header["name"].istitle())
    }  # fmt: skip
    # Alone on their lines, `22:15` and `23m` may be the match clock.
    others = [line for index, line in enumerate(lines) if index not in found]
    has_clock = any(line.has_minute() and not _COUNT.fullmatch(line.text) for line in others)
    stamps = [split_stamp(line.text)[0] for line in lines]
    if not are_times_of_day(stamps, [line.text for line in others]):
        found = {index: header for index, header in found.items() if not lines[index].has_minute()}
    in_minutes = all(re.fullmatch(r"\d+m", header[0]) for header in found.values())
    if in_minutes and not has_clock and not any(_ACCOUNT.fullmatch(line.text) for line in others):
        return {}
    return found if len(found) > 1 or any(header["handle"] for header in found.values()) else {}


def _titles_under_their_times(lines: list[Line]) -> list[Line]:
    """Some pages give a post's title, `published at 23 mins`, the same time again, and then the post."""
    result: list[Line] = []
    time = None
    for line in lines:
        if line.text == time:
            continue
        time = None
        if found := _POSTED.match(line.text):
            time = line.text[found.end() :]
            stamp, rest = split_stamp(time)
            if stamp and rest and not re.fullmatch(WHEN, time) and not found[1]:
                line.text = time
            elif (stamp and not rest) or re.fullmatch(WHEN, time):
                above = result[-1].text if result else "."
                is_title = found.string[found.end(1) :].lstrip().startswith("published") and not above.endswith(".")
                title = [Line(found[1])] if found[1] else [result.pop()] if is_title else []
                result += [Line(time, whole=True, after_blank=True), *(Line(part.text) for part in title)]
                continue
        result.append(line)
    return result


def _numbers_are_the_clock(lines: list[Line], is_timeline: bool) -> bool:
    """Numbers alone on their lines are minutes or likes."""
    bare = sum(line.text.isdecimal() for line in lines)
    if bare > 1 and sum(line.has_minute() and not line.is_lone_minute() for line in lines) >= max(2, 0.8 * bare):
        return False  # the comments have minutes of their own
    if not is_timeline and not any(_BUTTONS.fullmatch(line.text[:_LONGEST]) for line in lines):
        return True
    alone = [minute for line in lines if line.is_lone_minute() and (minute := parse_minute(line.stamp or line.text))]
    return runs_one_way(alone) and len(alone) > sum(line.has_minute() for line in lines) - len(alone)


def without_furniture(lines: list[Line], notes: Notes) -> tuple[list[Line], bool]:
    """The lines that are left, and whether the posts' ages show that the newest is first."""
    lines = _titles_under_their_times(lines)
    headers = _headers(lines)
    is_timeline = any(header["age"] or header["name"] or header["handle"] for header in headers.values())
    accounts = {index for index, line in enumerate(lines) if _ACCOUNT.fullmatch(line.text)}
    accounts = accounts if headers or len(accounts) > 1 else set()
    is_timeline = is_timeline or bool(accounts)
    timed = (line for index, line in enumerate(lines) if index not in headers and not _COUNT.fullmatch(line.text))
    posts = max(len(headers), sum(line.has_minute() for line in timed))
    seen = Counter(line.text for line in lines)
    counts_are_likes = bool(accounts) or not _numbers_are_the_clock(lines, is_timeline)

    def is_furniture(index: int, line: Line) -> bool:
        text = line.text
        if line.posted or line.stamp or len(text) > _LONGEST:
            return False
        if index in accounts or (counts_are_likes and _COUNT.fullmatch(text)):
            return True
        if accounts and re.fullmatch(r"\d:\d\d(?: / \d:\d\d)?", text):
            return True  # the length of a clip
        if _BUTTONS.fullmatch(text):
            return posts > 1
        if len(text.split()) > 6 or line.has_minute() or text.endswith((".", "!", "?", ":")):
            return False
        if index + 1 in accounts and lines[index + 1].text.startswith("@"):
            return True  # the name over a handle
        if EVENT_WORD.search(text) or re.search(r"\d ?[-–] ?\d", text):
            return False
        is_byline = seen[text] > 1 and is_timeline and index + 1 in headers
        return is_byline or (posts > 1 and seen[text] >= max(3, 0.7 * posts))

    kept, dropped = [], []
    for index, line in enumerate(lines):
        if header := headers.get(index):
            whole = line.whole or is_timeline or not split_stamp(line.text)[0]
            kept.append(Line("", posted=header["when"] or UNTIMED, whole=whole, after_blank=line.after_blank))
            dropped += [line.text] * is_timeline
        elif is_furniture(index, line):
            dropped.append(line.text)
            if index in accounts and not headers:
                kept.append(Line("", posted=UNTIMED, whole=True))
            elif line.after_blank and index + 1 < len(lines):
                lines[index + 1].after_blank = True
        else:
            kept.append(line)
    note(notes, "Left out as names, times, counts or buttons", dropped)
    ages = [int(h["count"]) * _SECONDS[h["unit"]] for h in headers.values() if (h["count"] or "").isdecimal()]
    return kept, rise(ages) > 0
