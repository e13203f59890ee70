"""Walks through the match once for its cards and changes, since each bears on the other."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from core.tracking.cards import Cards
from core.tracking.changes import Changes
from core.tracking.corrections import Correction
from core.tracking.roster import Pitch, Roster
from core.tracking.state import Event
from core.tracking.timeline import Timeline


class Personnel(NamedTuple):
    events: list[Event]
    pitch: Pitch
    possible_dismissals: list[str]


def personnel_of(timeline: Timeline, corrections: Sequence[Correction]) -> Personnel:
    """A correction takes effect at once, or a player wrongly taken off could play no further part."""
    verdicts = {one.before.id: one.after for one in corrections if isinstance(one.before, Event)}
    roster = Roster(timeline.linker)
    cards, changes = Cards(timeline, roster), Changes(timeline, roster)
    for index, passage in enumerate(timeline.evidence):
        phase = timeline.phases[index]
        if timeline.in_play(index) or phase != "pre_match" and passage.comment.minute:
            cards.read(index, passage)
        if timeline.in_play(index) or phase == "half_time":
            changes.read(index, passage)
        for event in [event for place, event in roster.found if place == index and event.id in verdicts]:
            roster.overrule(index, event, cast(Event | None, verdicts[event.id]))
        roster.close_passage()
    return Personnel([event for _, event in roster.found], roster.pitch, cards.possible_dismissals())
