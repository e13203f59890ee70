"""A name in a text, and what its neighbours say about it."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from rapidfuzz import fuzz

from core.match import Side
from core.names.matching import Token, likeness, name_words
from core.names.sheets import PARTICLES
from core.text import ordinary_words

_SENTENCE_END = re.compile(r"[.!?\n]")
# A data feed's bare line, `Yellow Card Sam Quill`. The label's capitals make no name. Each group is a role.
TICKER = re.compile(
    r"(?i:(?P<second_yellow>second yellow(?: card)?|yellow[ /-]red card)|(?P<yellow>yellow card)|(?P<red>red card)"
    r"|(?P<assist>assist)|(?P<own_goal>own goal)|(?P<scorer>penalty goal)"
    r"|(?P<missed_penalty>penalty miss(?:ed)?|missed penalty)) (?=[^a-z][^\d,:;!?()]*$)"
)


@dataclass(frozen=True)
class Player:
    name: str
    side: Side
    starter: bool


@dataclass(frozen=True)
class Mention:
    """A `player` is on a team sheet, a `stranger` is any other name, and a `side` is `the hosts` or `the visitors`."""

    start: int
    end: int
    kind: Literal["player", "stranger", "team", "side"]
    name: str  # as written, in normal case
    players: tuple[Player, ...] = ()  # several when they share the name
    side: Side | None = None
    maybe_word: bool = False  # `Long ball forward`: the capital proves nothing
    has_namesake: bool = False  # of a stranger: the same text gives his surname another first name

    @property
    def is_person(self) -> bool:
        return self.kind in ("player", "stranger")


def rejoined(mentions: list[Mention], text: str) -> list[Mention]:
    """A player's first names, followed by a surname that his sheet spells otherwise, are one name."""
    joined: list[Mention] = []
    for mention in mentions:
        last = joined[-1] if joined else None
        follows = last and last.players and mention.kind == "stranger" and mention.start == last.end + 1
        if last and follows and not mention.maybe_word and not _ends_with_surname(last):
            joined[-1] = replace(last, end=mention.end, name=normal_case(text[last.start : mention.end]))
        else:
            joined.append(mention)
    return joined


def _ends_with_surname(mention: Mention) -> bool:
    written = name_words(mention.name)[-1]
    return all(fuzz.ratio(written, name_words(player.name)[-1]) >= 78 for player in mention.players)


def part_of_other_name(before: list[Token], span: list[Token], after: list[Token], mention: Mention) -> bool:
    """`Gary Neville` is not the sheet's `Phil Neville`, nor `Harry Redknapp` or `Tom Harry` its `Harry Kane`."""
    if len(span) > 1:
        return False
    by_surname = any(likeness(span[0], name_words(player.name)[-1]) > 0.5 for player in mention.players)
    exact = any(span[0].key == name_words(player.name)[-1] for player in mention.players)
    neighbours = before if exact else [*before, *after]
    surname_follows = not by_surname and any(token.key in PARTICLES and token.text.istitle() for token in after)
    return surname_follows or any(not one.ordinary and one.text.istitle() and len(one.key) > 2 for one in neighbours)


def is_an_official(span: list[Token], players: tuple[Player, ...], text: str) -> bool:
    """`Manager Brian Johnson` is not the sheet's `Ben Johnson`, though another first name may be a player's own."""
    titled = re.search(r"\b(?:boss|manager|coach|referee),? $", text[: span[0].start], re.I)
    return bool(titled) and not any(span[0].key in name_words(player.name) for player in players)


def is_wordlike(span: list[Token]) -> bool:
    return len(span) == 1 and span[0].maybe_word and (span[0].text.islower() or not span[0].subject)


def shared_side(players: tuple[Player, ...]) -> Side | None:
    return players[0].side if len({player.side for player in players}) == 1 else None


def normal_case(name: str) -> str:
    return " ".join(word.title() if word.isupper() else word for word in name.split())


def _is_a_label(tokens: list[Token]) -> bool:
    """`MOTM Quill` has no first name."""
    return len(tokens) == 1 and bool(re.fullmatch("[A-Z]{3,4}", tokens[0].text)) and tokens[0].key not in PARTICLES


def strangers_in(tokens: list[Token], text: str) -> list[Mention]:
    groups: list[list[Token]] = [[]]
    for token in tokens:
        if token.maybe_word and token.key not in PARTICLES and not token.initial:
            groups.append([])
        elif _is_a_label(groups[-1]) and token.text.istitle():
            groups.append([token])
        else:
            groups[-1].append(token)
    found = []
    for group in groups:
        while group and group[-1].text.islower() and group[-1].key in PARTICLES:
            group.pop()
        if any(len(token.key) > 1 and token.key not in PARTICLES for token in group):
            start, end = group[0].start, group[-1].end
            if not re.search(r"\bthe $", text[max(0, start - 5) : start], re.I):  # `the Dutchman`, `the Allianz Arena`
                wordlike = all(token.ordinary for token in group)
                found.append(Mention(start, end, "stranger", normal_case(text[start:end]), maybe_word=wordlike))
    return found


def _are_namesakes(one: Mention, other: Mention) -> bool:
    his, theirs = name_words(one.name), name_words(other.name)
    in_full = other.kind == "stranger" and len(his) == len(theirs) == 2 and PARTICLES.isdisjoint((his[0], theirs[0]))
    return (
        in_full
        and his[1] == theirs[1]
        and his[0][0] != theirs[0][0]
        and ordinary_words().isdisjoint((his[0], theirs[0]))
    )


def _is_short_for(short: Mention, full: Mention, text: str) -> bool:
    """Within one sentence, only a surname that follows it is. `Silva turns Thiago Silva` has two men."""
    written, whole = name_words(short.name), name_words(full.name)
    apart = _SENTENCE_END.search(text, min(short.end, full.end), max(short.start, full.start))
    return set(written) < set(whole) and bool(apart or full.start < short.start and written[-1:] == whole[-1:])


def narrowed(mention: Mention, others: list[Mention], text: str) -> Mention:
    """A shared surname means the player whom the same text names in full."""
    if mention.kind == "stranger" and any(_are_namesakes(mention, other) for other in others):
        return replace(mention, has_namesake=True)
    if len(mention.players) < 2:
        return mention
    fuller = [other.players for other in others if _is_short_for(mention, other, text)]
    named = tuple(player for player in mention.players if (player,) in fuller)
    return replace(mention, players=named, side=named[0].side) if len(named) == 1 else mention
