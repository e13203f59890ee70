"""The date of a match."""

import re
from contextlib import suppress
from datetime import datetime

_NAMED_MONTH = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d %b %y")


def iso_date(written: str | None, month_first: bool = False) -> str | None:
    """A date in ISO form. One that could mean two days, such as 01/02/2026, is left out rather than guessed."""
    day = re.sub(r"[T ]+\d{1,2}:\d\d.*", "", (written or "")[:60].strip())
    day = " ".join(re.findall(r"\d+|[A-Za-z]{3,}", re.sub(r"^[A-Za-z]+day", "", day)))
    orders = ["%m %d"] if month_first else ["%m %d", "%d %m"]
    numeric = [f"{order} {year}" for order in orders for year in ("%Y", "%y")]
    readings = set()
    for pattern in ("%Y %m %d", *_NAMED_MONTH, *numeric):
        with suppress(ValueError):
            readings.add(datetime.strptime(day, pattern).date().isoformat())
    return readings.pop() if len(readings) == 1 else None
