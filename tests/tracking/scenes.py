"""Short invented scenes between two invented teams, and what the tracker should make of them."""

import pytest

from core.clock import parse_minute
from core.desk import Desk, complete
from core.match import Match, TeamSheet, make_comments

ALDWICK = TeamSheet(
    starters=(
        "Owen Pryce", "Callum Reeve", "Daan van der Molen", "Sean O'Rourke", "Lewis Hartley-Cole", "Ben Marsh",
        "Kofi Danso", "Jamie Walsh", "Harry Long", "Adam Costa", "Tom Quill",
    ),
    bench=("Neil Garvey", "Ryan Walsh", "Eli Thorne", "Max Okafor", "Sam Pickering"),
)  # fmt: skip
VERANO = TeamSheet(
    starters=(
        "Iker Ibarra", "Nico Roca", "Andrés Muñoz", "Pablo Ferrer", "Hugo Salcedo", "Tiago Costa", "Mateo Beltrán",
        "Tavinho", "Emil Lindgren", "Luka Vidmar", "Darío Escudero",
    ),
    bench=("Bruno Lago", "Marco Ruano", "Iván Prieto", "Yuri Baranov", "Leo Duarte"),
)  # fmt: skip


def play(models, *lines, **match_fields):
    """The state after the `(minute, text)` lines, as the shipped model reads them."""
    comments = make_comments((parse_minute(str(minute)) if minute else None, text) for minute, text in lines)
    fields = {"home_sheet": ALDWICK, "away_sheet": VERANO, **match_fields}
    match = Match("scene", "Aldwick Rovers", "Sporting Verano", comments, **fields)
    return complete(Desk(match), models, tracker_only=True).state()


def told(events):
    """Each event in a few words: `home goal Tom Quill (penalty)`, `away substitution Leo Duarte for Tavinho`."""
    return [
        f"{event.team} {event.type} {event.player or 'unnamed'}"
        + (f" for {event.player_off}" if event.player_off else "")
        + "".join(f" ({detail})" for detail in ("own_goal", "penalty", "second_yellow") if getattr(event, detail))
        for event in events
    ]


def scene(name, *lines, score=(0, 0), events=(), incidents=(), **state_fields):
    """A row of a table. The score, events and incidents are always checked, so a scene also says what must not be."""
    expected = {"score": score, "events": list(events), "incidents": list(incidents), **state_fields}
    return pytest.param(lines, expected, id=name)


def seen(state, expected):
    """The parts of a state that a scene speaks of. `minutes` are those of the events."""
    minutes = [event.minute and str(event.minute) for event in state.events]
    readable = {"events": told(state.events), "incidents": told(state.incidents), "minutes": minutes}
    return {name: readable[name] if name in readable else getattr(state, name) for name in expected}
