"""Where in the match each thing happened, with a clock or without one."""

from typing import Literal

from core.match import Match
from core.report.plan.points import Period
from core.tracking.happenings import Happening, Phase, Play
from core.tracking.state import Event, State

Part = Literal["early", "middle", "late"]
Stretch = tuple[Period, Part]
_EARLY, _LATE = 0.23, 0.2  # shares of a half
_SOON = 3  # minutes
_UNTIMED = 0.15  # either of them, when only the order of the comments shows it


class Chronology:
    def __init__(self, match: Match, state: State) -> None:
        self._comments, self._state = match.comments, state
        self._index = {comment.id: number for number, comment in enumerate(match.comments)}
        self.halves_known = bool({"half_time", "second_half"} & {state.phase, *state.phases})

    def index(self, comment_id: str | None) -> int | None:
        return self._index.get(comment_id or "")

    def place(self, thing: Event | Happening) -> float:
        """The index of its comment. If it has none, or the editor has moved it, that of the last before its minute."""
        if (known := self.index(thing.comment_id)) is not None:
            stamp = self._comments[known].minute
            corrected = isinstance(thing, Event | Play) and thing.corrected
            if not (corrected and stamp and thing.minute and abs(stamp.elapsed - thing.minute.elapsed) > _SOON):
                return known
        if not thing.minute:
            return len(self._comments)
        return max((n for n, c in enumerate(self._comments) if c.minute and c.minute <= thing.minute), default=0) + 0.5

    def period(self, thing: Event | Happening) -> Period:
        if thing.minute and not self._state.extra_time:  # the interval may have gone unreported
            return "first_half" if thing.minute.base <= 45 or thing.phase == "half_time" else "second_half"
        return self.period_of(thing.phase)

    def period_of(self, phase: Phase) -> Period:
        if phase in ("pre_match", "first_half", "half_time"):
            return "first_half"
        return "second_half" if phase == "second_half" else self.last_period

    @property
    def last_period(self) -> Period:
        if self._state.extra_time:
            return "extra_time"
        return "first_half" if self._state.phase in ("pre_match", "first_half", "half_time") else "second_half"

    def played(self, thing: Event | Happening) -> float | None:
        """The share of its half that had gone, by the clock or else by the order of the comments."""
        period = self.period(thing)
        if thing.minute:
            return (thing.minute.base - 45 * (thing.minute.base > 45)) / 45
        half = [n for n, phase in enumerate(self._state.phases) if phase == period]
        unfinished = self._state.phase in (period, "abandoned")  # so its length is not known
        if not self.halves_known or unfinished or self.index(thing.comment_id) not in half:
            return None
        return half.index(int(self.place(thing))) / len(half)

    def stretch(self, thing: Event | Happening) -> Stretch | None:
        """None if neither a clock nor the order of the comments shows even the half."""
        period, played = self.period(thing), self.played(thing)
        if period == "extra_time":
            return period, "middle"
        if played is None:
            return (period, "middle") if self.halves_known and thing.phase == period else None
        early, late = (_EARLY, _LATE) if thing.minute else (_UNTIMED, _UNTIMED)
        near_its_end = played > 1 - late and not self.cut_short(period)
        return period, "early" if played <= early else "late" if near_its_end else "middle"

    def cut_short(self, period: Period) -> bool:
        """Whether the match was abandoned before its whistle."""
        finished = period == "first_half" and self.halves_known
        return self._state.phase == "abandoned" and not finished

    def soon_after(self, first: Event | Happening, then: Event | Happening) -> bool:
        """By the clock, or with none, by its being told in the same comment or the next."""
        if self.period(first) != self.period(then) or self.place(then) < self.place(first):
            return False
        if first.minute and then.minute:
            return 0 <= then.minute.elapsed - first.minute.elapsed <= _SOON
        return self.place(then) - self.place(first) <= 1

    def ends_the_first_half(self, thing: Happening) -> bool:
        return self.halves_known and thing.comment_id == self.last_comment("first_half")

    def last_comment(self, period: Period) -> str | None:
        numbers = [n for n, phase in enumerate(self._state.phases[: len(self._comments)]) if phase == period]
        return self._comments[numbers[-1]].id if numbers else None
