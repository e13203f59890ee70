"""Gold events without the slips of their sources."""

from dataclasses import replace

from core.reference import GoldEvent, Record

_ONCE_A_MATCH = ("substitution", "red_card")
_NOT_A_NAME = "substitution"  # some sources put the event's name where they have no player


def with_tidy_gold(record: Record) -> Record:
    """A player can score or assist twice in a minute, but any other event that is listed twice happened once."""
    if not record.reference.events:
        return record
    events: list[GoldEvent] = []
    seen = set()
    for event in record.reference.events:
        event = replace(event, player=_name(event.player), player_off=event.player_off and _name(event.player_off))
        key = event.type, event.team, event.player, event.player_off, event.type in _ONCE_A_MATCH or event.minute
        if key not in seen or not event.player or event.type in ("goal", "assist"):
            events.append(event)
        seen.add(key)
    events = [event for event in events if not _is_part_of_a_dismissal(event, events)]
    return replace(record, reference=replace(record.reference, events=tuple(events)))


def _is_part_of_a_dismissal(event: GoldEvent, events: list[GoldEvent]) -> bool:
    """A second booking is one red card, where some sources list the yellow too."""
    his = [other for other in events if event.player and (other.player, other.team) == (event.player, event.team)]
    bookings = [other for other in his if other.type == "yellow_card"]
    sent_off = any(other.type == "red_card" and other.minute == event.minute for other in his)
    return sent_off and len(bookings) > 1 and event is bookings[-1]


def _name(written: str) -> str:
    return "" if written.casefold().startswith(_NOT_A_NAME) else written
