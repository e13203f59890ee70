"""What a report may tell of the benches and the referee's book: substitutions, bookings and a coach sent away."""

from collections.abc import Iterator

from core.match import SIDES
from core.report.material import Material
from core.report.plan.points import Period, Point
from core.report.plan.story import ScoredGoal, Story, lead_of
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


def is_news(point: Point, material: Material) -> bool:
    """A change is, if a newcomer made a goal or the goalkeeper went off."""
    creators = {play.creator for play in material.state.plays if play.outcome == "goal"}
    changes = point.events if point.role == "changes" else ()
    return any(change.player in creators or keeps_goal(change.player_off, material) for change in changes)


def keeps_goal(name: str | None, material: Material) -> bool:
    """A sheet need not open on him, so he must have been seen to keep goal too."""
    first = {starter for sheet in material.linker.sheets.values() for starter in sheet.starters[:1]}
    stoppers = {play.stopper for play in material.state.plays if play.outcome in ("saved", "goal")}
    return name in first and name in stoppers


def goal_behind(change: Event, story: Story) -> ScoredGoal | None:
    """The latest goal, if the side was losing when it made the change."""
    earlier = story.goals_before(change)
    sure = story.order_known and not story.state.aggregate and not any(goal.event.doubts for goal in earlier)
    return earlier[-1] if sure and earlier and lead_of(change.team, earlier[-1].score) < 0 else None


def at_the_break(change: Event) -> bool:
    """Feeds time a half-time change at the start of the second half."""
    return (
        change.phase == "half_time"
        or change.phase == "second_half"
        and bool(change.minute and change.minute.base <= 46)
    )


def _half(story: Story, change: Event) -> Period:
    return "second_half" if at_the_break(change) else story.chronology.period(change)


def staff_dismissals(story: Story) -> Iterator[Point]:
    state, chronology = story.state, story.chronology
    for card in (card for card in state.incidents if card.player and state.ruling(card).sent_off):
        period, place = chronology.period(card), chronology.place(card)
        yield Point(f"staff:{card.id}", "staff_dismissal", card.team, period, place, (card,))


def bookings(story: Story) -> Iterator[Point]:
    """One sentence for them all. A player who was then sent off has been told."""
    sent_off = {red.player for side in SIDES for red in story.dismissals(side)}
    cards = [e for e in story.state.events if e.type == "yellow_card" and e.player not in sent_off]
    if len(sure := tuple({card.player: card for card in cards if card.player and not card.doubts}.values())) > 1:
        yield Point("bookings", "bookings", events=sure)
