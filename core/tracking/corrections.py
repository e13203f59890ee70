"""The editor's last word on events."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from uuid import uuid4

from core.match import Comment
from core.tracking.state import Event

_SAME_MOMENT_COMMENTS = 3


@dataclass(frozen=True)
class Correction:
    """The event as it was shown and as it should be. Adding has no `before`, and deleting no `after`."""

    before: Event | None
    after: Event | None


def confirm(event: Event) -> Correction:
    return Correction(event, event)


def change(event: Event, changed: Event) -> Correction:
    return Correction(event, replace(changed, id=event.id))


def add(event: Event) -> Correction:
    """The event's own id is ignored. Give it the comment it belongs to, or at least a minute."""
    return Correction(None, replace(event, id=f"editor:{uuid4().hex}"))


def delete(event: Event) -> Correction:
    return Correction(event, None)


def position(event: Event, comments: Sequence[Comment]) -> int:
    """The index of the comment at which an event happens: its own, or else the last one not after its minute."""
    own = next((number for number, comment in enumerate(comments) if comment.id == event.comment_id), None)
    if own is not None:
        return own
    if event.minute is None:
        return len(comments) - 1
    return max(
        (n for n, comment in enumerate(comments) if comment.minute and comment.minute <= event.minute), default=0
    )


def apply_corrections(
    tracked: list[Event], corrections: Sequence[Correction], comments: Sequence[Comment]
) -> list[Event]:
    """Corrections find their event by likeness, so they survive a model that reads the moment a little otherwise."""
    events = list(tracked)
    for correction in corrections:
        if correction.before and (shown := _twin(correction.before, events, comments)):
            events.remove(shown)
        if correction.after:
            if twin := _twin(correction.after, events, comments, added=True):
                events.remove(twin)
            events.append(replace(correction.after, confidence=1.0, doubts=(), corrected=True))
    return events


def _twin(wanted: Event, events: list[Event], comments: Sequence[Comment], added: bool = False) -> Event | None:
    place = position(wanted, comments)

    def alike(event: Event) -> bool:
        if event.corrected or event.type != wanted.type or event.scoring_side != wanted.scoring_side:
            return False
        distance = position(event, comments) - place
        if added and event.type == "goal" and event.player is None:  # known only from a later scoreline
            return distance >= -_SAME_MOMENT_COMMENTS
        return event.player == wanted.player and abs(distance) <= _SAME_MOMENT_COMMENTS

    same_id = next((event for event in events if event.id == wanted.id), None)
    if same_id or added and wanted.corrected:
        return same_id
    return next((event for event in events if alike(event)), None)
