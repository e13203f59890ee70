"""The editor's corrections as training labels."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from core.match import Match, text_key
from core.tracking.corrections import Correction
from core.tracking.state import Event, State

_ROLES = {"yellow_card": "yellow", "disallowed_goal": "disallowed", "rescinded_card": "rescinded", "substitution": "on"}


def _marks(event: Event) -> list[list[str]]:
    role = _ROLES.get(event.type, event.type)
    if event.type == "goal":
        role = "own_goal" if event.own_goal else "scorer"
    elif event.type == "red_card":
        role = "second_yellow" if event.second_yellow else "red"
    return [[role, name, event.team] for role, name in ((role, event.player), ("off", event.player_off)) if name]


def correction_labels(match: Match, state: State, corrections: Sequence[Correction] = ()) -> bytes:
    rows = correction_rows(match, state, corrections)
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def correction_rows(match: Match, state: State, corrections: Sequence[Correction]) -> Iterator[dict[str, Any]]:
    """Each comment that the editor ruled on, with all that the corrected state has in it."""
    events = (*state.events, *state.incidents)
    ruled = {event.comment_id for event in events if event.corrected}
    ruled |= {correction.before.comment_id for correction in corrections if isinstance(correction.before, Event)}
    for comment in (comment for comment in match.comments if comment.id in ruled):
        own = [event for event in events if event.comment_id == comment.id]
        flags = {"goal": "goal", "disallowed_goal": "no_goal"}
        yield {
            "source": "editor",
            "match": match.id,
            "key": text_key(comment.text),
            "text": comment.text,
            "flags": sorted({flags[e.type] for e in own if e.type in flags} | {"penalty" for e in own if e.penalty}),
            "marks": [mark for event in own for mark in _marks(event)],
        }
