"""SoccerNet-Caption, on an invented match."""

import json

from core.match import TeamSheet
from core.readers.files import read_text
from tests.readers.samples import AWAY, HOME, lines_of


def player(name, starting, *facts):
    keys = ("type", "time", "description", "linked_player_hash")
    listed = [dict(zip(keys, fact, strict=True)) for fact in facts]
    return {"hash": name, "name": name.split()[1], "long_name": name, "starting": starting, "facts": listed}


LINES = [
    ("1 - 22:10", "soccer-ball", "Goal! Ada Quill heads in."),
    ("1 - 46:30", "y-card", "Inés Roca is booked."),
    ("2 - 16:59", "substitution", "Jo Dunn replaces Ada Quill."),
    ("2 - 30:05", "soccer-ball-own", "Inés Roca turns it into her own net."),
    ("3 - 00:00", "", "That is all."),
]
HOME_PLAYERS = [
    player("Ada Quill", True, ("3", "23'", "", "")),
    player("Jo Dunn", False, ("7", "62'", "", "Ada Quill")),
]
AWAY_PLAYERS = [player("Inés Roca", True, ("1", "45+2'", "Yellow Card", ""), ("4", "76'", "Own goal", ""))]
GAME = {
    "gameHomeTeam": HOME,
    "gameAwayTeam": AWAY,
    "gameDate": "04/03/2026 - 19:45",
    "score": "2 - 0",
    "venue": ["The Quay (Aldwick)"],
    "attendance": ["1 204"],
    "away": {"names": ["Verano"]},
    "lineup": {"home": {"players": HOME_PLAYERS}, "away": {"players": AWAY_PLAYERS}},
    "annotations": [{"gameTime": time, "label": label, "description": text} for time, label, text in LINES[::-1]],
}


def test_the_match_and_its_gold_events():
    (record,) = read_text(json.dumps(GAME), "caption")
    match, ids = record.match, [comment.id for comment in record.match.comments]
    assert [minute for minute, _ in lines_of(record)] == ["23", "45+2", "62", "76", None]
    assert (match.date, match.venue, match.attendance) == ("2026-03-04", "The Quay", 1204)
    assert (match.home_sheet, match.aliases) == (TeamSheet(("Ada Quill",), ("Jo Dunn",)), (("away", "Verano"),))
    assert record.reference.score == (2, 0)
    assert [(e.type, e.team, e.player, e.player_off, e.own_goal, e.comment_id) for e in record.reference.events] == [
        ("goal", "home", "Ada Quill", None, False, ids[0]),
        ("yellow_card", "away", "Inés Roca", None, False, ids[1]),
        ("substitution", "home", "Jo Dunn", "Ada Quill", False, ids[2]),
        ("goal", "away", "Inés Roca", None, True, ids[3]),
    ]


def test_a_penalty_goal_has_no_fact_and_is_known_from_its_comment():
    kick = {"gameTime": "2 - 40:10", "label": "soccer-ball", "description": "Jo Dunn scores from the spot."}
    home = {"players": [*HOME_PLAYERS[:1], HOME_PLAYERS[1] | {"hash": "x7"}]}
    game = GAME | {"lineup": GAME["lineup"] | {"home": home}}
    game["annotations"] = [kick | {"identified": "[PLAYER_x7] scores from the spot."}, *GAME["annotations"][1:]]
    (record,) = read_text(json.dumps(game), "caption")
    last = record.reference.events[-1]
    assert (last.type, last.team, last.player, last.penalty) == ("goal", "home", "Jo Dunn", True)
    assert last.comment_id == record.match.comments[-1].id
