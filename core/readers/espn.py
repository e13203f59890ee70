"""ESPN `summary` replies."""

import re
from collections import Counter
from datetime import datetime
from typing import Any

from core.clock import parse_minute
from core.match import SIDES, CalledOff, Comment, Match, Side, TeamSheet, make_comments, opponent
from core.readers.fields import with_text_fields
from core.readers.zones import day_at_the_ground
from core.reference import GoldEvent, Record, Reference

Json = dict[str, Any]

_CALLED_OFF: dict[str, CalledOff] = {"postpone": "postponed", "cancel": "cancelled", "abandon": "abandoned"}


def read_espn(reply: Json) -> Record:
    header = reply["header"]
    contest = header["competitions"][0]
    teams = {entry["homeAway"]: entry for entry in contest["competitors"]}
    sheets = {entry["homeAway"]: _sheet(entry["roster"]) for entry in reply.get("rosters", []) if entry.get("roster")}
    comments = make_comments(
        (parse_minute(line.get("time", {}).get("displayValue", "")), line.get("text", ""))
        for line in reply.get("commentary", [])
    )
    info = reply.get("gameInfo", {})
    crowd = str(info.get("attendance"))
    match = Match(
        id=f"espn:{header['id']}",
        home=teams["home"]["team"]["displayName"].strip(),
        away=teams["away"]["team"]["displayName"].strip(),
        comments=comments,
        home_sheet=sheets.get("home"),
        away_sheet=sheets.get("away"),
        date=_local_date(contest.get("date"), info.get("venue", {}).get("address", {}).get("country")),
        competition=header.get("league", {}).get("name"),
        venue=info.get("venue", {}).get("fullName"),
        attendance=int(crowd) if re.fullmatch(r"[1-9][0-9]{0,6}", crowd) else None,
        aliases=_aliases(comments, sheets),
        called_off=called_off(status_of(contest), any(comment.minute for comment in comments)),
    )
    sides = {teams[side]["team"]["id"]: side for side in SIDES}
    scored = all("score" in teams[side] for side in SIDES) and match.called_off in (None, "abandoned")
    story = reply.get("article", {}).get("story")
    reference = Reference(
        events=tuple(e for key in reply["keyEvents"] for e in _gold(key, sides)) if "keyEvents" in reply else None,
        score=(int(teams["home"]["score"]), int(teams["away"]["score"])) if scored else None,
        report=_paragraphs(story) if story else None,
    )
    return with_text_fields(Record(match, reference, str(header["id"])))


def status_of(contest: Json) -> Json:
    return (contest.get("status") or {}).get("type") or {}


def called_off(status: Json, started: bool) -> CalledOff | None:
    """ESPN's `post` means only that nothing more is coming today."""
    words = f"{status.get('name')} {status.get('description')}".lower()
    if named := next((kind for word, kind in _CALLED_OFF.items() if word in words), None):
        return named
    if status.get("state") == "post" and status.get("completed") is False:
        return "abandoned" if started else "postponed"
    return None


def _local_date(kick_off: str | None, country: str | None) -> str | None:
    try:
        moment = datetime.fromisoformat(kick_off or "")
    except ValueError:
        return None
    return (day_at_the_ground(moment, str(country)) if moment.tzinfo else moment.date()).isoformat()


def _sheet(roster: list[Json]) -> TeamSheet:
    def names(starter: bool) -> tuple[str, ...]:
        return tuple(p["athlete"]["displayName"].strip() for p in roster if bool(p.get("starter")) == starter)

    return TeamSheet(names(True), names(False))


def _aliases(comments: tuple[Comment, ...], sheets: dict[str, TeamSheet]) -> tuple[tuple[Side, str], ...]:
    """The commentary may call a team something else than the header does: see what follows its players' names."""
    text = " ".join(comment.text for comment in comments)
    found = []
    for side in SIDES:
        if starters := sheets.get(side, TeamSheet()).starters:
            brackets = Counter(re.findall(rf"(?:{'|'.join(map(re.escape, starters))}) \(([^()]+)\)", text))
            found += [(side, name) for name, _ in brackets.most_common(1)]
    return tuple(found)


def _gold(key: Json, sides: dict[str, Side]) -> list[GoldEvent]:
    kind, side = key["type"]["text"], sides.get(key.get("team", {}).get("id"))
    if side is None or key.get("shootout"):
        return []
    first, second = ([p.get("athlete", {}).get("displayName", "") for p in key.get("participants", [])] + ["", ""])[:2]
    minute = parse_minute(key.get("clock", {}).get("displayValue", ""))
    if kind == "Own Goal":
        return [GoldEvent("goal", opponent(side), first, minute=minute, own_goal=True)]
    if kind.startswith("Goal") or kind == "Penalty - Scored":
        goal = GoldEvent("goal", side, first, minute=minute, penalty=kind.startswith("Penalty"))
        return [goal, GoldEvent("assist", side, second, minute=minute)] if second else [goal]
    if kind.startswith("Penalty"):
        return [GoldEvent("missed_penalty", side, first, minute=minute)]
    if kind == "Substitution":
        return [GoldEvent("substitution", side, first, second, minute)]
    if kind in ("Yellow Card", "Red Card"):
        return [GoldEvent(kind.lower().replace(" ", "_"), side, first, minute=minute)]
    return []


def _paragraphs(html: str) -> str:
    from bs4 import BeautifulSoup  # slow to import, and the window should not wait for it

    soup = BeautifulSoup(html, "html.parser")
    return "\n".join(" ".join(p.get_text().split()) for p in soup.find_all("p") or [soup] if p.get_text().strip())
