import pytest

from core.match import Match, TeamSheet, make_comments
from core.names.linking import linker_for
from core.names.strangers import full_names
from core.tracking.official import name_agreement

HOME = TeamSheet(("Ryan McAllister (Macca, @RyanMc8)", "Dave Orr (Big Dave)", "Jake Smith (c)", "Bento Morais"))
AWAY = TeamSheet(("Tiago Silva", "Nuno Silva"))


def linker(*texts):
    return linker_for(
        Match("m", "West Isles", "Northern Republic", make_comments((None, t) for t in texts), HOME, AWAY)
    )


@pytest.mark.parametrize(
    ("text", "player"),
    [
        ("MACCA!!!! Top bins", "Ryan McAllister"),
        ("A cross from @RyanMc8 now", "Ryan McAllister"),
        ("SAVED!!! BIG DAVE YOU BEAUTY", "Dave Orr"),
        ("In from @jakesmith9 at last", "Jake Smith"),
        ("In from @Jake_Smith at last", "Jake Smith"),
    ],
)
def test_a_sheet_can_give_nicknames_and_handles(text, player):
    assert [p.name for mention in linker().mentions(text) for p in mention.players] == [player]


def test_a_teams_other_spelling_is_learnt_from_scorelines_and_brackets():
    line = "Goal! Valdoria 1, Korrland 0. Bento Morais (Valdoria) heads in."
    learnt = linker(line, "Tiago Silva (Korrland) is booked.", "Jake Smith (Hamstring) goes off.")
    assert [learnt.team_side(name) for name in ("Valdoria", "Korrland", "Hamstring")] == ["home", "away", None]


def test_short_names_mean_the_players_who_are_named_in_full():
    written = ["Tiago Silva", "Nuno Silva", "Silva", "Tiago", "Liam Carter", "Carter", "Steve Hale", "Hale"]
    names = full_names(dict.fromkeys(written, 1), set(written) - {"Steve Hale"})
    assert [names[short] for short in ("Silva", "Tiago", "Carter", "Hale")] == [
        ("Tiago Silva", "Nuno Silva"),
        ("Tiago Silva",),
        ("Liam Carter",),
        ("Hale",),
    ]


@pytest.mark.parametrize("sheets", [linker(), None])
def test_an_official_name_never_matches_a_namesake(sheets):
    assert name_agreement("Tiago Silva", "T. Silva", "away", sheets)
    assert not name_agreement("Tiago Silva", "Nuno Silva", "away", sheets)
