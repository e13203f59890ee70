"""Says when each moment happened, in a way that follows on from the moment before."""

from core.article.moments import Moment
from core.article.phrasing import Variety, times
from core.clock import Minute
from core.tracking.state import State

_EDGE = 0.17  # the share of a half's comments that counts as early, or as late
WITHOUT_A_CLOCK = {
    ("first_half", "early"): ["early on", "in the opening stages"],
    ("first_half", "middle"): ["in the first half"],
    ("first_half", "late"): ["before half-time", "before the break", "before the interval"],
    ("second_half", "early"): ["early in the second half", "shortly after the break", "soon after the restart"],
    ("second_half", "middle"): ["in the second half", "after the break"],
    ("second_half", "late"): ["late on", "in the closing stages"],
    ("extra_time", "middle"): ["in extra time"],
}


class Timekeeper:
    def __init__(self, state: State) -> None:
        self._state = state
        self._minute: Minute | None = None
        self._stretch: tuple[str, str] | None = None

    def when(self, moment: Moment, variety: Variety) -> str:
        """Empty if the time is unknown, or has just been given."""
        minute = moment.event.minute if moment.event else moment.comment.minute if moment.comment else None
        since, self._minute = self._minute, minute
        if minute is None:
            undescribed = moment.event is not None and moment.event.player is None
            return "" if undescribed else self._by_order(moment, variety)
        if minute == since and not moment.event:
            return "moments later"
        return variety.pick(moment.id, times(minute, self._state.extra_time, since))

    def _by_order(self, moment: Moment, variety: Variety) -> str:
        """Without a clock only the order of the comments tells the time, and only once the interval has been seen."""
        state = self._state
        if not {"half_time", "second_half"} & {state.phase, *state.phases}:
            return ""
        phase = state.phases[moment.index]
        # If the restart went unheard, the second half began somewhere in what is taken for the interval.
        half = [n for n, one in enumerate(state.phases) if one == phase or (one, phase) == ("half_time", "second_half")]
        share = half.index(moment.index) / len(half)
        whole = phase == "first_half" or phase == "second_half" and state.phase == "full_time" and not state.extra_time
        stretch = (phase, "early" if whole and share < _EDGE else "late" if whole and share > 1 - _EDGE else "middle")
        before, self._stretch = self._stretch, stretch
        if stretch == before or stretch[1] == "middle" and before and before[0] == phase:
            return ""
        return variety.pick(moment.id, WITHOUT_A_CLOCK.get(stretch, [""]))
