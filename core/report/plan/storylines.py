"""The stories that a match offers, the strongest first."""

from collections import Counter
from collections.abc import Iterator

from core.match import SIDES, Side, opponent
from core.report.plan.points import Storyline
from core.report.plan.ranking import surely_happened
from core.report.plan.story import ScoredGoal, Story, lead_of
from core.tracking.state import Event

_ROUT = 4
_BUSY_KEEPER = 4  # good saves


def storylines(story: Story, readers: Side | None = None, chosen: str | None = None) -> tuple[Storyline, ...]:
    """A club's readers prefer their own side's story, and the editor's choice comes before all."""

    def appeal(line: Storyline) -> float:
        return line.strength * (1.2 if line.side == readers else 1) + 2 * (line.id == chosen)

    return tuple(sorted({line.id: line for line in _all(story)}.values(), key=appeal, reverse=True))


def _all(story: Story) -> Iterator[Storyline]:
    state = story.state
    side = story.leader or (story.decisive.side if story.decisive else "home")
    if state.unplayed:
        yield Storyline("called_off", 0.02, "home")
    elif state.phase == "pre_match":
        yield Storyline("preview", 0.01, "home")
    elif state.phase == "abandoned":
        yield Storyline("abandoned", 0.5, story.leader or "home")
    elif not story.over:
        yield Storyline("so_far", 0.04, story.leader or "home")
    elif story.through and state.shootout:
        yield Storyline("shootout", 0.95, story.through)
    elif story.through and story.through != story.leader:  # the night's winners, if any, went out
        yield Storyline("tie", 0.9, story.through)
    else:
        yield Storyline("result", 0.05, side)
        yield from _of_a_win(story, side) if story.leader else _of_a_draw(story, side)
        yield from _of_incidents(story, side)


def _of_a_win(story: Story, side: Side) -> Iterator[Storyline]:
    if (deficit := story.worst_deficit(side)) > 0:
        yield Storyline("comeback", 0.58 if deficit == 1 else 0.85, side, count=deficit)
    if story.margin >= _ROUT and not story.state.extra_time:
        yield Storyline("rout", 0.4 + 0.04 * story.margin, side)
    if story.outnumbered(side) and _lead_at(story.dismissals(side)[0], story) < 2:
        yield Storyline("short_handed", 0.52, side, event=story.dismissals(side)[0])
    if 1 < len(story.scorers(side)) <= 3:
        yield Storyline("scorers", 0.3, side)
    placed = story.order_known and story.chronology.halves_known and not story.state.extra_time
    if placed and not deficit and len(burst := _winning_half(story, side)) > 1:
        yield Storyline("one_half", 0.34, side, event=burst[-1].event, count=len(burst))
    if not story.order_known or story.margin > 1 or not story.decisive or story.decisive is not story.goals[-1]:
        return
    event, scorer = story.decisive.event, story.decisive.scorer
    if story.decided_late:
        yield Storyline("late_winner", 0.88, side, scorer, event)
    elif story.state.extra_time and (event.phase == "extra_time" or event.minute and event.minute.base > 90):
        yield Storyline("extra_time", 0.86, side, scorer, event)
    elif scorer and story.entrance(event):
        yield Storyline("substitute", 0.56, side, scorer, event)
    else:
        yield Storyline("winner", 0.4, side, scorer, event)


def _lead_at(red: Event, story: Story) -> int:
    """Of the side that lost the player."""
    earlier = story.goals_before(red)
    return lead_of(red.team, earlier[-1].score) if earlier else 0


def _winning_half(story: Story, side: Side) -> list[ScoredGoal]:
    """The winners' goals if all came before the break, or those after it if the sides went in level."""
    first, second = (
        [g for g in story.goals if g.side == side and (g in story.first_half) == early] for early in (True, False)
    )
    return first if not second else second if 2 * len(first) == len(story.first_half) else []


def _of_a_draw(story: Story, side: Side) -> Iterator[Storyline]:
    if not story.decisive:
        yield Storyline("goalless", 0.1, side)
    elif story.order_known:
        event, scorer, deficit = story.decisive.event, story.decisive.scorer, story.worst_deficit(side)
        if story.decided_late:
            yield Storyline("late_equaliser", 0.75, side, scorer, event, deficit)
        else:
            yield Storyline("equaliser", 0.3 if deficit < 2 else 0.65, side, scorer, event, deficit)


def _of_incidents(story: Story, side: Side) -> Iterator[Storyline]:
    for team in SIDES:
        unbeaten = story.leader != opponent(team)
        for name, goals in story.scorers(team).most_common(2) if unbeaten else ():
            if goals > 2:
                yield Storyline("hat_trick", 0.9, team, name, count=goals)
            elif goals == 2:
                yield Storyline("double", 0.6 if story.leader else 0.45, team, name, count=goals)
        for red in story.dismissals(team):
            if red.player:
                yield Storyline("dismissal", 0.04, opponent(team), red.player, red)
        stops = [p for p in story.state.plays if p.team == opponent(team) and p.outcome == "saved" and p.size >= 1]
        clean_sheet = all(goal.side == team for goal in story.goals)
        for keeper, saves in Counter(p.stopper for p in stops if p.stopper and surely_happened(p)).most_common(1):
            if saves >= _BUSY_KEEPER and clean_sheet and story.margin < 2:
                yield Storyline("goalkeeper", 0.25, team, keeper, count=saves)
    for miss in story.state.incidents:
        costly = miss.type == "missed_penalty" and miss.team != story.leader and story.margin < 2
        made_good = any(g.side == miss.team and story.chronology.soon_after(miss, g.event) for g in story.goals)
        if costly and miss.player and not made_good:
            yield Storyline("missed_penalty", 0.38, opponent(miss.team), miss.player, miss)
