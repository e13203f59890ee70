"""Small pieces of English, and the variety among them."""

import zlib
from collections.abc import Sequence

from core.clock import Minute
from core.match import Score

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split()
_ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth".split()


class Variety:
    """Chooses among wordings: the same way for the same match and place, and not twice alike while it can help it."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._used: dict[str, int] = {}

    def pick(self, place: str, options: Sequence[str], **fields: object) -> str:
        least = min(self._used.get(option, 0) for option in options)
        fresh = [option for option in options if self._used.get(option, 0) == least]
        chosen = fresh[self.roll(place, len(fresh))]
        self._used[chosen] = least + 1
        return chosen.format(**fields)

    def roll(self, place: str, sides: int) -> int:
        return zlib.adler32(zlib.crc32(f"{self._seed}{place}".encode()).to_bytes(4)) // 7 % sides


def number(count: int) -> str:
    return _NUMBERS[count] if count < 10 else str(count)


def ordinal(count: int) -> str:
    if count < 10:
        return _ORDINALS[count]
    return f"{count}{'th' if 10 < count % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(count % 10, 'th')}"


def minutes(count: int) -> str:
    """In words where it can be, since it may open a sentence."""
    return "a minute" if count == 1 else f"{_NUMBERS[count] if count < len(_NUMBERS) else count} minutes"


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def high_first(score: Score) -> str:
    return f"{max(score)}-{min(score)}"


def times(minute: Minute, extra_time: bool, since: Minute | None = None) -> list[str]:
    """True ways to give a minute. `since` is the minute of the sentence before; `extra_time` is of the whole match."""
    base, added = minute.base, minute.added
    if added:
        period = {45: "first-half stoppage time", 90: "stoppage time"}.get(base, "stoppage time")
        if base > 90:
            return [f"in stoppage time at the end of {'the first half of ' * (base == 105)}extra time"]
        if base == 90 and extra_time:
            period = "second-half stoppage time"
        return [f"in the {ordinal(added)} minute of {period}", f"{minutes(added)} into {period}"]
    if base <= 1:
        return ["in the first minute", "inside the opening minute"]
    landmarks = {
        30: "on the half-hour mark",
        45: "on the stroke of half-time",
        46: "at the start of the second half",
        60: "on the hour mark",
    }
    if base in landmarks:
        return [landmarks[base]]
    options = [f"in the {ordinal(base)} minute"]
    if since and not since.added and 0 < base - since.base <= 6 and (since.base - 1) // 45 == (base - 1) // 45:
        return [f"{minutes(base - since.base)} later", *options]
    if 39 <= base < 45:
        options += [f"{minutes(45 - base)} before half-time", f"{minutes(45 - base)} before the break"]
    elif 46 < base <= 55:
        options += [f"{minutes(base - 45)} into the second half", f"{minutes(base - 45)} after the restart"]
    elif 76 <= base < 90 and not extra_time:
        options += [f"{minutes(90 - base)} from time", f"with {minutes(90 - base)} remaining"]
    elif 92 <= base <= 105 and extra_time:
        options.append(f"{minutes(base - 90)} into extra time")
    elif base < 39:
        options.append(f"after {number(base)} minutes")
    return options
