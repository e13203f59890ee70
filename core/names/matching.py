"""How well written words fit a name."""

import re
from dataclasses import dataclass

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from core.names.sheets import PARTICLES
from core.names.teams import Words
from core.text import ordinary_words, simplify

WORD = re.compile(r"[^\W\d_]+(?:['’ʼ`](?![sS]\b)[^\W\d_]+)*")
_GENERATIONS = frozenset({"jr", "junior", "sr", "ii", "iii"})


@dataclass(frozen=True)
class Token:
    start: int
    end: int
    text: str
    key: str
    opens_sentence: bool
    initial: bool
    subject: bool  # a verb or a possessive follows

    @property
    def cries_goal(self) -> bool:
        return bool(re.fullmatch("g+o+a+l+", self.key))

    @property
    def ordinary(self) -> bool:
        return re.sub(r"(.)\1{2,}", r"\1", self.key) in ordinary_words() or self.cries_goal

    @property
    def maybe_word(self) -> bool:
        return self.cries_goal or self.ordinary and (self.opens_sentence or self.text.isupper() or self.text.islower())


def name_words(name: str) -> Words:
    return tuple(simplify(word).replace("'", "") for word in WORD.findall(name))


def likeness(token: Token, word: str) -> float:
    if token.key == word:
        return 1.0
    if len(token.key) == 1 or len(word) == 1:
        return 0.3 if token.key[0] == word[0] else 0.0
    if token.ordinary or min(len(token.key), len(word)) < 4:
        return 0.0
    ratio, slips = fuzz.ratio(token.key, word) / 100, OSA.distance(token.key, word)
    # Three letters apart is another name, as Marcelo is from Marcelinho.
    typo = token.key[0] == word[0] and (slips == 1 or slips == 2 and ratio >= 0.78)
    return max(ratio, 0.75) * 0.8 if typo or ratio >= 0.85 else 0.0


def name_fit(tokens: list[Token], name: Words) -> float:
    """How well a run of words names a player. Zero if it does not."""
    if len(tokens) > 1 and "".join(token.key for token in tokens) in name:
        return float(len(tokens))
    if len(tokens) > 2 and (tokens[0].key, "".join(token.key for token in tokens[1:])) == name:
        return float(len(tokens))  # a surname written apart
    likenesses = [max(likeness(token, word) for word in name) for token in tokens]
    solid = [t for t, like in zip(tokens, likenesses, strict=True) if like > 0.5 and t.key not in PARTICLES]
    if not solid:
        return float(len(tokens) == 1 and tokens[0].key == "".join(name))
    family = [word for word in name if word not in _GENERATIONS][-1:] or name
    by_surname = any(likeness(token, family[0]) > 0.5 for token in solid)
    if len(tokens) == 1 < len(name) and likenesses[0] < 1 and likeness(tokens[0], name[0]) == likenesses[0]:
        return 0.0  # `France` is not a slip for the first name `Franck`
    extra = [token for token, like in zip(tokens, likenesses, strict=True) if not like]
    if any(token.maybe_word and not token.initial and token.key not in PARTICLES for token in extra):
        return 0.0
    if extra and len(solid) < 2:
        # One shared word is enough only if the rest could be a first name that the sheet lacks or spells otherwise.
        first_names = [word for word in name[:-1] if word not in PARTICLES]
        same_initial = any(word[0] == token.key[0] for word in first_names for token in extra)
        if first_names and not (by_surname and same_initial):
            return 0.0
        if max(likenesses) < 1 and tokens[-1] in extra:  # `Anthony Taylor` is no slip for `Antony`
            return 0.0
        if first_names and len(tokens) > 3 or len(extra) > 2 or max(likenesses) < 0.68:
            return 0.0
    return sum(likenesses) + 0.25 * by_surname - 0.1 * len(extra) + 0.1 * (len(solid) == len(name))
