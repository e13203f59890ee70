"""Pairs tracked events with official ones, for the panel's warnings and for evaluation."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.match import Side
from core.names.linking import Linker
from core.names.matching import name_words
from core.names.sheets import PARTICLES
from core.reference import GoldEvent
from core.tracking.state import Event, State


@dataclass(frozen=True)
class Comparison:
    agreed: list[tuple[Event, GoldEvent]]
    only_tracked: list[Event]
    only_official: list[GoldEvent]


def name_agreement(tracked: str | None, official: str | None, side: Side | None, linker: Linker | None = None) -> int:
    """Zero if they are two people. A blank official name matches anyone.

    Names that the team sheets know must be of one player. Others must share a word, and not differ in another.
    """
    if not official or not tracked:
        return int(not official)
    ours, theirs = ([word for word in name_words(name) if word not in PARTICLES] for name in (tracked, official))
    shared = sum(2 for word in set(ours) & set(theirs) if len(word) > 1)
    if linker and (one := linker.players_called(tracked, side)) and (other := linker.players_called(official, side)):
        return (2 + shared) * bool(set(one) & set(other))
    only_ours, only_theirs = [w for w in ours if w not in theirs], [w for w in theirs if w not in ours]
    differ = only_ours and only_theirs and not any(a[0] == b[0] for a in only_ours for b in only_theirs)
    return 0 if differ and shared <= 2 else shared


def compare(
    events: Sequence[Event],
    official: Sequence[GoldEvent],
    within_minutes: int | None = None,
    linker: Linker | None = None,
) -> Comparison:
    """Type, side and player must agree; a substitution needs both players."""
    pairs = []
    for number, gold in enumerate(official):
        for event in (event for event in events if (event.type, event.team) == (gold.type, gold.team)):
            fit = name_agreement(event.player, gold.player, gold.team, linker)
            fit *= name_agreement(event.player_off, gold.player_off, gold.team, linker)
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


def disagreements(state: State, official: Sequence[GoldEvent], linker: Linker | None = None) -> list[str]:
    """In plain sentences. Official events later than the state's clock are not yet due."""

    def describe(event: Event | GoldEvent) -> str:
        team = state.home if event.team == "home" else state.away
        who = f"{event.player or 'unnamed'}{f' for {event.player_off}' if event.player_off else ''}, {team}"
        return f"{event.type.replace('_', ' ')} ({who}{f', minute {event.minute}' if event.minute else ''})"

    found = compare(state.events, official, None, linker)
    due = [g for g in found.only_official if state.finished or g.minute and state.clock and g.minute < state.clock]
    unlisted = [event for event in found.only_tracked if not event.second_yellow]
    return [f"Official, but not tracked: {describe(gold)}." for gold in due] + [
        f"Tracked, but not official: {describe(event)}." for event in unlisted
    ]
