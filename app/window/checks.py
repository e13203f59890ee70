"""What the editor should look at before filing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.bridge.snapshot import Snapshot, score_dismissal
from app.window.events import describe, in_order
from core.copy.document import sentences_of
from core.match import Match
from core.report.round_up import with_its_match
from core.tracking.state import Event, State


@dataclass(frozen=True)
class OpenCheck:
    subject: str
    doubt: str
    event: Event | None = None
    passage_id: str | None = None
    dismissals: tuple[str, ...] = ()  # what ruling it out adds to the work
    sources: tuple[str, ...] = ()  # comment ids
    match_id: str = ""  # whose event and comments they are; blank for the match in view


def _event_checks(state: State, match: Match) -> list[OpenCheck]:
    return [
        OpenCheck(
            describe(event, match), " ".join(event.doubts), event, sources=tuple(filter(None, [event.comment_id]))
        )
        for event in in_order(state, match)
        if event.doubts
    ]


def _other_matches_checks(snapshot: Snapshot) -> Iterator[OpenCheck]:
    """A round-up's: only the events whose doubts reach its sentences."""
    raised = {doubt for doubts in snapshot.doubts.values() for doubt in doubts}
    for told in snapshot.told_matches[1:]:
        for check in _event_checks(told.state, told.match):
            if check.event and not raised.isdisjoint(check.event.doubts):
                yield replace(check, subject=with_its_match(check.subject, told.state), match_id=told.match.id)


def _as_far_as_told(state: State, told: State) -> State:
    ids = {event.id for event in (*told.events, *told.incidents)}
    return replace(
        state,
        events=tuple(event for event in state.events if event.id in ids),
        incidents=tuple(event for event in state.incidents if event.id in ids),
        doubts=tuple(doubt for doubt in state.doubts if doubt in told.doubts),
    )


def open_checks(snapshot: Snapshot, piece_only: bool = False) -> list[OpenCheck]:
    """A doubt that a sentence has from its event is listed once, under the event."""
    state, article, disagreements = snapshot.state, snapshot.article, snapshot.disagreements
    if piece_only and snapshot.stops_short:
        state = _as_far_as_told(state, snapshot.told)
        disagreements = tuple(doubt for doubt in disagreements if doubt not in snapshot.later_disagreements)
    of_events = [*_event_checks(state, snapshot.match), *_other_matches_checks(snapshot)]
    listed = {doubt for check in of_events if check.event for doubt in check.event.doubts} | set(state.doubts)
    checks = [OpenCheck("The score", doubt, dismissals=(score_dismissal(state, doubt),)) for doubt in state.doubts]
    checks += of_events
    doubts = snapshot.doubts
    for sentence in sentences_of(article):
        if own := [doubt for doubt in doubts[sentence.id] if doubt not in listed]:
            dismissals = tuple(snapshot.piece.dismissal(sentence.id, doubt) for doubt in own)
            subject, match_id = sentence.text or "The headline", snapshot.told_matches[sentence.match].match.id
            passage = snapshot.piece.copy and snapshot.piece.copy.find(sentence.id)
            match_id = passage and passage.match_id or match_id
            checks.append(OpenCheck(subject, " ".join(own), None, sentence.id, dismissals, sentence.sources, match_id))
    return checks + [OpenCheck("The source disagrees", doubt, dismissals=(doubt,)) for doubt in disagreements]
