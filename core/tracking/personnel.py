"""Walks through the match once for its cards and changes, since each bears on the other."""

from typing import NamedTuple

from core.tracking.cards import Cards
from core.tracking.changes import Changes
from core.tracking.roster import Pitch, Roster
from core.tracking.state import Event
from core.tracking.timeline import Timeline


class Personnel(NamedTuple):
    events: list[Event]
    pitch: Pitch
    possible_dismissals: list[str]


def personnel_of(timeline: Timeline) -> Personnel:
    roster = Roster(timeline.linker)
    cards, changes = Cards(timeline, roster), Changes(timeline, roster)
    for index, passage in enumerate(timeline.evidence):
        phase = timeline.phases[index]
        if timeline.in_play(index) or phase != "pre_match" and passage.comment.minute:
            cards.read(index, passage)
        if timeline.in_play(index) or phase == "half_time":
            changes.read(index, passage)
        roster.close_passage()
    return Personnel([event for _, event in roster.found], roster.pitch, cards.possible_dismissals())
