"""Brings the library's clubs to a match."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from core.clubs.people import meant_by, read_member, sheet_entry
from core.match import SIDES, Club, Match, Side, SquadMember, TeamSheet
from core.names.sheets import team_sheets
from core.text import simplify, words

_CLUB_WORDS = frozenset({"fc", "afc"})


def name_key(name: str) -> tuple[str, ...]:
    """`Thornwick Town F.C.` is `thornwick town`."""
    parts = words(name.replace(".", "").replace("&", " and "))
    return tuple(parts[:-1] if len(parts) > 1 and parts[-1] in _CLUB_WORDS else parts)


def find_club(team: str, clubs: Sequence[Club]) -> Club | None:
    """By a whole name only, since `Thornwick Town Women` is another team. A name that two clubs share finds neither."""
    key = name_key(team)
    named = [club for club in clubs if name_key(club.name) == key]
    called = [club for club in clubs if key in map(name_key, (club.short_name, *club.other_names))]
    found = named or called
    return found[0] if key and len(found) == 1 else None


def with_clubs(match: Match, clubs: Sequence[Club]) -> Match:
    """With their full names, their other names, and their squads' names on the sheets."""
    home, away = (find_club(match.team(side), clubs) for side in SIDES)
    if home == away:
        return match
    known = replace(
        match,
        home=home.name if home else match.home,
        away=away.name if away else match.away,
        aliases=tuple(dict.fromkeys((*match.aliases, *_aliases(match, "home", home), *_aliases(match, "away", away)))),
        venue=match.venue or _ground_if_named(match, home),
        home_club=home,
        away_club=away,
    )
    home_sheet, away_sheet = (_sheet(known, side) for side in SIDES)
    return replace(known, home_sheet=home_sheet, away_sheet=away_sheet)


def listed(match: Match, side: Side) -> TeamSheet:
    """As it was typed, nicknames included, or else as the commentary prints it."""
    return match.sheet(side) or team_sheets(match)[side]


def players(match: Match, side: Side) -> list[SquadMember]:
    sheet = listed(match, side)
    return [read_member(entry) for entry in (*sheet.starters, *sheet.bench)]


def _aliases(match: Match, side: Side, club: Club | None) -> list[tuple[Side, str]]:
    if not club:
        return []
    nickname = club.nickname[4:] if club.nickname.lower().startswith("the ") else club.nickname
    names = (match.team(side), club.name, club.short_name, nickname, *club.other_names)
    return [(side, name) for name in names if name]


def _ground_if_named(match: Match, club: Club | None) -> str | None:
    """A final or a groundshare is played elsewhere, so the ground is never assumed."""
    ground = simplify(club.ground).removeprefix("the ") if club else ""
    return club.ground if club and ground and any(ground in simplify(c.text) for c in match.comments) else None


def _sheet(match: Match, side: Side) -> TeamSheet | None:
    """Without a line-up, any of the squad may play: they are listed, and nobody is said to start.

    Without a bench, any of the rest may come on.
    """
    if not (club := match.club(side)) or not club.squad:
        return match.sheet(side)
    sheet = listed(match, side)
    if not (typed := {entry: read_member(entry) for entry in (*sheet.starters, *sheet.bench)}):
        return TeamSheet(bench=tuple(map(sheet_entry, club.squad)))
    meant = {entry: meant_by(person.name, club.squad) for entry, person in typed.items()}
    claims = Counter(member for members in meant.values() for member in members)
    # A reserve or women's side can go by the club's name, and share a surname with its squad by chance.
    same_team = 2 * sum(map(bool, meant.values())) >= min(len(typed), len(club.squad))

    def in_full(entry: str) -> str:
        member = meant[entry][0] if len(meant[entry]) == 1 else None
        whole = member and words(member.name) == words(typed[entry].name)
        if not member or not (whole or same_team and claims[member] == 1):
            return entry
        return sheet_entry(replace(member, known_as=tuple(dict.fromkeys((*member.known_as, *typed[entry].known_as)))))

    rest = tuple(sheet_entry(member) for member in club.squad if same_team and not claims[member])
    return TeamSheet(tuple(map(in_full, sheet.starters)), tuple(map(in_full, sheet.bench)) or rest)
