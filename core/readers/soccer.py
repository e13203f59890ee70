"""The SOCCER corpus (Zhang and Eickhoff, 2021)."""

import re
from collections.abc import Iterator
from typing import Any

from core.clock import Minute, parse_minute
from core.limits import MAX_COMMENTS, check_limit
from core.match import SIDES, Match, Side, TeamSheet, make_comments, opponent
from core.names.teams import name_from_slug
from core.readers.dates import iso_date
from core.readers.fields import with_text_fields
from core.readers.notes import Notes, note
from core.reference import GoldEvent, Record, Reference
from core.text import simplify, word_count

Json = dict[str, Any]
_KEYS: dict[Side, str] = {"home": "home", "away": "guest"}
_NAMED = {"START": Minute(-1), "BREAK": Minute(45, 99), "END": Minute(999)}


def read_soccer(game: Json, source_id: str = "") -> Record:
    check_limit(len(game["commentary"]), MAX_COMMENTS, "comments in a match")
    notes: Notes = []
    paragraphs = in_time_order(_paragraphs(game["commentary"], notes))
    comments = make_comments((parse_minute(stamp), text) for stamp, text in paragraphs.items())
    match = Match(
        id="",
        home=name_from_slug(game["home"].strip()),
        away=name_from_slug(game["guest"].strip()),
        comments=comments,
        home_sheet=_sheet(game, "home"),
        away_sheet=_sheet(game, "guest"),
        date=iso_date(game.get("date")),
        competition=game.get("comp_title"),
    )
    comment_ids = {stamp: comment.id for stamp, comment in zip(paragraphs, comments, strict=True)}
    goals = [int(number) for number in re.findall(r"\d+", str(game.get("score")))]
    reference = Reference(
        events=tuple(_gold(in_time_order(game["states"]), match, comment_ids)) if game.get("states") else None,
        score=(goals[0], goals[1]) if len(goals) >= 2 else None,
        report=game.get("report"),
    )
    return with_text_fields(Record(match, reference, source_id, tuple(notes)))


def _paragraphs(commentary: Json, notes: Notes) -> Json:
    """Under a key that is no time, a sentence is a comment and anything else is not."""
    strange = {key: text for key, text in commentary.items() if key.upper() not in _NAMED and not parse_minute(key)}
    prose = {key for key, text in strange.items() if isinstance(text, str) and word_count(text) > 3}
    note(notes, "Not understood as minutes", (key for key in strange if key in prose))
    note(notes, "Unknown keys were ignored", (key for key in strange if key not in prose))
    return {
        key: text for key, text in commentary.items() if (key in prose or key not in strange) and text and text.strip()
    }


def in_time_order(stamped: Json) -> Json:
    """JSON objects have no order to rely on: some programs sort their keys as text."""
    times, last = {}, _NAMED["START"]
    for stamp in stamped:
        times[stamp] = last = _NAMED.get(stamp.upper()) or parse_minute(stamp) or last
    return {stamp: stamped[stamp] for stamp in sorted(stamped, key=times.__getitem__)}


def _sheet(game: Json, key: str) -> TeamSheet | None:
    starters, bench = (
        tuple(name.strip() for _, name in game.get(f"{key}_{part}") or ()) for part in ("lineup", "subs")
    )
    return TeamSheet(starters, bench) if starters else None


def _gold(states: Json, match: Match, comment_ids: dict[str, str]) -> Iterator[GoldEvent]:
    playing = {side: {simplify(name) for name in (match.sheet(side) or TeamSheet()).starters} for side in SIDES}
    score = dict.fromkeys(SIDES, 0)
    for stamp, state in states.items():
        minute, comment_id = parse_minute(stamp), comment_ids.get(stamp)
        before = score
        if state.get("cumulative_score"):
            score = dict(zip(SIDES, map(int, state["cumulative_score"]), strict=True))
        for side in SIDES:
            listed = state.get(_KEYS[side]) or {}
            # An own goal is listed like any other, and shows only in whose score went up.
            own_goal = score[side] == before[side] and score[opponent(side)] > before[opponent(side)]
            for kind in ("goal", "assist", "yellow_card", "red_card"):
                for player in listed.get(kind) or ():
                    yield GoldEvent(kind, side, player.strip(), None, minute, comment_id, own_goal and kind == "goal")
            for on, off in listed.get("swap") or ():
                if simplify(on) in playing[side] and simplify(off) not in playing[side]:
                    on, off = off, on
                playing[side] = playing[side] - {simplify(off)} | {simplify(on)}
                yield GoldEvent("substitution", side, on, off, minute, comment_id)
