"""The phase of play in which each passage was written, from the clock and the whistles that the readers heard."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from core.clock import Minute
from core.tracking.evidence import LIKELY, SURE, Evidence
from core.tracking.happenings import Phase

IN_PLAY: tuple[Phase, ...] = ("first_half", "second_half", "extra_time")
_DUE = 0.2  # a whistle that the clock expects needs only a faint reading
_RUN_OF_KICKS = 3
_SHORTEST_MATCH = 60  # minutes
_LATEST_INTERVAL = 56  # minutes, where added time is counted straight on
_TALLIED = 0.8
_INTERVAL, _BEFORE_THE_CLOCK = 12, 2  # passages


@dataclass(frozen=True)
class Course:
    phases: list[Phase]  # one a passage; the comment that ends a period still belongs to it
    final: Phase
    clock: Minute | None
    extra_time: bool


def is_kick(passage: Evidence) -> bool:
    return max(passage.flags["goal"], passage.best("missed_penalty")) > LIKELY


def _first_whistle(evidence: Sequence[Evidence]) -> int | None:
    """A welcome can sound like a kick-off. It gives way to a surer one, or the first minute, before any play."""
    interval = next((n for n, passage in enumerate(evidence) if passage.flags["half_time"] > LIKELY), len(evidence))
    first = next((n for n, passage in enumerate(evidence[:interval]) if passage.flags["kick_off"] > LIKELY), None)
    if first is None:
        return None
    surest = first
    for index in range(first + 1, interval):
        passage = evidence[index]
        if minute := passage.comment.minute:
            return index if minute.base <= 1 and index - surest > _BEFORE_THE_CLOCK else surest
        if _is_play(passage):
            break
        if passage.flags["kick_off"] > max(SURE, evidence[surest].flags["kick_off"]):
            surest = index
    return surest


def _kick_off(evidence: Sequence[Evidence]) -> int:
    timed = next((n for n, passage in enumerate(evidence) if passage.comment.minute), None)
    heard = _first_whistle(evidence)
    if timed is not None:
        shouts = (p.annotation.literals.notation.announces_goal and p.flags["goal"] > SURE for p in evidence[:timed])
        return min(timed, heard) if heard is not None else next((n for n, goal in enumerate(shouts) if goal), timed)
    if heard is not None:
        return heard
    # No clock and no whistle: the commentary may have started late, so the first clear event proves play.
    action = (max(p.flags["goal"], p.flags["half_time"], p.best("yellow", "red", "second_yellow")) for p in evidence)
    return next((n for n, sure in enumerate(action) if sure > SURE), len(evidence))


def _by_clock(minute: Minute, phase: Phase, extra_time_called: bool, beyond_ninety: bool) -> Phase:
    if phase in ("shootout", "abandoned") or phase == "full_time" and not beyond_ninety:
        return phase
    if minute.base <= 45:
        return phase if phase in ("half_time", "second_half") else "first_half"
    # Some sources count added time straight on, so 93 or 47 alone proves no new period.
    if minute.base > 90 and (extra_time_called or minute.base > 104) or phase == "extra_time":
        return "extra_time"
    return "second_half"


def _speaks_of_shootout(passage: Evidence) -> bool:
    tallied = any(stated.line.shootout or stated.tally > _TALLIED for stated in passage.scorelines)
    # A bare final score looks much like a shoot-out's, so beside the last whistle a leaning is not enough.
    return tallied or passage.flags["shootout"] > (SURE if passage.flags["full_time"] > LIKELY else LIKELY)


def _shootout_start(evidence: Sequence[Evidence], kick_off: int) -> int | None:
    """Talk of penalties starts the shoot-out only when play is over: late, and with no more minutes to come."""
    last = max((p.comment.minute.base for p in evidence if p.comment.minute), default=None)
    clock, second_half = 0, False
    for index in range(kick_off, len(evidence)):
        passage, minute = evidence[index], evidence[index].comment.minute
        clock = max(clock, minute.base if minute else 0)
        second_half |= max(passage.flags[flag] for flag in ("half_time", "second_half", "extra_time")) > LIKELY
        if not _speaks_of_shootout(passage):
            continue
        if any(stated.line.shootout for stated in passage.scorelines):
            if minute and clock < _SHORTEST_MATCH:  # the figures in brackets are the aggregate
                continue
            return index
        following = evidence[index + 1 : index + 4 * _RUN_OF_KICKS]
        borne_out = sum(is_kick(p) or _speaks_of_shootout(p) for p in following) >= _RUN_OF_KICKS
        if last is None:
            over = borne_out or not following and second_half or passage.flags["full_time"] > LIKELY
            over = over or second_half and any(stated.final for stated in passage.scorelines)
            over = over or second_half and passage.flags["shootout"] > SURE and len(following) < 2 * _RUN_OF_KICKS
        else:
            over = clock >= 120 or clock >= 90 and (clock == last or last < 105 and borne_out)
            over = over or clock == last and not minute and borne_out
            plays_on = minute and any(p.comment.minute and p.comment.minute > minute for p in following)
            over = over and (not plays_on or borne_out or passage.flags["shootout"] > SURE or _is_result(passage))
        if over and not (minute and clock < 120 and is_kick(passage) and not borne_out):
            return _first_kick(evidence, index)
    return None


def _first_kick(evidence: Sequence[Evidence], heard: int) -> int:
    """A shoot-out that nobody announced began with the unbroken run of kicks before it was first spoken of."""
    first = heard
    while first and is_kick(before := evidence[first - 1]):
        if before.comment.minute and before.comment.minute.base < 120:
            break
        first -= 1
    return first if heard - first >= _RUN_OF_KICKS else heard


def follow_phases(evidence: Sequence[Evidence]) -> Course:
    start = _kick_off(evidence)
    shootout = _shootout_start(evidence, start)
    phases: list[Phase] = ["pre_match"] * start
    phase: Phase = "first_half" if start < len(evidence) else "pre_match"
    if phase == "pre_match" and any(passage.flags["postponed"] > SURE for passage in evidence):
        phase = "postponed"
    clock: Minute | None = None
    halted = 0
    extra_time_called = extra_time = called_off = False
    for index, passage in enumerate(evidence[start:], start):
        minute, flags = passage.comment.minute, passage.flags
        heard = {flag for flag, sure in flags.items() if sure > LIKELY}
        if minute:
            moved_on = clock is None or minute.elapsed > clock.elapsed + 2 or minute.base > max(clock.base, 90)
            if phase == "abandoned" and moved_on and not (called_off and _nothing_follows(evidence, index)):
                phase = "first_half"
            if not (phase == "first_half" and minute.base > 45 and _interval_to_come(evidence, index)):
                phase = _by_clock(minute, phase, extra_time_called, moved_on)
            clock = max(clock, minute) if clock and minute.base >= clock.base - 15 else minute
        if clock and clock.base >= 90 and flags["full_time"] > _DUE and _clock_stops(evidence, index):
            heard.add("full_time")
        if clock and clock.base >= 90 and _says_it_is_over(passage):
            later = (other.comment.minute for other in evidence[index + 1 :])
            heard |= set() if any(stamp and stamp > clock for stamp in later) else {"full_time"}
        if (clock.base >= 90 if clock else phase == "second_half") and _sums_up(evidence, index):
            heard.add("full_time")
        late = clock.base >= 88 if clock else phase != "first_half"
        restarted = "second_half" in heard and (not clock or clock.base >= 45 or phase == "half_time")
        restarted = restarted and not (phase == "first_half" and not clock and _real_restart_follows(evidence, index))
        playing_again = phase == "half_time" and not clock and _play_resumes(evidence, index)
        if playing_again or restarted and phase in ("first_half", "half_time"):
            phase = "second_half"
        to_come = "extra_time" in heard and phase == "second_half" and any(map(_is_play, evidence[index + 1 :]))
        if index == shootout:
            phase = "shootout"
        elif late and "extra_time" in heard and phase in ("second_half", "full_time") and "shootout" not in phases:
            extra_time_called = True
            phase = "second_half" if clock else "extra_time"
        extra_time |= phase == "extra_time"
        phases.append(phase)
        unmistakable = flags["full_time"] > SURE and not minute and phase != "half_time"
        unmistakable |= "full_time" in passage.annotation.literals.notation.flags and phase == "second_half"
        goes_on = "extra_time" in heard and phase == "second_half" or to_come and phase == "extra_time"
        goes_on = goes_on or index == shootout and not _is_result(passage)
        goes_on = goes_on or phase == "shootout" and not _is_result(passage) and _kicks_to_come(evidence, phases)
        goes_on = (
            goes_on
            or phase == "abandoned"
            and called_off
            and not minute
            and not any(map(_is_resumed, evidence[halted + 1 : index]))
        )
        # Where the stamps have stopped, the last of them says nothing of the time.
        stale = not minute and flags["half_time"] > SURE and not any(p.comment.minute for p in evidence[index:])
        if flags["abandoned"] > (SURE if phase == "full_time" or "full_time" in heard else LIKELY):
            phase, called_off, halted = "abandoned", flags["abandoned"] > SURE, index
        elif "full_time" in heard and not goes_on and (late or unmistakable or phase == "shootout"):
            phase = "full_time"
        elif "half_time" in heard and (_may_be_interval(phase, phases, clock) or stale and phase == "first_half"):
            phase = "half_time"
    return Course(phases, phase, clock, extra_time)


def _interval_to_come(evidence: Sequence[Evidence], index: int) -> bool:
    """Added time that is counted straight on: the whistle follows soon, and before any restart."""
    for passage in evidence[index:]:
        minute = passage.comment.minute
        if passage.flags["second_half"] > LIKELY or minute and minute.base >= _LATEST_INTERVAL:
            return False
        if passage.flags["half_time"] > SURE:
            return True
    return False


def _real_restart_follows(evidence: Sequence[Evidence], index: int) -> bool:
    """`Off we go` may start either half. It started the first if the interval and a restart come before extra time."""
    later = takewhile(lambda passage: passage.flags["extra_time"] <= LIKELY, evidence[index + 1 :])
    from_the_interval = dropwhile(lambda passage: passage.flags["half_time"] <= LIKELY, later)
    return any(passage.flags["second_half"] > LIKELY for passage in from_the_interval)


def _is_resumed(passage: Evidence) -> bool:
    return _is_play(passage) or max(passage.flags["kick_off"], passage.flags["second_half"]) > LIKELY


def _nothing_follows(evidence: Sequence[Evidence], index: int) -> bool:
    """No play, restart or whistle, and no later minute: a last word was stamped by a clock that was still running."""
    if len({passage.comment.minute for passage in evidence[index:]} - {None}) > 1:
        return False
    return not any(_is_resumed(p) or max(p.flags["half_time"], p.flags["full_time"]) > LIKELY for p in evidence[index:])


def _kicks_to_come(evidence: Sequence[Evidence], phases: Sequence[Phase]) -> bool:
    """A whistle before the first kick of a shoot-out ends only the play."""
    taken = any(is_kick(passage) for passage, phase in zip(evidence, phases, strict=False) if phase == "shootout")
    return not taken and any(map(is_kick, evidence[len(phases) :]))


def _says_it_is_over(passage: Evidence) -> bool:
    annotation = passage.annotation
    heard = max(witness.flags["full_time"] for witness in (annotation.tracker, annotation.reader))
    return annotation.literals.speaks_of_end and heard * passage.here > _DUE / 4


def _is_play(passage: Evidence) -> bool:
    attempt = max((one.chance * (1 - one.again) for one in passage.annotation.attempts), default=0.0)
    return max(attempt * passage.here, passage.flags["goal"], passage.best("yellow", "second_yellow", "red")) > LIKELY


def _sums_up(evidence: Sequence[Evidence], index: int) -> bool:
    """It says what the result means, and neither play nor a whistle follows: the end has passed unreported."""
    passage = evidence[index]
    meanings = (c.chance * c.when.chance for c in passage.annotation.context if c.when.value == "after")
    if passage.comment.minute or max(meanings, default=0.0) * passage.here <= SURE or _is_play(passage):
        return False
    later = evidence[index + 1 :]
    return not any(_is_play(p) or p.comment.minute or p.flags["full_time"] > LIKELY for p in later)


def _play_resumes(evidence: Sequence[Evidence], index: int) -> bool:
    """With no clock and no restart to come, a goal ends the interval, as does a hint that more play bears out."""
    passage = evidence[index]
    if passage.flags["goal"] > SURE:
        return True
    hinted = max(w.flags["second_half"] for w in (passage.annotation.tracker, passage.annotation.reader)) > LIKELY
    if not hinted and not _is_play(passage):
        return False
    later = evidence[index + 1 :]
    return any(map(_is_play, later)) and not any(other.flags["second_half"] > LIKELY for other in later[:_INTERVAL])


def _is_result(passage: Evidence) -> bool:
    return bool(passage.team("ahead")) or any(s.line.shootout or s.tally > LIKELY for s in passage.scorelines)


def _clock_stops(evidence: Sequence[Evidence], index: int) -> bool:
    """Comments follow, and none of them has a minute."""
    return index + 1 < len(evidence) and not any(passage.comment.minute for passage in evidence[index + 1 :])


def _may_be_interval(phase: Phase, earlier: list[Phase], clock: Minute | None) -> bool:
    if clock and clock.base > 45:  # added time counted straight on
        return phase in ("first_half", "second_half") and clock.base < _LATEST_INTERVAL and "half_time" not in earlier
    return phase == "first_half" and (not clock or clock.base >= 40)
