"""British or American spelling, by Hunspell, with the match's own names known."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from rapidfuzz import fuzz, process

from core.clubs.using import players
from core.copy.claims import ToldMatch
from core.dictionary import dictionary, is_word
from core.match import SIDES
from core.text import simplify

_WORD = re.compile(r"(?<![\w@#/.])[^\W\d_]+(?:['’][^\W\d_]+)*(?![\w@]|\.\w|:/)")  # not in an address or a handle
_LATIN = re.compile(r"[a-z']+")
_MOST_OFFERS = 6


def _plain(word: str) -> str:
    """Without accents, which the American dictionary cannot take, but with its capitals."""
    return "".join(simplify(letter).upper() if letter.isupper() else simplify(letter) for letter in word)


def _stem(word: str) -> str:
    return re.sub(r"['’]s$", "", word)


def names_of(told_match: ToldMatch, house_names: Iterable[str] = ()) -> frozenset[str]:
    """The words of the match's own names, and of any others that its commentary uses more than once."""
    match, linker = told_match.match, told_match.linker
    known = [*told_match.names, *house_names, *(alias for _, alias in match.aliases)]
    known += [nickname for side in SIDES for player in players(match, side) for nickname in player.known_as]
    for club in filter(None, map(match.club, SIDES)):
        known += [club.ground, club.manager, *(name for one in club.squad for name in (one.name, *one.known_as))]
    others = Counter(m.name for comment in match.comments for m in linker.mentions(comment.text) if not m.players)
    known += [name for name, uses in others.items() if uses > 1]
    return frozenset(_stem(word) for name in known for word in _WORD.findall(name))


class Speller:
    def __init__(self, spelling: str, names: Iterable[str] = (), own_words: Iterable[str] = ()) -> None:
        self._spelling, self._names = spelling, sorted(names)
        self._known = {word.casefold().replace("’", "'") for word in (*self._names, *own_words)}

    def misspelt(self, text: str) -> Iterator[tuple[int, int]]:
        """The start and end of each. A name without its accent is one."""
        for found in _WORD.finditer(text):
            word = _stem(found[0])
            unknown = word.casefold().replace("’", "'") not in self._known and _LATIN.fullmatch(simplify(word))
            if unknown and not is_word(_plain(word), self._spelling):
                yield found.start(), found.start() + len(word)

    def offers(self, word: str) -> list[str]:
        """The match's names come first."""
        near = process.extract(word, self._names, scorer=fuzz.ratio, processor=simplify, score_cutoff=75, limit=2)
        offers = [*(name for name, *_ in near), *dictionary(self._spelling).suggest(_plain(word))]
        return list(dict.fromkeys(offers))[:_MOST_OFFERS]
