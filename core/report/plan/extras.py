"""What a long report has room for once all else is told: the substitutions and the bookings."""

from collections.abc import Iterator

from core.match import SIDES
from core.report.plan.points import Period, Point
from core.report.plan.story import Story
from core.tracking.state import Event

_TOGETHER = 2  # comments


def changes(story: Story) -> Iterator[Point]:
    """Each side's first in each half, with those made beside it. An injury tells its own replacement."""
    chronology, injured = story.chronology, {injury.player for injury in story.state.injuries if injury.out}
    scorers = {goal.scorer for goal in story.goals}  # their goals call them substitutes
    made = [e for e in story.state.events if e.type == "substitution" and e.player_off not in injured]
    made = [change for change in made if change.player not in scorers]
    for side, period in dict.fromkeys((change.team, _half(story, change)) for change in made):
        first, *rest = (change for change in made if change.team == side and _half(story, change) == period)
        place = chronology.place(first)
        group = (first, *(e for e in rest if chronology.place(e) - place <= _TOGETHER and e.minute == first.minute))
        if all(change.player and not change.doubts for change in group) and first.phase != "pre_match":
            yield Point(f"changes:{first.id}", "changes", side, period, place, group)


def made_a_goal(point: Point, story: Story) -> bool:
    """A change is news only if a newcomer made a goal."""
    creators = {play.creator for play in story.state.plays if play.outcome == "goal"}
    return point.role == "changes" and not creators.isdisjoint(change.player for change in point.events)


def at_the_break(change: Event) -> bool:
    """Feeds time a half-time change at the start of the second half."""
    return (
        change.phase == "half_time"
        or change.phase == "second_half"
        and bool(change.minute and change.minute.base <= 46)
    )


def _half(story: Story, change: Event) -> Period:
    return "second_half" if at_the_break(change) else story.chronology.period(change)


def bookings(story: Story) -> Iterator[Point]:
    """One sentence for them all. A player who was then sent off has been told."""
    sent_off = {red.player for side in SIDES for red in story.dismissals(side)}
    cards = [e for e in story.state.events if e.type == "yellow_card" and e.player not in sent_off]
    if len(sure := tuple({card.player: card for card in cards if card.player and not card.doubts}.values())) > 1:
        yield Point("bookings", "bookings", events=sure)
