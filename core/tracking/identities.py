"""Who each name is, whether he plays in this match, and for which side."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import prod, sqrt
from statistics import fmean

from rapidfuzz import fuzz, process

from core.match import Side
from core.names.linking import Linker
from core.names.masking import person_key
from core.names.mentions import Mention, Player
from core.names.strangers import full_names, is_nickname, spelt_out
from core.text import simplify
from core.tracking.evidence import LIKELY, SURE, Evidence, Named
from core.tracking.sides import solve_sides
from core.tracking.weights import Costs, logit, sigmoid

_ACTING = ("scorer", "assist", "yellow", "second_yellow", "red", "staff_card", "on", "off")
_PARTNERS = (("on", "off"), ("scorer", "assist"))
_ALIKE = 66  # of 100
_HUNCH = 0.6  # a side that is less likely than this is unknown


@dataclass(frozen=True)
class Person:
    name: str
    side: Side | None
    listed: bool = field(default=True, compare=False)
    doubt: str | None = field(default=None, compare=False)
    namesakes: tuple["Person", ...] = field(default=(), compare=False)  # others whom the name may mean


def _sign(side: Side | None) -> int:
    return {"home": 1, "away": -1, None: 0}[side]


class Identities:
    def __init__(self, evidence: Sequence[Evidence], linker: Linker, costs: Costs) -> None:
        self._linker, self._costs = linker, costs
        self._whole = {side: bool(sheet.starters and sheet.bench) for side, sheet in linker.sheets.items()}
        self.squads_known = all(self._whole.values())
        strangers = [named for passage in evidence for named in passage.people if not named.mention.players]
        written = _mean_by((named.mention.name, named.roles["player"]) for named in strangers)
        acted = {named.mention.name for named in strangers if named.chance("scorer", "on", "off") > SURE}
        self._names = full_names(
            Counter(named.mention.name for named in strangers),
            {name for name, chance in written.items() if chance > LIKELY} | acted,
            [pair for passage in evidence for pair in passage.annotation.literals.bracketed],
        )
        self._playing = _mean_by((self._names[n.mention.name][0], n.roles["player"]) for n in strangers)
        came_on = {self._names[n.mention.name][0] for n in strangers if n.roles["on"] > SURE and linker.lacks_a_bench}
        self._playing |= {name: max(SURE, self._playing[name]) for name in came_on}
        self._first_names = _first_names(named.mention for passage in evidence for named in passage.people)
        self._leanings: dict[Hashable, float] = defaultdict(float)
        self._bonds: dict[tuple[Hashable, Hashable], float] = defaultdict(float)
        for passage in evidence:
            if any(not named.mention.side or not named.mention.players for named in passage.people):
                self._hear(passage)
        self._home_odds = solve_sides(self._leanings, self._bonds)

    def learn(self, sides: Iterable[tuple[Named, Side, float]]) -> None:
        """What the score has shown, and how surely: a scorer's side, and so his team-mates'."""
        if news := [(named, side, sure) for named, side, sure in sides if not named.mention.side]:
            for named, side, sure in news:
                self._leanings[self._node(named)] += _sign(side) * min(self._costs.stated_side, max(0.0, logit(sure)))
            self._home_odds = solve_sides(self._leanings, self._bonds)

    def side_chance(self, named: Named, side: Side) -> float:
        if named.mention.side:
            return float(named.mention.side == side)
        return sigmoid(_sign(side) * self._home_odds.get(self._node(named), 0.0))

    def side_of(self, named: Named | None, least: float = _HUNCH) -> Side | None:
        home = self.side_chance(named, "home") if named else LIKELY
        return "home" if home > least else "away" if 1 - home > least else None

    def plays(self, named: Named) -> float:
        """The chance that the name is a player's, and not a coach's, a sponsor's or somebody's at another ground."""
        return 1.0 if named.mention.players else self._playing[self._names[named.mention.name][0]]

    def person(self, named: Named, side: Side | None = None, likely: Collection[str] = ()) -> Person:
        """`side` and `likely` choose among players who share the name."""
        mention = named.mention
        side = mention.side or side or self.side_of(named)
        if mention.players:
            players = [player for player in mention.players if player.side == side] or list(mention.players)
            players = [player for player in players if player.name in likely] or players
            return _one_of(mention.name, [Person(player.name, player.side) for player in players])
        names = self._names[mention.name]
        if self.plays(named) > LIKELY and (listed := self._on_a_sheet(names[0], side, likely)):
            doubt = f"The commentary has {mention.name}, taken to be {listed.name}."
            return Person(listed.name, listed.side, doubt=doubt)
        if self._whole[side] if side else self.squads_known:
            return Person(names[0], side, False, f"{names[0]} is not on either team sheet.")
        return _one_of(mention.name, [Person(name, side, False) for name in names])

    def called(self, name: str, passages: Iterable[Evidence]) -> Named | None:
        """The person in these passages whom a name from outside the commentary means."""
        mentions = [mention for mention in self._linker.mentions(name) if mention.is_person]
        for named in (named for passage in passages for named in passage.people):
            for mention in mentions:
                if set(mention.players) & set(named.mention.players) or person_key(mention) == person_key(
                    named.mention
                ):
                    return named
        return None

    def _on_a_sheet(self, name: str, side: Side | None, likely: Collection[str]) -> Player | None:
        """A stranger who takes part is most often one of the squad, by a nickname or in another transliteration."""
        squad = [player for player in self._linker.players if side in (player.side, None)]
        whole = self._whole[side] if side else self.squads_known
        owners = [player for player in squad if player in self._first_names.get(simplify(name), ())]
        owners = owners or [player for player in squad if is_nickname(name, player.name, loosely=whole)]
        if len(owners) == 1:
            return owners[0]
        surname = simplify(spelt_out(name)).split()[-1]
        near = {
            player: player.name
            for player in squad
            if side and whole and player.name in likely
            if fuzz.ratio(surname, simplify(player.name).split()[-1]) >= _ALIKE - 10
        }
        best = process.extractOne(name, near, scorer=fuzz.ratio, processor=simplify, score_cutoff=_ALIKE)
        return best[2] if best else None

    def _node(self, named: Named) -> Hashable:
        """A name that several share may mean another of them each time."""
        names = () if named.mention.players else self._names[named.mention.name]
        return names[0] if len(names) == 1 else named

    def _hear(self, passage: Evidence) -> None:
        costs, allies = self._costs, passage.annotation.allies
        members = {person_key(mention): side for mention, side in passage.annotation.literals.members}
        for named in passage.people:
            node, stated = self._node(named), named.mention.side or members.get(person_key(named.mention))
            if not (named.mention.side and named.mention.players):
                self._leanings[node] += costs.stated_side * _sign(stated)
                acting = sum(_sign(team.mention.side) * logit(team.roles["acts"]) for team in passage.teams)
                part = 0.0 if stated else named.chance(*_ACTING) - named.roles["own_goal"]
                self._leanings[node] += costs.acting_side * part * acting / max(1, len(passage.teams))
        for roles in _PARTNERS:
            partners = [named for named in passage.people if named.chance(*roles) > LIKELY]
            if len(partners) == 2:
                self._bind(
                    partners[0], partners[1], costs.stated_side * min(named.chance(*roles) for named in partners)
                )
        everyone = (*passage.people, *passage.teams) if allies else ()
        for one, other in combinations(everyone, 2):
            playing = prod(self.plays(named) for named in (one, other) if named.mention.is_person) * passage.here
            # A passage's pairs are not independent: each name is judged once, against all the others.
            self._bind(
                one, other, costs.allies * logit(allies[one.slot][other.slot]) * playing / sqrt(len(everyone) - 1)
            )

    def _bind(self, one: Named, other: Named, bond: float) -> None:
        if one.mention.side and not other.mention.side:
            self._bind(other, one, bond)
        elif other.mention.side and not one.mention.side:
            self._leanings[self._node(one)] += bond * _sign(other.mention.side)
        elif not one.mention.side and (ends := (self._node(one), self._node(other)))[0] != ends[1]:
            self._bonds[ends[::-1] if ends[::-1] in self._bonds else ends] += bond


def _first_names(mentions: Iterable[Mention]) -> dict[str, set[Player]]:
    """As the commentary gives them, for a sheet of surnames."""
    owners: dict[str, set[Player]] = defaultdict(set)
    for mention in (one for one in mentions if len(one.players) == 1 and " " in one.name):
        owners[simplify(mention.name.split()[0])].add(mention.players[0])
    return owners


def _one_of(written: str, people: list[Person]) -> Person:
    first = people[0]
    if len(people) == 1:
        return first
    doubt = f"{written} could be {' or '.join(person.name for person in people)}."
    return Person(first.name, first.side, first.listed, doubt, tuple(people[1:]))


def _mean_by(pairs: Iterable[tuple[str, float]]) -> dict[str, float]:
    groups = defaultdict(list)
    for name, chance in pairs:
        groups[name].append(chance)
    return {name: fmean(chances) for name, chances in groups.items()}
