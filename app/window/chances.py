"""How chances are counted, worded and drawn. They are what the commentary describes, and so never official."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPen

from app.window.events import minute_text
from app.window.theme import colours
from core.match import Match, Side
from core.tracking.happenings import Play
from core.tracking.state import State

NOT_OFFICIAL = "Counted from the commentary. Not official statistics."
BIG = 1.5  # the least size of a big chance
OUTCOMES = {
    "goal": "Scored",
    "own_goal": "Own goal",
    "disallowed": "Disallowed",
    "saved": "Saved",
    "blocked": "Blocked",
    "off_line": "Cleared off the line",
    "post": "Hit the post",
    "bar": "Hit the bar",
    "wide": "Wide",
    "over": "Over",
    "missed": "Missed",
}
_ON_TARGET = ("goal", "saved", "off_line")


@dataclass
class Tally:
    plays: list[Play] = field(default_factory=list)
    created: list[Play] = field(default_factory=list)

    @property
    def on_target(self) -> int:
        return sum(play.outcome in _ON_TARGET for play in self.plays)

    @property
    def big(self) -> int:
        return sum(play.size >= BIG for play in self.plays)

    def __str__(self) -> str:
        outcomes = Counter(OUTCOMES[play.outcome].lower() for play in self.plays) + Counter(created=len(self.created))
        return ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items())


def counted(state: State) -> list[Play]:
    """An own goal is nobody's attempt, and one that a flag or a whistle undid was none."""
    return [play for play in state.plays if play.outcome not in ("own_goal", "disallowed") and not play.offside]


def side_tally(state: State, side: Side | None) -> Tally:
    return Tally([play for play in counted(state) if play.team == side])


def player_tallies(state: State) -> dict[tuple[Side | None, str], Tally]:
    """Those with the most come first."""
    tallies: dict[tuple[Side | None, str], Tally] = {}
    for play in counted(state):
        if play.shooter:
            tallies.setdefault((play.team, play.shooter), Tally()).plays.append(play)
        if play.creator and play.creator != play.shooter:
            tallies.setdefault((play.team, play.creator), Tally()).created.append(play)
    return dict(sorted(tallies.items(), key=lambda item: (-len(item[1].plays), -len(item[1].created))))


def comments_of(plays: Iterable[Play]) -> list[str]:
    return [comment for play in plays for comment in (play.comment_id, *play.related) if comment]


def outcome_text(play: Play) -> str:
    stopped = f" by {play.stopper}" if play.stopper and play.outcome in ("saved", "blocked", "off_line") else ""
    return OUTCOMES[play.outcome] + stopped + ", but offside" * play.offside


def describe_play(play: Play, match: Match) -> str:
    team = f" ({match.team(play.team)})" if play.team else ""
    return f"{outcome_text(play)}: {play.shooter or 'unnamed player'}{team} {minute_text(play.minute)}".strip()


def draw_chance(painter: QPainter, centre: QPointF, play: Play) -> None:
    """A diamond, unlike any event's mark: larger for a big chance, and solid if it was on target."""
    c, reach = colours(), 5.0 if play.size >= BIG else 3.5
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(c.team(play.team), 1.2))
    painter.setBrush(c.team(play.team) if play.outcome in _ON_TARGET else QColor(c.paper))
    painter.drawPolygon([centre + QPointF(x, y) * reach for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))])
    painter.restore()
