"""How far the two readers and the stated scores bear a goal out."""

from collections import defaultdict
from collections.abc import Iterator

from core.match import SIDES
from core.tracking.credits import Credit, Credits
from core.tracking.evidence import LIKELY, SURE
from core.tracking.scoring import Goal, Hypothesis, states_the_score
from core.tracking.timeline import Timeline


class Corroboration:
    def __init__(self, timeline: Timeline, hypotheses: list[Hypothesis], credits: Credits) -> None:
        self._timeline, self._evidence = timeline, timeline.evidence
        self._hypotheses, self._credits = hypotheses, credits

    def vouched_for(self, credit: Credit, goal: Goal) -> bool:
        """His team stands in brackets after his name."""
        people = (named for index in goal.told_in for named in self._evidence[index].people if named.mention.side)
        return any(self._credits.credit(named, goal, credit.own_goal) == credit for named in people)

    def _testimony(self, goal: Goal, *also: str) -> Iterator[dict[Credit, float]]:
        """Each witness's own view of who scored."""
        upheld = bool(goal.upheld_at and self._evidence[goal.upheld_at].flags["upheld"] > LIKELY)
        for witness in ("tracker", "reader"):
            view: dict[Credit, float] = defaultdict(float)
            for passage in (self._evidence[index] for index in self._credits.telling(goal)):
                for named in passage.people:
                    roles = getattr(passage.annotation, witness).roles[named.slot]
                    for role in ("scorer", "own_goal", *["disallowed"] * upheld, *also):
                        theirs = named.mention.side and named.mention.side != goal.side
                        credit = self._credits.credit(
                            named, goal, bool(theirs) if named.mention.side else role == "own_goal"
                        )
                        view[credit] = max(view[credit], roles[role])
            yield view

    def witnesses_choices(self, goal: Goal) -> list[Credit]:
        best = (max(view.items(), key=lambda item: item[1]) for view in self._testimony(goal) if view)
        return [credit for credit, chance in best if chance > LIKELY]

    def _has_title(self, goal: Goal) -> bool:
        return any("goal" in self._evidence[index].annotation.literals.notation.flags for index in goal.told_in)

    def seen(self, goal: Goal, confirmed: bool) -> float:
        """The lesser of the two witnesses' beliefs in the goal. A title or a stated score stands in for that one."""
        annotations = [self._evidence[index].annotation for index in goal.told_in]
        pick = max if confirmed or self._has_title(goal) else min
        return pick(max(a.tracker.flags["goal"] for a in annotations), max(a.reader.flags["goal"] for a in annotations))

    def credited(self, goal: Goal, credit: Credit) -> float:
        """The lesser of their beliefs in its scorer. One who only says that he has scored agrees with the other."""
        beliefs = sorted(view.get(credit, 0.0) for view in self._testimony(goal))
        agreed = min(view.get(credit, 0.0) for view in self._testimony(goal, "has_scored"))
        return beliefs[-1] if self._has_title(goal) else min(beliefs[-1], agreed)

    def checked(self, goal: Goal) -> bool | None:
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

    def others_checked(self, goal: Goal) -> bool:
        """Silence about the score tells against a goal where the commentator's habit is to give it."""
        others = [other for other in self._hypotheses[0].standing if other is not goal]
        return len(others) > 1 and all(map(self.checked, others))
