"""Each telling of an attempt during play, checked against the rest of its comment and of the match."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

from core.names.masking import person_key
from core.reading.annotation import ReadAttempt
from core.reading.vocabulary import Outcome
from core.tracking.evidence import LIKELY, SURE
from core.tracking.identities import Person
from core.tracking.roster import Pitch
from core.tracking.timeline import UNSURE, Timeline

NETTED: tuple[Outcome, ...] = ("goal", "own_goal", "disallowed")
_FAINT = 0.2
_KEEPERS_SAVES = 1.5  # more than his blocks


class Telling(NamedTuple):
    at: int  # the passage
    attempt: ReadAttempt
    shooter: Person | None
    suspect: bool  # somebody else may have made it

    @property
    def netted(self) -> float:
        return sum(self.attempt.outcomes.get(outcome, 0.0) for outcome in NETTED)


def live_tellings(timeline: Timeline, pitch: Pitch) -> Iterator[Telling]:
    identities, keepers = timeline.identities, _keepers(timeline)
    for index, passage in enumerate(timeline.evidence[: timeline.end_of_play]):
        live = timeline.in_play(index) or passage.comment.minute and timeline.phases[index] != "pre_match"
        attempts = passage.annotation.attempts if live and passage.here > LIKELY else ()
        for attempt in attempts:
            named = passage.named(attempt.shooter)
            if attempt.chance > _FAINT and (not named or identities.plays(named) > _FAINT):
                shooter = identities.person(named, None, pitch[index]) if named else None
                suspect = _is_shadow(attempt, attempts) or _sides_clash(attempt)
                yield Telling(index, _saved_by_keepers(attempt, keepers), shooter, suspect)


def _keepers(timeline: Timeline) -> set[Hashable]:
    """Team sheets seldom mark them, but they are the ones who make saves and are beaten."""
    saves: dict[Hashable, float] = defaultdict(float)
    for attempt in (attempt for passage in timeline.evidence for attempt in passage.annotation.attempts):
        if stopper := attempt.stopper.if_over(LIKELY):
            saved, beaten, blocked = (attempt.outcomes.get(name, 0.0) for name in ("saved", "goal", "blocked"))
            saves[person_key(stopper)] += saved + beaten - blocked
    return {keeper for keeper, count in saves.items() if count > _KEEPERS_SAVES}


def _saved_by_keepers(attempt: ReadAttempt, keepers: Collection[Hashable]) -> ReadAttempt:
    """What a goalkeeper blocks, he saves."""
    stopper, outcomes = attempt.stopper.if_over(LIKELY), attempt.outcomes
    if not stopper or person_key(stopper) not in keepers:
        return attempt
    saved = outcomes.get("saved", 0.0) + outcomes.get("blocked", 0.0)
    return replace(attempt, outcomes={**outcomes, "saved": saved, "blocked": 0.0})


def _is_shadow(attempt: ReadAttempt, beside: Collection[ReadAttempt]) -> bool:
    """The reader answers for each person apart, so it may give one shot to a bystander too, less surely."""
    twins = (other for other in beside if other.outcome.value == attempt.outcome.value)
    return attempt.outcome.chance < SURE and any(other.chance > attempt.chance for other in twins)


def _sides_clash(attempt: ReadAttempt) -> bool:
    """An opponent set him up, though not by mistake, or a team-mate stopped him."""
    side = attempt.shooter and attempt.shooter.side
    creator, stopper = attempt.creator.if_over(UNSURE), attempt.stopper.if_over(UNSURE)
    given_away = attempt.supply.value in ("error", "rebound")
    return bool(
        side and (creator and creator.side not in (side, None) and not given_away or stopper and stopper.side == side)
    )
