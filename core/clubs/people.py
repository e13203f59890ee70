"""Finds the person that a typed name means."""

import re
from collections.abc import Iterable, Sequence

from rapidfuzz.distance import OSA

from core.match import SquadMember
from core.names.matching import name_words
from core.names.sheets import DUTIES
from core.names.teams import Words
from core.text import simplify

_ENTRY = re.compile(r"(?:\([^()\n]*\)|[^\n,;])+")
_BRACKET = re.compile(r"\(([^()]*)\)")
POSITIONS = frozenset(
    "gk df mf fw def mid fwd att cb lb rb lwb rwb cdm cm cam lm rm lw rw cf st".split()
    + "goalkeeper keeper defender midfielder forward striker winger attacker".split()
)
_SHORTEST_WITH_A_SLIP = 5


def entries(listing: str) -> tuple[str, ...]:
    """One a line, or parted by commas. A comma inside brackets parts nicknames, not people."""
    return tuple(filter(None, (" ".join(entry.split()) for entry in _ENTRY.findall(listing))))


def read_member(entry: str) -> SquadMember:
    """From `9. Ryan McAllister (Macca, @RyanMc8)`. A shirt number or a captain's mark is no name."""
    others = (other.strip(' "“”') for bracket in _BRACKET.findall(entry) for other in re.split("[,;/]", bracket))
    known_as = (other for other in others if re.match(r"@?[^\W\d]", other) and other.lower() not in DUTIES | POSITIONS)
    name = re.sub(r"^\s*#?\d+(?:[.)]?\s+|[.)](?=\D))", "", _BRACKET.sub(" ", entry))
    return SquadMember(" ".join(name.split()), known_as=tuple(dict.fromkeys(known_as)))


def sheet_entry(member: SquadMember) -> str:
    return f"{member.name} ({', '.join(member.known_as)})" if member.known_as else member.name


def meant_by(typed: str, people: Sequence[SquadMember], slips: bool = False) -> list[SquadMember]:
    """All who fit it best: by whole name, by nickname, by part of the name, and with `slips`, but for one letter."""
    written = name_words(typed)
    ways: list[Iterable[SquadMember]] = [
        (one for one in people if name_words(one.name) == written),
        (one for one in people if _bare(typed) in map(_bare, one.known_as)),
        (one for one in people if _fits(written, name_words(one.name)) and written[-1] == name_words(one.name)[-1]),
        (one for one in people if _fits(written, name_words(one.name))),
        (one for one in people if slips and _fits(written, name_words(one.name), slips=True)),
    ]
    return next(filter(None, map(list, ways)), []) if written else []


def _bare(nickname: str) -> str:
    return simplify(nickname).lstrip("@")


def _fits(written: Words, name: Words, slips: bool = False) -> bool:
    """Each written word is one of the name's, in order, or its initial."""

    def same(word: str, own: str) -> bool:
        slipped = slips and len(word) >= _SHORTEST_WITH_A_SLIP and word[0] == own[0] and OSA.distance(word, own) == 1
        return word in (own, own[0]) or slipped

    remaining = iter(name)
    return any(len(word) > 1 for word in written) and all(any(same(w, own) for own in remaining) for w in written)
