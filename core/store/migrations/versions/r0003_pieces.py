"""A match has pieces, and undo is kept. The one report that a match had becomes its first piece.

The old documents are read here as plain JSON, so that later changes to the program cannot alter this migration.
"""

import json
import re
from itertools import pairwise
from typing import Any

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text

from core.text import simplify

revision = "0003"
down_revision = "0002"

Json = dict[str, Any]
_FIRST = "first"
_RENAMED = {"attendance": "crowd"}  # sentence ids
_RESULT = re.compile(r"score \((\d+), (\d+)\) .* (True|False)")
_EVENT = re.compile(
    r"(goal|red_card|yellow_card|disallowed_goal|missed_penalty) \w+ (.+) \S+ (?:True|False) (?:True|False) "
    r"(?:None|\((\d+), (\d+)\))"
)


def upgrade() -> None:
    sql = op.get_bind().exec_driver_sql
    op.create_table(
        "undo_steps",
        Column("match_id", Text, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
        Column("id", Text, primary_key=True),
        Column("place", Integer, nullable=False),
        Column("label", Text, nullable=False),
        Column("work", Text, nullable=False),
    )
    op.add_column("articles", Column("piece_id", Text, nullable=False, server_default=_FIRST))
    op.rename_table("wordpress_posts", "old_posts")
    op.create_table(
        "wordpress_posts",
        Column("match_id", Text, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
        Column("piece_id", Text, primary_key=True),
        Column("site", Text, primary_key=True),
        Column("post_id", Integer, nullable=False),
    )
    sql("INSERT INTO wordpress_posts SELECT match_id, ?, site, post_id FROM old_posts", (_FIRST,))
    op.drop_table("old_posts")

    def comment_ids(match_id: str) -> list[str]:
        return list(sql("SELECT id FROM comments WHERE match_id = ? ORDER BY position", (match_id,)).scalars())

    works = sql("SELECT match_id, work, article FROM works LEFT JOIN articles USING (match_id)").all()
    for match_id, old, article in works:
        if work := _converted(old, article, match_id, comment_ids(match_id), fixed=False):
            passages = (work["pieces"][0]["copy"] or {}).get("passages", ())
            words = "".join(f" {simplify(word)}" for passage in passages for word in passage["text"].split())
            change = "UPDATE works SET work = ?, work_search = work_search || ? WHERE match_id = ?"
            sql(change, (json.dumps(work), words, match_id))
    for version_id, match_id, old, article in sql("SELECT id, match_id, work, article FROM versions").all():
        if work := _converted(old, article, match_id, comment_ids(match_id), fixed=True):
            sql("UPDATE versions SET work = ? WHERE id = ?", (json.dumps(work), version_id))


def _converted(old: str, shown: str | None, match_id: str, comments: list[str], fixed: bool) -> Json | None:
    """A version is `fixed`: it keeps its words even if they were never edited. A damaged work is left as it is."""
    if (work := _document(old)) is None:
        return None
    edits, settings = work.pop("edits", {}), work.pop("settings", {})
    edited = fixed or any(edits.get(part) for part in ("headline", "kept", "dropped", "moves"))
    copy = _copy(edits, _document(shown) or {}, match_id, comments) if edited else None
    piece = {"id": _FIRST, "settings": settings | {"must_tell": edits.get("added_comments", [])}, "copy": copy}
    return work | {"pieces": [piece], "in_view": _FIRST}


def _document(text: str | None) -> Json | None:
    try:
        return json.loads(text or "null")
    except ValueError:
        return None


def _copy(edits: Json, article: Json, match_id: str, comments: list[str]) -> Json:
    """The article was saved only once the models had finished, so it may lack the latest edits, or be missing."""
    dropped = edits.get("dropped", [])
    sentences = [sentence for sentence in article.get("sentences", []) if sentence["id"] not in dropped]
    for kept in edits.get("kept", []):
        _lay_over(sentences, kept, comments)
    moves = edits.get("moves", [])
    _move(sentences, moves)
    headline = edits.get("headline") or article.get("headline", "")
    drafted = headline if headline in article.get("headlines", ()) else ""
    result = "\n".join(fact["claim"] for fact in article.get("facts", ()) if "headline" in fact["cues"])
    claims = _claims(edits.get("headline_facts") or result, match_id, None) if headline else []
    passages = [
        {"id": "headline", "text": headline, "paragraph": -2, "kind": "lead", "drafted": drafted, "claims": claims},
        {"id": "standfirst", "text": "", "paragraph": -1, "kind": "lead"},
        *(_passage(sentence, match_id) for sentence in sentences),
    ]
    offered = [{key: p[key] for key in ("id", "text", "kind", "sources")} for p in passages[2:] if not p["own"]]
    offered += [_named(gone, comments) for gone in dropped]
    copy: Json = {"passages": passages, "offered": offered}
    if not article:
        copy |= {"unfilled": True, "moves": [[end and _named(end, comments) for end in move] for move in moves]}
    return copy


def _named(sentence_id: str, comments: list[str]) -> Json:
    """A sentence of which only the id was stored. That held the id of its comment."""
    sources = [comment for comment in comments if re.match(rf"\w+:{re.escape(comment)}(?![\w-])", sentence_id)]
    name = _RENAMED.get(sentence_id, sentence_id)
    return {"id": name, "text": "", "kind": _kind(sentence_id, sentence_id), "sources": sources}


def _lay_over(sentences: list[Json], kept: Json, comments: list[str]) -> None:
    def moment(sentence: Json) -> int:
        places = (comments.index(source) for source in sentence["sources"] if source in comments)
        return -1 if sentence["id"].startswith("lead") else next(places, len(comments))

    ids = [sentence["id"] for sentence in sentences]
    if kept["id"] in ids:
        at = ids.index(kept["id"])
        sentences[at] = kept | {"paragraph": sentences[at]["paragraph"]}
    else:
        later = (n for n, other in enumerate(sentences) if other["sources"] and moment(other) > moment(kept))
        _insert(sentences, next(later, len(ids)), kept)


def _insert(sentences: list[Json], at: int, sentence: Json) -> None:
    sentences.insert(at, sentence | {"paragraph": sentences[max(0, at - 1)]["paragraph"] if sentences else 0})


def _move(sentences: list[Json], moves: list[list[Any]]) -> None:
    """Only the moves that the article does not show yet: making one twice can give another order."""
    ids = [None, *(sentence["id"] for sentence in sentences)]
    moves = [[moved, after] for moved, after in moves if moved != after and moved in ids and after in ids]
    shown, made = set(pairwise(ids)), 0
    neighbours: dict[str | None, str] = {}  # as the moves so far leave them
    for number, (moved, after) in enumerate(moves, 1):
        neighbours = {one: two for one, two in neighbours.items() if moved not in (one, two)} | {after: moved}
        made = number if shown.issuperset(neighbours.items()) else made
    for moved, after in moves[made:]:
        sentence = sentences.pop([one["id"] for one in sentences].index(moved))
        _insert(sentences, [None, *(one["id"] for one in sentences)].index(after), sentence)


def _passage(sentence: Json, match_id: str) -> Json:
    kind, text = _kind(sentence["id"], sentence["facts"]), " ".join(sentence["text"].split())
    drafted = "" if sentence["origin"] == "edited" else text  # the words that an edit replaced were not kept
    comment = next(iter(sentence["sources"]), None) if kind in ("goal", "incident") else None
    same = {key: sentence[key] for key in ("paragraph", "sources")}
    same["id"] = _RENAMED.get(sentence["id"], sentence["id"])
    claims, own = _claims(sentence["facts"], match_id, comment), sentence["id"].startswith("own:")
    return same | {"text": text, "kind": kind, "drafted": drafted, "claims": claims, "own": own}


def _kind(sentence_id: str, about: str) -> str:
    prefix = sentence_id.partition(":")[0]
    if prefix in ("event", "what", "how"):
        return "goal" if re.search(r"\bgoal\b", about) else "incident"
    return {"lead": "lead", "chance": "chance", "interval": "score", "goals": "score"}.get(prefix, "context")


def _claims(facts: str, match_id: str, comment_id: str | None) -> list[Json]:
    claims: list[Json] = []
    for line in facts.splitlines():
        if found := _RESULT.fullmatch(line):
            result = {"score": [int(found[1]), int(found[2])], "finished": found[3] == "True"}
            claims.append({"match_id": match_id, "what": "result", **result})
        elif found := _EVENT.fullmatch(line):
            player = None if found[2] == "None" else found[2]
            score = [int(found[3]), int(found[4])] if found[3] else None
            claims.append(
                {"match_id": match_id, "what": found[1], "player": player, "comment_id": comment_id, "score": score}
            )
    return claims
