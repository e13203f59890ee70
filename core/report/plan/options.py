"""The points that compete for the rest of the budget: chances, lesser incidents, the run of play and context."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from core.match import Side, opponent
from core.report.article import ArticleSettings
from core.report.formula import is_formula
from core.report.material import Material, Rewrite
from core.report.plan import extras
from core.report.plan.clubs import sides_named
from core.report.plan.context import (
    family,
    follows_from_the_result,
    likeness,
    looks_back_on_the_first_half,
    looks_back_on_the_match,
    misleading,
    out_of_place,
    overlap,
)
from core.report.plan.points import Point, Role
from core.report.plan.ranking import WOODWORK, is_big, is_tame, of_an_event, tellable, weight
from core.report.plan.rewrites import usable
from core.report.plan.spells import balances, borne_out
from core.report.plan.story import Story
from core.tracking.happenings import Context, Happening, Injury, Offence, Play
from core.tracking.state import Event

_OWN_SIDE, _OTHER_SIDE = 1.25, 0.6
_BALANCE, _EXTRA = 0.3, 0.1  # weights
_OFF_TARGET = {"wide", "over", "missed"}
_BOTH_SIDES = re.compile(r"\b(?:[Bb]oth|[Nn]either|[Tt]he two|between the) (?:sides?|teams?|clubs?)\b")
_SLIGHT = 0.45  # size
_SURE, _SURE_OF_WOODWORK = 0.85, 0.75  # of what has no rewrite, and so has passed no check
_RETOLD_WITHIN, _REMARKED_WITHIN = 3, 6  # comments
_WORTH_OF_A_SPELL, _WORTH_OF_A_MEANING = 0.75, 1.3
_SAYS_THE_SAME, _SAYS_MUCH_THE_SAME = 0.55, 0.45


@dataclass(frozen=True)
class Option:
    point: Point
    weight: float
    rewrite: Rewrite | None
    spare: bool = False  # told only when the others cannot fill the budget

    def likeness(self, other: "Option") -> float:
        first, second = self.point.context, other.point.context
        if not (first and second and self.rewrite and other.rewrite):
            return 0.0
        return likeness(first, self.rewrite.text, second, other.rewrite.text)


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
        found += [
            Option(point, _BALANCE, None, spare=not point.side or point.period != "first_half")
            for point in balances(story)
        ]
        found += [Option(point, _EXTRA, None, True) for point in (*extras.changes(story), *extras.bookings(story))]
        for option in sorted(found, key=lambda option: -option.weight):
            asked_for = bool(set(option.point.sources) & set(settings.must_tell) and option.point.happenings)
            reason = self._untellable(option) or (None if asked_for else self._needless(option))
            if reason:
                self.left_out[option.point.id] = reason
            else:
                self.points[option.point.id] = replace(option, spare=option.spare or self._is_spare(option))
        self._drop_what_is_overtaken()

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
                period = "first_half" if (looks_back := looks_back_on_the_first_half(text)) else period
                verdict = looks_back or one.when == "after" or one.phase in ("half_time", "full_time")
                at_the_end = self._story.over and self._story.chronology.stretch(one) == ("second_half", "late")
                verdict |= at_the_end and looks_back_on_the_match(text)
                point = Point(one.id, "judgement", one.side, period, place, context=one, verdict=verdict)
            case _:
                assert isinstance(one, Context)
                # A scorer's record that is given in play follows his goal, whenever it is taken to have held.
                remark = one.when == "now" or one.topic == "record"
                goal = self._goal_remarked_on(one, rewrite.text) if rewrite and remark else None
                if goal:
                    period, place = self._story.chronology.period(goal), self._story.chronology.place(goal)
                else:
                    place += self._story.state.context.index(one) / 1000
                named = sides_named(rewrite.text, self._material) if rewrite else []
                one = replace(one, side=next(iter(named), one.side))  # the reader is often unsure whose it is
                if rewrite and one.topic == "next_fixture" and follows_from_the_result(rewrite.text):
                    one = replace(one, topic="stakes")
                point = Point(one.id, "context", one.side, period, place, (goal,) if goal else (), context=one)
        readers = self._settings.side
        emphasis = 1.0 if not readers or not point.side else _OWN_SIDE if point.side == readers else _OTHER_SIDE
        unworded = 1.0 if rewrite or point.role == "injury" else 0.85 if point.plays else 0.65
        return Option(point, min(1.0, weight(one, self._material.importance) * emphasis * unworded), rewrite)

    def _goal_remarked_on(self, remark: Context, text: str) -> Event | None:
        """A goal just scored, by a player whom it names or from his pass."""
        if re.search(r"\b(?:first|second)[ -]half", text):
            return None
        place = self._story.chronology.place
        named = {player.name for mention in self._material.linker.mentions(text) for player in mention.players}
        for goal in reversed(self._story.state.goals):
            providers = {play.creator for play in self._story.state.plays if play.event_id == goal.id}
            if 0 <= place(remark) - place(goal) <= _REMARKED_WITHIN and named & {goal.player, *providers}:
                return goal
        return None

    def _untellable(self, option: Option) -> str | None:
        point, story = option.point, self._story
        if any(one.phase in ("pre_match", "shootout") for one in point.happenings if not isinstance(one, Context)):
            return "It did not happen in play."
        if point.plays and point.plays[0].phase in ("half_time", "full_time"):
            return "It may be an earlier attempt, told again."
        if point.plays and point.plays[0].outcome in ("goal", "own_goal", "disallowed"):
            return "The state does not have this goal."
        if point.plays and not (point.side or point.plays[0].shooter):
            return "It is not known whose attempt it was."
        if point.role == "claim" and not (option.rewrite or point.side):
            return "It is not known whose appeal it was."
        sure = _SURE_OF_WOODWORK if point.plays and point.plays[0].outcome in WOODWORK else _SURE
        if not option.rewrite and any(one.confidence < sure for one in point.happenings) and not point.context:
            return "The reader is not sure of it."
        if point.role == "booking" and not (point.offence and point.offence.offender):
            return "It is not known who was booked."
        if not (context := point.context):
            return None
        if context.topic == "quote":
            return "Quotes are offered to the editor."
        if not option.rewrite:
            of_a_half = point.role == "judgement" and (point.period == "first_half" or not point.verdict)
            return None if of_a_half and borne_out(point, story) else "It has no checked wording."
        named = sides_named(option.rewrite.text, self._material)
        of_both = _BOTH_SIDES.search(option.rewrite.text) or context.even and point.verdict
        if not (named or point.events or of_both):
            return "It does not say which club it is about."
        said_early = context.topic == "next_fixture" and context.phase != "full_time" and not story.state.unplayed
        if said_early and (len(named) > 1 or not self._names_a_stranger(option.rewrite.text)):
            return "It may be about this match."
        return misleading(context, option.rewrite.text, story)

    def _names_a_stranger(self, text: str) -> bool:
        return any(mention.kind == "stranger" for mention in self._material.linker.mentions(text))

    def _needless(self, option: Option) -> str | None:
        point, context, taken = option.point, option.point.context, [other.point for other in self.points.values()]
        if point.role == "booking" or point.injury and not point.injury.out or option.weight < 0.08:
            return "It is too slight."
        theirs = self._settings.side and point.side == opponent(self._settings.side)
        if theirs and (point.role == "changes" or context and context.topic in ("next_fixture", "team_news")):
            return "It is the other club's news."
        afterwards = (last := self._story.late_last_goal) and point.place > self._story.chronology.place(last)
        slight = not is_big(point.plays[0]) if point.plays else not point.verdict and point.role != "context"
        if afterwards and slight and point.period:
            return "It would be an anticlimax."
        if point.plays:
            play = point.plays[0]
            worded = [one.point for one in self.points.values() if one.point.plays and (one.rewrite or option.rewrite)]
            told = {source for other in worded if other.side == play.team for source in other.sources}
            if play.comment_id in told | self._of_events:
                return "It is part of a move that is told already."
            if any(self._same_attempt(play, other) for other in self._plays_taken()):
                return "It may be an attempt that is told already."
            vague = play.outcome in ("blocked", "missed") and (play.size < _SLIGHT or _is_bare(option))
            if vague or play.size < 1 and not play.shooter:
                return "It is too slight."
        if point.role == "claim" and point.offence and self._was_given(point.offence, point.side):
            return "The penalty may have been given."
        if point.role == "claim" and not option.rewrite and any(other.role == "claim" for other in taken):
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
        if reason := out_of_place(point, option.rewrite.text, self._story):
            return reason
        if any(overlap(option.rewrite.text, told) > _SAYS_THE_SAME for told in self._wordings_of(point.events)):
            return "The goal's own sentence says the same."
        if any(option.likeness(other) > _SAYS_THE_SAME for other in self.points.values()):
            return "A weightier sentence says the same."
        if point.role == "context" and self._of_its_family(point) > (not point.events):
            return "Weightier sentences are of the same kind."
        return None

    def _was_given(self, claim: Offence, side: Side | None) -> bool:
        """An appeal that is waved away at first may be upheld on review."""
        state, place = self._story.state, self._story.chronology.place
        kicks = [event for event in (*state.goals, *state.incidents) if event.penalty or event.type == "missed_penalty"]
        return any(side in (kick.team, None) and 0 <= place(kick) - place(claim) <= _REMARKED_WITHIN for kick in kicks)

    def _of_its_family(self, point: Point) -> int:
        taken = (option.point for option in self.points.values() if option.point.role == "context")
        return sum(family(other) == family(point) for other in taken)

    def _wordings_of(self, events: tuple[Event, ...]) -> list[str]:
        plays = (play for play in self._story.state.plays for event in events if play.event_id == event.id)
        return [rewrite.text for play in plays for rewrite in self._material.usable(play.id)]

    def _drop_what_is_overtaken(self) -> None:
        """The table after the match replaces the one before it, and a list of fixtures is told by its first."""
        contexts = [point.context for option in self.points.values() if (point := option.point).context]
        standings = [one for one in contexts if one.topic in ("stakes", "table")]
        after = (self.points[one.id] for one in standings if one.when == "after")
        texts = [option.rewrite.text for option in after if option.rewrite and not option.spare]
        settled = {side for text in texts for side in sides_named(text, self._material)}
        for one in standings:
            rewrite = self.points[one.id].rewrite
            retold = rewrite and any(overlap(rewrite.text, text) >= _SAYS_MUCH_THE_SAME for text in texts)
            why_they_met = rewrite and texts and len(sides_named(rewrite.text, self._material)) > 1
            if one.when == "before" and (retold or why_they_met or one.topic == "table" and one.side in settled):
                self.left_out[one.id] = "What the result means says the same."
        for first, one in pairwise(self._story.state.context):
            in_a_list = first.topic == one.topic == "next_fixture" and first.comment_id == one.comment_id
            if in_a_list and one.when == "before" and one.id in self.points:
                self.left_out[one.id] = "Another fixture comes first."
        self.points = {name: option for name, option in self.points.items() if name not in self.left_out}

    def _is_spare(self, option: Option) -> bool:
        point, context = option.point, option.point.context
        if not context:
            return _is_thin(option)
        if point.role == "judgement":
            spells = [other.point for other in self.points.values() if other.point.kind == "spell" and not other.spare]
            crowded = any(other.period == point.period and other.verdict == point.verdict for other in spells)
            return crowded or context.worth < _WORTH_OF_A_SPELL
        slight = context.worth < (_WORTH_OF_A_MEANING if context.when == "after" else 1) and not point.events
        return slight or bool(self._of_its_family(point))

    def _plays_taken(self) -> list[Play]:
        penalties = {miss.id for miss in self._story.state.incidents if miss.type == "missed_penalty"}
        told = [play for play in self._story.state.plays if play.event_id in penalties]
        return told + [play for option in self.points.values() for play in option.point.plays]

    def _same_attempt(self, one: Play, other: Play) -> bool:
        """A retelling that the readers took for a new attempt would have a player denied twice."""
        place = self._story.chronology.place
        alike = one.outcome == other.outcome or {one.outcome, other.outcome} <= _OFF_TARGET
        apart = abs(one.minute.elapsed - other.minute.elapsed) if one.minute and other.minute else 0
        near = 0 < abs(place(one) - place(other)) <= _RETOLD_WITHIN and apart <= 2
        return alike and near and (one.shooter == other.shooter or not (one.shooter and other.shooter))

    def _spell(self, point: Point) -> object:
        if not point.context or point.verdict:
            return point.period, "verdict"
        stretch = self._story.chronology.stretch(point.context)
        if stretch and stretch[1] == "middle":  # long enough for each side to have had a spell
            return stretch, point.side
        return stretch or (point.period, point.place // 15)


def _is_bare(option: Option) -> bool:
    """An attempt of which little is known but who had it and how it ended."""
    play = option.point.plays[0]
    return (
        not (option.rewrite or is_formula(play))
        and sum(map(bool, (play.stopper, play.range, play.shot, play.supply))) < 2
    )


def _is_thin(option: Option) -> bool:
    play = next(iter(option.point.plays), None)
    if not play or play.outcome in WOODWORK or is_big(play):
        return False
    return _is_bare(option) or is_tame(play) or play.offside or play.outcome == "blocked" and not option.rewrite
