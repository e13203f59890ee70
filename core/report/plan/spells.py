"""What the attempts show of the run of play. A reader finds only some, so only a clear difference counts."""

from collections.abc import Iterator, Sequence

from core.match import SIDES, Side, opponent
from core.report.plan.context import says_who_was_on_top
from core.report.plan.points import Period, Point
from core.report.plan.story import Story
from core.tracking.happenings import Play

_FEWEST_ATTEMPTS = 4  # by the side that is said to have had the chances
_CLEARLY_MORE, _MUCH_THE_SAME = 2.0, 1.35  # times the other side's threat
_A_SPELL = 10  # comments, either side of a judgement
_SURE_JUDGEMENT = 0.65


def _counts(play: Play) -> bool:
    return play.outcome not in ("own_goal", "disallowed") and not play.offside


def _threat(plays: Sequence[Play], side: Side) -> float:
    return sum(0.5 + play.size for play in plays if play.team == side and _counts(play))


def balances(story: Story) -> Iterator[Point]:
    """Who had the chances in each finished half."""
    periods: tuple[Period, ...] = ("first_half", "second_half")
    for period in periods if story.chronology.halves_known else ():
        plays = [p for p in story.state.plays if p.phase == period and p.team and _counts(p)]
        less, more = sorted(SIDES, key=lambda side: _threat(plays, side))
        fewer, most = (sum(play.team == side for play in plays) for side in (less, more))
        goals = [goal.side for goal in story.goals if goal.event.phase == period]
        margin, threats = goals.count(more) - goals.count(less), (_threat(plays, less), _threat(plays, more))
        clear = most >= max(_FEWEST_ATTEMPTS, fewer + 3) and threats[1] >= _CLEARLY_MORE * threats[0] and margin > -2
        shared = min(fewer, most) > _FEWEST_ATTEMPTS and threats[1] <= _MUCH_THE_SAME * threats[0] and abs(margin) < 2
        judged = {c.side for c in story.state.context if c.topic == "run_of_play" and c.phase == period and c.side}
        clear, shared = clear and judged != {less}, shared and len(judged) != 1  # the commentator knows better
        if (clear or shared) and story.state.phase not in (period, "abandoned"):
            cited, place = tuple(play.comment_id or "" for play in plays), story.chronology.place(plays[-1])
            side = more if clear else None
            yield Point(f"balance:{period}", "balance", side, period, place, comment_ids=cited, verdict=True)


def borne_out(judgement: Point, story: Story) -> bool:
    """Whether a judgement may be told from its side alone, with none of the commentator's words."""
    context, chronology = judgement.context, story.chronology
    if not context or context.confidence < _SURE_JUDGEMENT or context.phase == "pre_match":
        return False
    plays = [play for play in story.state.plays if chronology.period(play) == judgement.period]
    if not judgement.verdict:
        plays = [play for play in plays if abs(chronology.place(play) - judgement.place) <= _A_SPELL]
    if context.side:
        margin = 1 if says_who_was_on_top(context.sentence) else _MUCH_THE_SAME  # it may say only who is ahead
        return _threat(plays, context.side) >= margin * _threat(plays, opponent(context.side))
    return context.even and judgement.verdict and abs(_threat(plays, "home") - _threat(plays, "away")) < 3
