"""Gold events without the slips of their sources."""

from dataclasses import replace

from core.reference import GoldEvent, Record

_NOT_A_NAME = "substitution"  # some sources put the event's name where they have no player


def with_tidy_gold(record: Record) -> Record:
    """A player can score or assist twice in a minute, but any other event that is listed twice happened once."""
    if not record.reference.events:
        return record
    events: list[GoldEvent] = []
    seen = set()
    for event in record.reference.events:
        event = replace(event, player=_name(event.player), player_off=event.player_off and _name(event.player_off))
        key = event.type, event.team, event.player, event.player_off, event.type == "substitution" or event.minute
        if key not in seen or not event.player or event.type in ("goal", "assist"):
            events.append(event)
        seen.add(key)
    return replace(record, reference=replace(record.reference, events=tuple(events)))


def _name(written: str) -> str:
    return "" if written.casefold().startswith(_NOT_A_NAME) else written
