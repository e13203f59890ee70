"""A comment that follows a goal is read with it, and so a new attempt may be taken for that goal told again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.names.masking import person_key
from core.names.mentions import Mention
from core.reading.annotation import Annotation, ReadAttempt
from core.tracking.evidence import LIKELY, SURE

_MINUTES_LATER = 2
_FAINT = 0.1


def with_credible_retellings(annotations: Sequence[Annotation]) -> Iterator[Annotation]:
    yield from annotations[:1]
    for before, annotation in zip(annotations, annotations[1:], strict=False):
        new = [one for one in annotation.attempts if one.again > _FAINT and _is_new(one, annotation, before)]
        attempts = tuple(replace(one, again=0.0) if one in new else one for one in annotation.attempts)
        yield replace(annotation, attempts=attempts) if new else annotation


def _is_new(attempt: ReadAttempt, annotation: Annotation, before: Annotation) -> bool:
    """It comes minutes after a goal whose scorer is known, and is by somebody who had no part in that."""
    then, now = before.comment.minute, annotation.comment.minute
    if not (attempt.shooter and then and now and now.elapsed - then.elapsed >= _MINUTES_LATER):
        return False
    people = {n: slot for n, slot in enumerate(before.slots) if isinstance(slot, Mention) and slot.is_person}
    credited = any(max(before.tracker.roles[n]["scorer"], before.reader.roles[n]["scorer"]) > SURE for n in people)
    return credited and attempt.chance > LIKELY and person_key(attempt.shooter) not in map(person_key, people.values())
