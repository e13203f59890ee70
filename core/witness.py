"""Puts doubtful goals and dismissals to the large model, as a third witness beside the two readers."""

from core.match import Match
from core.models import Answers, Request
from core.names.linking import Linker
from core.report.briefs import Subject
from core.report.requests import WitnessRequest
from core.tracking.fold import ThirdWitness
from core.tracking.state import State

_LONGEST_TEXT = 1200  # characters; the model's time and memory grow with it
_LATER_COMMENTS = 1  # a bare "GOAL!" is told in the next


def third_witness(state: State, match: Match, linker: Linker, answers: Answers) -> tuple[ThirdWitness, list[Request]]:
    """Whom it names, and what it has yet to be asked. `state` is folded without it: an answer may clear a doubt."""
    texts, named = {comment.id: comment.text for comment in match.comments}, {}
    needs: list[Request] = []
    for event in state.events:
        if event.type in ("goal", "red_card") and event.doubts and event.comment_id and not event.corrected:
            text = " ".join(texts[one] for one in (event.comment_id, *event.related[:_LATER_COMMENTS]))
            if len(text) <= _LONGEST_TEXT:
                brief, masker = Subject(event.type, None, text).masked(linker)
                if (request := WitnessRequest(brief)) not in answers:
                    needs.append(request)
                elif answers[request]:
                    named[event.id] = masker.unmask(answers[request])
    return named, list(dict.fromkeys(needs))
