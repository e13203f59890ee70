"""The editor's last word on events and plays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar
from uuid import uuid4

from core.match import Comment
from core.tracking.happenings import Play
from core.tracking.plays import WITH_A_PLAY, agreeing, play_id
from core.tracking.state import Event
from core.tracking.tellings import NETTED
from core.tracking.timeline import REVIEW_MINUTES

_SAME_MOMENT_COMMENTS = 3
_SAME_SPELL = 10  # minutes
Shown = TypeVar("Shown", Event, Play)


@dataclass(frozen=True)
class Correction:
    """The event or play as it was shown and as it should be. Adding has no `before`, and deleting no `after`."""

    before: Event | Play | None
    after: Event | Play | None


def confirm(event: Event | Play) -> Correction:
    return Correction(event, event)


def change(event: Shown, changed: Shown) -> Correction:
    return Correction(event, replace(changed, id=event.id))


def add(event: Event | Play) -> Correction:
    """The event's own id is ignored. Give it the comment it belongs to, or at least a minute."""
    event = replace(event, event_id=None) if isinstance(event, Play) else event
    return Correction(None, replace(event, id=f"editor:{uuid4().hex}"))


def delete(event: Event | Play) -> Correction:
    return Correction(event, None)


def position(event: Event | Play, comments: Sequence[Comment]) -> int:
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
        if _overturned_since(correction.before, events, comments):
            continue
        for before, after in _for_events(correction, events):
            if shown := before and _twin(before, events, comments, deleted=not after):
                events.remove(shown)
            if after:
                # A play that becomes a goal has its own comment, and another goal close by is not the same one.
                reach = 0 if isinstance(correction.before, Play) else _SAME_MOMENT_COMMENTS
                if not shown and (twin := _twin(after, events, comments, reach, added=True)):
                    events.remove(twin)
                events.append(replace(after, confidence=1.0, doubts=(), candidates=(), corrected=True))
    return events


def _overturned_since(shown: Event | Play | None, events: list[Event], comments: Sequence[Comment]) -> bool:
    """The editor vouched for what had happened, and not for what the referee went on to rule."""
    if not shown or any(event.id == (shown.event_id if isinstance(shown, Play) else shown.id) for event in events):
        return False
    rulings = [event for event in events if not event.corrected]
    if isinstance(shown, Event) and shown.type == "red_card":
        rescinded = (one for one in rulings if one.type == "rescinded_card" and one.player == shown.player)
        return any(position(one, comments) >= position(shown, comments) for one in rescinded)
    stood = shown.outcome in ("goal", "own_goal") if isinstance(shown, Play) else shown.type == "goal"
    if stood and _is_withdrawn(shown, comments):  # the feed has put the ruling in the goal's place
        scorer = shown.shooter if isinstance(shown, Play) else shown.player
        his = (one.minute for one in rulings if one.type == "disallowed_goal" and one.player == scorer)
        return any(at and shown.minute and 0 <= at.elapsed - shown.minute.elapsed <= REVIEW_MINUTES for at in his)
    return stood and any(one.overturned and shown.comment_id in (one.comment_id, *one.related) for one in rulings)


def _is_withdrawn(shown: Event | Play, comments: Sequence[Comment]) -> bool:
    return bool(shown.comment_id) and all(comment.id != shown.comment_id for comment in comments)


def _for_events(correction: Correction, events: list[Event]) -> list[tuple[Event | None, Event | None]]:
    """A play agrees with its event, so a change to its outcome, shooter or creator is a change to the events."""
    before, after = correction.before, correction.after
    if not isinstance(before, Play) and not isinstance(after, Play):
        return [(before, after)]
    assert not isinstance(before, Event) and not isinstance(after, Event)
    old = next((event for event in events if before and event.id == _event_id(before)), None)
    if not after or not (team := after.team or old and old.team) or not _has_event(after):
        return [(old, None)]
    new = replace(
        old or Event(_event_id(after), "goal", team, None, after.comment_id),
        type="disallowed_goal"
        if after.outcome == "disallowed"
        else "goal"
        if after.outcome in NETTED
        else "missed_penalty",
        team=team,
        player=after.shooter,
        minute=after.minute,
        own_goal=after.outcome == "own_goal",
        penalty=after.outcome == "goal" and after.shot == "penalty",
    )
    changes: list[tuple[Event | None, Event | None]] = [(old, new)]
    if after.outcome == "goal" and not (old and before and before.creator == after.creator):
        assist = Event(f"{new.id}:assist", "assist", team, after.creator, new.comment_id, new.minute, goal_id=new.id)
        changes.append((next((e for e in events if e.goal_id == new.id), None), assist if after.creator else None))
    return changes


def _has_event(play: Play) -> bool:
    return play.outcome in NETTED or play.shot == "penalty"


def _event_id(play: Play) -> str:
    return play.event_id or f"editor:{play.id}"


def correct_plays(
    tracked: list[Play], corrections: Sequence[Correction], events: Sequence[Event], comments: Sequence[Comment]
) -> list[Play]:
    """`tracked` agrees with `events`, which have been corrected already."""
    plays = list(tracked)
    by_id = {event.id: event for event in events if event.type in WITH_A_PLAY}
    assists = {event.goal_id: event for event in events if event.type == "assist"}
    for correction in corrections:
        before, after = correction.before, correction.after
        if isinstance(before, Event) and before.type == "assist" and before.goal_id not in assists:
            plays = [
                replace(play.without_its_passage(), creator=None) if play.event_id == before.goal_id else play
                for play in plays
            ]
        place = None
        if isinstance(before, Play) and (place := _play_twin(before, plays)) is not None:
            del plays[place]
        if not isinstance(after, Play):
            continue
        play = replace(after, confidence=1.0, doubts=(), corrected=True, event_id=None)
        if _has_event(after):
            if not (event := by_id.get(_event_id(after))):
                continue
            play = agreeing(play, event, assists.get(event.id))
            plays = [other for other in plays if other.id != play.id]
        elif after.event_id:
            play = replace(play, id=f"editor:{play_id(after.event_id)}")
        if place is None:
            place = sum(position(other, comments) <= position(play, comments) for other in plays)
        plays.insert(place, play)
    return plays


def _play_twin(wanted: Play, plays: list[Play]) -> int | None:
    """An event's play goes only with its event, or when another takes its place."""
    free = [(number, play) for number, play in enumerate(plays) if not play.event_id]
    same = [number for number, play in free if play.id == wanted.id]
    alike = [
        number
        for number, play in free
        if not play.corrected
        and not wanted.event_id
        and (play.shooter, play.outcome) == (wanted.shooter, wanted.outcome)
        if wanted.comment_id in (play.comment_id, *play.related)
    ]
    return next(iter(same or alike), None)


def _twin(
    wanted: Event,
    events: list[Event],
    comments: Sequence[Comment],
    reach: int = _SAME_MOMENT_COMMENTS,
    added: bool = False,
    deleted: bool = False,
) -> Event | None:
    place = position(wanted, comments)

    def alike(event: Event) -> bool:
        if event.corrected or event.type != wanted.type or event.scoring_side != wanted.scoring_side:
            return False
        distance = position(event, comments) - place
        if added and event.minute and wanted.minute and abs(event.minute.elapsed - wanted.minute.elapsed) > _SAME_SPELL:
            return False
        if added and event.type == "goal" and event.player is None:  # it may be known only from a later scoreline
            return distance >= -_SAME_MOMENT_COMMENTS
        return event.player == wanted.player and abs(distance) <= reach

    same_id = next((event for event in events if event.id == wanted.id), None)
    if same_id or added and wanted.corrected:
        return same_id
    twins = (event for event in events if alike(event))
    if deleted and _is_withdrawn(wanted, comments):  # a duplicate has gone, unless its line was only reworded
        twins = (event for event in twins if event.minute == wanted.minute and not _has_its_text(event, wanted))
    return next(twins, None)


def _has_its_text(one: Event, other: Event) -> bool:
    """Comments with one text differ only in the count that ends their ids."""
    return len({(event.comment_id or "").rpartition("-")[0] for event in (one, other)}) == 1
