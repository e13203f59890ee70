"""Why asking for a comment to be told left the piece as it was."""

from app.bridge.snapshot import Snapshot
from app.window.widgets import abridged

_BY_HAND = "To say more, type it in, or add a note under Shape."


def why_not_added(comment_id: str, before: Snapshot, after: Snapshot) -> str:
    """Blank if a sentence from the comment has come in, or is newly offered."""
    had = {sentence.text for sentence in before.article.sentences}
    citing = [sentence for sentence in after.article.sentences if comment_id in sentence.sources]
    offers = [one for one in after.suggestions if any(comment_id in s.sources for s in one.sentences)]
    if any(s.text not in had for s in citing) or any(o.pressing and o not in before.suggestions for o in offers):
        return ""
    if offers:
        return f"A sentence from this comment is waiting among the suggestions: “{abridged(offers[0].text, 110)}”"
    if citing:
        return f"Nothing was added: “{abridged(citing[-1].text, 110)}” already draws on this comment. {_BY_HAND}"
    ids = [comment.id for comment in after.match.comments]
    if comment_id in ids[after.tracked :]:
        return "This comment has not been read yet."
    if after.piece.half_time and comment_id in ids[len(after.told.phases) :]:
        return "Nothing was added: this piece stops at half-time."
    return f"Nothing was added: the writer has no sentence for this comment that fits the piece. {_BY_HAND}"
