"""Whose sheet a heading names, and lists of players as people type them. The players are invented."""

import pytest

from core.clubs.listing import read_members, split_at_bench
from core.errors import MatchdeskError
from core.match import Match, SquadMember, make_comments
from core.names.sheets import team_sheets
from core.readers.files import read_text
from tests.readers.samples import match_file

ALDWICK = "Quill, Marsh, Lowe, Hart, Bell, Cole, Ross, Ward, Fox, Reed, Dunn"
VERANO = "Roca, Diaz, Mora, Vega, Soto, Rios, Cano, Lara, Pena, Luna, Sosa"
NAMES = ["Ada Quill", "Tom Marsh", "Jan de Wit"]


def names(listing):
    return [member.name for member in read_members(listing)]


@pytest.mark.parametrize(
    ("home", "away"),
    [
        ("Aldwick XI v Verano", "Verano XI v Aldwick"),
        ("Our team to face Verano", "Their side"),
        ("Today's line-up against Verano", "Verano"),
        ("Three new faces for Aldwick", "Verano"),
        ("Against the odds Aldwick name", "Verano"),
        ("Home", "Away"),
        ("Hosts", "Visitors"),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_whose_sheet_it_is(home, away, step):
    sheets = [f"{home}: {ALDWICK}.\n", f"{away}: {VERANO}.\n"][:: 1 if away == "Their side" else step]
    (record,) = read_text("".join(sheets) + "1' Kick-off.\n", "file", "Aldwick", "Verano")
    assert [sheet.starters[0] for sheet in team_sheets(record.match).values()] == ["Quill", "Roca"]


def test_teams_named_only_in_the_headings():
    text = f"Verano (away): {VERANO}.\nAldwick (home): {ALDWICK}.\n1' Kick-off.\n"
    match = read_text(text, "file")[0].match
    assert (match.home, match.away) == ("Aldwick", "Verano")


@pytest.mark.parametrize(
    "listing",
    [
        "Squad 2026\t\t\nNo\tName\tPos\n1\t{}\tGK\n2\t{}\tDF\n3\t{}\tDF",
        "Name\n{}\n{}\n{}",
        "{}: GK\n{}: Centre back\n{}: 9",
        "{} - Goalkeeper\n{} - Left-back\n{} – striker",
        "Goalkeeper - {}\nDefender - {}\n9 - {}",
        "{} 1\n{} #2\n{} 10 (c)",
        "{} - {} - {}",
        "{} / {} / {}",
        "{}, {} and {}",
        "{}, {}, and {}.",
        "{}\tCaptain\n{}\tPlayer\n{}\tPlayer",
        "{}\tPlayer\n{}\tPlayer\n{}\tCaptain",
        "{}\tCaptain\n{}\tPlayer\n{}\tReserve",
        "Name\tNo\nQuill, Ada\t1\nMarsh, Tom\t2\nde Wit, Jan\t3",
    ],
)
def test_a_typed_list_gives_its_players(listing):
    assert names(listing.format(*NAMES)) == NAMES


def test_players_called_as_positions_are_stay():
    assert names("Defenders: Cam, Trialist 1\nForwards: Trialist") == ["Cam", "Trialist 1", "Trialist"]


@pytest.mark.parametrize("change", ["(Lowe, 67)", "(Lowe, 12)", "(Lowe 67')", "(Lowe 90+2)"])
def test_a_substitute_in_brackets_is_no_nickname(change):
    listing = f"Quill, Marsh {change}. Subs: Lowe."
    assert read_members(listing) == tuple(map(SquadMember, ("Quill", "Marsh", "Lowe")))
    assert read_members(split_at_bench(listing)[0]) == tuple(map(SquadMember, ("Quill", "Marsh")))


@pytest.mark.parametrize("bracket", ["Booked 34", "Pen 45", "Under 18", "ENG, 23", "Macca, 9", "Lowe, 67"])
def test_a_bracket_adds_no_player(bracket):
    listing = f"Ada Quill\nTom Marsh ({bracket})"
    assert names(listing) == NAMES[:2]
    assert list(map(names, split_at_bench(listing))) == [NAMES[:2], []]


def test_a_nickname_beside_a_shirt_number():
    assert read_members("Tom Marsh (Macca, 9)") == (SquadMember("Tom Marsh", known_as=("Macca",)),)


@pytest.mark.parametrize("form", ["Goalkeepers: {}\nDefenders: {}\nForwards: {}", "Subs: {}\n{}\n{}"])
def test_two_surnames_a_line_are_two_players(form):
    listing = form.format("Quill, Marsh", "Lowe, Roca", "Dunn, Pike")
    assert names(listing) == names(split_at_bench(listing)[-1] or listing) == "Quill Marsh Lowe Roca Dunn Pike".split()


def test_names_in_lower_case_after_their_positions():
    assert names("GK: quill\nDEF: marsh, lowe\nST: pike") == ["quill", "marsh", "lowe", "pike"]


@pytest.mark.parametrize("above", ["\n", "Saturday 14 March:\n"])
def test_a_reserve_team_need_not_open_the_text(above):
    parts = split_at_bench(f"{above}Aldwick Reserves: Quill, Marsh, Lowe\nSubs: Pike")
    assert list(map(names, parts)) == [["Quill", "Marsh", "Lowe"], ["Pike"]]


def test_reserves_are_a_bench_or_a_team():
    parts = split_at_bench("Aldwick Reserves: Quill, Marsh. Reserves: Lowe")
    assert list(map(names, parts)) == [["Quill", "Marsh"], ["Lowe"]]


@pytest.mark.parametrize(
    "line", ["Tom Marsh - injured", "Tom Marsh – Injured", "Tom Marsh: on loan", "Tom Marsh – back from a ban."]
)
def test_a_remark_after_a_name_is_no_player(line):
    assert [one.name for one in read_members(f"Ada Quill\n{line}")] == ["Ada Quill", "Tom Marsh"]


SQUAD = [
    *zip("Ada Tom Eve Cam Ben Jo Sam Kit".split(), ALDWICK.split(", "), strict=False),
    ("Jan", "de Wit"),
    ("Inés", "García López"),
    ("Cy", "O'Shea"),
]
BENCH = [("Luz", "Pike"), ("Al", "Dunn"), ("Flo", "Reed")]


def written(form, players):
    return "\n".join(form.format(n=n, given=given, surname=surname) for n, (given, surname) in enumerate(players, 1))


def in_full(players):
    return [" ".join(player) for player in players]


@pytest.mark.parametrize("form", ["{}", "• {}", "{} - injured", "GK {}", "{} (c)", "{}: Defender", "{} {{n}}"])
def test_a_squad_with_surnames_first(form):
    assert names("Squad:\n" + written(form.format("{surname}, {given}"), SQUAD)) == in_full(SQUAD)


@pytest.mark.parametrize(
    ("listing", "expected"),
    [
        ("9. Quill, Ada (Quilly, @ada)", "9. Ada Quill (Quilly, @ada)"),
        ("1 Quill, Ada\n2 Marsh, Tom", "Ada Quill\nTom Marsh"),
        ('"Quill, Ada"\n"Marsh, Tom"', "Ada Quill\nTom Marsh"),
        ("QUILL, Ada", "Ada QUILL"),
        ("Quill, A.\nMarsh, Tom", "A. Quill\nTom Marsh"),
        ("1. Quill, GK\n2. Marsh, DF", "Quill\nMarsh"),
        ("First name,Surname\n" + written("{given},{surname}", SQUAD), written("{given} {surname}", SQUAD)),
    ],
)
def test_a_pair_that_can_only_be_one_player(listing, expected):
    assert read_members(listing) == read_members(expected)


@pytest.mark.parametrize("listing", ["Quill, Ada", "Quill, Ada\nMarsh, Tom", "Tom Marsh\nQuill, Ada"])
def test_a_pair_that_could_be_one_player_or_two_is_refused(listing):
    with pytest.raises(MatchdeskError, match="“Quill, Ada” could be one player, surname first, or two"):
        read_members(listing)


def test_a_pair_in_a_formation_is_two_players():
    assert names("Quill\nMarsh, Lowe, Hart\nBell, Cole") == ALDWICK.split(", ")[:6]
    assert names("Quill\nMarsh, Lowe\nHart, Bell\nCole") == ALDWICK.split(", ")[:6]
    assert names("9 Quill, Ada\nTom Roe, Sam Pike") == ["Ada Quill", "Tom Roe", "Sam Pike"]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(("heading", "shirt"), [("Aldwick:", ""), ("Aldwick", "{n} ")])
def test_a_bench_is_written_as_its_starters_are(heading, shirt, gap):
    listing = f"{written(shirt + '{surname}, {given}', SQUAD)}{gap}Subs:\n{written('{surname}, {given}', BENCH)}"
    (record,) = read_text(f"{heading}\n{listing}\n\n1' Kick-off.\n", "file", "Aldwick", "Verano")
    sheet = team_sheets(record.match)["home"]
    expected = [in_full(SQUAD), in_full(BENCH)]
    assert [list(sheet.starters), list(sheet.bench)] == list(map(names, split_at_bench(listing))) == expected


def test_a_match_file_with_surnames_first():
    (record,) = read_text(
        match_file(lineups={"home": {"starters": ["Quill, Ada", "Tom Marsh", "de Wit, Jan"]}}), "file"
    )
    assert list(record.match.home_sheet.starters) == NAMES


@pytest.mark.parametrize(
    ("heading", "entry"),
    [
        ("{} starting XI", "{number}. {name}"),
        ("{}", "{number}. {name}"),
        ("{}", "#{number} {name}"),
        ("{} lineup", "{name}"),
    ],
)
def test_a_heading_on_a_line_of_its_own_needs_no_colon(heading, entry):
    def sheet(club, players):
        listed = (entry.format(number=number, name=name) for number, name in enumerate(players.split(", "), 1))
        return "\n".join([heading.format(club), *listed, "Subs", "Jon Lago"])

    comments = make_comments([(None, sheet("Verano", VERANO)), (None, sheet("Aldwick", ALDWICK))])
    sheets = team_sheets(Match("m", "Aldwick", "Verano", comments))
    assert [", ".join(sheets[side].starters) for side in ("home", "away")] == [ALDWICK, VERANO]
    assert sheets["away"].bench == ("Jon Lago",)


def test_a_tables_cell_is_turned_whatever_the_length_of_its_names():
    table = "No\tName\n1\tDe la Cruz, Jose Maria\n2\t7 Quill, Ada\n3\tMarsh, Tom (c)"
    assert names(table) == ["Jose Maria De la Cruz", "Ada Quill", "Tom Marsh"]


@pytest.mark.parametrize("heading", ["Verano:\nStarting XI", "Verano XI:", "Verano"])
def test_no_line_inside_a_sheet_takes_its_headings_place(heading):
    listed = [name if number == 6 else f"{number}. {name}" for number, name in enumerate(VERANO.split(", "), 1)]
    sheets = team_sheets(Match("m", "Aldwick", "Verano", make_comments([(None, "\n".join([heading, *listed]))])))
    assert ", ".join(sheets["away"].starters[-11:]) == VERANO and not sheets["home"].starters
