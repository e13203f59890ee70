"""What every format prints: headline, standfirst, byline, paragraphs and match facts, as clean lines of text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from core.match import SIDES, Match, Score
from core.names.linking import linker_for
from core.report.article import Article
from core.report.style import HouseStyle
from core.tracking.state import Event, State

FACTS_TITLE = "Match facts"

# Control characters, marks that turn the text around, and what XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LISTED_EVENTS = (("goal", "goals"), ("yellow_card", "yellow cards"), ("red_card", "red cards"))

Fact = tuple[str, str]  # a label and its value


@dataclass(frozen=True)
class Report:
    headline: str
    paragraphs: tuple[str, ...]
    facts: tuple[Fact, ...]  # empty without the facts box
    standfirst: str = ""
    author: str = ""

    @property
    def byline(self) -> str:
        return self.author and f"By {self.author}"


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def make_report(article: Article, state: State, match: Match, facts_box: bool) -> Report:
    facts = _facts(state, match, article.style) if facts_box else ()
    return Report(
        one_line(article.headline),
        tuple(filter(None, map(one_line, article.text.split("\n")))),
        tuple((one_line(label), one_line(value)) for label, value in facts if value),
        one_line(article.standfirst),
        re.sub(r"(?i)^by ", "", one_line(article.byline)),
    )


def _facts(state: State, match: Match, style: HouseStyle) -> Iterator[tuple[str, str | None]]:
    teams = {side: style.club_name(match.team(side)) for side in SIDES}
    home, away = teams.values()
    if state.unplayed:
        yield state.phase.title(), f"{home} v {away}"
        return
    label = {"full_time": "Result", "half_time": "Half-time", "abandoned": "Abandoned at"}.get(state.phase, "Latest")
    extra_time = " (after extra time)" if state.extra_time and state.phase == "full_time" else ""
    yield label, f"{home} {_digits(state.score, style)} {away}{extra_time}"
    yield "Penalties", _digits(state.shootout, style)
    yield "Aggregate", _digits(state.aggregate, style)
    for kind, title in _LISTED_EVENTS:
        for side in SIDES:
            events = (event for event in state.events if event.type == kind and event.scoring_side == side)
            yield f"{teams[side]} {title}", ", ".join(map(_mention, events))
    for side, sheet in linker_for(match).sheets.items():
        changes = [event for event in state.events if event.type == "substitution" and event.team == side]
        yield f"{teams[side]} line-up", ", ".join(_with_replacement(name, changes) for name in sheet.starters)
        yield f"{teams[side]} bench", ", ".join(sheet.bench if sheet.starters else ())  # or it is a whole squad
    yield "Competition", match.competition or state.competition
    yield "Date", match.date
    yield "Venue", match.venue or state.venue
    attendance = match.attendance or state.attendance
    yield "Attendance", f"{attendance:,}" if attendance else None


def _digits(score: Score | None, style: HouseStyle) -> str | None:
    return f"{score[0]}{style.score_dash}{score[1]}" if score else None


def _mention(event: Event) -> str:
    kinds = (("own goal", event.own_goal), ("penalty", event.penalty), ("second yellow", event.second_yellow))
    parts = (event.player or "Unknown player", event.minute, *(f"({note})" for note, applies in kinds if applies))
    return " ".join(str(part) for part in parts if part)


def _with_replacement(player: str, changes: Iterable[Event]) -> str:
    """`Quill (Marsh 60, Roca 85)`: a substitute may be replaced in turn."""
    replacements = []
    playing: str | None = player
    for change in changes:
        if playing and change.player_off == playing:
            replacements.append(_mention(change))
            playing = change.player
    return f"{player} ({', '.join(replacements)})" if replacements else player
