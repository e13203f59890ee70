"""Makes a club from a match, and checks one before it is kept."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from core.clubs.people import meant_by
from core.clubs.using import name_key, players
from core.errors import MatchdeskError
from core.limits import MAX_NAME_CHARACTERS, MAX_SHEET_PLAYERS
from core.match import Club, Match, Side, SquadMember, opponent
from core.names.teams import short_name
from core.text import simplify
from core.tracking.state import State


def club_from(match: Match, state: State, side: Side) -> Club:
    """The match's club with the players that it lacks, or else a new one. Without a sheet, events name the players."""
    name = match.team(side)
    short = short_name(name, match.team(opponent(side)))
    ground = (match.venue or state.venue or "") if side == "home" else ""
    club = match.club(side) or Club(name, short if short != name else "", ground=ground)
    sure = (event for event in state.events if event.team == side and event.type != "staff_card" and not event.doubts)
    seen = [SquadMember(person) for event in sure for person in (event.player, event.player_off) if person]
    squad = list(club.squad)
    for person in (*players(match, side), *seen):
        meant = meant_by(person.name, squad)
        if not meant:
            squad.append(person)
        elif len(meant) == 1:
            known_as = tuple(dict.fromkeys((*meant[0].known_as, *person.known_as)))
            squad[squad.index(meant[0])] = replace(meant[0], known_as=known_as)
    return replace(club, squad=tuple(squad))


def check_club(club: Club, others: Sequence[Club]) -> None:
    if not name_key(club.name):
        raise MatchdeskError("Give the club its full name.")
    if any(name_key(other.name) == name_key(club.name) for other in others):
        raise MatchdeskError(f"There is already a club called {club.name}.")
    if len(club.squad) > MAX_SHEET_PLAYERS:
        raise MatchdeskError(f"{club.name} has over {MAX_SHEET_PLAYERS} players, the limit for a squad.")
    names = [name for member in club.squad for name in (member.name, *member.known_as)]
    for name in (club.name, club.short_name, club.nickname, club.ground, club.manager, *club.other_names, *names):
        if len(name) > MAX_NAME_CHARACTERS:
            raise MatchdeskError(f"“{name[:30]}…” is over the limit of {MAX_NAME_CHARACTERS} characters for a name.")
    if not all(member.name for member in club.squad):
        raise MatchdeskError(f"A player of {club.name} has a nickname but no name.")
    uses = Counter(key for member in club.squad for key in {simplify(name) for name in (member.name, *member.known_as)})
    if shared := next((name for name in names if uses[simplify(name)] > 1), None):
        raise MatchdeskError(f"“{shared}” stands for two players of {club.name}.")
