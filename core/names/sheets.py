"""Team sheets printed in the commentary."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rapidfuzz import fuzz

from core.match import SIDES, Match, Side, TeamSheet, opponent
from core.names.teams import Words, team_forms
from core.text import words

PARTICLES = frozenset("al ben bin da das de del della den der di do dos du el la le mac ten ter van von y".split())
BENCH_WORDS = frozenset({"subs", "substitutes", "bench", "replacements", "reserves"})
DUTIES = frozenset({"c", "capt", "captain", "vc", "gk", "g", "keeper", "goalkeeper", "sub", "trialist"})
SIDE_WORDS: dict[str, Side] = {"home": "home", "hosts": "home", "away": "away", "visitors": "away", "guests": "away"}
_AGAINST = re.compile(
    r"\b(?:vs?|versus|against|facing|to (?:face|play|meet|host|visit)|tak(?:es?|ing) on"
    r"|(?:home|away|trip|visit|visitors) to|visit of)\b"
)
_WE_ARE_AGAINST = re.compile(rf"{_AGAINST.pattern}|\bat\b|\bfor the(?= .* (?:game|match|tie)\b)")
# A heading ends in a colon or a formation. Capitals mark one that runs on from the list before it: `TuranHERCULES:`.
_HEADING = re.compile(
    r"(?:(?<=[a-zà-ÿ])[A-Z]{3}[A-Z' -]*|(?:^|(?<=[.!?:\n]))[^,;:.!?\n()]{2,60}?"
    rf"|(?i:{'|'.join(sorted(BENCH_WORDS))}))"
    r"\s*(?:\((?:\d-)+\d(?:[^():]{0,30}\)\s*[:–-]?|:)|(?:\([^()]{0,20}\)\s*)?:)"
)
# On a line of its own it needs neither, if it says what it is or opens a numbered list.
_ANY_HEADING = re.compile(
    rf"{_HEADING.pattern}|(?:^|(?<=\n))(?![#\d])[^,;:.!?\n()]{{0,60}}\b(?i:XI|line-?up|starters|{'|'.join(sorted(BENCH_WORDS))})(?=\n)"
    r"|(?:^|(?<=\n\n))(?![#\d])[^,;:.!?\n()]{2,60}(?=\n#?\d\d?[.)]? [A-Z])"
)
_ENTRY = re.compile(r"(.*\S)\s*\(([^()]*)\)\s*")
_NOTES = re.compile(r"\([^()]*\)|\[[^\]]*\]|#?\d+\.?")
_NAME = r"[^\W\d][\w'’.-]*(?: [^\W\d][\w'’.-]*){0,3}"
_PAIR = re.compile(
    rf'(?P<shirt>#?\d\d?[.)]? ?)?(?P<quote>"?)(?P<surname>{_NAME}), ?(?![JS]n?r\b)(?P<given>{_NAME})(?P=quote)'
    r"(?P<bracket> ?\([^()]*\))?"
)
_OURS = frozenset({"we", "our"})
_TOO_MANY_PAIRS = 6  # to be the surnames of one team


def _pair(line: str) -> re.Match[str] | None:
    found = _PAIR.fullmatch(line.strip())
    parts = f"{found['surname']} {found['given']}".split() if found else []
    return None if any(part.islower() and part not in PARTICLES for part in parts) else found


def bare_pair(line: str) -> re.Match[str] | None:
    """`Quill, Ada` may be one player or two. `Ada Quill, Tom Marsh` is two."""
    if not (found := _pair(line)):
        return None
    *before, _ = found["surname"].lower().split()
    _, *middle = found["given"].split()
    return found if PARTICLES.issuperset(before) and not any(len(name.strip(".")) > 1 for name in middle) else None


def are_surname_first(lines: Sequence[str]) -> bool:
    """By a shirt number, quotes, an initial or capitals that make a pair one name, or by how many pairs there are."""
    if any(_NOTES.sub("", line).count(",") > 1 for line in lines):  # a formation, row by row
        return False
    pairs = list(filter(None, map(bare_pair, lines)))
    return len(pairs) >= _TOO_MANY_PAIRS or any(
        pair["shirt"]
        or pair["quote"]
        or re.fullmatch(r"(?:\w\. ?)*\w\.?", pair["given"])
        or (pair["surname"].isupper() and len(pair["surname"]) > 3 and not pair["given"].isupper())
        for pair in pairs
    )


def turned(line: str) -> str:
    """`Quill, Ada` as `Ada Quill`."""
    found = _pair(line)
    if not found or " " in found["surname"] and " " in found["given"] and not bare_pair(line):
        return line
    return found.expand(r"\g<shirt>\g<given> \g<surname>\g<bracket>")


def entry_names(entry: str) -> tuple[str, tuple[str, ...]]:
    """A sheet's `Ryan McAllister (Macca, @RyanMc8)` is a name, and what else he is called. `(c)` and `(GK)` are not."""
    name, others = (found[1], found[2].split(",")) if (found := _ENTRY.fullmatch(entry)) else (entry, [])
    return name, tuple(other for other in map(str.strip, others) if len(other) > 2 and other.lower() not in DUTIES)


def _names(listing: str) -> list[str]:
    """The names at the start of a listing. It ends where prose begins."""
    names = []
    listing = re.split(r"(?<=\w{3})\.(?:\s|$)|\n\s*\n", _NOTES.sub(" ", listing).strip())[0]
    for item in re.split(r"[,;\n]|\s[-–/&]\s|\sand\s", listing):
        parts = item.strip(" .:!…").split()
        if len(parts) > 5 or any(part.islower() and part not in PARTICLES for part in parts):
            break
        if parts:
            names.append(" ".join(part.title() if part.isupper() else part for part in parts))
    return names


@lru_cache(maxsize=4096)
def listings(text: str, surname_first: bool = False) -> tuple[tuple[Words, tuple[str, ...]], ...]:
    """Each heading in a comment with the names listed under it."""
    if text.count(",") + text.count(";") + text.count("\n") < 2:
        return ()
    if surname_first or are_surname_first(text.split("\n")):
        text = "\n".join(map(turned, text.split("\n")))
    kinds = (_HEADING, _ANY_HEADING) if "\n" in text else (_HEADING,)  # on one line they are the same
    return max((_listed_under(heading, text) for heading in kinds), key=len)


def _listed_under(heading: re.Pattern[str], text: str) -> tuple[tuple[Words, tuple[str, ...]], ...]:
    headings = list(heading.finditer(text))
    ends = [heading.start() for heading in headings[1:]] + [len(text)]
    found = [(tuple(words(h[0])), tuple(_names(text[h.end() : end]))) for h, end in zip(headings, ends, strict=False)]
    bench = 1 if any(len(names) >= 9 for _, names in found) else 3  # alone, `Subs: Quill, Marsh` may be a change
    return tuple((title, names) for title, names in found if len(names) >= (bench if BENCH_WORDS & set(title) else 9))


def own_and_rival(title: Words) -> tuple[Words, Words]:
    """The part of a heading that says whose sheet it is, and the part that names their opponents."""
    own, *rival = (_AGAINST if _OURS.isdisjoint(title) else _WE_ARE_AGAINST).split(" ".join(title), maxsplit=1)
    return tuple(own.split()), tuple("".join(rival).split())


def _side_of(title: Words, forms: dict[Words, Side]) -> Side | None:
    own, rival = own_and_rival(title)
    if named := _team_in(own, forms):
        return named
    if faced := _team_in(rival, forms):
        return faced if rival[0] == "the" and not _team_in(rival[:2], forms) else opponent(faced)  # against the odds
    sides = {SIDE_WORDS[word] for word in own if word in SIDE_WORDS}
    return sides.pop() if len(sides) == 1 else None


def _team_in(title: Words, forms: dict[Words, Side]) -> Side | None:
    runs: Iterator[Words] = (title[i : i + size] for size in (3, 2, 1) for i in range(len(title)))
    if exact := next((forms[run] for run in runs if run in forms), None):
        return exact
    near = {side for form, side in forms.items() for word in title if fuzz.ratio(word, form[0]) >= 80}
    return near.pop() if len(near) == 1 else None


class _Listed(NamedTuple):
    is_bench: bool
    side: Side | None  # None until it is known
    names: tuple[str, ...]
    hint: Side | None = None  # the club that its comment opens on


def _lists_in(match: Match) -> Iterator[_Listed]:
    forms = team_forms(match)
    surname_first = False  # a bench is too short to tell, so it goes by the starters above it
    for comment in match.comments:
        for number, (title, names) in enumerate(listings(comment.text, surname_first)):
            side = _side_of(title, forms)
            if BENCH_WORDS & set(title):
                yield _Listed(True, side, names)
            elif len(names) <= 12:
                unowned = side is None and number == 0 and _OURS.isdisjoint(title)
                yield _Listed(False, side, names, _opens_on(comment.text, forms) if unowned else None)
                surname_first = are_surname_first(comment.text.split("\n"))


def _opens_on(text: str, forms: dict[Words, Side]) -> Side | None:
    """`Verano make two changes. Starting XI:`, but not `Aldwick v Verano`."""
    opening = tuple(words(re.split(r"[.!?:\n]", text)[0]))
    named = {forms[word,] for word in opening if (word,) in forms}
    return _team_in(opening[:2], forms) if len(named) < 2 else None


def _with_sides(lists: list[_Listed]) -> list[_Listed]:
    """A heading that names its team comes first. Any other eleven repeats one, or takes a side that is left."""
    known = {one.side: set(one.names) for one in lists[::-1] if one.side and not one.is_bench}

    def side_of(one: _Listed) -> Side | None:
        repeated = [side for side, names in known.items() if 2 * len(names.intersection(one.names)) > len(names)]
        free = [side for side in (one.hint, *SIDES) if side and side not in known]
        if free and not repeated:
            known[free[0]] = set(one.names)
        return next(iter(repeated or free), None)

    return [one if one.is_bench or one.side else one._replace(side=side_of(one)) for one in lists]


def _benches(lists: list[_Listed]) -> dict[Side, tuple[str, ...]]:
    """One with no name is of the eleven before it, or else the other side's. Two together are in the elevens' order."""
    found = {one.side: one.names for one in lists[::-1] if one.is_bench and one.side}
    order = list(dict.fromkeys((*(one.side for one in lists if not one.is_bench and one.side), *SIDES)))
    last: Side | None = order[0]
    for is_bench, group in groupby(lists, key=lambda one: one.is_bench):
        run = list(group)
        if not is_bench:
            last = run[-1].side
            continue
        unnamed = [one.names for one in run if not one.side]
        sides = order if len(unnamed) > 1 else [last, opponent(last)] if last else []
        found |= dict(zip((side for side in sides if side not in found), unnamed, strict=False))
    return found


def team_sheets(match: Match) -> dict[Side, TeamSheet]:
    """The sheets that came with the match, or else those in its commentary. A missing sheet is empty."""
    lists = [] if match.home_sheet and match.away_sheet else _with_sides(list(_lists_in(match)))
    starters, bench = {one.side: one.names for one in lists[::-1] if not one.is_bench}, _benches(lists)
    return {side: match.sheet(side) or TeamSheet(starters.get(side, ()), bench.get(side, ())) for side in SIDES}
