"""The one place that writes commentary. Whatever a write takes away is kept, in the same transaction."""

import json
from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy import Connection, Select, delete, func, insert, select

from core.match import Comment, Match, text_key
from core.store import library
from core.store.database import put
from core.store.records import EarlierCommentary
from core.store.schema import comments, matches, replacements

_SHARE_STILL_THERE = 0.8  # of a stored match's comments, for a file to be a later copy of it
_ENOUGH_WITHOUT_TEAMS = 10  # shared comments; the teams may have been renamed in the preview
_CANDIDATES = 20


def read(connection: Connection, match_id: str) -> Match | None:
    details = connection.scalar(select(matches.c.details).where(matches.c.id == match_id))
    query = select(comments.c.id, comments.c.minute, comments.c.text).where(comments.c.match_id == match_id)
    rows = connection.execute(query.order_by(comments.c.position))
    return details and replace(details, comments=tuple(Comment(*row) for row in rows))


def write(connection: Connection, match: Match, stored: Match | None) -> None:
    """`stored` is what `read` gave in this transaction."""
    if stored:
        _keep_what_is_lost(connection, stored, match)
    row = {"id": match.id, "details": replace(match, comments=()), "details_search": library.match_words(match)}
    put(connection, matches, {**row, "updated_at": datetime.now(UTC)})
    before = dict(enumerate(stored.comments if stored else ()))
    changed = (
        {"match_id": match.id, "position": position, **vars(comment), "text_search": library.searchable(comment.text)}
        for position, comment in enumerate(match.comments)
        if before.get(position) != comment
    )
    put(connection, comments, *changed)
    surplus = comments.c.position >= len(match.comments)
    connection.execute(delete(comments).where(comments.c.match_id == match.id, surplus))


def earlier(connection: Connection, match_id: str) -> list[EarlierCommentary]:
    present = read(connection, match_id)
    query = select(replacements).where(replacements.c.match_id == match_id).order_by(replacements.c.id.desc())
    rows = connection.execute(query).all()
    ever = {*(present.comments if present else ()), *(comment for row in rows for comment in row.lost)}
    by_key = {_key(comment): comment for comment in ever}
    return [
        EarlierCommentary(
            row.replaced_at, replace(row.details, comments=tuple(map(by_key.__getitem__, row.comment_keys))), row.lost
        )
        for row in rows
    ]


def recognise(connection: Connection, match: Match) -> Match | None:
    if stored := read(connection, match.id):
        return stored
    # Many files number their comments alike, and a line put in renumbers the rest, so each is sought by itself.
    ids, texts = _rows([one.id for one in match.comments]), _rows([one.text for one in match.comments])
    shared = comments.c.id.in_(ids) & comments.c.text.in_(texts)
    sharing = select(comments.c.match_id).where(shared).group_by(comments.c.match_id)
    for match_id in connection.scalars(sharing.order_by(func.count().desc()).limit(_CANDIDATES)).all():
        if (stored := read(connection, match_id)) and _is_later_copy(match, stored):
            return stored
    return None


def _rows(values: list[str]) -> Select:
    return select(func.json_each(json.dumps(values)).table_valued("value").c.value)


def _is_later_copy(match: Match, stored: Match) -> bool:
    texts = {comment.text for comment in match.comments}
    shared = sum(comment.text in texts for comment in stored.comments)
    same_teams = {match.home, match.away} == {stored.home, stored.away}
    return (
        shared >= _SHARE_STILL_THERE * len(stored.comments)
        and (same_teams or shared >= _ENOUGH_WITHOUT_TEAMS)
        and not (match.date and stored.date and match.date != stored.date)
    )


def _keep_what_is_lost(connection: Connection, old: Match, new: Match) -> None:
    """Only the lost comments are copied, and the rest are named, since a live blog is edited all evening."""
    coming = iter(new.comments)
    only_added = all(comment in coming for comment in old.comments)
    details, present = replace(old, comments=()), set(new.comments)
    if only_added and all(not value or value == getattr(new, name) for name, value in vars(details).items()):
        return
    row = {
        "match_id": old.id,
        "replaced_at": datetime.now(UTC),
        "details": details,
        "comment_keys": tuple(map(_key, old.comments)),
        "lost": tuple(comment for comment in old.comments if comment not in present),
    }
    connection.execute(insert(replacements), row)


def _key(comment: Comment) -> str:
    """Stored, so it must never change."""
    minute = comment.minute and (comment.minute.base, comment.minute.added)
    return text_key(json.dumps([comment.id, minute, comment.text]))
