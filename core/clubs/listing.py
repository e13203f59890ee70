"""A list of players, as it is typed or pasted from a page or a spreadsheet."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from unicodedata import normalize

from core.clubs.people import POSITIONS, entries, read_member
from core.errors import MatchdeskError
from core.match import SquadMember
from core.names.sheets import BENCH_WORDS, DUTIES, PARTICLES, are_surname_first, bare_pair, turned
from core.readers.decoding import clean, unfenced
from core.text import words

_BENCH = re.compile(
    rf"(?im)(?:^|(?<=[\s.]))(?!(?<=\w )reserves)(?:{'|'.join(sorted(BENCH_WORDS))})(?: not used)? *(?::|$)"
)
_RESERVE_TEAM = re.compile(r"(?i)\A\s*(?:\w[^,;:\n]* )?reserves *(:|\n)")
_STAFF = re.compile(r"(?im)(?:^|(?<=[\s.]))(?:manager|(?:head )?coach|referee) *:.*")
_HEADING = re.compile(r"(?m)^# .*|(?:^|(?<=\. ))[^:,;\t\n]{1,60}:")
_BRACKET = re.compile(r"\([^()\n]*\)")
_PLACE = r"(?:left|right|cent(?:re|er|ral)|full|wing|attacking|defensive)[ -]?"
# `Cam` and `Trialist` are what some players are called.
_JOBS = "|".join(f"(?i:{job})" if len(job) > 3 else f"{job}|{job.upper()}" for job in POSITIONS | DUTIES - {"trialist"})
_ROLE = rf"(?:(?i:(?:{_PLACE}){{1,2}}(?:back|half|wing))|(?i:{_PLACE})?(?:(?i:midfield)|{_JOBS}))"
_ROLE_AFTER_NAME = re.compile(rf"(?m)(?:: *| [-–—] )(?:{_ROLE}(?:/{_ROLE})*(?= *(?:[,;(]|\.?$| [-–—] ))|#?\d\d? *$)")
# `Ada Quill - injured`. Before a colon, a single word is a heading.
_REMARK = re.compile(
    rf"(?m)^(?!{_ROLE} *[:–—-])(?=[^:\n]*(?:$| [A-Z]))([^:,;\n]*[A-Z][^:,;\n]*?)(?:: *| [-–—] )[a-z][a-z ]*\.?$"
)
_NUMBER_AFTER_NAME = re.compile(r"(?i)(?<!trialist)(?<!player) #?\d\d?(?= \(|$)")
_AFTER_A_FULL_NAME = re.compile(r"(?m)^((?:\d+\.? )?[^\W\d]\S+ [^\W\d]\S+) [-–—] \w+$")  # `Jo Pike - Injured`
_BETWEEN_NAMES = re.compile(r" (?:[-–—/&]|and) (?![^()]*\))")
_EVENT = re.compile(r" ?\((?P<what>[^\W\da-z][^()\d,\n]{1,40})(?:(?P<shirt>, [1-3]?\d)|,? \d{1,3}[\d'’+]{0,5})\)")
_WORD_OF_A_NAME = rf"(?:(?i:{'|'.join(PARTICLES)}) ){{0,2}}[^\W\d][\w'’-]*"
_SURNAME_FIRST = re.compile(rf"(?:#?\d+[.)]? )?({_WORD_OF_A_NAME}), (?![JS]n?r\b)([^\W\d][^,;()]*)(\(.*\))?")
_AFTER_A_PAIR = re.compile(r"(?:: | [-–—] )[^,]*$")
_BULLET = re.compile(r"^[-–—*•·▪]+\s*")
_NAME_HEADINGS = re.compile(r"(?:player )?(?:full |first |last |given |family |sur|fore)?names?|players?")
_GROUPS = frozenset("goalkeepers defenders midfielders forwards attackers strikers starters".split())


def read_members(listing: str) -> tuple[SquadMember, ...]:
    """Without headings, shirt numbers, positions and staff."""
    text = _ROLE_AFTER_NAME.sub("", _STAFF.sub("", unfenced(clean(listing))))
    text = _given_names_first(_without_events(_REMARK.sub(r"\1", text)))
    _refuse_doubtful_pairs(text)
    text = _HEADING.sub("\n", text)
    members = (read_member(_name_alone(entry)) for entry in _table_names(text) or _in_running_text(text))
    return tuple(one for one in members if _is_name_of_a_player(one.name))


def split_at_bench(listing: str) -> tuple[str, str]:
    """A whole team sheet may be pasted where only the starters go."""
    starters, *bench = _BENCH.split(_RESERVE_TEAM.sub(r"Starters\1", _given_names_first(_without_events(listing))))
    return starters, "\n".join(f"Subs:{part}" for part in bench)  # beside a heading, a comma parts players


def _tidied_lines(text: str) -> list[str]:
    """Blank for the rows of a table, whose columns say what a comma means."""
    lines = text.splitlines()
    cells = (cell for line in lines if len(pair := entries(line)) == 2 for cell in pair)
    is_table = not all(map(_is_name_of_a_player, cells))
    return ["" if is_table or "\t" in line.strip() else _name_alone(_AFTER_A_PAIR.sub("", line)) for line in lines]


def _given_names_first(text: str) -> str:
    if not are_surname_first(lines := _tidied_lines(text)):
        return text
    paired = zip(lines, text.splitlines(), strict=True)
    return "\n".join(written if turned(line) == line else turned(line) for line, written in paired)


def _refuse_doubtful_pairs(text: str) -> None:
    """Where other lines list several players or a lone surname, or a full stop ends the list, a pair is two of them."""
    lines = _tidied_lines(text)
    listed = [line for line in lines if len(entries(line)) > 1]
    of_surnames = any(line.isalpha() and _is_name_of_a_player(line) for line in lines)
    if listed and all(map(bare_pair, listed)) and not (of_surnames or text.rstrip().endswith(".")):
        raise MatchdeskError(
            f"“{listed[0]}” could be one player, surname first, or two. "
            f"Write “{turned(listed[0])}”, or give each player a line."
        )


def _without_events(listing: str) -> str:
    """`(Lowe 67)` and `(Booked 34)` are no nicknames. `(Macca, 9)` is one, unless Macca is listed too."""
    counts = Counter(listing.translate(str.maketrans("(),;.:", " " * 6)).split())
    return _EVENT.sub(lambda found: found[0] * bool(found["shirt"] and counts[found["what"].split()[-1]] < 2), listing)


def _in_running_text(text: str) -> list[str]:
    text = _AFTER_A_FULL_NAME.sub(r"\1", text)
    return [name for entry in entries(text) for name in _BETWEEN_NAMES.split(entry.removeprefix("and "))]


def _turned(name: str) -> str:
    return found.expand(r"\2 \1 \3") if (found := _SURNAME_FIRST.fullmatch(name)) else name


def _name_alone(entry: str) -> str:
    parts = re.sub(r"(?<=\w{3})(?<!Jnr|Snr)\.$", "", _BULLET.sub("", entry)).split()
    kept = (part for part in parts if part not in "-–—|" and not (part.isupper() and _is_position(part)))
    return _NUMBER_AFTER_NAME.sub("", " ".join(kept))


def _is_name_of_a_player(name: str) -> bool:
    is_heading = name.lower() in _GROUPS or _NAME_HEADINGS.fullmatch(name.lower()) or re.fullmatch(_ROLE, name)
    return bool(re.search(r"[^\W\d]", name)) and not is_heading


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
        full = [index for index, row in enumerate(rows) if len(row) == width]
        filled = [sum(map(bool, row)) for row in rows]
        headers = (i for i in full[:5] if filled[i] > max([1, *filled[full[0] : i]]) and _headed_as_names(rows[i:]))
        first = next(headers, full[0])  # a title may be padded to the table's width
        even = [row for row in rows[first:] if len(row) == width]
        chosen = _headed_as_names(even)
        header = even[0] if chosen else None
        chosen.sort(key=lambda index: bool(re.search("(?i)sur|last|family", even[0][index])))
        if chosen := chosen or _name_columns(list(zip(*even, strict=True)), is_table=delimiter == "\t"):
            kept = [row for row in rows[:first] if not header and all(map(_is_capitalised, row))] + rows[first:]
            cells = ([row[i] for i in chosen] if len(row) == width else row for row in kept if row != header)
            return [_turned(" ".join(name)) for name in cells]
    return []


def _headed_as_names(rows: list[list[str]]) -> list[int]:
    """By the first row. A `Player` that other rows hold too is a role."""
    roles = {cell for row in rows if row != rows[0] for cell in row}
    return [i for i, x in enumerate(rows[0]) if x not in roles and _NAME_HEADINGS.fullmatch(" ".join(words(x)))]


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
