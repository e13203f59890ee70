"""The evidence of a match with what is known about it, and the one way an event is made from a passage."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from core.clock import Minute
from core.match import Side
from core.names.linking import Linker
from core.reading.annotation import Annotation
from core.reading.vocabulary import GIVES_A_PENALTY
from core.tracking.evidence import SURE, Named, weigh
from core.tracking.identities import Identities
from core.tracking.other_matches import covers_several, foreign_scorelines, this_match_alone
from core.tracking.phases import IN_PLAY, follow_phases, is_kick
from core.tracking.retellings import with_credible_retellings
from core.tracking.state import Event, EventType, IncidentType
from core.tracking.weights import Signs, Weights

UNSURE = 0.75
SAME_INCIDENT = 3  # passages
REVIEW_MINUTES = 8
_LATE_NEWS_MINUTES, _PENALTY_MINUTES = 12, 5


class Timeline:
    def __init__(
        self, annotations: Sequence[Annotation], linker: Linker, weights: Weights, third_witness: Mapping[str, str]
    ) -> None:
        read = zip(with_credible_retellings(annotations), foreign_scorelines(annotations, linker), strict=True)
        no_benches = linker.lacks_a_bench
        evidence = [weigh(one, weights.pools, weights.costs.other_clubs, foreign, no_benches) for one, foreign in read]
        self.several_matches = covers_several(evidence)
        self.evidence = this_match_alone(evidence) if self.several_matches else evidence
        self.linker, self.weights, self.costs = linker, weights, weights.costs
        self.course = follow_phases(self.evidence)
        self.phases = self.course.phases
        self.end_of_play = self.phases.index("shootout") if "shootout" in self.phases else len(evidence)
        self.result_given = self._result_given()
        self.identities = Identities(self.evidence, linker, weights.costs)
        self.signs: dict[str, Signs] = {}  # behind each doubt that was weighed, by event id
        self._third_witness = third_witness
        self._made: Counter[str] = Counter()

    def _result_given(self) -> int:
        """The passage that states the score with the final whistle. Later scorelines look back over the match."""
        over = [n for n, phase in enumerate([*self.phases[1:], self.course.final]) if phase == "full_time"]
        played = max((n for n, phase in enumerate(self.phases) if phase == "extra_time"), default=0)
        over = [n for n in over if n >= played]  # `FT` may also be posted at 90 minutes
        whistles = ((n, self.evidence[n]) for n in over if self.evidence[n].flags["full_time"] > SURE)
        return next((n for n, one in whistles if one.score and one.score.current > SURE), len(self.evidence))

    def in_play(self, index: int) -> bool:
        return self.phases[index] in IN_PLAY

    def _stamp(self, index: int) -> Minute | None:
        """Added time that is counted straight on is put as `45+3`, where it could be taken for the next period."""
        stamp, phase = self.evidence[index].comment.minute, self.phases[index]
        if stamp and stamp.base > 45 and phase == "first_half":
            return Minute(45, stamp.elapsed - 45)
        if stamp and stamp.base > 90 and phase == "second_half" and self.course.extra_time:
            later = (passage.comment.minute for passage in self.evidence[index:])
            if any(minute and 90 < minute.base < stamp.base for minute in later):  # the clock goes back
                return Minute(90, stamp.elapsed - 90)
        return stamp

    def minute(self, index: int) -> Minute | None:
        """A minute stated in the prose beats the stamp, unless it is so long ago that it must be a recollection."""
        stamp = self._stamp(index)
        for stated in self.evidence[index].annotation.literals.minutes:
            if stamp is None or -1 <= stamp.elapsed - stated.elapsed <= _LATE_NEWS_MINUTES:
                return stamp if stamp and stamp.elapsed == stated.elapsed else stated
        if stamp is None and self.phases[index] == "half_time" and self.course.clock:
            return Minute(46)
        return stamp

    def minutes_between(self, earlier: int, later: int) -> float:
        """With no clock, a comment is taken for half a minute."""
        first, second = self.evidence[earlier].comment.minute, self.evidence[later].comment.minute
        return abs(second.elapsed - first.elapsed) if first and second else (later - earlier) / 2

    def one_incident(self, earlier: int, later: int) -> bool:
        """On a sparse feed, the next comment may be half an hour later."""
        return later - earlier <= SAME_INCIDENT and self.minutes_between(earlier, later) <= REVIEW_MINUTES

    def penalty_awarded(self, index: int) -> float:
        """The chance that one was, just before this passage or in it, and is not yet taken."""
        chance = 0.0
        for earlier in range(index, max(-1, index - SAME_INCIDENT - 1), -1):
            passage = self.evidence[earlier]
            if earlier < index and is_kick(passage) or self.minutes_between(earlier, index) > _PENALTY_MINUTES:
                break
            given = (o for o in passage.annotation.offences if o.sanction.value in GIVES_A_PENALTY)
            chance = max([chance, *(offence.chance * passage.here for offence in given)])
        return chance

    def actor(self, index: int, *roles: str) -> str | None:
        """Who, if anyone, likely has one of these roles in a passage."""
        named = self.evidence[index].likeliest(*roles)
        return self.identities.person(named).name if named else None

    def third_opinion(self, event_id: str, indexes: Sequence[int]) -> Named | None:
        """An answer that names nobody in the event's comments is no evidence."""
        name = self._third_witness.get(event_id)
        return self.identities.called(name, (self.evidence[index] for index in indexes)) if name else None

    def comment_ids(self, indexes: Sequence[int], but: str | None) -> tuple[str, ...]:
        found = dict.fromkeys(self.evidence[index].comment.id for index in sorted(indexes))
        return tuple(other for other in found if other != but)

    def new_id(self, kind: str, index: int) -> str:
        stem = f"{self.evidence[index].comment.id}:{kind}"
        self._made[stem] += 1
        return f"{stem}:{self._made[stem]}"

    def event(
        self,
        kind: EventType | IncidentType,
        index: int,
        side: Side,
        player: str | None,
        confidence: float = 1.0,
        doubts: Sequence[str | None] = (),
        **details: Any,
    ) -> Event:
        reasons = list(dict.fromkeys(filter(None, doubts)))
        if confidence < UNSURE and not reasons:
            reasons = ["The commentary can be read in more than one way here."]
        details.setdefault("minute", self.minute(index))
        return Event(
            id=details.pop("id", None) or self.new_id(kind, index),
            type=kind,
            team=side,
            player=player,
            comment_id=self.evidence[index].comment.id,
            confidence=confidence,
            doubts=tuple(reasons),
            phase=self.phases[index],
            **details,
        )
