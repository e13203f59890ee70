"""A happening as a point that competes for the budget, with its weight and its wording."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum

from core.match import opponent
from core.report.article import ArticleSettings
from core.report.material import Material, Rewrite
from core.report.plan.clubs import sides_named
from core.report.plan.context import (
    follows_from_the_result,
    looks_back_on_the_first_half,
    looks_back_on_the_match,
)
from core.report.plan.likeness import likeness
from core.report.plan.points import Point, Role
from core.report.plan.ranking import WOODWORK, is_big, is_tame, weight
from core.report.plan.rewrites import usable
from core.report.plan.story import Story
from core.tracking.happenings import Context, Happening, Injury, Offence, Play
from core.tracking.state import Event

_OWN_SIDE, _OTHER_SIDE = 1.25, 0.6
REMARKED_WITHIN = 6  # comments


class Reach(IntEnum):
    """How far a report goes to fill its budget. Each is tried only if those before it leave the report short."""

    BEST = 0
    EXTRAS = 1  # lesser context, more build-up, and lesser attempts that share a sentence
    THIN = 2  # any spell, and chances that cannot be described
    ROUTINE = 3  # substitutions, bookings and tame shots


@dataclass(frozen=True)
class Option:
    point: Point
    weight: float
    rewrite: Rewrite | None
    reach: Reach = Reach.BEST

    def likeness(self, other: "Option") -> float:
        first, second = self.point.context, other.point.context
        if not (first and second and self.rewrite and other.rewrite):
            return 0.0
        return likeness(first, self.rewrite.text, second, other.rewrite.text)


def option_for(one: Happening, material: Material, settings: ArticleSettings, story: Story) -> Option:
    rewrite = next(iter(usable(material, settings, one)), None)
    period, place = story.chronology.period(one), story.chronology.place(one)
    match one:
        case Play():
            place += story.state.plays.index(one) / 1000  # two in one comment keep their order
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
            verdict |= story.chronology.ends_the_first_half(one) and not (one.minute and "half" not in text)
            at_the_end = story.over and story.chronology.stretch(one) == ("second_half", "late")
            # After a late goal, it is as likely to say how the match had been until then.
            verdict |= at_the_end and not story.late_last_goal and looks_back_on_the_match(text)
            point = Point(one.id, "judgement", one.side, period, place, context=one, verdict=verdict)
        case _:
            assert isinstance(one, Context)
            # A scorer's record that is given in play follows his goal, whenever it is taken to have held.
            remark = one.when == "now" or one.topic == "record"
            goal = _goal_remarked_on(one, rewrite.text, material, story) if rewrite and remark else None
            if goal:
                period, place = story.chronology.period(goal), story.chronology.place(goal)
            else:
                place += story.state.context.index(one) / 1000
            named = sides_named(rewrite.text, material) if rewrite else []
            one = replace(one, side=next(iter(named), one.side))  # the reader is often unsure whose it is
            if rewrite and one.topic == "next_fixture" and follows_from_the_result(rewrite.text):
                one = replace(one, topic="stakes")
            point = Point(one.id, "context", one.side, period, place, (goal,) if goal else (), context=one)
    readers = settings.side
    emphasis = 1.0 if not readers or not point.side else _OWN_SIDE if point.side == readers else _OTHER_SIDE
    unworded = 1.0 if rewrite or point.role == "injury" else 0.85 if point.plays else 0.65
    return Option(point, min(1.0, weight(one, material.importance) * emphasis * unworded), rewrite)


def _goal_remarked_on(remark: Context, text: str, material: Material, story: Story) -> Event | None:
    """A goal just scored, by a player whom it names or from his pass."""
    if re.search(r"\b(?:first|second)[ -]half", text):
        return None
    place = story.chronology.place
    named = {player.name for mention in material.linker.mentions(text) for player in mention.players}
    for goal in reversed(story.state.goals):
        providers = {play.creator for play in story.state.plays if play.event_id == goal.id}
        if 0 <= place(remark) - place(goal) <= REMARKED_WITHIN and named & {goal.player, *providers}:
            return goal
    return None


def is_bare(option: Option) -> bool:
    """An attempt of which little is known but who had it and how it ended."""
    play = option.point.plays[0]
    return (
        not (option.rewrite or play.manner.formula)
        and sum(map(bool, (play.stopper, play.range, play.shot, play.supply))) < 2
    )


def reach_for_a_chance(option: Option) -> Reach:
    play = option.point.plays[0]
    if is_big(play) or play.outcome in WOODWORK:
        return Reach.BEST
    if is_tame(play) or play.offside:
        return Reach.THIN if play.manner.formula else Reach.ROUTINE  # a feed has little else
    if is_bare(option):
        return Reach.THIN
    return Reach.EXTRAS if play.outcome == "blocked" and not option.rewrite else Reach.BEST
