"""Goals and assists, with their names and their doubts."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from core.match import Side, opponent
from core.tracking.corroboration import Corroboration
from core.tracking.credits import Credit, Credits
from core.tracking.doubt import judged, unease
from core.tracking.evidence import LIKELY, SURE, Named
from core.tracking.identities import Person
from core.tracking.roster import Pitch
from core.tracking.scoring import Goal, Hypothesis, support
from core.tracking.state import Event, OtherReading
from core.tracking.timeline import SAME_INCIDENT, Timeline
from core.tracking.weights import Signs, shifted

_WORTH_OFFERING = 0.02  # a candidate's share
_UNSAID = 0.04  # that a goal is a penalty, though no word in its comment says so
_UNNAMED = "The commentary does not make clear who scored."


def scorers_sides(timeline: Timeline, hypotheses: list[Hypothesis]) -> Iterator[tuple[Named, Side, float]]:
    for goal in (goal for goal in hypotheses[0].standing if goal.described):
        if named := timeline.evidence[goal.told_in[0]].likeliest("scorer"):
            yield named, goal.side, 1 - support(goal, hypotheses, turned=True)


class Goals:
    def __init__(self, timeline: Timeline, hypotheses: list[Hypothesis], pitch: Pitch) -> None:
        self._timeline, self._hypotheses, self._pitch = timeline, hypotheses, pitch
        self._evidence, self._identities, self._costs = timeline.evidence, timeline.identities, timeline.costs
        self.credits = Credits(timeline, hypotheses, pitch)
        self._corroboration = Corroboration(timeline, hypotheses, self.credits)

    def events(self) -> Iterator[Event]:
        for goal in self._hypotheses[0].goals:
            if not goal.described:
                yield from [self._undescribed(goal)] if goal.cancelled_at is None else []
            elif goal.cancelled_at is None:
                event = self._described(goal)
                assist, index = self._assist(goal, event)
                told = [*goal.told_in, *self._follow_ups(goal, event), *([index] if assist else [])]
                yield replace(event, related=self._timeline.comment_ids(told, event.comment_id))
                yield from [assist] if assist else []
            elif self._evidence[goal.cancelled_at].flags["retake"] <= LIKELY:
                yield self._overturned(goal, goal.cancelled_at)

    def _described(self, goal: Goal) -> Event:
        timeline, first, weights = self._timeline, goal.told_in[0], self.credits.weights(goal)
        event_id = timeline.new_id("goal", first)
        nearby = range(first, min(self.credits.ends[goal], goal.told_in[-1] + SAME_INCIDENT))
        third = None
        if named := timeline.third_opinion(event_id, [*nearby, *self.credits.telling(goal)]):
            third = self.credits.credit(named, goal, self._identities.side_of(named, SURE) == opponent(goal.side))
            weights[third] = (weights.get(third, 0.0) + math.exp(self._costs.nobody)) * math.exp(
                self._costs.third_witness
            )
        ranked = self.credits.ranked(weights)
        (credit, share), offered = ranked[0], [c for c, part in ranked if c and part > _WORTH_OFFERING]
        penalty = self._is_penalty(goal)
        stands = support(goal, self._hypotheses)
        recalled = [
            Credit(p, False) for p, n in self.credits.unexplained.items() if n > first and p.side != opponent(goal.side)
        ]
        recalled = [Credit(replace(other.person, side=goal.side), False) for other in recalled]
        if credit is None:
            event = timeline.event("goal", first, goal.side, None, stands * LIKELY, [_UNNAMED], id=event_id)
            return replace(event, penalty=penalty, candidates=tuple(c.candidate for c in [*offered, *recalled][:3]))
        person, name = credit.person, credit.person.name
        instead = self.credits.named_instead(goal, credit), self.credits.namesake_instead(goal, credit)
        second_thoughts = self.credits.displaced(goal), *instead
        choices = (*self._corroboration.witnesses_choices(goal), third, *second_thoughts)
        rivals = [other for other in choices if other and other != credit]
        disputes = [f"{other.as_read} may have scored this goal, and not {credit.as_read}." for other in rivals]
        event = timeline.event(
            "goal", first, person.side or goal.side, name, 1.0, [person.doubt, *disputes[:1]],
            id=event_id, own_goal=credit.own_goal, penalty=penalty and not credit.own_goal,
        )  # fmt: skip
        turned = support(goal, self._hypotheses, turned=True)
        remembered, checked = self.credits.recalled(credit, goal), self._corroboration.checked(goal)
        signs = Signs(
            unlikely=unease(stands),
            unclear_player=unease(share),
            lone_witness=unease(self._corroboration.seen(goal, confirmed=checked is True)),
            disputed_player=unease(self._corroboration.credited(goal, credit)),
            unlisted=not person.listed and not self._corroboration.vouched_for(credit, goal),
            off_pitch=person.listed and name not in self._pitch[first],
            unexplained_scorer=bool(recalled) * (1 - remembered),
            contradicted=LIKELY * self._corroboration.others_checked(goal) if checked is None else not checked,
            confirmed=checked is True,
            recalled=remembered,
            seconded=third == credit,
        )
        others = [*rivals, *(Credit(other, credit.own_goal) for other in person.namesakes), *offered, *recalled]
        candidates = [other.candidate for other in others]
        if turned > _WORTH_OFFERING and not person.listed:
            candidates.insert(0, OtherReading(name, opponent(event.team), credit.own_goal))
        unsure_side = turned > (1 - stands) / 2
        sentences = {
            "unlikely": "It is not clear which side scored." if unsure_side else "This may not be a new goal.",
            "unclear_player": f"It is not clear that {name} scored.",
            "lone_witness": "The comment does not plainly say that the ball went in.",
            "disputed_player": f"It is not clear that {name} scored.",
            "unlisted": f"{name} is on no team sheet.",
            "off_pitch": f"{name} is not known to have been on the pitch.",
            "contradicted": "The score that is stated later does not fit the goals found.",
        }
        if checked is None:
            sentences["contradicted"] = "The score is given after the other goals, but not after this one."
        if recalled:
            sentences["unexplained_scorer"] = f"A summary speaks of {recalled[0].person.name} as a scorer."
        return judged(timeline, event, signs, sentences, candidates)

    def _is_penalty(self, goal: Goal) -> bool:
        """The attempt that follows the award is the kick, though its words may not say so. A rebound is not."""
        first, odds = goal.told_in[0], 0.0
        if awarded := self._timeline.penalty_awarded(first):
            attempts = [a for p in self._evidence[max(0, first - 1) : first + 1] for a in p.annotation.attempts]
            tries = sum(1 + bool(a.earlier.if_over(LIKELY)) for a in attempts if a.chance > LIKELY)
            in_play = any(a.creator.if_over(SURE) or a.supply.if_over(LIKELY) == "rebound" for a in attempts)
            odds = awarded * (self._costs.awarded if tries > 1 or in_play else self._costs.spot_kick)
        return shifted(max(_UNSAID, *(self._evidence[n].flags["penalty"] for n in goal.told_in)), odds) > LIKELY

    def _undescribed(self, goal: Goal) -> Event:
        """A summary may still name the scorer."""
        index, doubt = goal.told_in[0], "The score changed, but no comment describes this goal."
        named = [
            person for person, told in self.credits.unexplained.items() if told >= index and person.side == goal.side
        ]
        alone = sum(not other.described and other.side == goal.side for other in self._hypotheses[0].standing) == 1
        scorer = named.pop().name if alone and len(named) == 1 else None
        candidates = tuple(OtherReading(person.name, goal.side) for person in named)
        sure = LIKELY * support(goal, self._hypotheses)
        return self._timeline.event("goal", index, goal.side, scorer, sure, [doubt], minute=None, candidates=candidates)

    def _overturned(self, goal: Goal, cancelled_at: int) -> Event:
        credit, share = self.credits.ranked(self.credits.weights(goal))[0]
        person, first = credit.person if credit else None, goal.told_in[0]
        event = self._timeline.event(
            "disallowed_goal", first, person and person.side or goal.side, person.name if person else None,
            share * (1 - support(goal, self._hypotheses)), [person.doubt if person else _UNNAMED],
            own_goal=bool(credit and credit.own_goal), overturned=True,
        )  # fmt: skip
        return replace(event, related=self._timeline.comment_ids(range(first, cancelled_at + 1), event.comment_id))

    def _follow_ups(self, goal: Goal, event: Event) -> Iterator[int]:
        yield from [goal.upheld_at] if goal.upheld_at else []
        yield from self.credits.telling(goal)
        index = goal.told_in[-1] + 1
        only_announced = self._evidence[index - 1].annotation.literals.title
        follows = index < self.credits.ends[goal] and self._timeline.one_incident(index - 1, index)
        for named in self._evidence[index].people if follows else ():
            recalls = only_announced or named.roles["has_scored"] > LIKELY
            if recalls and self.credits.credit(named, goal, event.own_goal).person.name == event.player:
                yield index

    def _assist(self, goal: Goal, event: Event) -> tuple[Event | None, int]:
        first = goal.told_in[0]
        if event.own_goal or event.penalty:
            return None, first
        told: dict[Person, list[tuple[float, int]]] = defaultdict(list)
        after_goal = any(passage.flags["goal"] > LIKELY for passage in self._evidence[max(0, first - 2) : first])
        for index in range(
            first if after_goal else max(0, first - 1), min(self.credits.ends[goal], goal.told_in[-1] + 3)
        ):
            for named in self._evidence[index].people:
                person = self.credits.credit(named, goal).person
                if person.side == goal.side and person.name != event.player:
                    told[person].append((named.roles["assist"] * self._identities.plays(named), index))
        # A comment of its own about the assist is better evidence than a pass in the build-up.
        odds = {
            person: sum(
                chance / (1.01 - chance) * (SAME_INCIDENT if n > first else 1) ** (chance > LIKELY)
                for chance, n in said
            )
            for person, said in told.items()
        }
        provider = max(odds, key=odds.__getitem__, default=None)
        if provider is None or odds[provider] <= 1:
            return None, first
        index = max(told[provider], key=lambda said: (said[0] > LIKELY, said[1] > first, said[0]))[1]
        sure, details = odds[provider] / (1 + sum(odds.values())), {"goal_id": event.id, "minute": event.minute}
        return self._timeline.event("assist", index, goal.side, provider.name, sure, [provider.doubt], **details), index
