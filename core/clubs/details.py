"""The editor's changes to a match's teams, venue, competition and date. They lie over whatever the source sends."""

from dataclasses import dataclass, replace

from core.errors import MatchdeskError
from core.match import SIDES, Match, opponent
from core.readers.dates import iso_date
from core.text import words
from core.tracking.corrections import Correction


@dataclass(frozen=True)
class Details:
    """None leaves a detail to the source, and an empty text removes it. The teams are those after any swap."""

    home: str | None = None
    away: str | None = None
    venue: str | None = None
    competition: str | None = None
    date: str | None = None
    swapped: bool = False  # the source has home and away the wrong way round

    def applied_to(self, match: Match) -> Match:
        """A renamed team's old name still means it in the commentary."""
        match = swap_sides(match) if self.swapped else match
        home, away = self.home or match.home, self.away or match.away
        old = ((side, match.team(side)) for side in SIDES)
        aliases = tuple((side, name) for side, name in old if words(name) not in (words(home), words(away), [side]))
        return replace(
            match,
            home=home,
            away=away,
            aliases=(*match.aliases, *aliases),
            venue=match.venue if self.venue is None else self.venue or None,
            competition=match.competition if self.competition is None else self.competition or None,
            date=match.date if self.date is None else self.date or None,
        )


def swap_sides(match: Match) -> Match:
    return replace(
        match,
        home=match.away,
        away=match.home,
        home_sheet=match.away_sheet,
        away_sheet=match.home_sheet,
        aliases=tuple((opponent(side), name) for side, name in match.aliases),
        first_leg=match.first_leg and match.first_leg[::-1],
    )


def swap_correction(correction: Correction) -> Correction:
    before, after = (
        replace(shown, team=opponent(shown.team)) if shown and shown.team else shown
        for shown in (correction.before, correction.after)
    )
    return Correction(before, after)


def check_teams(home: str, away: str) -> None:
    if not home or not away or home.casefold() == away.casefold():
        raise MatchdeskError("Give the two teams a name each.")


def typed_date(text: str) -> str | None:
    if text.strip() and not iso_date(text):
        raise MatchdeskError("Give the date as 2026-03-14 or 14 March 2026, or leave it out.")
    return iso_date(text)
