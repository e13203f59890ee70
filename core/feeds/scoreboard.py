"""ESPN's scoreboard: the matches of one league on one day."""

import asyncio
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, Literal
from urllib.parse import quote
from zoneinfo import ZoneInfo

import httpx

from core.errors import MatchdeskError
from core.feeds.fetching import fetch_json
from core.feeds.services import espn_base
from core.match import Score
from core.readers.espn import called_off
from core.readers.zones import ESPN_ZONE

FixtureStatus = Literal["upcoming", "live", "over"]
_STAGES: dict[str, FixtureStatus] = {"pre": "upcoming", "in": "live", "post": "over"}
_LONGEST_MATCH = timedelta(hours=4)

LEAGUES = {  # ESPN's code: the name to show
    "eng.1": "Premier League",
    "eng.2": "Championship",
    "eng.3": "League One",
    "eng.4": "League Two",
    "eng.fa": "FA Cup",
    "eng.league_cup": "League Cup",
    "eng.w.1": "Women's Super League",
    "sco.1": "Scottish Premiership",
    "esp.1": "La Liga",
    "ger.1": "Bundesliga",
    "ita.1": "Serie A",
    "fra.1": "Ligue 1",
    "ned.1": "Eredivisie",
    "por.1": "Primeira Liga",
    "usa.1": "MLS",
    "usa.nwsl": "NWSL",
    "mex.1": "Liga MX",
    "bra.1": "Brasileirão",
    "arg.1": "Argentine Primera División",
    "uefa.champions": "Champions League",
    "uefa.wchampions": "Women's Champions League",
    "uefa.europa": "Europa League",
    "uefa.europa.conf": "Conference League",
    "conmebol.libertadores": "Copa Libertadores",
    "fifa.world": "World Cup",
    "fifa.wwc": "Women's World Cup",
    "uefa.euro": "European Championship",
    "uefa.nations": "Nations League",
    "fifa.friendly": "International friendlies",
}


@dataclass(frozen=True)
class ListedMatch:
    home: str
    away: str
    kickoff: datetime  # with its time zone
    stage: FixtureStatus
    status: str  # in ESPN's words: "Scheduled", "67'", "FT", "Postponed"
    score: Score | None  # None if it has not been played
    address: str  # for `open_feed`


async def fixtures(league: str, day: date) -> list[ListedMatch]:
    """Those that kick off on this computer's `day`, and any still being played from the evening before, in order.

    `league` is any ESPN code, listed in LEAGUES or not.
    """
    start, end = (datetime.combine(day, moment).astimezone() for moment in (time.min, time.max))
    # ESPN takes one day at a time, and its days are US Eastern.
    first, last = (moment.astimezone(ZoneInfo(ESPN_ZONE)).date() for moment in (start - _LONGEST_MATCH, end))
    days = await asyncio.gather(*(_listed(league, first + timedelta(n)) for n in range((last - first).days + 1)))
    found = {fixture.address: fixture for listed in days for fixture in listed}.values()
    wanted = (one for one in found if one.kickoff <= end and (start <= one.kickoff or one.stage == "live"))
    return sorted(wanted, key=lambda fixture: fixture.kickoff)


async def _listed(league: str, day: date) -> list[ListedMatch]:
    base = f"{espn_base()}/{quote(league.strip(), safe='')}"
    reply = await fetch_json(httpx.URL(f"{base}/scoreboard", params={"dates": f"{day:%Y%m%d}"}))
    try:
        return [_fixture(event, base) for event in reply["events"]]
    except (LookupError, TypeError, AttributeError, ValueError):
        raise MatchdeskError(f"ESPN's reply for {LEAGUES.get(league, league)} is not a scoreboard.") from None


def _fixture(event: dict[str, Any], base: str) -> ListedMatch:
    teams = {entry["homeAway"]: entry for entry in event["competitions"][0]["competitors"]}
    status = event["status"]["type"]
    stage = _STAGES.get(status["state"], "upcoming")
    goals = [str(teams[side].get("score", "")) for side in ("home", "away")]
    off = called_off(status, started=goals != ["0", "0"])
    played = stage != "upcoming" and off in (None, "abandoned") and all(count.isdecimal() for count in goals)
    return ListedMatch(
        home=teams["home"]["team"]["displayName"],
        away=teams["away"]["team"]["displayName"],
        kickoff=datetime.fromisoformat(event["date"]).astimezone(),
        stage=stage,
        # Before kick-off the short form is only the time again, in US Eastern.
        status=status.get("description" if stage == "upcoming" or off else "shortDetail", ""),
        score=(int(goals[0]), int(goals[1])) if played else None,
        address=str(httpx.URL(f"{base}/summary", params={"event": event["id"]})),
    )
