"""One short invented match, written in every format."""

import csv
import io
import json

HOME, AWAY = "Aldwick Rovers", "Sporting Verano"
LINES = [
    (None, "Welcome to the Quay, where the rain has stopped."),
    ("1", "We are under way, and Inés Roca has the first touch."),
    ("23", 'GOAL! Quill scores, and it is a "beauty".'),
    ("45+2", "Half-time: Aldwick Rovers 1-0 Sporting Verano"),
    ("67", "Roca is booked; Marsh is replaced by Dunn."),
    ("90+3", "Full-time: Aldwick Rovers 1-0 Sporting Verano"),
]


def lines_of(record):
    return [(str(c.minute) if c.minute else None, c.text) for c in record.match.comments]


def table(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def match_file(lines=LINES, **fields):
    commentary = [{"minute": minute, "text": text} for minute, text in lines]
    return json.dumps({"home": HOME, "away": AWAY, "commentary": commentary} | fields, ensure_ascii=False)


def soccer(lines=LINES, **fields):
    game = {"home": "aldwick-rovers", "guest": "sporting-verano", "commentary": {m or "START": t for m, t in lines}}
    return json.dumps({"0": game | fields})


def goal(lines=LINES):
    data = {"commentary": [[minute or [], text] for minute, text in lines], "news": ["Aldwick won."]}
    return json.dumps([{"id": 7, "home": "aldwick-rovers", "guest": "sporting-verano", "data": data}])


def ucl(lines=LINES):
    header = "time,comment,event,event_player,event_team,home_team,away_team,full_time_score,date,link"
    facts = [HOME, AWAY, "1 - 0", "03/04/26", "https://example.org/match/abc"]
    rows = [[m, t, *(["goal", "['Quill']", HOME] if m == "23" else [""] * 3), *facts] for m, t in lines]
    return table([header.split(","), *rows])


def espn(lines=LINES):
    teams = [{"homeAway": s, "team": {"id": s, "displayName": name}} for s, name in (("home", HOME), ("away", AWAY))]
    commentary = [{"time": {"displayValue": minute or ""}, "text": text} for minute, text in lines]
    return json.dumps({"header": {"id": "12", "competitions": [{"competitors": teams}]}, "commentary": commentary})


def guardian(lines=LINES):
    blocks = [{"id": t[:9], "bodyHtml": f"<p><b>{m} min: </b>{t}</p>" if m else f"<p>{t}</p>"} for m, t in lines]
    content = {"id": "football/live/x", "webTitle": f"{HOME} v {AWAY}: Harbour Cup – live!", "blocks": {"body": blocks}}
    return json.dumps({"response": {"content": content}})


def plain(pattern):
    return lambda lines=LINES: "".join(pattern.format(m, t) if m else f"{t}\n\n" for m, t in lines)


WRITERS = {
    "match file": match_file,
    "soccer": soccer,
    "goal": goal,
    "ucl": ucl,
    "espn": espn,
    "guardian": guardian,
    "csv": lambda lines=LINES: table([("Minute", "Text"), *lines]),
    "semicolons": lambda lines=LINES: table([("Commentary", "Time"), *((t, m) for m, t in lines)], ";"),
    "tsv without header": lambda lines=LINES: table(lines, "\t"),
    "other headings": lambda lines=LINES: table([("", "When", "What"), *((i, *row) for i, row in enumerate(lines))]),
    "sports mole": lambda lines=LINES: table(
        [("", "time", "text"), *((i, f"{m} min" if m else "6.46pm", t) for i, (m, t) in enumerate(lines))]
    ),
    "apostrophes": plain("{}' {}\n"),
    "min": plain("{} min: {}\n"),
    "brackets": plain("[{}’] {}\n"),
    "own line": plain("{}'\n{}\n\n"),
    "own line, spaced": plain("{}\n\n{}\n\n"),
}
