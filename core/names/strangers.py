"""Who is meant by a name that is on no team sheet: a surname, a first name, a handle or a nickname."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from core.names.matching import name_words
from core.names.sheets import PARTICLES
from core.text import ordinary_words

_HANDLE = re.compile(r"(?!Mac|Van|Fitz)([A-Z][a-z]{2,})((?:Ma?c|O)?[A-Z][a-z]+)")
_PET_ENDING = re.compile(r"(?:s?(?:y|ie|ey)|o|ers|[sz]a)$")
_SHORTEST_STEM = 3


def spelt_out(name: str) -> str:
    """`JakeSmith`, from a handle, is Jake Smith, and a cry of `Smithhhh` is Smith."""
    name = re.sub(r"([a-hj-z])\1{2,}", r"\1", name)
    return " ".join(found.groups()) if (found := _HANDLE.fullmatch(name)) else name


def is_nickname(short: str, name: str, *, loosely: bool = False) -> bool:
    """`Smithy` is Smith's and `Macca` is McAllister's. Loosely, `Tommo` is Tom's or Tomlinson's too."""
    written, whole = name_words(short), name_words(name)
    if len(written) != 1 or not whole or written[0] in whole:
        return False
    if written[0] == "macca":
        return whole[-1].startswith(("mc", "mac"))
    stem = _PET_ENDING.sub("", written[0])
    if stem == written[0] or len(stem) < _SHORTEST_STEM:
        return False
    stems = (stem, f"{stem}e", f"{stem}s", f"{stem}es", re.sub(r"(.)\1$", r"\1", stem))
    return whole[-1] in stems or loosely and any(word.startswith(stems) for word in whole)


def full_names(
    counts: Mapping[str, int], players: Collection[str], bracketed: Iterable[tuple[str, str]] = ()
) -> dict[str, tuple[str, ...]]:
    """For each name as written, those whom it may mean, the most often named first.

    Only `players`, the names that seem to be of this match's players, are looked for behind a player's
    shorter name.
    """
    forms: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for written, count in counts.items():
        forms[_key(spelt_out(written))][spelt_out(written)] += count
    shown = {key: max(spellings, key=lambda name: _fitness(name, spellings)) for key, spellings in forms.items()}
    playing = {_key(spelt_out(written)) for written in players}
    known = sorted((key for key in forms if key in playing), key=lambda key: -forms[key].total())

    def meant(key: tuple[str, str]) -> tuple[str, ...]:
        surname, initial = key
        if initial:
            return (shown[key],)
        whole = [other for other in known if other[1]]
        found = [other for other in whole if other[0] == surname]
        found = found or [other for other in whole if name_words(shown[other])[0] == surname]
        if not found and key not in playing:
            found = [other for other in forms if other[1] and other[0] == surname][:1]
        if found:
            return tuple(shown[other] for other in found)
        owners = {other[0] for other in known if is_nickname(shown[key], shown[other])}
        return meant((owners.pop(), "")) if len(owners) == 1 and key in forms else (shown[key],)

    for surname, _ in list(forms):  # a nickname may lead to a surname that never stands alone
        shown.setdefault((surname, ""), surname.title())
    names = {written: meant(_key(spelt_out(written))) for written in counts}
    for name, short in bracketed:
        if name in names and short in names and is_nickname(short, name, loosely=True):
            names[short] = names[name]
    return names


def _key(name: str) -> tuple[str, str]:
    """The surname, and the first name's initial if there is one."""
    words = name_words(name) or (name,)
    surname = max(words[-2:][::-1], key=lambda word: len(word) > 1)
    rest = [word for word in words if word != surname and word not in PARTICLES]
    first = [word for word in rest if len(word) == 1 or word not in ordinary_words()] or rest
    return surname, first[-1][0] if first else ""


def _fitness(name: str, spellings: Counter[str]) -> tuple[bool, bool, int]:
    words = [word for word in name_words(name) if word not in PARTICLES]
    return all(len(word) > 1 for word in words), len(words) == 2, spellings[name]
