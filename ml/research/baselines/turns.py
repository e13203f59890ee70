"""SOCCER's view of a match: a paragraph at a time, and ten slots, five events for each of two sides."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from core.match import SIDES, Match, Side
from core.names.sheets import team_sheets
from core.reference import Record, Reference
from core.tracking.state import EventType
from ml.labels.withholding import without_scorelines
from ml.research.length import cut

LONGEST_COMMENT = 200  # words
_TYPES: tuple[EventType, ...] = ("goal", "assist", "yellow_card", "red_card", "substitution")
SLOTS: tuple[tuple[EventType, Side], ...] = tuple((kind, side) for kind in _TYPES for side in SIDES)


class Filled(NamedTuple):
    slot: int
    names: tuple[str, ...] = ()  # in a substitution, who comes on and who goes off


Turns = tuple[Sequence[str], Sequence[Sequence[Filled]]]  # a match's paragraphs, and the events of each


def paragraphs(match: Match) -> list[str]:
    return [cut(comment.text, LONGEST_COMMENT) for comment in without_scorelines(match).comments]


def has_placed_events(record: Record) -> bool:
    return any(event.comment_id for event in record.reference.events or ())


def gold_slots(record: Record) -> list[list[Filled]]:
    found: dict[str | None, list[Filled]] = {}
    for event in record.reference.events or ():
        for slot in (n for n, pair in enumerate(SLOTS) if pair == (event.type, event.team)):
            names = (event.player, event.player_off or "") if event.type == "substitution" else (event.player,)
            found.setdefault(event.comment_id, []).append(Filled(slot, names))
    return [sorted(found.get(comment.id, [])) for comment in record.match.comments]


def at_sparsity(records: Sequence[Record], share: float, seed: int) -> list[Record]:
    """Only the comments with events, and then `share` of them replaced by others of the same match, in order."""
    thinned = []
    for record in records:
        match, slots = record.match, gold_slots(record)
        rng = random.Random(f"{seed} {match.id}")
        eventful, chatter = ([n for n, found in enumerate(slots) if bool(found) == wanted] for wanted in (True, False))
        count = min(round(share * len(eventful)), len(chatter))
        kept = sorted(rng.sample(eventful, len(eventful) - count) + rng.sample(chatter, count))
        comments, sheets = tuple(match.comments[n] for n in kept), team_sheets(match)  # its line-up comments go
        ids = {comment.id for comment in comments}
        events = tuple(event for event in record.reference.events or () if event.comment_id in ids)
        match = replace(match, comments=comments, home_sheet=sheets["home"], away_sheet=sheets["away"])
        thinned += [Record(match, Reference(events), record.source_id)] if comments else []
    return thinned
