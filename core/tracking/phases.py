"""The phase of play in which each comment was written, from the clock and the whistles that the tracker heard."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.clock import Minute
from core.tracking.reading import Reading
from core.tracking.state import Phase

IN_PLAY: tuple[Phase, ...] = ("first_half", "second_half", "extra_time")
_SURE, _FAINT = 0.9, 0.15
_SIGN_OFF = re.compile(r"thanks?(?: you)? for (?:joining|following)|that(?:.s| is) all from|that will do it", re.I)
_THE_END = re.compile(r"full.time|final whistle", re.I)  # with the clock, these words bear out a faint reading


@dataclass(frozen=True)
class Course:
    phases: list[Phase]  # one a reading; the comment that ends a period still belongs to it
    final: Phase
    clock: Minute | None
    extra_time: bool


def _kick_off(readings: Sequence[Reading]) -> int:
    timed = next((n for n, reading in enumerate(readings) if reading.comment.minute), None)
    interval = next((n for n, reading in enumerate(readings) if reading.flags["half_time"] > 0.5), len(readings))
    heard = next((n for n, reading in enumerate(readings[:interval]) if reading.flags["kick_off"] > 0.5), None)
    if timed is not None:
        return heard if heard is not None and heard < timed else timed
    if heard is not None:
        return heard
    # No clock and no whistle: the commentary may have started late, so the first clear event proves play.
    action = (max(r.flags["goal"], r.flags["half_time"], r.best("yellow", "red", "second_yellow")) for r in readings)
    return next((n for n, sure in enumerate(action) if sure > _SURE), len(readings))


def _by_clock(minute: Minute, phase: Phase, extra_time_called: bool, beyond_ninety: bool) -> Phase:
    if phase in ("shootout", "abandoned") or phase == "full_time" and not beyond_ninety:
        return phase
    if minute.base <= 45:
        return phase if phase in ("half_time", "second_half") else "first_half"
    # Some sources count added time straight on, so 93 or 47 alone proves no new period.
    if minute.base > 90 and (extra_time_called or minute.base > 104) or phase == "extra_time":
        return "extra_time"
    return "second_half"


def follow_phases(readings: Sequence[Reading]) -> Course:
    start = _kick_off(readings)
    phases: list[Phase] = ["pre_match"] * start
    phase: Phase = "first_half" if start < len(readings) else "pre_match"
    clock: Minute | None = None
    extra_time_called = extra_time = False
    for reading in readings[start:]:
        minute, heard = reading.comment.minute, {flag for flag, sure in reading.flags.items() if sure > 0.5}
        if minute and minute.base >= 90 and reading.flags["full_time"] > _FAINT and _THE_END.search(reading.text):
            heard.add("full_time")
        if not minute and phase == "second_half" and _SIGN_OFF.search(reading.text):  # some never report the whistle
            heard.add("full_time")
        if minute:
            moved_on = clock is None or minute.elapsed > clock.elapsed + 2 or minute.base > max(clock.base, 90)
            if phase == "abandoned" and moved_on:
                phase = "first_half"
            phase = _by_clock(minute, phase, extra_time_called, moved_on)
            clock = max(clock, minute) if clock and minute.base >= clock.base - 15 else minute
        late = clock.base >= 88 if clock else phase != "first_half"
        restarted = "second_half" in heard and (not clock or clock.base >= 45)
        playing_again = phase == "half_time" and not clock and reading.flags["goal"] > _SURE
        if playing_again or restarted and phase in ("first_half", "half_time"):
            phase = "second_half"
        kick = "goal" in heard or reading.best("missed_penalty") > 0.5
        tallied = any(line.shootout for line, _ in reading.scorelines)
        play_is_over = not clock or clock.base >= 120 or phase == "full_time" or not minute
        if tallied or late and "shootout" in heard and (not kick or play_is_over and reading.flags["shootout"] > _SURE):
            phase = "shootout" if phase != "full_time" or "shootout" not in phases else phase
        elif late and "extra_time" in heard and phase in ("second_half", "full_time"):
            extra_time_called = True
            phase = "second_half" if clock else "extra_time"
        extra_time |= phase == "extra_time"
        phases.append(phase)
        unmistakable = reading.flags["full_time"] > _SURE and not minute and phase != "half_time"
        if reading.flags["abandoned"] > (_SURE if phase == "full_time" or "full_time" in heard else 0.5):
            phase = "abandoned"
        elif "full_time" in heard and "extra_time" not in heard and (late or unmistakable):
            phase = "full_time"
        elif "half_time" in heard and _may_be_interval(phase, phases, clock):
            phase = "half_time"
    return Course(phases, phase, clock, extra_time)


def _may_be_interval(phase: Phase, earlier: list[Phase], clock: Minute | None) -> bool:
    if clock and clock.base > 45:  # added time counted straight on
        return phase == "second_half" and clock.base < 56 and "half_time" not in earlier
    return phase == "first_half" and (not clock or clock.base >= 40)
