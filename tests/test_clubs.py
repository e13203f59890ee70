"""Clubs and details brought to a match. All the names are invented."""

from dataclasses import replace

import pytest

from core.clubs.details import Details
from core.clubs.keeping import check_club, club_from
from core.clubs.people import entries, meant_by, read_member
from core.clubs.using import find_club, with_clubs
from core.errors import MatchdeskError
from core.match import Club, Match, SquadMember, TeamSheet, make_comments
from core.store.records import Work
from core.store.store import Store
from core.tracking.state import State

SQUAD = tuple(map(read_member, ("Ryan McAllister (Macca)", "Jake Smith (@JakeSmith_9)", "Tom Smith", "Sergio Ibáñez")))
THORNS = Club("Thornwick Town", "Thornwick", "the Thorns", ("TTFC",), "Brackley Road", squad=SQUAD)


def match(*starters, home="Thornwick", text="We are under way."):
    return Match("m", home, "Oakfield", make_comments([(None, text)]), TeamSheet(starters) if starters else None)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ibanez", ["Sergio Ibáñez"]),
        ("Ibanes", ["Sergio Ibáñez"]),
        ("macca", ["Ryan McAllister"]),
        ("JakeSmith_9", ["Jake Smith"]),
        ("T. Smith", ["Tom Smith"]),
        ("Smith", ["Jake Smith", "Tom Smith"]),
        ("Ben Smith", []),
        ("J", []),
        ("9", []),
    ],
)
def test_whom_a_typed_name_means(typed, meant):
    assert [member.name for member in meant_by(typed, SQUAD, slips=True)] == meant


def test_a_pasted_list_keeps_nicknames_and_drops_numbers_and_duties():
    listing = "1. Dave Lowe (GK) (Big Dave, @dl1); 9 Jake Smith (c),\n\n"
    expected = [SquadMember("Dave Lowe", known_as=("Big Dave", "@dl1")), SquadMember("Jake Smith")]
    assert [read_member(entry) for entry in entries(listing)] == expected


def test_a_club_is_found_by_a_whole_name_that_is_its_alone():
    assert all(find_club(name, [THORNS]) for name in ("THORNWICK TOWN F.C.", "Thornwick", "ttfc"))
    assert not any(find_club(name, [THORNS]) for name in ("Thornwick Town Women", "Town", "the Thorns", ""))
    assert not find_club("Thornwick", [THORNS, Club("Thornwick United", "Thornwick")])


def test_a_sheet_gets_full_names_only_where_they_are_sure():
    known = with_clubs(match("McAllister", "Smith", "Ibanez", "Newman"), [THORNS])
    assert known.home == "Thornwick Town" and ("home", "Thorns") in known.aliases
    assert known.home_sheet.starters == ("Ryan McAllister (Macca)", "Smith", "Sergio Ibáñez", "Newman")
    reserves = match("McAllister", "Newman", "Oakes", "Pym", "Quayle")
    assert with_clubs(reserves, [THORNS]).home_sheet == reserves.home_sheet


def test_without_a_bench_the_rest_of_the_squad_may_come_on():
    starters = ("Jake Smith", "Tom Smith", "Ibanez")
    assert with_clubs(match(*starters), [THORNS]).home_sheet.bench == ("Ryan McAllister (Macca)",)
    named = replace(match(), home_sheet=TeamSheet(starters, ("Newman",)))
    assert with_clubs(named, [THORNS]).home_sheet.bench == ("Newman",)


def test_a_squad_is_no_line_up_and_a_ground_is_not_assumed():
    known = with_clubs(match(), [THORNS])
    assert (known.home_sheet.starters, len(known.home_sheet.bench), known.venue) == ((), 4, None)
    assert with_clubs(match(text="Sun at brackley road."), [THORNS]).venue == "Brackley Road"


def test_details_outrank_the_source_and_the_club():
    source = replace(match("Smith"), venue="Wrong Lane", date="2026-03-14", first_leg=(2, 0))
    edited = Work(details=Details(away="TTFC", venue="", swapped=True)).applied_to(source, [THORNS])
    assert (edited.home, edited.away, edited.away_club) == ("Oakfield", "TTFC", THORNS)
    assert (edited.venue, edited.date, edited.first_leg, edited.home_sheet) == (None, "2026-03-14", (0, 2), None)


@pytest.mark.parametrize(
    "club",
    [Club(" "), Club("thornwick town fc"), Club("A" * 101), Club("A", squad=(*SQUAD, SquadMember("Macca")))],
)
def test_a_club_that_could_mislead_is_refused(club):
    with pytest.raises(MatchdeskError):
        check_club(club, [THORNS])


def test_one_window_cannot_save_over_anothers_change(tmp_path):
    with Store(tmp_path / "desk.db") as store:
        store.change_clubs([], [THORNS])
        store.change_clubs([THORNS], [theirs := replace(THORNS, manager="Steve Hale")])
        with pytest.raises(MatchdeskError, match="Another copy"):
            store.change_clubs([THORNS], [replace(THORNS, ground="New Road")])
        assert store.clubs() == (theirs,)


@pytest.mark.parametrize(("name", "short"), [("Thornwick Town", "Thornwick"), ("Man Utd", ""), ("Angel City", "")])
def test_a_club_that_is_kept_from_a_match_has_a_short_name_only_if_that_is_a_name(name, short):
    assert club_from(match(home=name), State(name, "Oakfield"), "home").short_name == short
