"""Changing a chance, or adding one."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from app.bridge.open_match import OpenMatch
from app.bridge.snapshot import Snapshot
from app.window.chances import BIG, OUTCOMES
from app.window.dialogs.correcting import PlayerBox, evidence, in_its_period, typed_minute
from app.window.dialogs.form import Form, labelled
from app.window.widgets import STRETCH, check_box, choice, field, row
from core.errors import MatchdeskError
from core.match import SIDES, Comment, opponent
from core.tracking import corrections
from core.tracking.happenings import Play

SHOTS = {
    "header": "Header", "volley": "Volley", "curler": "Curler", "chip": "Chip", "tap_in": "Tap-in", "low": "Low shot",
    "free_kick": "Free-kick", "penalty": "Penalty",
}  # fmt: skip
_SUPPLIES = {
    "cross": "A cross", "cutback": "A cutback", "through_ball": "A through ball", "long_ball": "A long ball",
    "corner": "A corner", "free_kick": "A free-kick", "pass": "A pass", "one_two": "A one-two",
    "knockdown": "A knockdown", "rebound": "A rebound", "error": "An error", "solo": "A solo run",
}  # fmt: skip
_RANGES = {
    "close": "Close range", "box": "Inside the box", "edge": "Edge of the box", "long": "Long range",
    "angle": "A tight angle",
}  # fmt: skip
_PLACES = {
    "top_corner": "Top corner", "bottom_corner": "Bottom corner", "far_corner": "Far corner", "near_post": "Near post",
    "roof": "Roof of the net", "empty_net": "Empty net",
}  # fmt: skip
_NOT_SAID: dict[str | None, str] = {None: "Not said"}
_TOLD = ("creator", "stopper", "shot", "supply", "range", "place")
_NETTED = ("goal", "own_goal", "disallowed")


class PlayForm(Form):
    def __init__(
        self, parent: QWidget, match: OpenMatch, snapshot: Snapshot, play: Play | None, comment: Comment | None
    ) -> None:
        super().__init__(parent, "Change the chance" if play else "Add a chance", "Save" if play else "Add")
        self._match, self._snapshot, self._old = match, snapshot, play
        self._start = start = play or Play(
            id="", comment_id=comment.id if comment else None, outcome="saved", team="home", shooter=None,
            minute=comment.minute if comment else snapshot.state.clock,
        )  # fmt: skip
        self.outcome = choice("Outcome", OUTCOMES, start.outcome)
        self.team = choice("Team", {side: snapshot.match.team(side) for side in SIDES}, start.team)
        self.shooter = PlayerBox("Shooter", snapshot, start.shooter)
        self.creator = PlayerBox("Creator", snapshot, start.creator)
        self.stopper = PlayerBox("Keeper or defender", snapshot, start.stopper)
        self.shot = choice("Kind of shot", _NOT_SAID | SHOTS, start.shot)
        self.supply = choice("Supply", _NOT_SAID | _SUPPLIES, start.supply)
        self.range = choice("Range", _NOT_SAID | _RANGES, start.range)
        self.place = choice("Placed", _NOT_SAID | _PLACES, start.place)
        self.minute = field("Minute", str(start.minute or ""), "23 or 45+2")
        self.big = check_box("A &big chance", start.size >= BIG)
        self.offside = check_box("The &flag went up", start.offside)
        who = labelled(
            ("&Outcome", self.outcome), ("Shooter’s &team", self.team), ("&Shooter", self.shooter),
            ("&Created by", self.creator), ("&Keeper or defender", self.stopper),
        )  # fmt: skip
        how = labelled(
            ("&Minute", self.minute), ("S&hot", self.shot), ("S&upply", self.supply), ("&Range", self.range),
            ("&Placed", self.place),
        )  # fmt: skip
        body = row(who, how, spacing=24)
        body.setStretch(0, 3)
        body.setStretch(1, 2)
        self.lay_out(*evidence(snapshot, start.comment_id), body, row(self.big, self.offside, STRETCH, spacing=16))
        self.setMinimumWidth(620)
        self._fit_the_outcome()
        self.team.currentIndexChanged.connect(self._fit_the_outcome)
        self.outcome.currentIndexChanged.connect(self._fit_the_outcome)

    def _fit_the_outcome(self) -> None:
        """An own goal is made by the other side, and beats the scorer's own keeper."""
        side, outcome = self.team.currentData(), self.outcome.currentData()
        for box in (self.big, self.offside):
            box.setEnabled(outcome not in _NETTED)
        if side:
            attacking = opponent(side) if outcome == "own_goal" else side
            self.shooter.offer(side)
            self.creator.offer(attacking)
            self.stopper.offer(opponent(attacking))

    async def submit(self) -> None:
        start, outcome = self._start, self.outcome.currentData()
        shot, supply, netted = self.shot.currentData(), self.supply.currentData(), outcome in _NETTED
        if not self.team.currentData():
            raise MatchdeskError("Choose the shooter’s team.")
        big = netted or self.big.isChecked()
        play = replace(
            start,
            outcome=outcome,
            team=self.team.currentData(),
            shooter=self.shooter.linked(),
            creator=self.creator.linked(),
            stopper=self.stopper.linked(),
            minute=typed_minute(self.minute),
            shot=shot,
            supply=supply,
            range=self.range.currentData(),
            place=self.place.currentData(),
            size=start.size if big == (start.size >= BIG) else 2.0 if big else 1.0,
            offside=not netted and self.offside.isChecked(),
            # The comment's own words told the old reading.
            shot_word=start.shot_word if (shot, outcome) == (start.shot, start.outcome) else None,
            supply_word=start.supply_word if supply == start.supply else None,
        )
        if play.shooter and play.shooter == play.creator:
            raise MatchdeskError(f"{play.shooter} cannot be both the shooter and the creator.")
        if any(getattr(play, part) != getattr(start, part) for part in _TOLD):
            play = play.without_its_passage()
        if not self._old or play.minute != start.minute:
            play = in_its_period(play, self._snapshot)
        if self._old:
            self._match.correct("changing a chance", corrections.change(self._old, play))
        else:
            self._match.correct("adding a chance", corrections.add(play))
