"""A match that a workbook keeps on a sheet for each half."""

from dataclasses import replace

from core.match import make_comments
from core.readers.sequence import Stamped, half_named, timed_lines
from core.reference import Record


def are_halves(first_name: str, second_name: str) -> bool:
    """Sheets called only `1` and `2`, or `First` and `Second`, may be matches."""
    return "h" in first_name.lower() and (half_named(first_name), half_named(second_name)) == (1, 2)


def joined(first: Record, second: Record) -> Record:
    """Both halves run oldest first. The match has no id yet."""
    notes = list(dict.fromkeys((*first.notes, *second.notes, "The sheets of the two halves were read as one match.")))
    rows = [
        Stamped(str(comment.minute or ""), comment.text, half)
        for half, record in enumerate((first, second), 1)
        for comment in record.match.comments
    ]
    match = replace(first.match, id="", comments=make_comments(timed_lines(rows, notes)))
    return replace(first, match=match, notes=tuple(notes))
