"""SoccerNet-Caption: Flashscore's commentary, with line-ups whose `facts` are the gold events."""

import re
from collections.abc import Iterator
from typing import Any

from core.clock import Minute, minute_of_half, parse_minute
from core.match import SIDES, Comment, Match, Side, TeamSheet, make_comments
from core.readers.fields import with_text_fields
from core.reference import GoldEvent, Record, Reference
from core.text import words

_GOALS = ("soccer-ball", "soccer-ball-own")
# By a fact's type: the event, and the labels of the comments that can tell it. Type 6, going off, is part of type 7.
_FACTS = {
    "1": ("yellow_card", ("y-card", "yr-card")),
    "2": ("red_card", ("r-card", "yr-card")),
    "3": ("goal", _GOALS),
    "4": ("goal", _GOALS),
    "7": ("substitution", ("substitution",)),
    "8": ("assist", _GOALS),
}
_MINUTES_APART = 4
Labelled = list[tuple[Comment, str]]


def _minute(game_time: str) -> Minute | None:
    """`2 - 16:59` is in the second half. Lines that the video could not place are stamped `3 - 00:00`."""
    half, minutes, seconds = map(int, re.findall(r"\d+", game_time))
    return minute_of_half(half, 60 * minutes + seconds) if half in (1, 2) else None


def _name(player: dict[str, Any]) -> str:
    return str(player.get("long_name") or player["name"]).strip()


def _sheet(players: list[dict[str, Any]]) -> TeamSheet:
    return TeamSheet(
        *(tuple(_name(p) for p in players if bool(p.get("starting")) == starts) for starts in (True, False))
    )


def _telling(
    comments: Labelled, labels: tuple[str, ...], minute: Minute | None, name: str, kind: str
) -> tuple[str | None, str]:
    """The id and the label of the comment that tells a fact: near its minute, and if possible with its player."""
    near = [
        (not set(words(name)) & set(words(comment.text)), apart, comment.id, label)
        for comment, label in comments
        if label in labels and minute and comment.minute
        if (apart := abs(comment.minute.elapsed - minute.elapsed)) <= _MINUTES_APART
    ]
    unnamed, _, comment_id, label = min(near, default=(True, 0, None, ""))
    return (None, "") if unnamed and kind != "goal" else (comment_id, label)


def _events(side: Side, players: list[dict[str, Any]], comments: Labelled) -> Iterator[GoldEvent]:
    names = {player.get("hash"): _name(player) for player in players}
    for player in players:
        for fact in (fact for fact in player.get("facts", ()) if fact["type"] in _FACTS):
            kind, labels = _FACTS[fact["type"]]
            minute = parse_minute(fact["time"].partition(" ")[0])
            comment_id, label = _telling(comments, labels, minute, _name(player), kind)
            yield GoldEvent(
                "red_card" if label == "yr-card" or "Red" in fact["description"] else kind,
                side,
                _name(player),
                names.get(fact["linked_player_hash"], fact["description"]) if kind == "substitution" else None,
                minute,
                comment_id,
                own_goal=fact["type"] == "4",
            )


def _penalties(
    squads: dict[Side, list[dict[str, Any]]], untold: list[tuple[Comment, dict[str, Any]]]
) -> Iterator[GoldEvent]:
    """No fact records a penalty goal. Its comment is labelled as a goal, and names the taker first."""
    players = {player.get("hash"): (side, _name(player)) for side in SIDES for player in squads[side]}
    for comment, row in untold:
        taker = re.search(r"\[PLAYER_(\w+)\]", row.get("identified", ""))
        if row.get("label") == "soccer-ball" and taker and taker[1] in players:
            yield GoldEvent("goal", *players[taker[1]], None, comment.minute, comment.id, penalty=True)


def read_caption(game: dict[str, Any]) -> Record:
    rows = [row for row in reversed(game["annotations"]) if row["description"].strip()]
    comments = make_comments((_minute(row["gameTime"]), row["description"]) for row in rows)
    labelled = [(comment, row.get("label", "")) for comment, row in zip(comments, rows, strict=True)]
    squads = {side: game["lineup"][side]["players"] for side in SIDES}
    day = re.match(r"(\d\d)/(\d\d)/(\d{4})", game.get("gameDate", ""))
    crowd = re.sub(r"\D", "", "".join(game.get("attendance") or ()))
    match = Match(
        id="",
        home=game["gameHomeTeam"].strip(),
        away=game["gameAwayTeam"].strip(),
        comments=comments,
        home_sheet=_sheet(squads["home"]),
        away_sheet=_sheet(squads["away"]),
        date=day and f"{day[3]}-{day[2]}-{day[1]}",
        venue=re.sub(r" \(.*", "", (game.get("venue") or [""])[0]) or None,
        attendance=int(crowd) if crowd else None,
        aliases=tuple((side, name) for side in SIDES for name in game.get(side, {}).get("names", ())),
    )
    events = [event for side in SIDES for event in _events(side, squads[side], labelled)]
    told = {event.comment_id for event in events if event.type == "goal"}
    events += _penalties(squads, [pair for pair in zip(comments, rows, strict=True) if pair[0].id not in told])
    events.sort(key=lambda event: (event.minute or Minute(0), event.type == "assist"))
    score = re.fullmatch(r"(\d+) - (\d+)", game.get("score", ""))
    return with_text_fields(Record(match, Reference(tuple(events), score and (int(score[1]), int(score[2])))))
