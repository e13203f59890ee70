"""Who a name is, and for which side he plays when no team sheet says."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from core.match import SIDES, Side, opponent
from core.names.linking import Linker, Mention
from core.names.masking import person_key
from core.text import fold
from core.tracking.reading import Named, Reading

_ACTING_ROLES = ("scorer", "assist", "yellow", "second_yellow", "red", "on", "off", "missed_penalty", "disallowed")
_ALIKE = 66  # of 100
_OF_TEAM = re.compile(r"['’]s? (?:[a-z-]+ )?| (?:[a-z-]*(?:er|or|ward|back|man|captain|boss|star|substitute)) ")


@dataclass(frozen=True)
class Person:
    name: str
    side: Side | None
    doubt: str | None = None


class Identities:
    def __init__(self, readings: Sequence[Reading], linker: Linker) -> None:
        self._players = linker.players
        self._names: dict[object, str] = {}
        self._votes: dict[object, dict[Side, float]] = defaultdict(lambda: dict.fromkeys(SIDES, 0.0))
        self._benches = {side: bool(sheet.bench) for side, sheet in linker.sheets.items()}
        self._starters = {side: bool(sheet.starters) for side, sheet in linker.sheets.items()}
        unlisted = [r for r in readings if any(person.mention.kind == "stranger" for person in r.people)]
        for reading in unlisted:
            self._hear(reading, linker)
        for _ in range(2):  # a side that is known spreads to partners, and then to theirs
            for reading in unlisted:
                self._spread(reading)

    def side_of(self, mention: Mention) -> Side | None:
        if mention.side or mention.players:
            return mention.side
        votes = self._votes[person_key(mention)]
        lead = votes["home"] - votes["away"]
        return None if abs(lead) < 0.3 else "home" if lead > 0 else "away"

    def person(self, mention: Mention, side: Side | None = None, likely: frozenset[str] = frozenset()) -> Person:
        """`side` and `likely` choose among players who share the name."""
        if not mention.players:
            name = self._names.get(person_key(mention), mention.name)
            known = mention.side or side or self.side_of(mention)
            if known and not (self._starters[known] and self._benches[known]):
                return Person(name, known, None if mention.side else f"{name}'s side is inferred from the commentary.")
            if known and (listed := self._spelt_otherwise(name, known, likely)):
                return Person(listed, known, f"The commentary has {name}, taken to be {listed}.")
            return Person(name, known, f"{name} is not on either team sheet.")
        players = [player for player in mention.players if player.side == side] or list(mention.players)
        players = [player for player in players if player.name in likely] or players
        shared = f"{mention.name} could be {' or '.join(player.name for player in players)}."
        return Person(players[0].name, players[0].side, shared if len(players) > 1 else None)

    def _spelt_otherwise(self, name: str, side: Side, likely: frozenset[str]) -> str | None:
        """With a whole squad known, a stranger who takes part is most often one of it, in another transliteration."""
        squad = [player.name for player in self._players if player.side == side and player.name in likely]
        surname = fold(name).split()[-1]
        squad = [listed for listed in squad if fuzz.ratio(surname, fold(listed).split()[-1]) >= _ALIKE - 10]
        best = process.extractOne(name, squad, scorer=fuzz.ratio, processor=fold, score_cutoff=_ALIKE)
        return best[0] if best else None

    def _hear(self, reading: Reading, linker: Linker) -> None:
        mentions = linker.mentions(reading.text)
        for before, mention in zip((None, *mentions), mentions, strict=False):
            if mention.kind != "stranger":
                continue
            key = person_key(mention)
            known = self._names.get(key, "")
            if not known or len(known.split()) < len(mention.name.split()) == 2:
                self._names[key] = mention.name
            if mention.side:
                self._votes[key][mention.side] += 5
            elif before and before.side and not before.is_person:  # `Aldwick's Quill`
                self._votes[key][before.side] += 2 * bool(_OF_TEAM.fullmatch(reading.text, before.end, mention.start))
        for person in _actors(reading):
            for side, sure in reading.teams.items():
                self._votes[person_key(person.mention)][side] += 1.5 * max(0.0, sure - 0.3)
                self._votes[person_key(person.mention)][opponent(side)] += 1.5 * max(0.0, 0.3 - sure)

    def _spread(self, reading: Reading) -> None:
        for roles in (("on", "off"), ("scorer", "assist")):
            partners = [p.mention for p in reading.people if max(p.roles[role] for role in roles) > 0.5]
            for one, other in zip(partners, partners[::-1], strict=True) if len(partners) == 2 else ():
                if side := self.side_of(other):
                    self._votes[person_key(one)][side] += 2 if other.players else 0.5


def _actors(reading: Reading) -> list[Named]:
    return [person for person in reading.people if max(person.roles[role] for role in _ACTING_ROLES) > 0.5]
