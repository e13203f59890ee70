"""A short invented match, in the words that the fake models know."""

import json

from app.window.dialogs.preview import Preview
from tests.loopback import AWAY, AWAY_SHEET, HOME, HOME_SHEET

LINES = [
    ("1'", "First Half begins."),
    ("8'", "Marsh bends a shot just wide of the far post."),
    ("12'", "Goal! Quill sweeps a low shot into the net from ten yards."),
    ("20'", "Soler is booked for a trip."),
    ("31'", "Roca hits a rising drive against the bar from distance."),
    ("45'", "Half-time, and the players head in."),
    ("52'", "Finch heads a corner over the bar at the near post."),
    ("60'", "Hale comes on for Marsh."),
    ("71'", "Goal! Roca curls a free-kick into the net from the left."),
    ("80'", "Ibarra saves a fierce volley from Finch with one hand."),
    ("88'", "Goal! Hale glances a header into the net at the far post."),
    ("90'+3'", "Full-time, and the referee ends it."),
]


def match_file(folder, lines=LINES, home=HOME, **details):
    sheets = {"home": HOME_SHEET, "away": AWAY_SHEET}
    content = {
        "home": home,
        "away": AWAY,
        "lineups": {side: {"starters": starters, "bench": bench} for side, (starters, bench) in sheets.items()},
        "commentary": [{"minute": minute, "text": text} for minute, text in lines],
        **details,
    }
    (folder / "match.json").write_text(json.dumps(content))
    return folder / "match.json"


async def accept_preview(user):
    await user.submit(await user.dialog(Preview))
    await user.settle()
