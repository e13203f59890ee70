"""Whether a file still holds the match that it held before."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from core.feeds.feed import Fetched
from core.feeds.revision import SAME_LINE, revise, text_likeness
from core.match import Comment, Match
from core.reference import Record

FOLLOWED_FILE = "file:"  # how the ids of its matches start
_KICK_OFF, _UNDER_WAY = 1, 10  # minutes
_A_FEW_LINES = 4


def _has_news(old: Match, new: Match) -> bool:
    return bool({comment.text for comment in new.comments} - {comment.text for comment in old.comments})


def _last_minute(comments: Sequence[Comment]) -> int:
    return max((comment.minute.base for comment in comments if comment.minute), default=0)


def _was_played(match: Match) -> bool:
    return len(match.comments) > _A_FEW_LINES or _last_minute(match.comments) >= _UNDER_WAY


def is_another_match(old: Match, new: Match) -> bool:
    """A followed file was used again: it has new lines, and under half of the old ones."""
    if not old.id.startswith(FOLLOWED_FILE) or len(old.comments) < 2 or not (_was_played(old) and _has_news(old, new)):
        return False
    texts = {comment.id: comment.text for comment in revise(old, new).comments}
    surviving = [one for one in old.comments if text_likeness(one.text, texts.get(one.id, "")) >= SAME_LINE]
    kept = {comment.id: comment for comment in surviving}
    opening = [kept[name] for name in takewhile(kept.__contains__, texts)]  # any match has a kick-off and a half-time
    only_cut = 2 * len(opening) > len(new.comments) and _last_minute(opening) > _KICK_OFF
    return 2 * len(surviving) < len(old.comments) and not only_cut


def is_cleared(old: Match, new: Match) -> bool:
    """Of a match that was played, a file has only the opening lines, which the next match may share."""
    is_timed = _last_minute(old.comments) > 0
    return _was_played(old) and _last_minute(new.comments) <= _KICK_OFF and (is_timed or not _was_played(new))


def left_behind(old: Match, snapshot: Fetched) -> Record | None:
    """The followed match as the file has it now, if the file has gone on to another below it."""
    lines = {(comment.minute, comment.text) for comment in old.comments}

    def shared(record: Record) -> int:
        return sum((comment.minute, comment.text) in lines for comment in record.match.comments)

    best = max([snapshot.record, *snapshot.earlier[::-1]], key=shared)
    if best is snapshot.record or 2 * shared(best) <= len(lines):
        return None
    return replace(best, match=replace(best.match, home=old.home, away=old.away), notes=())


def stored_as(match: Match, find: Callable[[str], Match | None]) -> Match:
    """What a feed's first reply carries on: the stored match, or an empty one under an id that is free."""
    match_id, number = match.id, 1
    fitting = None
    while stored := find(match_id):
        fitting = None if is_another_match(stored, match) else stored  # only the file's latest match can go on
        number += 1
        match_id = f"{match.id}#{number}"
    return fitting or replace(match, id=match_id, comments=())


def later_copy(stored: Match, match: Match) -> Match:
    """A changed file, under the ids that the editor's work is attached to and with the sides as they were left."""
    same_sides = (match.home, match.away) == (stored.home, stored.away)
    stated = {name: value for name, value in vars(match).items() if value and same_sides}
    comments = revise(stored, match).comments
    return replace(replace(stored, **stated), id=stored.id, comments=comments, called_off=match.called_off)


def has_changed(stored: Match, match: Match) -> bool:
    """Whether a file has something to add to the stored match, whose minutes and details may have been put right."""
    if match.id != stored.id:
        return later_copy(stored, match) != stored
    if ":" in match.id:  # the source's own id, so a file with fewer lines is only an older copy
        return _has_news(stored, match) or bool(match.called_off and not stored.called_off)
    return _has_news(stored, match) or _has_news(match, stored)
