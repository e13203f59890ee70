"""A side's lesser attempts between two goals, which a reporter tells in one sentence."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from statistics import median

from core.report.plan.options import Option, Reach
from core.report.plan.ranking import is_big, is_tame
from core.report.plan.story import Story
from core.tracking.happenings import Play

_MOST = 4  # attempts
_SPAN = 30  # minutes, or comments if there is no clock


def fate(play: Play) -> str:
    """Attempts that ended alike share a clause."""
    return play.outcome if play.outcome in ("saved", "blocked") else "missed"


def _is_lesser(option: Option) -> bool:
    if option.point.role != "chance":
        return False
    play = option.point.plays[0]
    described = option.rewrite or play.manner.formula
    return bool(play.shooter and play.team) and not (play.offside or is_big(play)) and (is_tame(play) or not described)


def _follows(group: list[Option], option: Option, story: Story) -> bool:
    first, then = group[0].point, option.point
    start, end = first.plays[0], then.plays[0]
    apart = end.minute.elapsed - start.minute.elapsed if start.minute and end.minute else then.place - first.place
    plays = (one.point.plays[0] for one in group)
    named_twice = any(play.shooter == end.shooter and fate(play) != fate(end) for play in plays)
    earlier = (event for event in story.state.events if story.chronology.place(event) < then.place)
    gone = {event.player if event.type == "red_card" else event.player_off for event in earlier}
    if any(one.point.plays[0].shooter in gone for one in group):  # he would seem to shoot after he had left
        return False
    return len(group) < _MOST and apart <= _SPAN and story.passage(start) == story.passage(end) and not named_twice


def flurries(options: Iterable[Option], story: Story) -> Iterator[Option]:
    """Each has the id of its first attempt, and the place of its middle one, since others may be told in between."""
    groups: list[list[Option]] = []
    for option in sorted(filter(_is_lesser, options), key=lambda option: option.point.place):
        last = next((group for group in groups[::-1] if group[0].point.side == option.point.side), None)
        if last and _follows(last, option, story):
            last.append(option)
        else:
            groups.append([option])
    for group in (group for group in groups if len(group) > 1):
        plays = tuple(option.point.plays[0] for option in group)
        weight = max(option.weight for option in group)
        place = median(option.point.place for option in group)
        point = replace(group[0].point, role="flurry", place=place, plays=plays, detail="plain")
        yield Option(point, weight, None, Reach.EXTRAS)
