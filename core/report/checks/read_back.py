"""The play reader reads a rewritten attempt, and must find the same play in it."""

from collections.abc import Sequence

from core.names.matching import name_words
from core.names.mentions import Mention
from core.reading.annotation import ReadAttempt
from core.reading.vocabulary import Outcome
from core.report.material import Refusal
from core.tracking.happenings import Play

_SURE = 0.8
_OFF_TARGET: tuple[Outcome, ...] = ("wide", "over", "missed")
_IN_THE_NET: tuple[Outcome, ...] = ("goal", "own_goal")
_UNMISTAKABLE = ("header", "penalty")  # a shot may be low, curled and a free-kick all at once
_ORDINARY = (None, "low", "tap_in", "penalty", "close", "box")  # of a finish, or told by the frame around it


def _is(mention: Mention | None, name: str | None) -> bool:
    if not mention or not name:
        return False
    if mention.players:
        return any(player.name == name for player in mention.players)
    return name_words(mention.name)[-1:] == name_words(name)[-1:]


def _ends_alike(play: Play, read: ReadAttempt) -> float:
    alike = _OFF_TARGET if play.outcome == "missed" else (play.outcome,)
    if play.outcome == "saved" and _is(read.stopper.if_over(_SURE), play.stopper):  # a keeper's block is a save
        alike = ("saved", "blocked")
    return sum(read.outcomes[outcome] for outcome in alike)


def _difference(play: Play, own: ReadAttempt, read: Sequence[ReadAttempt]) -> str | None:
    if _ends_alike(play, own) < 0.5:
        return f"reads as '{own.outcome.value}', not '{play.outcome}'".replace("_", " ")
    if any(sum(other.outcomes[outcome] for outcome in _IN_THE_NET) > 0.5 for other in read if other is not own):
        return "reads as if someone else scored"
    if play.offside and own.offside < 0.5:
        return "leaves out that it was flagged"
    shots = {play.shot, own.shot.if_over(_SURE)}
    if len(shots - {None}) > 1 and not shots.isdisjoint(_UNMISTAKABLE):
        return f"reads as '{own.shot.value}', not '{play.shot}'".replace("_", " ")
    if not play.shot and "header" in shots:
        return "reads as a header, which the comment does not"
    for part, guess, known in (("made", own.creator, play.creator), ("stopped", own.stopper, play.stopper)):
        heard = guess.if_over(_SURE)
        rebounded = part == "made" and any(other.shooter == heard and other.chance > 0.5 for other in read)
        if known and heard and not (_is(heard, known) or rebounded):
            return f"reads as if {heard.name} {part} it, not {known}"
    return None


def _omission(play: Play, own: ReadAttempt) -> str | None:
    """The plain wording would tell more."""
    notable = any(detail not in _ORDINARY for detail in (play.shot, play.range, play.place))
    told = own.shot.value or own.range.value or own.place.value
    return "leaves out the finish" if play.outcome == "goal" and notable and not told else None


def misread(play: Play, read: Sequence[ReadAttempt]) -> Refusal | None:
    his = (attempt for attempt in read if _is(attempt.shooter, play.shooter))  # he may have followed up his own shot
    own = max(his, key=lambda attempt: _ends_alike(play, attempt), default=None)
    if own is None or own.chance < 0.5:
        return Refusal("read_back", f"does not read as {play.shooter}'s attempt")
    if difference := _difference(play, own, read):
        return Refusal("read_back", difference)
    omission = _omission(play, own)
    return Refusal("details", omission) if omission else None
