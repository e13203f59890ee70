"""Goals and assists, with their names and their doubts."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from core.match import SIDES, Side, opponent
from core.tracking.doubt import judged, unease
from core.tracking.evidence import LIKELY, SURE, Named
from core.tracking.identities import Person
from core.tracking.roster import Pitch
from core.tracking.scoring import Goal, Hypothesis, claims, states_the_score, support, unnamed_weight
from core.tracking.state import Event, OtherReading
from core.tracking.timeline import SAME_INCIDENT, Timeline
from core.tracking.weights import Signs, shifted

_RECREDIT_PASSAGES = 25
_WORTH_OFFERING = 0.02  # a candidate's share
_NETTED = 0.4
_UNSAID = 0.04  # that a goal is a penalty, though no word in its comment says so
_UNNAMED = "The commentary does not make clear who scored."


class Credit(NamedTuple):
    person: Person
    own_goal: bool

    @property
    def candidate(self) -> OtherReading:
        return OtherReading(self.person.name, self.person.side or "home", self.own_goal)


def scorers_sides(timeline: Timeline, hypotheses: list[Hypothesis]) -> Iterator[tuple[Named, Side, float]]:
    for goal in (goal for goal in hypotheses[0].standing if goal.described):
        if named := timeline.evidence[goal.told_in[0]].likeliest("scorer"):
            yield named, goal.side, 1 - support(goal, hypotheses, turned=True)


class Goals:
    def __init__(self, timeline: Timeline, hypotheses: list[Hypothesis], pitch: Pitch) -> None:
        self._timeline, self._hypotheses, self._pitch = timeline, hypotheses, pitch
        self._evidence, self._identities, self._costs = timeline.evidence, timeline.identities, timeline.costs
        goals = hypotheses[0].goals
        starts = [goal.told_in[0] for goal in goals if goal.described]
        self._ends = {g: min((n for n in starts if n > g.told_in[0]), default=len(self._evidence)) for g in goals}
        self._recollections = [
            (index, named)
            for index, passage in enumerate(self._evidence)
            for named in passage.people
            if named.roles["has_scored"] > LIKELY > passage.flags["goal"] and timeline.phases[index] != "pre_match"
        ]
        told = [(goal, self._credits(goal)) for goal in goals if goal.described]
        credited = {max(credits, key=credits.__getitem__).person.name for _, credits in told if credits}
        # Those whom a summary at a break calls scorers, though no goal is theirs.
        self.unexplained = {
            person: index
            for index, named in self._recollections
            if named.roles["has_scored"] * self._identities.plays(named) > SURE and not timeline.in_play(index)
            if (person := self._identities.person(named)).name not in credited
        }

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

    def _credit(self, named: Named, goal: Goal, own_goal: bool = False) -> Credit:
        side = opponent(goal.side) if own_goal else goal.side
        return Credit(self._identities.person(named, side, self._pitch[goal.told_in[0]]), own_goal)

    def _telling(self, goal: Goal) -> Sequence[int]:
        """The passages that say who scored: the last to give the goal to another player, or else the goal's own."""
        first = goal.told_in[0]
        recredits = [
            n
            for n in range(first + 1, min(self._ends[goal], first + _RECREDIT_PASSAGES))
            if self._evidence[n].flags["recredit"] > LIKELY
            if any(max(claims(self._timeline, named, goal.side)) > LIKELY for named in self._evidence[n].people)
        ]
        return recredits[-1:] or goal.told_in

    def _credits(self, goal: Goal) -> dict[Credit, float]:
        first, telling = goal.told_in[0], self._telling(goal)
        weights: dict[Credit, float] = defaultdict(float)
        also = ("disallowed",) if goal.upheld_at or goal.cancelled_at else ()
        for named in (named for index in telling for named in self._evidence[index].people):
            for own_goal, weight in zip((False, True), claims(self._timeline, named, goal.side, *also), strict=True):
                if weight:
                    weights[self._credit(named, goal, own_goal)] += weight
        mates = [n for i in telling for n in self._evidence[i].people if self._identities.side_of(n, SURE) == goal.side]
        if len({self._credit(named, goal) for named in mates}) == 1:
            alone = (
                self._identities.plays(mates[0]) * (1 - mates[0].roles["assist"]) * max(0.0, 1 - sum(weights.values()))
            )
            weights[self._credit(mates[0], goal)] += alone * math.exp(self._costs.present)
        if telling[0] > goal.told_in[-1]:
            return weights
        # What comes next often names the scorer of a goal that was told without him, and the maker who did not score.
        unnamed = max(0.0, 1 - sum(weights.values()))
        for index in {goal.told_in[-1] + 1, goal.upheld_at or goal.told_in[-1] + 1}:
            for named in self._evidence[index].people if index < self._ends[goal] else ():
                if self._evidence[index].flags["full_time"] > LIKELY and unnamed < SURE:
                    break  # the whistle's comment recalls any scorer, and not the last above all
                credit, ours = self._credit(named, goal), self._identities.side_chance(named, goal.side)
                if ours and credit.person.side == goal.side:
                    weights[credit] += unnamed * LIKELY * ours * named.chance("has_scored", "scorer") ** 2
                    weights[credit] *= 1 - SURE * named.roles["assist"]
        for credit, chance in self._shooters(goal):
            weights[credit] += unnamed * LIKELY * chance * (unnamed > LIKELY)
        for credit in weights:
            absent = credit.person.listed and credit.person.name not in self._pitch[first]
            odds = self._costs.recalled * self._recalled(credit, goal) + self._costs.off_pitch * absent
            weights[credit] *= math.exp(odds)
        return weights

    def _shooters(self, goal: Goal) -> Iterator[tuple[Credit, float]]:
        """Those whose attempt went in, by the reader's account of this goal or of its retelling."""
        for index in (n for n in (*goal.told_in, goal.told_in[-1] + 1) if n < self._ends[goal]):
            passage = self._evidence[index]
            for attempt in passage.annotation.attempts:
                if (named := passage.named(attempt.shooter)) and named.mention.side:
                    own_goal = named.mention.side != goal.side
                    netted = attempt.outcomes.get("goal", 0.0) + attempt.outcomes.get("own_goal", 0.0) * own_goal
                    netted *= 1.0 if index in goal.told_in else attempt.again
                    yield from [(self._credit(named, goal, own_goal), netted)] if netted > _NETTED else []

    def _recalled(self, credit: Credit, goal: Goal) -> float:
        """How surely the next comment, or a summary at a break, speaks of him as a scorer."""
        last = goal.told_in[-1]
        return max(
            (
                named.roles["has_scored"]
                for index, named in self._recollections
                if index == last + 1 or index > last and not self._timeline.in_play(index)
                if self._credit(named, goal, credit.own_goal) == credit
            ),
            default=0.0,
        )

    def _ranked(self, weights: dict[Credit, float]) -> list[tuple[Credit | None, float]]:
        """Each one's share, the likeliest first. None is somebody whom the comments do not name."""
        everyone: dict[Credit | None, float] = dict(weights.items())
        everyone[None] = unnamed_weight(sum(weights.values()), self._costs)
        total = sum(everyone.values())
        return sorted(((credit, weight / total) for credit, weight in everyone.items()), key=lambda pair: -pair[1])

    def _described(self, goal: Goal) -> Event:
        timeline, first, weights = self._timeline, goal.told_in[0], self._credits(goal)
        event_id = timeline.new_id("goal", first)
        nearby = range(first, min(self._ends[goal], goal.told_in[-1] + SAME_INCIDENT))
        third = None
        if named := timeline.third_opinion(event_id, [*nearby, *self._telling(goal)]):
            third = self._credit(named, goal, self._identities.side_of(named, SURE) == opponent(goal.side))
            weights[third] = (weights.get(third, 0.0) + math.exp(self._costs.nobody)) * math.exp(
                self._costs.third_witness
            )
        ranked = self._ranked(weights)
        (credit, share), offered = ranked[0], [c for c, part in ranked if c and part > _WORTH_OFFERING]
        penalty = self._is_penalty(goal)
        stands = support(goal, self._hypotheses)
        recalled = [
            Credit(p, False) for p, n in self.unexplained.items() if n > first and p.side != opponent(goal.side)
        ]
        recalled = [Credit(replace(other.person, side=goal.side), False) for other in recalled]
        if credit is None:
            event = timeline.event("goal", first, goal.side, None, stands * LIKELY, [_UNNAMED], id=event_id)
            return replace(event, penalty=penalty, candidates=tuple(c.candidate for c in [*offered, *recalled][:3]))
        person, name = credit.person, credit.person.name
        rivals = [other for other in (*self._witnesses_choices(goal), third) if other and other != credit]
        disputes = [
            f"{self._as_read(other)} may have scored this goal, and not {self._as_read(credit)}." for other in rivals
        ]
        event = timeline.event(
            "goal", first, person.side or goal.side, name, 1.0, [person.doubt, *disputes[:1]],
            id=event_id, own_goal=credit.own_goal, penalty=penalty and not credit.own_goal,
        )  # fmt: skip
        turned = support(goal, self._hypotheses, turned=True)
        remembered, checked = self._recalled(credit, goal), self._checked(goal)
        signs = Signs(
            unlikely=unease(stands),
            unclear_player=unease(share),
            lone_witness=unease(self._seen(goal, confirmed=checked is True)),
            disputed_player=unease(self._credited(goal, credit)),
            unlisted=not person.listed and not self._vouched_for(credit, goal),
            off_pitch=person.listed and name not in self._pitch[first],
            unexplained_scorer=bool(recalled) * (1 - remembered),
            contradicted=LIKELY * self._others_checked(goal) if checked is None else not checked,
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

    def _vouched_for(self, credit: Credit, goal: Goal) -> bool:
        """His team stands in brackets after his name."""
        people = (named for index in goal.told_in for named in self._evidence[index].people if named.mention.side)
        return any(self._credit(named, goal, credit.own_goal) == credit for named in people)

    @staticmethod
    def _as_read(credit: Credit) -> str:
        return credit.person.name + " (own goal)" * credit.own_goal

    def _testimony(self, goal: Goal, *also: str) -> Iterator[dict[Credit, float]]:
        """Each witness's own view of who scored."""
        upheld = bool(goal.upheld_at and self._evidence[goal.upheld_at].flags["upheld"] > LIKELY)
        for witness in ("tracker", "reader"):
            view: dict[Credit, float] = defaultdict(float)
            for passage in (self._evidence[index] for index in self._telling(goal)):
                for named in passage.people:
                    roles = getattr(passage.annotation, witness).roles[named.slot]
                    for role in ("scorer", "own_goal", *["disallowed"] * upheld, *also):
                        theirs = named.mention.side and named.mention.side != goal.side
                        credit = self._credit(named, goal, bool(theirs) if named.mention.side else role == "own_goal")
                        view[credit] = max(view[credit], roles[role])
            yield view

    def _witnesses_choices(self, goal: Goal) -> list[Credit]:
        best = (max(view.items(), key=lambda item: item[1]) for view in self._testimony(goal) if view)
        return [credit for credit, chance in best if chance > LIKELY]

    def _has_title(self, goal: Goal) -> bool:
        return any("goal" in self._evidence[index].annotation.literals.notation.flags for index in goal.told_in)

    def _seen(self, goal: Goal, confirmed: bool) -> float:
        """The lesser of the two witnesses' beliefs in the goal. A title or a stated score stands in for that one."""
        annotations = [self._evidence[index].annotation for index in goal.told_in]
        pick = max if confirmed or self._has_title(goal) else min
        return pick(max(a.tracker.flags["goal"] for a in annotations), max(a.reader.flags["goal"] for a in annotations))

    def _credited(self, goal: Goal, credit: Credit) -> float:
        """The lesser of their beliefs in its scorer. One who only says that he has scored agrees with the other."""
        beliefs = sorted(view.get(credit, 0.0) for view in self._testimony(goal))
        agreed = min(view.get(credit, 0.0) for view in self._testimony(goal, "has_scored"))
        return beliefs[-1] if self._has_title(goal) else min(beliefs[-1], agreed)

    def _checked(self, goal: Goal) -> bool | None:
        """Whether the scores that are stated from this goal on bear it out. None if there are none.

        Once one has, a later one speaks against it only by leaving no room for it.
        """
        verdict, end = None, SIDES.index(goal.side)
        his = [other for other in self._hypotheses[0].standing if other.side == goal.side]
        for index in range(goal.told_in[0], len(self._evidence)):
            stated = self._evidence[index].score
            if stated and stated.current > SURE and states_the_score(self._timeline, index):
                goals = (g for g in self._hypotheses[0].goals if g.told_in[0] <= index < (g.cancelled_at or index + 1))
                sides, readings = [other.side for other in goals], stated.line.readings()
                room = any(score[end] > his.index(goal) for score in readings)
                verdict = (sides.count("home"), sides.count("away")) in readings or bool(verdict) and room
        return verdict

    def _others_checked(self, goal: Goal) -> bool:
        """Silence about the score tells against a goal where the commentator's habit is to give it."""
        others = [other for other in self._hypotheses[0].standing if other is not goal]
        return len(others) > 1 and all(map(self._checked, others))

    def _undescribed(self, goal: Goal) -> Event:
        """A summary may still name the scorer."""
        index, doubt = goal.told_in[0], "The score changed, but no comment describes this goal."
        named = [person for person, told in self.unexplained.items() if told >= index and person.side == goal.side]
        alone = sum(not other.described and other.side == goal.side for other in self._hypotheses[0].standing) == 1
        scorer = named.pop().name if alone and len(named) == 1 else None
        candidates = tuple(OtherReading(person.name, goal.side) for person in named)
        sure = LIKELY * support(goal, self._hypotheses)
        return self._timeline.event("goal", index, goal.side, scorer, sure, [doubt], minute=None, candidates=candidates)

    def _overturned(self, goal: Goal, cancelled_at: int) -> Event:
        credit, share = self._ranked(self._credits(goal))[0]
        person, first = credit.person if credit else None, goal.told_in[0]
        event = self._timeline.event(
            "disallowed_goal", first, person and person.side or goal.side, person.name if person else None,
            share * (1 - support(goal, self._hypotheses)), [person.doubt if person else _UNNAMED],
            own_goal=bool(credit and credit.own_goal), overturned=True,
        )  # fmt: skip
        return replace(event, related=self._timeline.comment_ids(range(first, cancelled_at + 1), event.comment_id))

    def _follow_ups(self, goal: Goal, event: Event) -> Iterator[int]:
        yield from [goal.upheld_at] if goal.upheld_at else []
        yield from self._telling(goal)
        index = goal.told_in[-1] + 1
        only_announced = self._evidence[index - 1].annotation.literals.title
        for named in self._evidence[index].people if index < self._ends[goal] else ():
            recalls = only_announced or named.roles["has_scored"] > LIKELY
            if recalls and self._credit(named, goal, event.own_goal).person.name == event.player:
                yield index

    def _assist(self, goal: Goal, event: Event) -> tuple[Event | None, int]:
        first = goal.told_in[0]
        if event.own_goal or event.penalty:
            return None, first
        told: dict[Person, list[tuple[float, int]]] = defaultdict(list)
        after_goal = any(passage.flags["goal"] > LIKELY for passage in self._evidence[max(0, first - 2) : first])
        for index in range(first if after_goal else max(0, first - 1), min(self._ends[goal], goal.told_in[-1] + 3)):
            for named in self._evidence[index].people:
                person = self._credit(named, goal).person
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
