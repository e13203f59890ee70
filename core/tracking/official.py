"""Pairs tracked events with official ones, for the panel's warnings and for evaluation."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.names.matching import name_words
from core.names.sheets import PARTICLES
from core.reference import GoldEvent
from core.tracking.state import Event, State


@dataclass(frozen=True)
class Comparison:
    agreed: list[tuple[Event, GoldEvent]]
    only_tracked: list[Event]
    only_official: list[GoldEvent]


def _shared_words(tracked: str | None, official: str | None) -> int:
    """Names match on a shared word, and a blank official name matches anyone."""
    if not official:
        return 1
    shared = set(name_words(tracked or "")) & set(name_words(official))
    return sum(2 for word in shared if len(word) > 1 and word not in PARTICLES)


def compare(events: Sequence[Event], official: Sequence[GoldEvent], within_minutes: int | None = None) -> Comparison:
    """Type, side and player must agree; a substitution needs both players."""
    pairs = []
    for number, gold in enumerate(official):
        for event in (event for event in events if (event.type, event.team) == (gold.type, gold.team)):
            fit = _shared_words(event.player, gold.player) * _shared_words(event.player_off, gold.player_off)
            apart = abs(event.minute.elapsed - gold.minute.elapsed) if event.minute and gold.minute else None
            if fit and (within_minutes is None or gold.minute is None or apart is not None and apart <= within_minutes):
                pairs.append((-fit, apart or 0, number, event))
    agreed: dict[int, Event] = {}
    for _, _, number, event in sorted(pairs, key=lambda pair: pair[:3]):
        if number not in agreed and event not in agreed.values():
            agreed[number] = event
    return Comparison(
        [(event, official[number]) for number, event in agreed.items()],
        [event for event in events if event not in agreed.values()],
        [gold for number, gold in enumerate(official) if number not in agreed and gold.type != "missed_penalty"],
    )


def disagreements(state: State, official: Sequence[GoldEvent]) -> list[str]:
    """In plain sentences. Official events later than the state's clock are not yet due."""

    def describe(event: Event | GoldEvent) -> str:
        team = state.home if event.team == "home" else state.away
        who = f"{event.player or 'unnamed'}{f' for {event.player_off}' if event.player_off else ''}, {team}"
        return f"{event.type.replace('_', ' ')} ({who}{f', minute {event.minute}' if event.minute else ''})"

    found = compare(state.events, official)
    due = [g for g in found.only_official if state.finished or g.minute and state.clock and g.minute < state.clock]
    unlisted = [event for event in found.only_tracked if not event.second_yellow]
    return [f"Official, but not tracked: {describe(gold)}." for gold in due] + [
        f"Tracked, but not official: {describe(event)}." for event in unlisted
    ]
