"""Turns British spelling into American, or back. Rules propose a word's twin, and the dictionaries decide."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from core.dictionary import is_word

# What comes before, the British letters, the American letters, and what comes after.
_DIFFERENCES = (
    (".[^e][iy]", "s", "z", "(?:e[sdr]?|ers|ing|ingly|able|ations?|ational)$"),
    ("..", "our", "or", ""),
    ("[tbgv]", "re", "er", "(?:s|pieces?|folds?)?$"),
    ("[tbgv]", "r", "er", "(?:ed|ing)$"),
    ("[aeiou]", "ll", "l", "(?:ed|ing|ers?|ors?|ous|ously|ists?)$"),
    ("en", "c", "s", "e(?:s|less|man|men)?$"),
    ("man", "oeu", "eu", "v"),
    ("(?:ski|wi|fulfi|enro|insta|insti|enthra|appa)", "l", "ll", "(?:s|ful|fully|ments?)?$"),
    ("^practi", "s", "c", "(?:e[sd]?|ing)$"),
    ("^program", "me", "", "s?$"),
    ("^gr", "e", "a", "y"),
    ("^s", "c", "k", "eptic"),
    ("^(?:sm|m)", "ou", "o", "ld"),
    ("^pl", "ough", "ow", ""),
    ("(?:judg|^ag|acknowledg)", "e", "", "(?:ments?|ing)$"),
    ("^t", "y", "i", "res?$"),
    ("^co", "s", "z", "[yi]"),
    ("(?:^an|^p|orthop|h)", "ae", "e", "(?:m|dic|sth)"),
)
_RULES = {
    "american": [(re.compile(f"({before}){uk}(?={after})"), us) for before, uk, us, after in _DIFFERENCES],
    "british": [(re.compile(f"({before}){us}(?={after})"), uk) for before, uk, us, after in _DIFFERENCES],
}
_OXFORD = re.compile("..iz")  # the British dictionary allows it, but no football desk writes so
_QUOTED_OR_WORD = re.compile(r'“[^”]*”|"[^"]*"|(?<![\w@#/.])([A-Za-z][a-z]+)(?![\w@]|\.\w)')


def _twins(word: str, spelling: str) -> Iterator[str]:
    """By one difference, or by two, as in `manoeuvre`."""

    def once(text: str) -> list[str]:
        return [rule.sub(rf"\g<1>{letters}", text) for rule, letters in _RULES[spelling] if rule.search(text)]

    yield from (near := once(word))
    yield from (far for twin in near for far in once(twin))


@lru_cache(maxsize=16384)
def _spelt(word: str, spelling: str) -> str:
    if not (twins := list(_twins(word, spelling))):
        return word
    if spelling == "american":
        foreign = is_word(word, "british") and not is_word(word, "american")
        return next((twin for twin in twins if foreign and is_word(twin, "american")), word)
    foreign = is_word(word, "american") and (bool(_OXFORD.search(word)) or not is_word(word, "british"))
    own = (twin for twin in twins if foreign and is_word(twin, "british") and not is_word(twin, "american"))
    return next(own, word)


def respelt(text: str, spelling: str, names: Collection[str] = ()) -> str:
    """Quotations and names stay. A capital marks a name, unless it opens a sentence and is not among `names`."""

    def respell(found: re.Match[str]) -> str:
        if not (word := found[1]):
            return found[0]
        if word.islower():
            return _spelt(word, spelling)
        opens = text[: found.start()].rstrip()[-1:] in ("", ".", "!", "?")
        return _spelt(word.lower(), spelling).capitalize() if opens and word not in names else word

    return _QUOTED_OR_WORD.sub(respell, text)
