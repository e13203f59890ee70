"""The points that compete for the rest of the budget: chances, lesser incidents, the run of play and context."""

import re
from collections import Counter
from dataclasses import dataclass

from core.match import SIDES, opponent
from core.report.article import ArticleSettings
from core.report.material import Material, Rewrite
from core.report.mmr import fluency
from core.report.plan.chronology import Chronology
from core.report.plan.points import Period, Point, Role
from core.report.plan.ranking import of_an_event, tellable, weight
from core.report.plan.story import Story
from core.text import words
from core.tracking.happenings import Context, Happening, Injury, Offence, Play

_OWN_SIDE, _OTHER_SIDE = 1.25, 0.7
_MOST = {"team_news": 2, "record": 2, "form": 3, "manager": 2, "stakes": 2, "table": 2, "next_fixture": 2}
_PRESENT = re.compile(r"\b(?:is|are|has|have|sits?|lies?|leads?|needs?|tops?(?= the)|will|can|go(?:es)?|moves?)\b")
_RESULT = re.compile(r"(?:The|This|A|Their) (?:[\w-]+ )?(?:(draw|point)|win|victory|defeat|loss)\b")
_LOOKS_BACK = re.compile(r"(?:It was|That was|The (?:goal|strike|header))\b")
_COMMON = frozenset(
    "the a an of in to and their his her had have has was were with for at on by as it that from came into match game "
    "games matches s after while but side".split()
)


@dataclass(frozen=True)
class Option:
    point: Point
    weight: float
    rewrite: Rewrite | None


def usable(material: Material, settings: ArticleSettings, happening: Happening) -> list[Rewrite]:
    """The checked rewrites that are fluent enough, and have none of the house's banned words."""
    floor = settings.fluency_floor
    return [
        rewrite
        for rewrite in material.usable(happening.id)
        if floor <= 0 or rewrite.perplexity is None or fluency(rewrite.perplexity, settings) >= floor
        if not settings.style.bans(rewrite.text)
    ]


class Options:
    """`points` are by id, the weightiest first. `left_out` says why each other happening cannot be told."""

    def __init__(self, material: Material, settings: ArticleSettings, story: Story, chronology: Chronology) -> None:
        self._material, self._settings, self._story, self._chronology = material, settings, story, chronology
        self.points: dict[str, Option] = {}
        self.left_out: dict[str, str] = {}
        state = material.state
        happenings: list[Happening] = [*state.plays, *state.offences, *state.injuries, *state.context]
        found = [self._option(one) for one in happenings if not of_an_event(one)]
        for option in sorted([*found, *self._balances()], key=lambda option: -option.weight):
            asked_for = bool(set(option.point.sources) & set(settings.must_tell)) and option.point.role != "balance"
            reason = self._untellable(option) or (None if asked_for else self._needless(option))
            if reason:
                self.left_out[option.point.id] = reason
            else:
                self.points[option.point.id] = option

    def _option(self, one: Happening) -> Option:
        rewrite = next(iter(usable(self._material, self._settings, one)), None)
        where = self._chronology.period(one), self._chronology.place(one)
        match one:
            case Play():
                point = Point(one.id, "chance", one.team, *where, plays=(one,))
            case Offence():
                role: Role = "claim" if one.sanction == "claim" else "booking"
                point = Point(one.id, role, one.team and opponent(one.team), *where, offence=one)
            case Injury():
                point = Point(one.id, "injury", one.team, *where, injury=one)
            case _:
                assert isinstance(one, Context)
                if one.topic == "run_of_play" and one.when == "after" and "first half" in one.sentence.lower():
                    where = where if "second" in one.sentence.lower() else ("first_half", where[1])
                point = Point(
                    one.id, "judgement" if one.topic == "run_of_play" else "context", one.side, *where, context=one
                )
        readers = self._settings.side
        emphasis = 1.0 if not readers or not point.side else _OWN_SIDE if point.side == readers else _OTHER_SIDE
        unworded = 0.8 if point.role == "judgement" and not rewrite else 1.0
        return Option(point, min(1.0, weight(one, self._material.importance) * emphasis * unworded), rewrite)

    def _balances(self) -> list[Option]:
        """The run of play as the attempts show it, for a half in which one side had most of them."""
        periods: tuple[Period, ...] = ("first_half", "second_half")
        options = []
        for period in periods if self._chronology.halves_known else ():
            plays = [p for p in self._story.state.plays if p.phase == period and p.team and p.outcome != "own_goal"]
            threat = [sum(0.5 + play.size for play in plays if play.team == side) for side in SIDES]
            if len(plays) < 4 or self._story.state.phase in (period, "abandoned"):
                continue
            side = SIDES[threat[1] > threat[0]] if max(threat) >= 1.7 * min(threat) else None
            if side or max(threat) <= 1.35 * min(threat):
                cited = tuple(play.comment_id or "" for play in plays)
                point = Point(
                    f"balance:{period}", "balance", side, period, self._chronology.place(plays[-1]), comment_ids=cited
                )
                options.append(Option(point, 0.36, None))
        return options

    def _untellable(self, option: Option) -> str | None:
        point, story = option.point, self._story
        if any(one.phase in ("pre_match", "shootout") for one in point.happenings if not isinstance(one, Context)):
            return "It did not happen in play."
        if point.plays and (point.plays[0].outcome in ("goal", "own_goal", "disallowed") or not point.side):
            return "The state does not have this goal." if point.side else "It is not known whose attempt it was."
        if point.role == "claim" and not (option.rewrite or point.side):
            return "It is not known whose appeal it was."
        if point.role == "booking" and not (point.offence and point.offence.offender):
            return "It is not known who was booked."
        if not (context := point.context):
            return None
        if context.topic == "quote":
            return "Quotes are offered to the editor."
        if not option.rewrite:
            plain = point.role == "judgement" and (context.side or context.even) and context.phase != "pre_match"
            return None if plain else "It has no checked wording."
        text = option.rewrite.text
        if (context.when == "after" or context.topic == "next_fixture") and not story.state.finished:
            return "The match is not over."
        if context.when == "before" and context.topic in ("table", "stakes") and _PRESENT.search(text):
            return "It could be read as how things stand now."
        result = _RESULT.match(text) if context.when == "after" else None
        if result and (not story.over or bool(result[1]) == bool(story.leader) and not story.state.shootout):
            return "It tells of another result than the state's."
        return None

    def _needless(self, option: Option) -> str | None:
        point, context = option.point, option.point.context
        if point.role == "booking" or point.injury and not point.injury.out or option.weight < 0.08:
            return "It is too slight."
        if point.role in ("judgement", "balance"):
            taken = any(self._spell(other.point) == self._spell(point) for other in self.points.values())
            if point.role == "balance":
                taken |= any(
                    o.point.role == "judgement" and o.point.period == point.period for o in self.points.values()
                )
            if taken:
                return "A weightier judgement covers the same spell."
        if not context:
            return None
        if not tellable(context):
            return "It is too slight, or no longer holds."
        if not option.rewrite:
            return None
        if context.when == "now" and point.role == "context":
            if not goal_before(self._story, self._chronology, point) and _LOOKS_BACK.match(option.rewrite.text):
                return "It refers to something that is not told."
        others = [other for other in self.points.values() if other.point.context and other.rewrite]
        if any(likeness(option, other) > 0.6 for other in others):
            return "A weightier sentence says the same."
        kinds = Counter((c.topic, c.when) for other in others if (c := other.point.context))
        return (
            "There is enough of its kind."
            if kinds[context.topic, context.when] >= _MOST.get(context.topic, 99)
            else None
        )

    def _spell(self, point: Point) -> object:
        if point.role not in ("judgement", "balance"):
            return None
        if not point.context or is_verdict(point):
            return point.period, "verdict"
        return self._chronology.stretch(point.context) or (point.period, point.place // 15)


def is_verdict(point: Point) -> bool:
    """A judgement on a whole half, or on the match."""
    if point.role == "judgement" and point.context:
        return point.context.when == "after" or point.context.phase in ("half_time", "full_time")
    return point.role == "balance"


def goal_before(story: Story, chronology: Chronology, point: Point) -> str | None:
    """The goal that a remark follows closely enough to be about."""
    near = [goal.event.id for goal in story.goals if 0 <= point.place - chronology.place(goal.event) <= 3]
    return near[-1] if near else None


def likeness(one: Option, other: Option) -> float:
    """From 0 to 1: how far two pieces of context say the same, by their words and by what they are about."""
    first, second = one.point.context, other.point.context
    if not (first and second and one.rewrite and other.rewrite):
        return 0.0
    ours, theirs = (set(words(text)) - _COMMON for text in (one.rewrite.text, other.rewrite.text))
    shared = len(ours & theirs) / max(1, min(len(ours), len(theirs)))
    topics = {
        "table" if topic == "stakes" and first.when == "after" else topic for topic in (first.topic, second.topic)
    }
    overlap = first.side == second.side or None in (first.side, second.side)
    alike = len(topics) == 1 and first.when == second.when and overlap
    return min(1.0, shared + 0.3 * alike * (first.topic != "run_of_play"))
