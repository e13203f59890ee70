"""A team sheet typed into the commentary has slips. The names that the commentator uses show what was meant."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import median_low

from rapidfuzz import fuzz

from core.match import TeamSheet
from core.names.mentions import Mention
from core.names.sheets import PARTICLES
from core.text import simplify

_SIDE = 11
_USED_OFTEN = 3  # times
_OFF_THE_PITCH = r"(?:boss|manager|coach|referee),? (?:{name} )?{surname}\b|{surname}['’]s? (?:side|men|team)\b"


def _plain_words(name: str) -> list[str]:
    return [word for word in name.split() if word.lower() not in PARTICLES]


def with_lost_commas(sheet: TeamSheet, mentions: Iterable[Mention]) -> TeamSheet:
    """An entry twice as long as the others may be two players, if only the sheet ever writes it whole.

    A starter is, if the side is one short and either half is used alone; a substitute, if the first half's surname is.
    """
    entries = sheet.starters + sheet.bench
    usual = median_low(len(_plain_words(name)) for name in entries) if entries else 0
    doubled = [name for name in entries if len(_plain_words(name)) == 2 * usual > 0]
    used = Counter((one.players[0].name, one.name) for one in mentions if doubled and len(one.players) == 1)
    one_short = len(sheet.starters) == _SIDE - 1 and sum(name in doubled for name in sheet.starters) == 1

    def apart(name: str) -> tuple[str, ...]:
        if name not in doubled or used[name, name] > 1:
            return (name,)
        surname, last = _plain_words(name)[usual - 1], name.split()[-1]
        if name in sheet.starters:
            two = one_short and used[name, surname] + used[name, last] > 0
        else:
            two = usual > 1 and used[name, surname] > 0
        first, _, second = f" {name} ".partition(f" {surname} ")
        return (f"{first} {surname}".strip(), second.strip()) if two else (name,)

    starters, bench = (tuple(one for name in part for one in apart(name)) for part in (sheet.starters, sheet.bench))
    return TeamSheet(starters, bench)


def with_surnames(sheet: TeamSheet, text: str, mentions: Iterable[Mention]) -> TeamSheet:
    """A starter may be listed by a first name that the commentator never uses without the surname."""
    strangers = Counter(one.name for one in mentions if one.kind == "stranger" and not one.maybe_word)

    def as_known(name: str) -> str:
        if " " in name:
            return name
        following = Counter(re.findall(rf"\b{re.escape(name)}\b(?: ([A-Z]\w+))?", text))
        listed_once = following.pop("", 0) == 1
        surname = next(iter(following)) if listed_once and len(following) == 1 else ""
        of_a_manager = _OFF_THE_PITCH.format(name=re.escape(name), surname=surname)
        plays = strangers[surname] >= _USED_OFTEN and not re.search(of_a_manager, text, re.I)
        return f"{name} ({name} {surname}, {surname})" if plays else name

    return TeamSheet(tuple(map(as_known, sheet.starters)), sheet.bench)


def respelt(sheet: TeamSheet, mentions: Iterable[Mention]) -> TeamSheet:
    """Where the commentator keeps to another spelling of a surname, that one stands."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for mention in (m for m in mentions if len(m.players) == 1):
        spellings[mention.players[0].name].update(mention.name.split())

    def word_as_used(word: str, used: Counter[str]) -> str:
        alike = ((n, other) for other, n in used.items() if 78 <= fuzz.ratio(simplify(other), simplify(word)) < 100)
        count, other = max(alike, default=(0, word))
        same = sum(n for written, n in used.items() if simplify(written) == simplify(word))
        return other if count > max(1, same) else word

    def as_used(names: tuple[str, ...]) -> tuple[str, ...]:
        split = ((name, *name.rpartition(" ")) for name in names)
        return tuple(first + space + word_as_used(last, spellings[name]) for name, first, space, last in split)

    return TeamSheet(as_used(sheet.starters), as_used(sheet.bench))
