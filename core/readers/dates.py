"""The date of a match."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import groupby, pairwise

from core.limits import MAX_MATCHES, check_limit
from core.readers.notes import Notes, note

_NAMED_MONTH = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d %b %y", "%d %B %y")
_TIME = re.compile(r",?[T ]+(?P<hour>\d{1,2})(?::\d\d|(?:\.\d\d)? ?[apAP][mM]).*")
_WEEKDAY_OR_FILLER = re.compile(r"\b(?:mon|tue|wed|thu|fri|sat|sun|the)[a-z]*|(?<=sep)t\b", re.I)


def _readings(written: str | None, month_first: bool = False) -> tuple[str, ...]:
    day = _TIME.sub("", (written or "")[:60].strip())
    day = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", day)
    day = " ".join(re.findall(r"\d+|[A-Za-z]{3,}", _WEEKDAY_OR_FILLER.sub("", day)))
    orders = ["%m %d"] if month_first else ["%m %d", "%d %m"]
    numeric = [f"{order} {year}" for order in orders for year in ("%Y", "%y")]
    readings = []
    for pattern in ("%Y %m %d", *_NAMED_MONTH, *numeric):
        with suppress(ValueError):
            readings.append(datetime.strptime(day, pattern).date().isoformat())
    return tuple(dict.fromkeys(readings))


def iso_date(written: str | None, month_first: bool = False) -> str | None:
    """A date in ISO form. One that could mean two days, such as 01/02/2026, is left out rather than guessed."""
    readings = _readings(written, month_first)
    return readings[0] if len(readings) == 1 else None


def _spelt_alike(days: list[str]) -> list[str]:
    """Each day in one way. One that could mean two days stays apart from both."""
    check_limit(len(set(days)), MAX_MATCHES, "matches in a file")
    first: dict[object, str] = {}
    spelling = {day: first.setdefault(_readings(day) or day, day) for day in dict.fromkeys(days)}
    return [spelling[day] for day in days]


def match_days(cells: list[str]) -> list[str]:
    """A column of dates without their times of day. A match that passes midnight keeps the day it began on."""
    cells = [_from_serial(cell) for cell in cells]
    runs = [(day, list(run)) for day, run in groupby(cells, lambda cell: _TIME.sub("", cell[:60]))]
    days = [day for day, _ in runs]
    for index, ((_, before), (_, after)) in enumerate(pairwise(runs)):
        hours = _hour(before[-1]), _hour(after[0])
        if hours in ((23, 0), (0, 23)):
            days[index] = days[index + 1] = days[index + hours.index(23)]
    return [day for day, (_, run) in zip(_spelt_alike(days), runs, strict=True) for _ in run]


def _from_serial(cell: str) -> str:
    """A spreadsheet's count of days, which a cell shows when it has lost its format."""
    if not re.fullmatch(r"[2-6]\d{4}(?:[.,]\d+)?", cell):
        return cell
    return str(datetime(1899, 12, 30) + timedelta(days=float(cell.replace(",", "."))))


def _hour(cell: str) -> int | None:
    if not (found := _TIME.search(cell[:60])):
        return None
    hour = int(found["hour"])
    return hour % 12 + 12 * ("pm" in found[0].lower()) if re.search("(?i)[ap]m", found[0]) else hour


def noted_date(written: str | None, notes: Notes) -> str | None:
    day = iso_date(written)
    if written and not day:
        why = "could mean two days" if iso_date(written, month_first=True) else "was not understood"
        note(notes, f"The date {why} and was left out (write it as 2026-03-14)", [written])
    return day
