"""Whether commentary runs oldest or newest first."""

from collections.abc import Sequence
from dataclasses import replace

from core.match import Comment, make_comments
from core.readers.milestones import STAGES, stage_of
from core.readers.stamps import rise
from core.reference import Record


def is_newest_first(comments: Sequence[Comment]) -> bool:
    if steps := rise([c.minute for c in comments if c.minute]):
        return steps < 0
    seen = [0] * len(STAGES)
    agreement = 0  # pairs of markers in the order of a match, less pairs against it
    for comment in comments:
        if (stage := stage_of(comment.text)) is not None:
            agreement += sum(seen[:stage]) - sum(seen[stage + 1 :])
            seen[stage] += 1
    return agreement < 0


def oldest_first(record: Record) -> Record:
    """The record as it would be had its file been written oldest first, comment ids included."""
    given = record.match.comments
    if not is_newest_first(given):
        return record
    comments = given[::-1]
    if given == make_comments((c.minute, c.text) for c in given):
        comments = make_comments((c.minute, c.text) for c in comments)
    ids: dict[str | None, str] = {old.id: new.id for old, new in zip(given[::-1], comments, strict=True)}
    events = record.reference.events
    if events:
        events = tuple(replace(event, comment_id=ids.get(event.comment_id)) for event in events)
        if any(event.comment_id for event in events):
            events = events[::-1]
    return replace(
        record, match=replace(record.match, comments=comments), reference=replace(record.reference, events=events)
    )
