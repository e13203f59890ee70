"""What the editor should look at before filing."""

from dataclasses import dataclass

from app.bridge.snapshot import Snapshot, score_dismissal
from app.window.events import describe, in_order
from core.copy.document import sentences_of
from core.tracking.state import Event


@dataclass(frozen=True)
class Check:
    subject: str
    doubt: str
    event: Event | None = None
    passage_id: str | None = None
    dismissals: tuple[str, ...] = ()  # what ruling it out adds to the work


def open_checks(snapshot: Snapshot) -> list[Check]:
    """A doubt that a sentence has from its event is listed once, under the event."""
    state, article = snapshot.state, snapshot.article
    events = [event for event in in_order(state, snapshot.match) if event.doubts]
    listed = {doubt for event in events for doubt in event.doubts} | set(state.doubts)
    checks = [Check("The score", doubt, dismissals=(score_dismissal(state, doubt),)) for doubt in state.doubts]
    checks += [Check(describe(event, snapshot.match), " ".join(event.doubts), event=event) for event in events]
    doubts = snapshot.doubts
    for sentence in sentences_of(article):
        if own := [doubt for doubt in doubts[sentence.id] if doubt not in listed]:
            dismissals = tuple(snapshot.piece.dismissal(sentence.id, doubt) for doubt in own)
            checks.append(
                Check(sentence.text or "The headline", " ".join(own), passage_id=sentence.id, dismissals=dismissals)
            )
    return checks + [Check("The source disagrees", doubt, dismissals=(doubt,)) for doubt in snapshot.disagreements]
