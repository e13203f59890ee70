"""A list of players, as it is typed or pasted from a page or a spreadsheet."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from unicodedata import normalize

from core.clubs.people import POSITIONS, entries, read_member
from core.match import SquadMember
from core.names.sheets import PARTICLES
from core.readers.decoding import clean, unfenced
from core.text import words

_BENCH = re.compile(r"(?im)(?:^|(?<=[\s.]))(?:subs|substitutes|bench|replacements)(?: not used)? *(?::|$)")
_STAFF = re.compile(r"(?im)(?:^|(?<=[\s.]))(?:manager|(?:head )?coach|referee) *:.*")
_HEADING = re.compile(r"(?m)^# .*|(?:^|(?<=\. ))[^:,;\t\n]{1,60}:")
_BRACKET = re.compile(r"\([^()\n]*\)")
_BULLET = re.compile(r"^[-–—*•·▪]+\s*")
_NAME_HEADINGS = re.compile(r"(?:player )?(?:full |first |last |given |family |sur|fore)?names?|players?")
_GROUPS = frozenset("goalkeepers defenders midfielders forwards attackers strikers starters".split())


def read_members(listing: str) -> tuple[SquadMember, ...]:
    """Without headings, shirt numbers, positions and staff."""
    text = _HEADING.sub("", _STAFF.sub("", unfenced(clean(listing))))
    members = (read_member(_name_alone(entry)) for entry in _table_names(text) or entries(text))
    return tuple(one for one in members if re.search(r"[^\W\d]", one.name) and one.name.lower() not in _GROUPS)


def split_at_bench(listing: str) -> tuple[str, str]:
    """A whole team sheet may be pasted where only the starters go."""
    starters, *bench = _BENCH.split(listing)
    return starters, "\n".join(bench)


def _name_alone(entry: str) -> str:
    parts = re.sub(r"(?<=\w{3})(?<!Jnr|Snr)\.$", "", _BULLET.sub("", entry)).split()
    return " ".join(part for part in parts if part not in "-–—|" and not (part.isupper() and _is_position(part)))


def _is_position(cell: str) -> bool:
    return normalize("NFKC", cell).lower().strip(".") in POSITIONS


def _is_name(cell: str) -> bool:
    return bool(re.match(r"[^\W\d]", cell)) and not _is_position(cell)


def _table_names(text: str) -> list[str]:
    """Nothing, unless the text has a player a row and more than one column."""
    text = _BRACKET.sub(lambda found: re.sub("[,;]", "/", found[0]), text)  # these part nicknames, not columns
    lines = [line for line in text.splitlines(keepends=True) if line.strip()]
    for delimiter in "\t;,":
        try:
            rows = [[" ".join(cell.split()) for cell in row] for row in csv.reader(lines, delimiter=delimiter)]
        except csv.Error:
            continue
        rows = [row for row in rows if any(row)]
        width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        if width < 2 or count < 2 or count < len(rows) / 2:
            continue
        first = next(index for index, row in enumerate(rows) if len(row) == width)
        even = [row for row in rows if len(row) == width]
        chosen = [index for index, cell in enumerate(even[0]) if _NAME_HEADINGS.fullmatch(" ".join(words(cell)))]
        header = even[0] if chosen else None
        chosen.sort(key=lambda index: bool(re.search("(?i)sur|last|family", even[0][index])))
        if chosen := chosen or _name_columns(list(zip(*even, strict=True)), is_table=delimiter == "\t"):
            kept = [row for row in rows[:first] if not header and all(map(_is_capitalised, row))] + rows[first:]
            return [" ".join([row[i] for i in chosen] if len(row) == width else row) for row in kept if row != header]
    return []


def _is_capitalised(cell: str) -> bool:
    return not any(word.islower() and word not in PARTICLES for word in cell.split())


def _name_columns(columns: Sequence[Sequence[str]], is_table: bool) -> list[int]:
    """The first column of names, and the next too if they are first names and surnames."""
    counts = [sum(map(_is_name, map(_name_alone, cells))) for cells in columns]
    filled = [sum(map(bool, cells)) for cells in columns]
    if not is_table and all(2 * names > cells for names, cells in zip(counts, filled, strict=True) if cells):
        return []  # a line for each part of the formation
    named = [i for i, names in enumerate(counts) if 2 * names > len(columns[i])]
    varied = [i for i in named if len(set(columns[i])) > 0.7 * len(columns[i])]
    is_split = varied and varied[0] + 1 in varied and 2 * sum(" " in c for c in columns[varied[0]]) < len(columns[0])
    return varied[: 2 if is_split else 1]
