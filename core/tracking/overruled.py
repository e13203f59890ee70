"""What the commentator said, and the editor's corrections have made untrue."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.names.linking import Linker
from core.names.matching import name_words
from core.tracking.happenings import Context, Play
from core.tracking.state import Event

_OF_THE_OLD_SCORE = "It was said of a score that has been corrected."
_OF_THE_OLD_EVENT = "It may be about a goal or a dismissal that has been corrected."


def _deeds(events: Sequence[Event]) -> set[tuple[str, tuple[str, ...], bool]]:
    grave = (event for event in events if event.type in ("goal", "red_card"))
    return {(event.type, name_words(event.player)[-1:], event.own_goal) for event in grave if event.player}


def context_as_corrected(
    context: Sequence[Context], read: Sequence[Event], corrected: Sequence[Event], linker: Linker, new_score: bool
) -> Iterator[Context]:
    """`new_score`: the corrections give a score that the commentator never did."""
    surnames = {surname for _, surname, _ in _deeds(read) - _deeds(corrected)}
    for one in context:
        at_a_break = one.topic == "run_of_play" and one.phase in ("half_time", "full_time")
        people = (m for m in linker.mentions(one.sentence) if m.is_person) if surnames else ()
        if new_score and (one.when == "after" or at_a_break):
            yield replace(one, doubts=(_OF_THE_OLD_SCORE,))
        elif one.phase != "pre_match" and any(name_words(person.name)[-1:] in surnames for person in people):
            yield replace(one, doubts=(_OF_THE_OLD_EVENT,))
        else:
            yield one


def plays_as_corrected(plays: Sequence[Play], read: Sequence[Event], corrected: Sequence[Event]) -> Iterator[Play]:
    """A goal that was no penalty after all cannot be told from a comment that says it was."""
    penalties = {event.id for event in read if event.penalty}
    in_open_play = {event.id for event in corrected if event.type == "goal" and not event.penalty} & penalties
    return (play.without_its_passage() if play.event_id in in_open_play else play for play in plays)
