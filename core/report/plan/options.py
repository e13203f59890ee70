"""The points that compete for the rest of the budget: chances, lesser incidents, the run of play and context."""

import re
from dataclasses import dataclass
from functools import lru_cache

from core.match import SIDES, opponent
from core.report.article import ArticleSettings
from core.report.material import Material, Rewrite
from core.report.mmr import fluency
from core.report.plan.points import Period, Point, Role
from core.report.plan.ranking import of_an_event, tellable, weight
from core.report.plan.story import Story
from core.text import words
from core.tracking.happenings import Context, Happening, Injury, Offence, Play
from core.tracking.state import Event

_OWN_SIDE, _OTHER_SIDE = 1.25, 0.7
# A report has room for one sentence of each family about each side.
_FAMILIES = {"stakes": "standing", "table": "standing", "form": "history", "record": "history"}
_OF_THE_FIRST_HALF = re.compile(r"\b(?:in|of|during) (?:the|an?) (?:\w+ )?first half|before the (?:break|interval)")
_OF_THE_START = re.compile(r"\b(?:early|opening (?:minutes|stages|exchanges)|started the)\b")
_PRESENT = re.compile(r"\b(?:is|are|has|have|sits?|lies?|leads?|needs?|tops?|will|can|go(?:es)?|moves?)\b")
_PAST = re.compile(r"\b(?:had|was|were|came|went|began|knew|sat|lay|could|would|started|needed|arrived)\b")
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

    def __init__(self, material: Material, settings: ArticleSettings, story: Story) -> None:
        self._material, self._settings, self._story = material, settings, story
        self.points: dict[str, Option] = {}
        self.left_out: dict[str, str] = {}
        state = material.state
        happenings: list[Happening] = [*state.plays, *state.offences, *state.injuries, *state.context]
        self._of_events = {name for one in happenings if of_an_event(one) for name in (one.comment_id, *one.related)}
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
        period, place = self._story.chronology.period(one), self._story.chronology.place(one)
        match one:
            case Play():
                place += self._story.state.plays.index(one) / 1000  # two in one comment keep their order
                point = Point(one.id, "chance", one.team, period, place, plays=(one,))
            case Offence():
                role: Role = "claim" if one.sanction == "claim" else "booking"
                point = Point(one.id, role, one.team and opponent(one.team), period, place, offence=one)
            case Injury():
                point = Point(one.id, "injury", one.team, period, place, injury=one)
            case Context(topic="run_of_play"):
                text = rewrite.text if rewrite else one.sentence
                looks_back = _OF_THE_FIRST_HALF.search(text) and "second" not in text
                point = Point(one.id, "judgement", one.side, "first_half" if looks_back else period, place, context=one)
            case _:
                assert isinstance(one, Context)
                goal = self._goal_remarked_on(one, rewrite.text) if rewrite and one.when == "now" else None
                if goal:
                    period, place = self._story.chronology.period(goal), self._story.chronology.place(goal)
                point = Point(one.id, "context", one.side, period, place, (goal,) if goal else (), context=one)
        readers = self._settings.side
        emphasis = 1.0 if not readers or not point.side else _OWN_SIDE if point.side == readers else _OTHER_SIDE
        unworded = 1.0 if rewrite or point.role == "injury" else 0.85 if point.plays else 0.65
        return Option(point, min(1.0, weight(one, self._material.importance) * emphasis * unworded), rewrite)

    def _goal_remarked_on(self, remark: Context, text: str) -> Event | None:
        """The last goal of a scorer whom it names, or else a goal just scored if it names no player."""
        if re.search(r"\b(?:first|second)[ -]half", text):
            return None
        place = self._story.chronology.place
        earlier = [goal for goal in self._story.state.goals if place(goal) <= place(remark)]
        named = {player.name for mention in self._material.linker.mentions(text) for player in mention.players}
        recent = [goal for goal in earlier[-1:] if place(remark) - place(goal) <= 3]
        providers = {play.creator for play in self._story.state.plays for goal in recent if play.event_id == goal.id}
        own = [goal for goal in earlier if goal.player in named]
        return next(reversed(own or (recent if named <= providers else [])), None)

    def _balances(self) -> list[Option]:
        """The run of play as the attempts show it, for a half in which one side had most of them."""
        periods: tuple[Period, ...] = ("first_half", "second_half")
        options = []
        for period in periods if self._story.chronology.halves_known else ():
            plays = [p for p in self._story.state.plays if p.phase == period and p.team and p.outcome != "own_goal"]
            threat = [sum(0.5 + play.size for play in plays if play.team == side) for side in SIDES]
            if len(plays) < 4 or self._story.state.phase in (period, "abandoned"):
                continue
            side = SIDES[threat[1] > threat[0]] if max(threat) >= 1.7 * min(threat) else None
            if side or max(threat) <= 1.35 * min(threat):
                cited = tuple(play.comment_id or "" for play in plays)
                point = Point(
                    f"balance:{period}",
                    "balance",
                    side,
                    period,
                    self._story.chronology.place(plays[-1]),
                    comment_ids=cited,
                )
                options.append(Option(point, 0.36, None))
        return options

    def _untellable(self, option: Option) -> str | None:
        point, story = option.point, self._story
        if any(one.phase in ("pre_match", "shootout") for one in point.happenings if not isinstance(one, Context)):
            return "It did not happen in play."
        if point.plays and point.plays[0].outcome in ("goal", "own_goal", "disallowed"):
            return "The state does not have this goal."
        if point.plays and not (point.side or point.plays[0].shooter):
            return "It is not known whose attempt it was."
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
        if not (story.state.finished if context.topic == "next_fixture" else story.over or context.when != "after"):
            return "The match has no result."
        present = _PRESENT.search(text) and not _PAST.search(text)
        if context.when == "before" and context.topic in ("table", "stakes") and present:
            return "It could be read as how things stand now."
        if context.topic == "next_fixture" and re.search(
            r"\b(?:faced|hosted|visited|travelled|played|welcomed)\b", text
        ):
            return "It tells the next fixture as if it had been played."
        result = _RESULT.match(text) if context.when == "after" else None
        if result and bool(result[1]) == bool(story.leader) and not story.state.shootout:
            return "It tells of another result than the state's."
        return None

    def _needless(self, option: Option) -> str | None:
        point, context, taken = option.point, option.point.context, [other.point for other in self.points.values()]
        if point.role == "booking" or point.injury and not point.injury.out or option.weight < 0.08:
            return "It is too slight."
        if point.plays:
            play = point.plays[0]
            worded = [one.point for one in self.points.values() if one.point.plays and (one.rewrite or option.rewrite)]
            told = {source for other in worded if other.side == play.team for source in other.sources}
            if play.comment_id in told | self._of_events:
                return "It is part of a move that is told already."
            bare = not (option.rewrite or play.stopper or play.range or play.shot or play.creator)
            if play.size < 1.4 and bare or play.size < 0.5 and play.outcome in ("blocked", "missed"):
                return "It is too slight."
        if point.injury and any(other.injury and other.injury.player == point.injury.player for other in taken):
            return "This injury is told already."
        if context and not tellable(context):
            return "It is too slight, or no longer holds."
        if point.kind == "spell":
            rivals = [other for other in taken if other.kind == "spell" and other.period == point.period]
            if any(not option.rewrite or self._spell(other) == self._spell(point) for other in rivals):
                return "A weightier judgement covers the same spell."
        if not context or not option.rewrite:
            return None
        text = option.rewrite.text
        well_on = (self._story.chronology.played(context) or 0) > 0.5
        if point.role == "judgement" and not is_verdict(point) and well_on and _OF_THE_START.search(text):
            return "It tells of a spell that is long past."
        stands_alone = context.topic == "record" and context.worth >= 1.5 and not _LOOKS_BACK.match(text)
        if context.when == "now" and point.role == "context" and not (point.events or stands_alone):
            return "It belongs to a moment that is not told."
        if self._story.through and context.when == "after" and "aggregate" in text and len(text.split()) < 9:
            return "The lead says the same."
        if any(likeness(option, other) > 0.55 for other in self.points.values()):
            return "A weightier sentence says the same."
        if point.role == "context" and any(_family(other) == _family(point) for other in taken if other.context):
            return "A weightier sentence is of the same kind."
        return None

    def _spell(self, point: Point) -> object:
        if not point.context or is_verdict(point):
            return point.period, "verdict"
        return self._story.chronology.stretch(point.context) or (point.period, point.place // 15)


def is_verdict(point: Point) -> bool:
    """A judgement on a whole half, or on the match."""
    if point.role == "judgement" and point.context:
        context = point.context
        looks_back = point.period == "first_half" and context.phase not in ("pre_match", "first_half")
        return looks_back or context.when == "after" or context.phase == "full_time"
    return point.role == "balance"


def _family(point: Point) -> object:
    assert point.context
    topic, when = point.context.topic, point.context.when
    return topic if when == "after" else _FAMILIES.get(topic, topic), when, point.events or point.side


@lru_cache(maxsize=1024)
def _gist(text: str) -> frozenset[str]:
    """Its words, without the commonest or the first, which is usually a club."""
    return frozenset(words(text)[1:]) - _COMMON


def likeness(one: Option, other: Option) -> float:
    """From 0 to 1: how far two pieces of context say the same, by their words and by what they are about."""
    first, second = one.point.context, other.point.context
    if not (first and second and one.rewrite and other.rewrite):
        return 0.0
    ours, theirs = _gist(one.rewrite.text), _gist(other.rewrite.text)
    shared = len(ours & theirs) / max(3, min(len(ours), len(theirs)))
    topics = {
        "table" if topic == "stakes" and first.when == "after" else topic for topic in (first.topic, second.topic)
    }
    overlap = first.side == second.side or None in (first.side, second.side)
    alike = len(topics) == 1 and first.when == second.when and overlap
    shared += 0.3 * any(word.isdecimal() and len(word) == 2 for word in ours & theirs) * overlap  # one statistic
    return min(1.0, shared + 0.3 * alike * (first.topic != "run_of_play"))
