"""What the editor should look at before filing."""

from dataclasses import dataclass

from app.bridge.snapshot import Snapshot, score_dismissal
from app.window.events import describe, in_order
from core.report.article import Sentence
from core.tracking.state import Event


@dataclass(frozen=True)
class Check:
    subject: str
    doubt: str
    event: Event | None = None
    sentence: Sentence | None = None
    headline: bool = False
    dismissal: str = ""  # what dismissing it adds to the work


def open_checks(snapshot: Snapshot) -> list[Check]:
    """A doubt that a sentence has from its event is listed once, under the event."""
    state, article = snapshot.state, snapshot.article
    events = [event for event in in_order(state, snapshot.match) if event.doubts]
    listed = {doubt for event in events for doubt in event.doubts}
    checks = [Check("The score", doubt, dismissal=score_dismissal(state, doubt)) for doubt in state.doubts]
    checks += [Check(describe(event, snapshot.match), " ".join(event.doubts), event=event) for event in events]
    checks += [Check(article.headline, doubt, headline=True) for doubt in article.doubts if doubt not in state.doubts]
    for sentence in article.sentences:
        if own := [doubt for doubt in sentence.doubts if doubt not in listed]:
            checks.append(Check(sentence.text, " ".join(own), sentence=sentence))
    return checks + [Check("The source disagrees", doubt, dismissal=doubt) for doubt in snapshot.disagreements]
