"""A column of time stamps."""

import re

from core.clock import Minute, parse_minute

_HOURS_OR_MINUTES = re.compile(r"(\d{1,3}):\d\d")


def read_stamps(stamps: list[str]) -> list[Minute | None]:
    """The minute of each stamp. Only the others tell whether `19:45` is a stopwatch or the time of day."""
    minutes = [parse_minute(stamp) if len(stamp) < 40 else None for stamp in stamps]
    colons = {i: int(found[1]) for i, stamp in enumerate(stamps) if (found := _HOURS_OR_MINUTES.fullmatch(stamp))}
    if colons and max(colons.values()) < 24:
        beside_minutes = any(minute and minute.base < 45 for i, minute in enumerate(minutes) if i not in colons)
        if beside_minutes or min(colons.values()) >= 10:
            return [None if i in colons else minute for i, minute in enumerate(minutes)]
    return minutes
