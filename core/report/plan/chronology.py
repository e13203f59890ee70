"""Where in the match each thing happened, with a clock or without one."""

from typing import Literal

from core.match import Match
from core.report.plan.points import Period
from core.tracking.happenings import Happening, Phase
from core.tracking.state import Event, State

Part = Literal["early", "middle", "late"]
Stretch = tuple[Period, Part]
_EDGE = 0.2  # the share of a half's comments that counts as early, or as late
_EDGE_MINUTES = 13


class Chronology:
    def __init__(self, match: Match, state: State) -> None:
        self._comments, self._state = match.comments, state
        self._index = {comment.id: number for number, comment in enumerate(match.comments)}
        self.halves_known = bool({"half_time", "second_half"} & {state.phase, *state.phases})

    def index(self, comment_id: str | None) -> int | None:
        return self._index.get(comment_id or "")

    def place(self, thing: Event | Happening) -> float:
        """The index of its comment, or failing that of the last one before its minute."""
        if (known := self.index(thing.comment_id)) is not None:
            return known
        if not thing.minute:
            return len(self._comments)
        return max((n for n, c in enumerate(self._comments) if c.minute and c.minute <= thing.minute), default=0) + 0.5

    def period(self, thing: Event | Happening) -> Period:
        return self.period_of(thing.phase)

    def period_of(self, phase: Phase) -> Period:
        if phase in ("pre_match", "first_half", "half_time"):
            return "first_half"
        return "second_half" if phase == "second_half" else self.last_period

    @property
    def last_period(self) -> Period:
        if self._state.extra_time:
            return "extra_time"
        return "second_half" if "second_half" in self._state.phases or self.halves_known else "first_half"

    def stretch(self, thing: Event | Happening) -> Stretch | None:
        """None if neither a clock nor the order of the comments shows it."""
        period = self.period(thing)
        if period == "extra_time":
            return period, "middle"
        if thing.minute:
            period = "first_half" if thing.minute.base <= 45 else "second_half"
            played = thing.minute.base - 45 * (period == "second_half")
            return period, "early" if played <= _EDGE_MINUTES else "late" if played > 47 - _EDGE_MINUTES else "middle"
        half = [n for n, phase in enumerate(self._state.phases) if phase == period]
        if not self.halves_known or self.index(thing.comment_id) not in half:
            return None
        share = half.index(int(self.place(thing))) / len(half)
        if self._state.phase in (period, "abandoned"):  # how long the half will be is not yet known
            return period, "middle"
        return period, "early" if share < _EDGE else "late" if share > 1 - _EDGE else "middle"

    def last_comment(self, period: Period) -> str | None:
        numbers = [n for n, phase in enumerate(self._state.phases[: len(self._comments)]) if phase == period]
        return self._comments[numbers[-1]].id if numbers else None
