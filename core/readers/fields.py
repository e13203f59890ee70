"""JSON can hold anything where text is expected."""

from core.reference import Record


def with_text_fields(record: Record) -> Record:
    """Raises TypeError now for what would otherwise fail later, far from the file that caused it."""
    match, reference = record.match, record.reference
    players = (name for event in reference.events or () for name in (event.player, event.player_off))
    for value in (match.date, match.competition, match.venue, reference.report, record.source_id, *players):
        if not isinstance(value, str | None):
            raise TypeError(f"expected text, not {type(value).__name__}")
    return record
