"""Shows a model plain stand-in names.

It then needs neither to spell a name nor to know a side, every house style of writing names looks the same to it,
and lines that differ only in their names share one cached result.
"""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from core.match import Side
from core.names.linking import Linker
from core.names.matching import name_words
from core.names.mentions import Mention
from core.names.scorelines import Scoreline, find_scorelines

# Each is one token in the vocabulary that GPT-2, RoBERTa and BART share.
_SURNAMES = (
    "Smith Jones Wilson Taylor Davis Evans Walker Wright Roberts Thompson Hughes Edwards Lewis Harris Clarke "
    "Jackson Turner Cooper Morris Watson Parker Bennett Murphy Kelly Carter Collins Fisher Graham Murray "
    "Palmer"
).split()
CLUBS = ("Leeds", "Preston")
STAND_IN = re.compile(rf"\b(?:{'|'.join([*_SURNAMES, *CLUBS])})\b")
CLUB = re.compile(rf"\b(?:{'|'.join(CLUBS)})\b")
_OTHER_CLUBS = ("Norwich", "Brighton", "Bristol", "Oxford")  # for the real Leeds and Preston, when they are not playing
Scores = Literal["hide", "drop_framed"]


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    source: Mention | Scoreline | None  # None marks words that were shouted


@dataclass
class Masked:
    text: str = ""
    spans: list[Span] = field(default_factory=list)
    cuts: list[int] = field(default_factory=list)

    def add(self, text: str, source: Mention | Scoreline | None = None, *, marked: bool = False) -> None:
        if source or marked:
            self.spans.append(Span(len(self.text), len(self.text) + len(text), source))
        self.text += text


def person_key(mention: Mention) -> Hashable:
    """Equal for two mentions of one person."""
    if mention.has_namesake:
        return name_words(mention.name)
    return mention.players or max(name_words(mention.name)[-2:][::-1] or ("",), key=lambda word: len(word) > 1)


class Masker:
    """Hands out stand-ins in order of appearance, and keeps them across the texts it is given."""

    def __init__(self, linker: Linker, scores: Scores) -> None:
        self.linker = linker
        self._scores = scores
        self._stand_ins: dict[Hashable, str] = {}
        self._literal: set[str] = set()
        self._nicknames: dict[str, str] = {}  # `the Toffees`, by stand-in
        self._other_clubs: dict[str, str] = {}  # what stands for each
        self.first_side: Side | None = None
        self.originals: dict[str, Mention] = {}

    def mask(self, text: str, cuts: Sequence[int] = ()) -> Masked:
        """`cuts` are places in the text. The result says where each of them now is."""
        mentions = self.linker.mentions(text)
        self._literal |= {word for m in mentions if m.kind == "stranger" for word in STAND_IN.findall(m.name)}
        ours = [m for m in mentions if m.kind != "stranger" and not m.maybe_word]
        for club in (c[0] for c in CLUB.finditer(text) if not any(m.start <= c.start() < m.end for m in ours)):
            spare = (name for name in _OTHER_CLUBS if name not in text and name not in self._other_clubs.values())
            self._other_clubs.setdefault(club, next(spare, club))
        lines = [line for line in find_scorelines(text, mentions) if self._scores == "hide" or line.framed]
        free = [m for m in mentions if not any(line.start < m.end and m.start < line.end for line in lines)]
        masked, position = Masked(), 0
        pieces: list[int | Mention | Scoreline] = [*cuts, *free, *lines]
        for piece in sorted(pieces, key=lambda piece: piece if isinstance(piece, int) else piece.start):
            if isinstance(piece, int):
                _add_calmly(masked, self._aside(text[position:piece]))
                masked.cuts.append(len(masked.text))
                position = max(position, piece)
                continue
            _add_calmly(masked, self._aside(text[position : piece.start]))
            position = piece.end
            if isinstance(piece, Mention):
                stand_in = self._stand_in(piece)
                if stand_in in CLUBS and masked.text.lower().endswith("the "):
                    self._nicknames.setdefault(stand_in, piece.name)
                masked.add(stand_in, piece)
            elif self._scores == "hide":
                masked.add("{} 2-1 {}".format(*CLUBS) if piece.framed else "2-1", piece)
            else:
                position += len(text[position:]) - len(text[position:].lstrip(".!-– "))
        _add_calmly(masked, self._aside(text[position:]))
        return masked

    def settle(self, name: str) -> str | None:
        """Of several players with one surname, the texts mean this one. His stand-in, if they have only the surname."""
        his = {key: one for key, one in self.originals.items() if any(player.name == name for player in one.players)}
        if len(his) != 1:
            return None
        [(stand_in, mention)] = his.items()
        self.originals[stand_in] = replace(mention, players=tuple(one for one in mention.players if one.name == name))
        return stand_in

    def unmask(self, text: str) -> str:
        """Put the real names back: as on the team sheet where the player is certain, otherwise as written."""

        def original(found: re.Match[str]) -> str:
            mention = self.originals.get(found[0])
            if mention is None:
                return found[0]
            if found[0] in self._nicknames and text[: found.start()].lower().endswith("the "):
                return self._nicknames[found[0]]
            return mention.players[0].name if len(mention.players) == 1 else mention.name

        real = {spare: club for club, spare in self._other_clubs.items()}
        pattern = "|".join([STAND_IN.pattern, *(rf"\b{spare}\b" for spare in real)])
        return re.sub(pattern, lambda found: real.get(found[0]) or original(found), text)

    def _aside(self, text: str) -> str:
        """Words that are shown as written must not pass for either team."""
        return CLUB.sub(lambda found: self._other_clubs.get(found[0], found[0]), text)

    def _stand_in(self, mention: Mention) -> str:
        self.first_side = self.first_side or (None if mention.maybe_word else mention.side)
        if mention.kind == "side":
            return mention.name.lower()
        if mention.kind == "stranger" or mention.maybe_word:
            return self._aside(mention.name)
        if mention.kind == "team":
            stand_in = CLUBS[mention.side != self.first_side]
        else:
            unused = (name for name in _SURNAMES if name not in self.originals and name not in self._literal)
            stand_in = self._stand_ins.setdefault(person_key(mention), next(unused, mention.name))
        self.originals.setdefault(stand_in, mention)
        return stand_in


def _add_calmly(masked: Masked, text: str) -> None:
    """Shouting costs many tokens and tells little, so it is lowered and only marked."""
    text = re.sub(r"(?i)\bg+o+a+l+(s?)\b", lambda m: m[0] if len(m[0]) < 6 else "GOAL", text)
    text = re.sub(r"(?:https?://|pic\.twitter)\S+", "", text).replace("’", "'").replace("…", "...")
    text = re.sub(r"([^\W\d])\1{2,}", r"\1\1", re.sub(r"([!?])[!?]+", r"\1", re.sub(r"\s+", " ", text)))
    for number, part in enumerate(
        re.split(r"(\b(?!VAR\b)[A-Z][A-Z']+\b|(?<=[A-Z] )A\b|(?<=^ )A(?= [A-Z]{2})|(?<=')S\b)", text)
    ):
        if number % 2:
            opens = not masked.text.strip() or masked.text.rstrip()[-1] in ".!?"
            masked.add(part.capitalize() if opens else part.lower(), marked=True)
        else:
            masked.add(part)
