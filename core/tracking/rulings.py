"""What the comments around an event state of the decision behind it."""

from collections.abc import Collection, Sequence

from core.match import Comment
from core.reading.decisions import Decisions
from core.tracking.corrections import position
from core.tracking.happenings import Offence, Play
from core.tracking.state import Event, Ruling


def rulings(
    comments: Sequence[Comment],
    stated: Sequence[Decisions],
    events: Sequence[Event],
    plays: Sequence[Play],
    offences: Sequence[Offence],
) -> dict[str, Ruling]:
    """By event id. `comments` and `stated` have an item for each passage."""

    def places(ids: Collection[str | None]) -> list[int]:
        return [number for number, comment in enumerate(comments) if comment.id in ids]

    causes = {event_id: offence for offence in offences[::-1] for event_id in offence.event_ids}
    found = {}
    for event in events:
        if event.type == "disallowed_goal":
            told = places({event.comment_id, *event.related, *(p.comment_id for p in plays if p.event_id == event.id)})
            before = position(event, comments) - 1
            at_once = before >= 0 and event.minute and comments[before].minute == event.minute
            if at_once and stated[before].only_the_ground:
                told.append(before)
            found[event.id] = _of_a_goal([stated[number] for number in told])
        elif event.type == "staff_card":
            found[event.id] = _of_the_staff(event, [stated[number] for number in places({event.comment_id})], events)
        elif (event.penalty or event.type == "missed_penalty") and (offence := causes.get(event.id)):
            start = min(places({offence.comment_id, *offence.related}), default=len(comments))
            found[event.id] = Ruling(reviewed=any(one.review for one in stated[start : position(event, comments)]))
    return found


def _of_a_goal(stated: Sequence[Decisions]) -> Ruling:
    """With its ground only if the comments give one and no other."""
    grounds = {ground for one in stated for ground in one.grounds}
    return Ruling(grounds.pop() if len(grounds) == 1 else None, any(one.names_var for one in stated))


def _of_the_staff(card: Event, stated: Sequence[Decisions], events: Sequence[Event]) -> Ruling:
    """The readers do not give the colour of a coach's card. A red one in his comment may be someone else's."""
    beside = (other for other in events if other is not card and card.comment_id in (other.comment_id, *other.related))
    others = {other.type for other in beside} & {"red_card", "staff_card"}
    his = (one.sent_away and "staff_card" not in others or one.sent_off and not others for one in stated)
    return Ruling(sent_off=any(his))
