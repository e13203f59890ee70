"""The names a team goes by."""

from functools import cache

from core.match import SIDES, Match, Side, opponent
from core.text import simplify, words
from resources import ROOT

# Alone, these never pick out a team.
_FILLER = frozenset(
    "fc afc cf sc ac as ss ssc rb cp ff bk if sv fk cd ud club de del la le the and of st saint west east "
    "north south new republic young boys islands man".split()
)
SUFFIXES = frozenset("city united utd town rovers wanderers albion hotspur county ff cp fc afc".split())
PREFIXES = frozenset("real sporting athletic atletico borussia dynamo inter olympique racing deportivo".split())
# Alone, each is another club, a country, or not a name at all.
_NEED_THEIR_SUFFIX = frozenset(
    "manchester sheffield bristol dundee new melbourne ross shamrock kansas mexico cape western eastern northern "
    "southern dc man angel".split()
)
_PRONOUNCED_AS_LETTERS = frozenset("fc afc cf sc ac as rb cp ff psg psv cska az qpr usa".split())
_UNITED = ("united", "utd")
Words = tuple[str, ...]


def name_from_slug(slug: str) -> str:
    if slug != slug.lower():
        return slug
    return " ".join(
        word.upper() if word in _PRONOUNCED_AS_LETTERS else word if word in ("and", "de") else word.capitalize()
        for word in slug.split("-")
    )


@cache
def _known_names() -> dict[Words, list[str]]:
    lines = (ROOT / "language" / "teams.txt").read_text(encoding="utf-8").splitlines()
    groups = [line.split(" | ") for line in lines if not line.startswith("#")]
    return {tuple(words(name)): group for group in groups for name in group}


def is_well_known(*name: str) -> bool:
    return name in _known_names()


def _forms(name: str) -> set[Words]:
    parts = tuple(words(name))
    runs = {parts[start:end] for start in range(len(parts)) for end in range(start + 1, len(parts) + 1)}
    forms = {run for run in runs if not _FILLER.issuperset(run) and run[0] != "and" and run[-1] not in ("and", "of")}
    if len(parts) >= 3:
        forms.add(("".join(part[0] for part in parts),))
    return forms | {parts}


def _spellings(name: Words) -> set[Words]:
    return {tuple(spelling if word in _UNITED else word for word in name) for spelling in _UNITED}


def team_forms(match: Match) -> dict[Words, Side]:
    """Every run of words that means one of the two teams and not the other."""
    whole: dict[Words, Side] = {}
    forms: dict[Side, set[Words]] = {}
    for side in SIDES:
        given = [match.team(side), *(name for owner, name in match.aliases if owner == side)]
        known = [other for name in given for other in _known_names().get(tuple(words(name)), [])]
        pieces = {form for name in given for form in _forms(name) if not (known and form in _known_names())}
        # A piece that is another club's name, as `Milan` is of `Inter Milan`, means that club.
        forms[side] = {one for form in (*pieces, *(tuple(words(name)) for name in known)) for one in _spellings(form)}
        whole |= {one: side for name in given for one in _spellings(tuple(words(name)))}
    return {form: side for side in SIDES for form in forms[side] - forms[opponent(side)] if form} | whole


def short_name(name: str, rival: str) -> str:
    """What a report calls the team after its first mention: `Stoke` for `Stoke City`."""
    if name.split()[:1] == rival.split()[:1]:
        return name
    parts = name.split()
    if len(parts) > 1 and simplify(parts[-1]) in SUFFIXES:
        return name if _NEED_THEIR_SUFFIX & {simplify(parts[0]), simplify(parts[-2])} else " ".join(parts[:-1])
    return name
