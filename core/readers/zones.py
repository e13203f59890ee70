"""The day of a kick-off at the ground, for a source that gives UTC and a country."""

from collections import defaultdict
from datetime import date, datetime
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from core.text import words

ESPN_ZONE = "America/New_York"  # of its scoreboard's days
_OTHER_NAMES = {"US": "USA", "CN": "China PR", "TW": "Chinese Taipei", "KR": "Korea Republic"}


def _table(name: str) -> list[list[str]]:
    lines = (files("tzdata") / "zoneinfo" / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _key(country: str) -> frozenset[str]:
    """`Korea (South)` is `South Korea`."""
    return frozenset(words(country)) - {"and"}


@cache
def _zones() -> dict[frozenset[str], list[str]]:
    by_code = defaultdict(list)
    for code, _, zone, *_ in _table("zone.tab"):
        by_code[code].append(zone)
    return {_key(name): by_code[code] for code, name in (*_table("iso3166.tab"), *_OTHER_NAMES.items())}


def day_at_the_ground(moment: datetime, country: str) -> date:
    """Matches are played late in the day and never early, so a wide country's westernmost zone dates them all."""
    return min(moment.astimezone(ZoneInfo(zone)).date() for zone in _zones().get(_key(country)) or [ESPN_ZONE])
