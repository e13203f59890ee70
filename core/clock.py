"""The match clock."""

import re
from dataclasses import dataclass

_UNIT = r"(?:st|nd|rd|th)?\.?\s*(?:['’′`´]|min(?:ute)?s?\.?|m)?"
_STAMP = re.compile(rf"(\d{{1,3}})(?:[.,]0+)?\s*{_UNIT}\s*(?:\(?\s*\+\s*(\d{{1,2}})\s*{_UNIT}\s*\)?)?\s*:?", re.I)
_STOPWATCH = re.compile(r"(\d{1,3}):([0-5]\d)")
LAST_MINUTE = 150


@dataclass(frozen=True, order=True)
class Minute:
    """A minute of play. Added time is kept apart, so 45+3 sorts before 46."""

    base: int
    added: int = 0

    def __str__(self) -> str:
        return f"{self.base}+{self.added}" if self.added else str(self.base)

    @property
    def elapsed(self) -> int:
        return self.base + self.added


def parse_minute(stamp: str) -> Minute | None:
    """Read `23`, `45 + 2`, `90'+4'`, `90 min +1` or `22:15`. Anything else, such as `6.46pm`, is not a minute."""
    stamp = stamp.strip()
    if found := _STAMP.fullmatch(stamp):
        minute = Minute(int(found[1]), int(found[2] or 0))
    elif found := _STOPWATCH.fullmatch(stamp):
        minute = Minute(int(found[1]) + (found[2] != "00"))
    else:
        return None
    return minute if minute.base <= LAST_MINUTE else None
