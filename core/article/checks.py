"""Checks a light edit against its source. Both hold stand-in names, so every name is one capitalised word."""

import re

from core.text import fold, ordinary_words, sentences
from resources import ROOT

_MOST_NEW_WORDS = 3
_LONGEST = 48


def _table(name: str) -> list[list[str]]:
    lines = (ROOT / "language" / name).read_text(encoding="utf-8").splitlines()
    return [line.split(" | ") for line in lines if line and not line.startswith("#")]


_CLAIMS = [(re.compile(rf"\b(?:{said})\b"), re.compile(rf"\b(?:{support})")) for said, support in _table("claims.txt")]
_PRESENT = {past: present for present, *pasts in _table("verbs.txt") for past in pasts}
_GRAMMAR = frozenset(
    "a an the and but or of to in on at by for from with into onto as after before when who whose which that "
    "it its he his him she her they their them was were had been be could would did not only then up out off "
    "down s t just there ball effort attempt shot strike area box goal net saw sent went put made took way "
    "through".split()
)
_EPITHET = re.compile(
    r"\b(?:[Hh]e|[Hh]is|[Hh]im|[Ss]he|[Hh]er|[Tt]he (?:[\w-]+ ){0,2}?(?:striker|forward|winger|midfielder|full-back|"
    r"left-back|right-back|centre-back|wing-back|youngster|teenager|veteran|substitute|captain|skipper|playmaker|latter|"
    r"former|international|attacker|\d+-year-old)|[Tt]he [A-Z]\w+(?:man|ian|ard|ine|ean|an)(?!\w| [A-Za-z]+ers?\b))\b"
)
_LIVE_SPEAK = re.compile(
    r"[!?\"“”…]|\.\.|\b(?:we|us|our|i|you|your|now|tonight|today|here|this|these|so far|ago|at the moment|currently|"
    r"is|are|has|have(?<!should have)(?<!could have)(?<!to have)(?<!would have)(?<!might have)|does|can|cannot|will|isn't|"
    r"can't|doesn't|won't|it's|that's|he's|there's|they're)\b",
    re.I,
)
_LOOKS_BACK = re.compile(
    r"^(?:But|And|However|They|Their|It|That|From the)\b|^[^.,]{0,40}\b(?:resulting|ensuing|subsequent)\b"
)
_PRESENT_VERB = re.compile(
    r"\b(?:[A-Z][a-z]+|[Hh]e|[Ss]he|who|it|which|and|but|then|ball|shot|effort) ([a-z]+[^s'\W])s\b"
)
_PLURAL_NOUNS = frozenset(
    "defender player team yard minute fan supporter point goal leg hand shirt side host visitor".split()
)
_SUBJECT = re.compile(r"\b([A-Z][\w-]+)(?:, who)?(?: then| \w+ly)? ([a-z]+)")


def _stem(word: str) -> str:
    word = _PRESENT.get(word, word)
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?:ie[sd]|ying|ing|ed|es|er|s|e|y)$", "", word) or word)


def _names(text: str) -> list[re.Match[str]]:
    """Capitalised words, except an ordinary word that opens a sentence."""
    return [
        word
        for word in re.finditer(r"\b[^\W\d_][\w]*", text)
        if word[0][0].isupper()
        and not (fold(word[0]) in ordinary_words() and re.search(r"(?:^|[.!?:-]\s+)$", text[: word.start()]))
    ]


def fact_problem(edit: str, source: str, hero: str | None = None) -> str | None:
    """Why the edit may say something that the source does not. `hero` is checked against the state instead of here."""
    source_words = re.findall(r"\w+", source)
    names = [name[0] for name in _names(edit)]
    if new := [name for name in names if name not in source_words and name.lower() not in source_words]:
        return f"names {new[0]}, whom the comment does not"
    remaining = iter(source_words)
    if not all(name in remaining for name in dict.fromkeys(names) if name != hero and name in source_words):
        return "has the names in another order than the comment"
    if new := [number for number in re.findall(r"\d+", edit) if number not in re.findall(r"\d+", source)]:
        return f"has the number {new[0]}, which the comment does not"
    said, heard = edit.lower().replace("-", " "), source.lower().replace("-", " ")
    for claim, support in _CLAIMS:
        if (found := claim.search(said)) and not support.search(heard):
            return f"says '{found[0]}', which the comment does not"
    stems = {_stem(word.lower()) for word in source_words}
    fresh = [word for word in re.findall(r"[a-z]+", said) if word not in _GRAMMAR and _stem(word) not in stems]
    if invented := [word for word in fresh if word not in ordinary_words()]:
        return f"has the unknown word '{invented[0]}'"
    if len([word for word in fresh if not any(claim.search(word) for claim, _ in _CLAIMS)]) > _MOST_NEW_WORDS:
        return "has too many words that the comment does not"
    return _swapped_role(edit, source, set(names))


def _swapped_role(edit: str, source: str, names: set[str]) -> str | None:
    """What the comment has one player do, or own, the edit may not give to another."""
    people = names | {name[0] for name in _names(source)}
    for pattern in (
        _SUBJECT,
        re.compile(r"\b([A-Z][\w-]+)'s? (?:[a-z-]+ )??(shot|header|cross|pass|corner|effort|strike)"),
    ):
        doers: dict[str, set[str]] = {}
        for name, verb in pattern.findall(source):
            doers.setdefault(_stem(verb), set()).add(name if name in people else "")
        for name, verb in pattern.findall(edit):
            others = doers.get(_stem(verb), {name})
            once = len([word for word in re.findall(r"[a-z]+", source) if _stem(word) == _stem(verb)]) <= len(others)
            if (
                name in names
                and verb not in _GRAMMAR - {"shot", "effort", "strike"}
                and once
                and not others & {name, ""}
            ):
                return f"gives '{verb}' to {name}, where the comment gives it to {min(others)}"
    return None


def style_problem(edit: str, standalone: bool = True) -> str | None:
    """Why the edit would not pass as a sentence of a report."""
    split = edit.split()
    if not edit.endswith(".") or not edit[0].isupper() or not 5 <= len(split) <= _LONGEST or len(sentences(edit)) > 2:
        return "is not a whole sentence of a usable length"
    if found := _LIVE_SPEAK.search(edit):
        return f"speaks like a commentator ('{found[0]}')"
    if re.search(r"\b\d+-\d+\b", edit) and standalone:
        return "gives a score, which only the state may do"
    if verbs := [verb for verb in _PRESENT_VERB.findall(edit) if verb not in _PLURAL_NOUNS and _is_verb(verb)]:
        return f"leaves '{verbs[0]}s' in the present"
    triples = list(zip(split, split[1:], split[2:], strict=False))
    if len(set(triples)) < len(triples) or re.search(r"\b(\w+) \1\b", edit):
        return "repeats itself"
    if not standalone:
        return None
    names, epithet = _names(edit), _EPITHET.search(edit)
    if not names or epithet and epithet.start() < names[0].start() or _LOOKS_BACK.search(edit):
        return "refers to someone or something that it does not name"
    return None


def _is_verb(word: str) -> bool:
    pasts = (f"{word}ed", f"{word}d", f"{word}{word[-1]}ed", f"{word[:-1]}ed")
    return word in _PRESENT.values() or word in ("goe", "ha") or any(past in ordinary_words() for past in pasts)
