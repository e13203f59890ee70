"""The match clock."""

import re
from dataclasses import dataclass

_UNIT = r"(?:st|nd|rd|th)?\.?\s*(?:['’′`´]{1,2}|[\"″”]|min(?:ute)?s?\.?|m)?"
_STAMP = re.compile(rf"(\d{{1,3}})(?:[.,]0+)?\s*{_UNIT}\s*(?:\(?\s*\+\s*(\d{{1,2}})?\s*{_UNIT}\s*\)?)?\s*:?", re.I)
_STOPWATCH = re.compile(r"(\d{1,3}):([0-5]\d)")
_CHINESE_STAMP = re.compile(r"第?\s*(\d{1,3})(?:\.0)?\s*(?:[+＋]\s*(\d{1,2})\s*)?分钟?")
_CHINESE_STOPWATCH = re.compile(r"([上下])半场\s*(?:(\d{1,2})')?(\d{1,2})''")
_NUMERALS = "一二三四五六七八九"
_NUMBER = rf"(?<![\d十百{_NUMERALS}])(\d{{1,3}}|[{_NUMERALS}]?十[{_NUMERALS}]?|[两{_NUMERALS}])"
_TOLD_MINUTE = re.compile(
    rf"(下半[场时](?:伤停)?补时|(?:上?半场|上半时)(?:伤停)?补时|补时|下半[场时])?(?:阶段)?(?:第|(?:开场|开始|开赛)后?[仅才]?第?)"
    rf"\s*{_NUMBER}\s*(?:[+＋]\s*(\d{{1,2}})\s*)?分钟"
)
_MINUTES_LATER = re.compile(rf"{_NUMBER}\s*分钟之?后")
_STRAIGHT_AFTER = re.compile("随后|而后|紧接着|随即")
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
    """Read `23`, `45 + 2`, `90'+4'`, `90 min +1`, `22:15` or `第23分钟`. Others, such as `6.46pm`, are no minute."""
    stamp = stamp.strip()
    if found := _STAMP.fullmatch(stamp) or _CHINESE_STAMP.fullmatch(stamp):
        minute = Minute(int(found[1]), int(found[2] or 0))
    elif found := _STOPWATCH.fullmatch(stamp):
        minute = Minute(int(found[1]) + (found[2] != "00"))
    elif found := _CHINESE_STOPWATCH.fullmatch(stamp):
        minute = minute_of_half(1 if found[1] == "上" else 2, 60 * int(found[2] or 0) + int(found[3]))
    else:
        return None
    return minute if minute.base <= LAST_MINUTE else None


def minute_of_half(half: int, seconds: int) -> Minute:
    """For clocks that start again at half-time."""
    played = max(1, -(-seconds // 60))
    return Minute(45 * (half - 1) + min(played, 45), max(0, played - 45))


def chinese_report_minute(sentence: str, previous: int | None = None) -> int | None:
    """The minute that a sentence of a Chinese report tells of. `2分钟后` and `随后` count from `previous`."""
    if found := _TOLD_MINUTE.search(sentence):
        period, minute = found[1] or "", _number(found[2]) + int(found[3] or 0)
        if "补时" in period:
            return minute + (45 if "半" in period and "下" not in period else 90) * (minute < 45)
        return minute + 45 * bool(period and minute <= 45)
    if previous is not None and (found := _MINUTES_LATER.search(sentence)):
        return previous + _number(found[1])
    return previous if _STRAIGHT_AFTER.match(sentence) else None


def _number(written: str) -> int:
    if written.isdecimal():
        return int(written)
    tens, ten, units = written.replace("两", "二").rpartition("十")
    digits = {numeral: value for value, numeral in enumerate(_NUMERALS, 1)}
    return 10 * digits.get(tens, 1) * bool(ten) + digits.get(units, 0)
