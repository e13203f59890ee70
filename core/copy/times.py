"""Marks a "27th minute" or a "three minutes later" in the copy that the clock does not bear out."""

import re
from collections.abc import Iterator, Sequence

from core.clock import Minute
from core.copy.claims import ToldMatch, is_cited, names
from core.copy.document import Passage
from core.text import NUMBER_OF, NUMBERS, ORDINALS

_VALUES = {"a": 1} | NUMBER_OF
_COUNT = rf"(?<![\w+-])(\d{{1,3}}|a|{'|'.join(NUMBERS)})"
_ORDINAL = rf"(?<![\w+-])(\d{{1,3}}(?=st|nd|rd|th)|{'|'.join(ORDINALS)})(?:st|nd|rd|th)?"
# Not of a half, or of stoppage time.
_OF_THE_MATCH = r"\b(?! (?:of(?! (?:the|an?) (?:\w+ )?(?:game|match))|into|after|before|from|on the)\b)"
_MINUTES = rf"{_COUNT} minutes?"
# How a time is written; the minute that it counts from, and which way; and by how much the clock may differ.
_TIMES = [
    (re.compile(pattern, re.I), start, step, slack)
    for pattern, start, step, slack in (
        (rf"{_ORDINAL}[- ]minute{_OF_THE_MATCH}", 0, 1, (0,)),
        (rf"\b(?:after|on) (?:just |only )?{_COUNT} minutes{_OF_THE_MATCH}", 0, 1, (0, 1)),  # 26 bring the 27th
        (rf"{_MINUTES} in(?=[,.]| when\b)|\((\d{{1,3}})['’′]\)", 0, 1, (0, 1)),
        (rf"{_MINUTES} from time|with {_MINUTES} (?:left|to go|remaining)\b(?! (?:in|of|before))", 90, -1, (0, 1)),
        (rf"{_MINUTES} before (?:the break|the interval|half-time)", 45, -1, (0, 1)),
        (rf"{_MINUTES} (?:into the second half|after the (?:restart|break|interval))", 45, 1, (0, 1)),
        (r"\bon the hour\b", 60, 0, (-1, 0, 1, 2)),
        (r"\bon the half[- ]hour\b", 30, 0, (-1, 0, 1, 2)),
    )
]
_COMING_ON = re.compile(
    r"\b(?:who (?:had )?(?:only )?c[ao]me on|introduced|brought on|sent on|on as a \w+) (?:\w+ ){0,2}$"
)
_LATER = re.compile(rf"{_COUNT} minutes? (?:later|after that)\b", re.I)


def minute_doubts(passage: Passage, told_match: ToldMatch) -> Iterator[str]:
    minutes = _minutes(passage, told_match)
    for pattern, start, step, slack in _TIMES:
        for found in pattern.finditer(passage.text) if minutes else ():
            if _COMING_ON.search(passage.text, 0, found.start()):
                continue
            starts = (start, 120) if start == 90 and told_match.state.extra_time else (start,)
            stated = [one + step * _value(found[found.lastindex or 0]) for one in starts]
            if not any(n - one in slack for one in stated for minute in minutes for n in (minute.base, minute.elapsed)):
                yield f"“{found[0]}” does not fit: the match has {_listed(minutes)}."


def gap_doubts(passage: Passage, earlier: Sequence[Passage], told_match: ToldMatch) -> Iterator[str]:
    """A gap counts from the last moment told, which may be in the same sentence."""
    if not (found := _LATER.search(passage.text)) or not (minutes := _minutes(passage, told_match)):
        return
    told = (_minutes(other, told_match) for other in reversed(earlier) if other.in_body and other.kind != "lead")
    before = next((others for others in told if others and others != minutes), [])
    gaps = {b.elapsed - a.elapsed for a in (*before, *minutes) for b in minutes if a < b}
    if _value(found[1]) not in gaps and (before or not passage.own):
        last = f"the moment before it is at {_listed(before)}" if before else "no moment comes before it"
        yield f"“{found[0]}” does not fit: this is at {_listed(minutes)}, and {last}."


def _minutes(passage: Passage, told_match: ToldMatch) -> list[Minute]:
    """Of the events that it tells; or else of its comments; or else of what the players whom it names did."""
    state, sources = told_match.state, passage.sources if passage.kind != "lead" else ()
    events = (*state.events, *state.incidents)
    if sources:
        minutes = [e.minute for e in events if is_cited(e, sources) and e.type != "assist"]
        if passage.kind not in ("goal", "incident") or not any(minutes):
            minutes += [comment.minute for comment in told_match.match.comments if comment.id in sources]
    else:
        minutes = [e.minute for e in events if names(passage.text, e.player) or names(passage.text, e.player_off)]
        minutes += [play.minute for play in state.plays if not play.event_id and names(passage.text, play.shooter)]
    if minutes and passage.kind == "lead":  # during play it gives the time at which it was written
        others = set(passage.sources) - {event.comment_id for event in events}
        minutes += [state.clock, *(comment.minute for comment in told_match.match.comments if comment.id in others)]
    return sorted({minute for minute in minutes if minute})


def _value(written: str) -> int:
    return int(written) if written.isdecimal() else _VALUES.get(written.lower(), 0)


def _listed(minutes: Sequence[Minute]) -> str:
    return ", ".join(f"{minute}′" for minute in minutes)
