"""Marks a state against a match's gold events and labelled plays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.names.linking import linker_for
from core.names.matching import name_words
from core.reading.vocabulary import DETAILS
from core.reference import GoldEvent, Record
from core.tracking.fold import EVENT_TYPES
from core.tracking.happenings import Play
from core.tracking.official import Comparison, compare, name_agreement
from core.tracking.state import Event, State
from ml.labels.plays import Row, match_plays

_BIG = 2


def untold(record: Record) -> list[GoldEvent]:
    """Where gold events point at their comments, those that have none."""
    events = [event for event in record.reference.events or () if event.type in EVENT_TYPES]
    return [event for event in events if not event.comment_id] if any(e.comment_id for e in events) else []


def has_blank_names(record: Record) -> bool:
    return any(not event.player or event.player_off == "" for event in record.reference.events or ())


def unlabelled_dismissals(state: State, record: Record) -> list[Event]:
    """Some sources do not label a dismissal for a second booking. They do have the first, and a player goes once."""
    gold, linker = record.reference.events or (), linker_for(record.match)
    reds = {event.player: event for event in state.events if event.type == "red_card" and event.second_yellow}
    return [
        red
        for red in reds.values()
        if compare([replace(red, type="yellow_card")], gold, None, linker).agreed
        and not compare([red], gold, None, linker).agreed
    ]


def uncounted(state: State, record: Record) -> list[Event]:
    """Right, for all that the gold events say, but with no gold event at a comment to be held against."""
    linker, left_out = linker_for(record.match), untold(record)
    told = [event for event in record.reference.events or () if event not in left_out]
    spare = compare(state.events, told, None, linker).only_tracked
    return [
        *unlabelled_dismissals(state, record),
        *(event for event, _ in compare(spare, left_out, None, linker).agreed),
    ]


def mark_events(record: Record, state: State, within_minutes: int | None = None) -> Comparison:
    """Gold events that no comment tells count neither way, nor does a goal known only from the score that is one."""
    gold = [event for event in record.reference.events or () if event.type in EVENT_TYPES]
    left_out, linker = untold(record), linker_for(record.match)
    found = compare(state.events, [event for event in gold if event not in left_out], within_minutes, linker)
    extra = compare(found.only_tracked, left_out, None, linker).only_tracked
    sides = [(goal.team == "home") != goal.own_goal for goal in left_out if goal.type == "goal"]
    for event in [event for event in extra if event.type == "goal" and not event.player]:
        if (event.team == "home") in sides:
            sides.remove(event.team == "home")
            extra.remove(event)
    excused = unlabelled_dismissals(state, record)
    return replace(found, only_tracked=[event for event in extra if event not in excused])


def score_is_right(record: Record, state: State) -> bool | None:
    """None if the result is unknown, or holds a goal that no comment tells or that the gold events lack."""
    goals = sum(event.type == "goal" for event in record.reference.events or ())
    if record.reference.score is None or sum(record.reference.score) > goals - sum(
        e.type == "goal" for e in untold(record)
    ):
        return None
    return state.score == record.reference.score


@dataclass(frozen=True)
class MarkedPlay:
    play: Play
    outcome: bool
    shooter: bool | None  # None where the play names nobody
    details: tuple[bool, ...]  # one for each that it states


def mark_plays(source: str, record: Record, state: State) -> tuple[list[MarkedPlay], list[bool]]:
    """The plays of labelled comments, and for each big labelled attempt whether it was found."""
    labels = dict(zip((comment.id for comment in record.match.comments), match_plays(source, record), strict=True))
    overturned = {event.id for event in state.incidents if event.overturned}
    linker, marked, found = linker_for(record.match), [], set()

    def attempts(play: Play) -> Iterator[Row]:
        for comment_id in (play.comment_id or "", *play.related):
            yield from label.attempts if (label := labels.get(comment_id)) else ()

    def agreement(play: Play, label: Row) -> tuple[bool, bool]:
        name = label["shooter"].lstrip("~").replace("_", " ") if label.get("shooter") else ""
        unnamed = not name_words(name)
        shooter = (
            unnamed and not play.shooter or not unnamed and name_agreement(play.shooter, name, play.team, linker) > 0
        )
        given_first = play.event_id in overturned and label["outcome"] in ("goal", "own_goal")
        return shooter or name != label.get("shooter") and not play.shooter, given_first or play.outcome == label[
            "outcome"
        ]

    for play in (play for play in state.plays if labels.get(play.comment_id or "")):
        told: Sequence[Row] = list(attempts(play))
        shooter, outcome = max((agreement(play, label) for label in told), key=sum, default=(False, False))
        same = [label for label in told if all(agreement(play, label))]
        found |= set(map(id, same))
        stated = [(field, value) for field in DETAILS if same and (value := getattr(play, field))]
        details = tuple(any(label.get(field) == value for label in same) for field, value in stated)
        marked.append(MarkedPlay(play, outcome, shooter if play.shooter else None, details))
    every = (attempt for label in labels.values() if label for attempt in label.attempts)
    return marked, [id(attempt) in found for attempt in every if attempt["size"] == _BIG and not attempt.get("again")]
