"""Chooses what an article tells: the essentials, a place for each kind of context, and then MMR for the rest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import median

from core.match import SIDES
from core.report.article import ArticleSettings
from core.report.material import Material
from core.report.mmr import Candidate, Reranking
from core.report.plan.chronology import Chronology
from core.report.plan.essentials import crowd_point, editors_points, event_points, gist_of
from core.report.plan.layout import Layout, is_detail, run_together
from core.report.plan.options import Option, Reach
from core.report.plan.points import Detail, Plan, Point
from core.report.plan.ranking import is_a_meaning, is_big
from core.report.plan.rewrites import usable
from core.report.plan.shortlist import Shortlist
from core.report.plan.stakes import GOING_THROUGH, gain_of, is_of_this_competition, speaks_of_the_second_leg
from core.report.plan.story import Story, leader_of
from core.report.plan.storylines import storylines
from core.text import word_count
from core.tracking.happenings import Context

_PLAIN_WORDS = {"goal": 22, "chance": 16, "flurry": 22, "judgement": 10, "balance": 11, "interval": 8}
_FRAME_WORDS = {"goal": 10, "chance": 4, "context": 0, "judgement": 0}  # what a side, a time and first names add
_ORDINARY_PERPLEXITY = 80.0
_WORDS_TO_A_BUILD_UP = (190, 190, 130, 100)  # for each sentence of it, by `Reach`
_SHARE_OF_ITS_WEIGHT = (1, 0.4, 0.2, 0.1)  # by `Reach`, so that a lesser point comes after the others
_BRIEF, _ROOM_FOR_A_GAIN = 110, 50  # words
_ENDS_ON_ITS_OWN = ("shootout", "dismissal", "missed_penalty")  # leads


class Planner:
    def __init__(self, material: Material, settings: ArticleSettings) -> None:
        self._material, self._settings = material, settings
        chronology = Chronology(material.match, material.state)
        self.story = story = Story(material.state, chronology)
        self._storylines = storylines(story, settings.side, settings.angle)
        self._options = Shortlist(material, settings, story)
        self._layout = Layout(story, self.length, self._rewritten, self._interval())
        self._events = [] if material.state.unplayed else event_points(story)
        self._rewrites: dict[str, str] = {}
        self._gained = self._gain()
        alike = sorted(material.similarity.values())
        self._usual_similarity = min(median(alike), 0.99) if alike else 0.0

    def plan(self, points: Sequence[Point]) -> Plan:
        paragraphs = tuple(self._layout.paragraphs(points, self._settings.angle))
        if self._settings.words < _BRIEF:
            paragraphs = run_together(paragraphs)
        told = {name for paragraph in paragraphs for point in paragraph.points for name in point.ids}
        dropped = {point.id: "Another sentence does its job." for point in points if point.id not in told}
        dropped = {name: reason for name, reason in dropped.items() if name in self._options.points}
        return Plan(self._storylines, paragraphs, self._options.left_out | dropped)

    def essentials(self) -> Iterator[list[Point]]:
        """Ever shorter versions. Events lose their detail, the least decisive first; no goal is ever dropped."""
        fixed = [self._lead(), *editors_points(self._settings), *self._asked_for()]
        events = list(self._events)
        yield fixed + events
        decisive = self.story.decisive.event if self.story.decisive else None
        order = sorted(range(len(events)), key=lambda n: (events[n].events[0] is decisive, events[n].role == "goal"))
        details: tuple[Detail, ...] = ("plain", "bare")
        for detail in details:
            for number in order:
                events[number] = replace(events[number], detail=detail)
                if detail == "bare" and events[number].role == "ruled_out":
                    yield fixed + events
                yield fixed + [point for point in events if point.role != "ruled_out" or point.detail != "bare"]
        if len(goals := self._material.state.goals) > 1:
            incidents = [point for point in events if point.role in ("dismissal", "missed_penalty")]
            listed = [*fixed, Point("scorers", "scorers", place=-1, events=tuple(goals)), *incidents]
            telling = decisive if self.story.margin < 2 else goals[0]  # an easy win has no winner
            for key in (point for point in self._events if point.events[0] is telling and point.plays):
                yield from ([*listed, replace(key, detail=detail)] for detail in ("full", "plain"))
            yield listed
        elif goals and goals[0].player and self._storylines[0].event == goals[0]:  # the lead names the one scorer
            yield fixed + [point for point in events if point.role in ("dismissal", "missed_penalty")]

    def reserved(self) -> list[tuple[int, Point]]:
        """What a report of each length should have, with the least budget for it, in the order to find room."""
        state, over = self._material.state, self.story.over

        def best(wanted: Callable[[Point, Context], bool], reach: Reach = Reach.BEST) -> Point | None:
            options = (one for one in self._options.points.values() if not one.point.events and one.reach <= reach)
            points = (option.point for option in options if option.point.context is not self._gained)
            return next((point for point in points if point.context and wanted(point, point.context)), None)

        def spell(period: str) -> Point | None:
            points = (option.point for option in sorted(self._options.points.values(), key=lambda one: one.reach))
            return next((point for point in points if point.kind == "spell" and point.period == period), None)

        def means(point: Point, context: Context) -> bool:
            return point.role == "context" and is_a_meaning(context)

        def goes_on_here(fixture: Point) -> bool:
            return is_of_this_competition(self._rewritten(fixture), self._material)

        ours = self._settings.side or self.story.through or self.story.leader
        meaning = best(lambda p, c: means(p, c) and p.side == ours) or best(means)
        meaning = meaning or best(lambda p, c: p.role == "context" and c.when == "after" and c.topic != "next_fixture")
        stakes = best(lambda _, c: c.when == "before" and c.topic in ("stakes", "table"))
        stakes = stakes or best(lambda _, c: c.when == "before" and c.topic in ("form", "manager"), Reach.EXTRAS)
        ending = (
            best(lambda p, c: c.topic == "next_fixture" and goes_on_here(p), Reach.EXTRAS)
            or best(lambda _, c: c.topic == "next_fixture")
            or best(lambda p, c: c.when == "after" and p is not meaning and p.role == "context")
        )
        both_fixtures = ending and best(lambda p, c: c.topic == "next_fixture" and p.side != ending.side)
        earlier, later = spell("first_half"), spell("second_half")
        adds_to_it = later and self._rewritten(later) and self._options.points[later.id].reach == Reach.BEST
        slots = [
            (_BRIEF if self._gained else 0, meaning),
            (0, self._shootout()),
            (1, None if meaning or self._gained else stakes),  # it gives way to the goals
            (_BRIEF, earlier),
            (150, later if adds_to_it or not earlier else None),
            (150, ending or (self._closing() if over else None)),
            (150, self._first_leg() or self._second_leg([meaning, ending])),
            (180, stakes),
            (250, best(lambda p, c: means(p, c) and p is not meaning)),
            (300, both_fixtures),
            (220, None if len(self.story.first_half) in (1, 2) else self._interval()),  # else the goals give the score
            (150, crowd_point(self._material) if state.finished and not state.unplayed else None),
        ]
        return list({point.id: (least, point) for least, point in reversed(slots) if point}.values())[::-1]

    def reranking(self, told: Sequence[Point], budget: int, reach: Reach = Reach.BEST) -> Reranking:
        """What MMR is given to fill `budget` words with."""
        names = list(dict.fromkeys(name for point in told for name in point.ids))
        options = [option for name, option in self._options.points.items() if name not in names]
        if any(point.detail != "full" or point.role == "scorers" for point in told):
            options = [o for o in options if _suits_a_brief(o.point) and not (o.point.plays or o.point.events)]
        elif self._settings.words < _BRIEF:
            goalless = not self.story.goals  # then its chances are the story
            options = [o for o in options if _suits_a_brief(o.point) or goalless and o.point.plays]
        # A long build-up keeps the reader from the match, so it is allowed only when there is little else.
        covered = [point.side for point in told if self._layout.is_build_up(point)]
        build_up = [o for o in options if self._layout.is_build_up(o.point)]
        build_up.sort(key=lambda option: (option.reach, option.point.side in covered))
        room = self._settings.words // _WORDS_TO_A_BUILD_UP[reach] - len(covered)
        options = [o for o in options if o not in build_up[max(0, room) :] and o.reach <= reach]
        known = [o.rewrite.perplexity for o in options if o.rewrite and o.rewrite.perplexity]
        usual = median(known) if known else _ORDINARY_PERPLEXITY
        candidates = [
            Candidate(
                o.point.id,
                o.weight * _SHARE_OF_ITS_WEIGHT[o.reach],
                o.rewrite and o.rewrite.perplexity or usual,
                self.length(o.point),
                o.reach == Reach.ROUTINE,
            )
            for o in options
        ]
        return Reranking(candidates, names, budget)

    def point(self, name: str) -> Point:
        return self._options.points[name].point

    def similarity(self, one: str, other: str) -> float:
        """BERTScore, stretched so that the match's median is 0, or how alike the facts are if that is more."""
        usual = self._usual_similarity
        worded = (self._material.similarity.get(frozenset((one, other)), usual) - usual) / (1 - usual)
        first, second = self._options.points.get(one), self._options.points.get(other)
        return max(0.0, worded, _same_kind(first, second) if first and second else 0.0)

    def length(self, point: Point) -> int:
        """A guess at its words."""
        if rewritten := self._rewritten(point):
            return word_count(rewritten) + _FRAME_WORDS.get(point.role, 6)
        return word_count(point.text) or _PLAIN_WORDS.get(point.role, 15)

    def _rewritten(self, point: Point) -> str:
        if point.detail != "full":
            return ""
        for one in point.happenings:
            if one.id not in self._rewrites:
                self._rewrites[one.id] = next((r.text for r in usable(self._material, self._settings, one)), "")
        return " ".join(filter(None, (self._rewrites[one.id] for one in point.happenings)))

    def _gain(self) -> Context | None:
        """What the win means, if the lead has room to end on it."""
        story, settings = self.story, self._settings
        theirs = story.leader and story.over and {settings.side, story.through} <= {story.leader, None}
        if not theirs or settings.words < _ROOM_FOR_A_GAIN or self._storylines[0].theme in _ENDS_ON_ITS_OWN:
            return None
        for option in self._options.points.values():
            context = option.point.context
            sure = option.rewrite if option.rewrite and not option.rewrite.doubt else None
            if context and is_a_meaning(context) and sure:
                gain = story.leader and gain_of(sure.text, story.leader, self._material)
                if gain and (not story.state.aggregate or gain.verb in GOING_THROUGH):
                    return context
        return None

    def _lead(self) -> Point:
        line, state = self._storylines[0], self._material.state
        events = tuple(dict.fromkeys(filter(None, (line.event, *state.goals))))
        last = [self._material.match.comments[-1].id] if self._material.match.comments else []
        whistle = self.story.chronology.last_comment(self.story.chronology.last_period)
        reds = tuple(red for side in SIDES if self.story.outnumbered(side) for red in self.story.dismissals(side))
        cited = (whistle,) if whistle else tuple(last)
        return Point("lead", "lead", line.side, events=events, assumes=reds, context=self._gained, comment_ids=cited)

    def _asked_for(self) -> Iterator[Point]:
        """A comment that the editor wants told, and in which nothing was understood, goes in as its gist."""
        wanted = set(self._settings.must_tell) - {source for point in self._events for source in point.sources}
        for option in self._options.points.values():
            if option.point.happenings and set(option.point.sources) & set(self._settings.must_tell):
                wanted -= set(option.point.sources)
                yield option.point
        for number, comment in enumerate(self._material.match.comments[: len(self._material.state.phases)]):
            if comment.id in wanted:
                period = self.story.chronology.period_of(self._material.state.phases[number])
                yield Point(
                    f"comment:{comment.id}",
                    "comment",
                    None,
                    period,
                    number,
                    text=gist_of(comment.text),
                    comment_ids=(comment.id,),
                )

    def _interval(self) -> Point | None:
        goals, state = self.story.first_half, self._material.state
        if "second_half" not in state.phases or not self.story.order_known:
            return None
        whistle = self.story.chronology.last_comment("first_half") or ""
        events = tuple(goal.event for goal in goals)
        return Point("interval", "interval", None, "first_half", events=events, comment_ids=(whistle,))

    def _first_leg(self) -> Point | None:
        """Without it the reader cannot follow the aggregate. The commentator's own sentence may have given it."""
        state = self._material.state
        if not (first_leg := self.story.on_aggregate((0, 0))) or state.unplayed:
            return None
        known_to_be_second = self.story.through or self._material.match.first_leg or state.round.leg == "second"
        if first_leg == (0, 0) and not known_to_be_second:  # `1-0 on aggregate` is also said in a first leg
            return None
        figures = "{}-{}".format(*sorted(first_leg, reverse=True))
        for option in self._options.points.values():
            text = option.rewrite.text if option.rewrite else ""
            if self._layout.is_build_up(option.point) and figures in text and "first leg" in text.replace("-", " "):
                return option.point
        return Point("first_leg", "first_leg", leader_of(first_leg), comment_ids=self._lead().comment_ids)

    def _second_leg(self, told: Sequence[Point | None]) -> Point | None:
        """Where a first leg leaves the tie, unless the commentator's own sentence says."""
        said = any(speaks_of_the_second_leg(self._rewritten(point)) for point in told if point)
        if said or not self.story.over or self.story.through or self.story.state.round.leg != "first":
            return None
        lead = self._lead()
        return Point("second_leg", "second_leg", self.story.leader, assumes=lead.events, comment_ids=lead.comment_ids)

    def _shootout(self) -> Point | None:
        if not (self.story.through and self._material.state.shootout) or self._settings.words < _BRIEF:
            return None
        lead, period = self._lead(), self.story.chronology.last_period
        cited = tuple(kick.comment_id for kick in self.story.kicks) or lead.comment_ids
        return Point("shootout", "shootout", self.story.through, period, assumes=lead.events, comment_ids=cited)

    def _closing(self) -> Point | None:
        """With nothing else to end on, a report ends on how the match finished, and not on a miss."""
        story = self.story
        if story.state.shootout or not story.order_known:
            return None
        period = story.chronology.last_period
        return replace(self._lead(), id="closing", role="closing", period=period, assumes=(), context=None)


def _suits_a_brief(point: Point) -> bool:
    if point.plays:
        return is_big(point.plays[0])
    if point.role == "balance":
        return bool(point.side)
    return point.verdict or bool(point.context and point.context.topic != "run_of_play" and not is_detail(point))


def _same_kind(one: Option, other: Option) -> float:
    first, second = one.point, other.point
    if first.kind == second.kind == "spell":
        near = first.period == second.period
        return (0.95 if near else 0.4) if first.side == second.side and not first.verdict else 0.45 * near
    if first.context and second.context:
        beforehand = first.context.when == second.context.when == "before"
        return max(one.likeness(other), beforehand * (0.9 if first.side == second.side else 0.5))
    if first.plays and second.plays:
        ours, theirs = first.plays[0], second.plays[0]
        same = (ours.shooter == theirs.shooter, ours.outcome == theirs.outcome, first.period == second.period)
        return 0.25 * sum(same) * (ours.team == theirs.team)
    return 0.6 * (first.role == second.role)
