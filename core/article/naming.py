"""How the report names people and teams: in full at first, and shortly after that."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from core.match import SIDES, Match, Side, opponent
from core.names.linking import Linker, Mention, Player
from core.names.matching import name_words
from core.names.sheets import PARTICLES, listings
from core.names.teams import short_name
from core.text import fold, ordinary_words

_FAMILY_NAME_FIRST = frozenset(
    "kim lee park son hwang cho choi jung jeong kang oh seol bae paik yang na kwon jo".split()
)
_NOT_A_PLAYER = re.compile(r"(?:\bthe|boss|manager|coach|referee|official)\W*$", re.I)
_AT_A_GROUND = re.compile(r"\bat ((?:the )?[A-Z][\w'’]+(?:[ -](?:de[ls]? |of |da )?[A-Z][\w'’]+){0,3})(?=[.,!]| [a-z])")


@dataclass(frozen=True)
class Roll:
    """What the whole commentary shows about names."""

    full: dict[str, str]  # by the name on the team sheet
    short: dict[str, str]
    teams: dict[Side, tuple[str, str]]  # in full and shortly
    women: bool
    venue: tuple[str, str | None] | None  # with the comment that gives it


def take_roll(match: Match, linker: Linker) -> Roll:
    written: dict[Player, Counter[str]] = defaultdict(Counter)
    for text in (comment.text for comment in match.comments if not listings(comment.text)):
        for mention in linker.mentions(text):
            if len(mention.players) == 1 and not _NOT_A_PLAYER.search(text[: mention.start][-12:]):
                written[mention.players[0]][mention.name] += 1
    full = {player.name: _full_name(player, written[player]) for player in linker.players}
    everything = sum(written.values(), Counter[str]())
    by_surname = sum(count for name, count in everything.items() if " " not in name) > 0.7 * everything.total()
    short = {player.name: _short_name(player, written[player], by_surname) for player in linker.players}
    shared = Counter(fold(short[player.name]) for player in linker.players if player.starter or written[player])
    text = " ".join(comment.text for comment in match.comments)
    hers, his = (len(re.findall(rf"\b(?:{pronouns})\b", text, re.I)) for pronouns in ("she|her", "he|his|him"))
    return Roll(
        full=full,
        short={name: full[name] if shared[fold(form)] > 1 else form for name, form in short.items()},
        teams={s: (match.team(s), short_name(match.team(s), match.team(opponent(s)))) for s in SIDES},
        women=hers > his or bool(re.search(r"women|\bw?wsl\b|nwsl|femin|frauen", fold(match.competition or ""))),
        venue=(match.venue, None) if match.venue else _ground(match, linker),
    )


def _full_name(player: Player, written: Counter[str]) -> str:
    """A sheet of surnames is completed from the prose, if the prose agrees with itself."""
    own = name_words(player.name)
    longer = {
        name
        for name in written
        if (parts := name_words(name))[1:] == own
        and len(parts[0]) > 2
        and parts[0] not in PARTICLES
        and (parts[0] not in ordinary_words() or written[name] > 1)
        and not re.search(r"(?:ish|ese|man|ard|ean|[lgtnbsd]ian|ine|ican)$", parts[0] if len(parts[0]) > 6 else "")
    }
    lone = len([word for word in own if word not in PARTICLES]) == 1 or " " not in player.name
    return min(longer) if lone and len({fold(name) for name in longer}) == 1 else player.name


def _short_name(player: Player, written: Counter[str], by_surname: bool) -> str:
    parts = player.name.split()
    if by_surname and len(parts) == 2 and written.total() > 3 and all(" " in name for name in written):
        return player.name  # a commentator who shortens the others does not shorten Joao Mario
    if {part.lower() for part in parts[:-1]} <= PARTICLES - {"ben"}:  # a sheet of surnames: Ter Stegen
        return player.name
    for name, _ in written.most_common(1):  # what the commentator calls him, in the sheet's spelling
        used = [part for part in parts if set(name_words(part)) <= set(name_words(name))]
        if 0 < len(used) < len(parts) and any(fold(part) not in PARTICLES and len(part) > 2 for part in used):
            return " ".join(used)
    if len(parts) == 2 and fold(parts[0]) in _FAMILY_NAME_FIRST and "-" in parts[1]:
        return parts[0]
    if fold(parts[-1]).rstrip(".") in ("junior", "jr") or len(parts[-1].rstrip(".")) == 1:
        return parts[0] if len(parts) == 2 else player.name
    start = next((n for n, part in enumerate(parts) if n and fold(part) in PARTICLES), len(parts) - 1)
    surname = " ".join(parts[start:])
    return surname[0].upper() + surname[1:]


def _ground(match: Match, linker: Linker) -> tuple[str, str] | None:
    """The ground that the commentary keeps saying it is at, well ahead of any other."""
    sources: dict[str, list[str]] = defaultdict(list)
    for comment in match.comments:
        known = [m for m in linker.mentions(comment.text) if m.kind in ("player", "team")]
        for found in _AT_A_GROUND.finditer(comment.text):
            if not any(m.start < found.end() and found.start(1) < m.end for m in known):
                sources[found[1]].append(comment.id)
    ranked = sorted(sources.items(), key=lambda item: -len(item[1]))
    if ranked and len(ranked[0][1]) >= max([3, *(2 * len(ids) for _, ids in ranked[1:2])]):
        return ranked[0][0], ranked[0][1][0]
    return None


class Namer:
    """Names for one pass over an article, from its first sentence to its last."""

    def __init__(self, roll: Roll, linker: Linker) -> None:
        self._roll, self._linker = roll, linker
        self._seen: set[str] = set()
        self.he, self.his = ("she", "her") if roll.women else ("he", "his")

    def fork(self) -> "Namer":
        twin = Namer(self._roll, self._linker)
        twin._seen = set(self._seen)
        return twin

    def knows(self, name: str) -> bool:
        return name in self._seen

    def player(self, name: str) -> str:
        known = self.knows(name)
        self._seen.add(name)
        if known:
            return self._roll.short.get(name) or name.split(" ", 1)[-1]
        return self._roll.full.get(name, name)

    def team(self, side: Side) -> str:
        known = self.knows(side)
        self._seen.add(side)
        return self._roll.teams[side][known]

    def people(self, text: str) -> list[Mention]:
        return [mention for mention in self._linker.mentions(text) if mention.kind == "player"]

    def opens_on_a_name(self, text: str) -> bool:
        return any(mention.start == 0 and mention.kind != "side" for mention in self._linker.mentions(text))

    def names_a_side(self, text: str) -> bool:
        return any(not mention.is_person for mention in self._linker.mentions(text))

    def render(self, text: str) -> str:
        """Rewrite each name in a sentence for its place in the article."""
        if self._roll.women:
            for his, hers in (("he", "she"), ("He", "She"), ("his", "her"), ("him", "her"), ("himself", "herself")):
                text = re.sub(rf"\b{his}\b", hers, text)
        pieces, position = [], 0
        for mention in self._linker.mentions(text):
            if (
                len(mention.players) == 1
                and not text[mention.start].islower()
                or mention.players
                and not mention.maybe_word
            ):
                name = self.player(mention.players[0].name) if len(mention.players) == 1 else mention.name
            elif mention.kind == "team" and mention.side and not mention.maybe_word:
                nickname = text[: mention.start].lower().endswith("the ") and len(mention.name) > 3
                other_club = re.search(r"[a-z,] [A-Z]\w+ $", text[position : mention.start])  # Real Verano
                name = mention.name if nickname or other_club else self.team(mention.side)
            else:
                continue
            article = r"\1n " if fold(name[:1]) in "aeio" else r"\1 "
            pieces += [re.sub(r"\b([Aa])n? $", article, text[position : mention.start]), name]
            position = mention.end
        return re.sub(r"(?<=[^s\W])'(?= )", "'s", re.sub(r"(?<=s)'s\b", "'", "".join(pieces) + text[position:]))
