"""Written conventions, read without a model."""

import pytest

from core.match import Match
from core.names.linking import linker_for
from core.names.masking import person_key
from core.reading.literals import read_literals

LINKER = linker_for(Match("scene", "Aldwick Rovers", "Sporting Verano", ()))


def test_a_hashtag_or_an_abbreviated_label_is_nobodys_name():
    text = "MOTM: Ryan McAllister #UTT"
    assert [tag.name for tag in read_literals(text, LINKER.mentions(text)).tags] == ["Motm", "Utt"]


def notation(text):
    return read_literals(text, LINKER.mentions(text)).notation


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("FT: Aldwick 3-2 Verano. Up to 4th!", {"full_time"}),
        ("⏱️ FULL TIME | Aldwick 3-2 Verano", {"full_time"}),
        ("Aldwick 3-2 Verano (FT) #UTA", {"full_time"}),
        ("Full-time.", {"full_time"}),
        ("HT 0-0", {"half_time"}),
        ("Half-time is approaching.", set()),
        ("Full-time scores from elsewhere to follow.", set()),
        ("FT: Dunmore 2-0 Ellis", set()),
        ("Goal? Quill", set()),
        ("Goal disallowed! Aldwick 0-0 Verano (Quill)", set()),
        ("Goal kick, Quill", set()),
        ("Penalty Goal Sam Quill", {"goal", "penalty"}),
        ("Own Goal Sam Quill", {"goal"}),
        ("Own goal Sam Quill nearly had there.", set()),
    ],
)
def test_a_label_says_what_happened(text, flags):
    assert notation(text).flags == flags


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("GOAL! Aldwick 2-1 Verano (Larkham 62)\nWhat a hit from Brandt's pass.", [("Larkham", "scorer")]),
        ("Goal! 1-2 Larkham", [("Larkham", "scorer")]),
        ("⚽ GOOOAL Aldwick! Jo Larkham, 1-0 #UTA", [("Jo Larkham", "scorer")]),
        ("GOAL! Aldwick 1-0 Verano (Brandt og 45+1)", [("Brandt", "own_goal")]),
        ("Goal! Brandt crosses and it is bundled in.", []),
        ("Yellow Card Jo Larkham", [("Jo Larkham", "yellow")]),
        ("Second Yellow Card Jo Larkham", [("Jo Larkham", "second_yellow")]),
        ("Red Card Jo Larkham", [("Jo Larkham", "red")]),
        ("Red Card Rescinded", []),
        ("Own Goal Ruled Out", []),
        ("Assist Jo Maria Larkham Brandt", [("Jo Maria Larkham Brandt", "assist")]),
        ("Penalty Miss Jo Larkham", [("Jo Larkham", "missed_penalty")]),
        ("Red card Larkham?", []),
        ("Yellow card Larkham was lucky to escape.", []),
        ("🔄 Ollie Reed ➡️ Ben Walsh ⬅️", [("Ollie Reed", "on"), ("Ben Walsh", "off")]),
        ("Change:\n⬇️ Ben Walsh\n⬆️ Ollie Reed", [("Ollie Reed", "on"), ("Ben Walsh", "off")]),
    ],
)
def test_a_title_names_its_players(text, roles):
    assert [(name.name, role) for name, role in notation(text).roles] == roles


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("Aldwick 1-0 Verano (agg 1-3).", [((1, 3), "aggregate", None, False)]),
        ("Aldwick 1-0 Verano (1-3 agg)", [((1, 3), "aggregate", None, False)]),
        ("Aldwick lead 1-0 on the night but trail 3-2 on aggregate.", [((3, 2), "aggregate", "away", False)]),
        ("Verano beat Aldwick 5-4 on penalties.", [((5, 4), "tally", "away", True)]),
        ("A goal would make it 3-3 on aggregate.", []),
        ("Verano beat Dunmore 5-2 on aggregate to get here.", []),
    ],
)
def test_a_scoreline_may_be_marked_as_not_tonights(text, marked):
    assert [(one.line.goals, *one[1:]) for one in notation(text).marked] == marked


def test_a_label_before_a_name_is_no_first_name():
    assert [one.name for one in LINKER.mentions("Great night. MOTM Pashley for me")][-1] == "Pashley"


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("YELLOW CARD\nConteh flattens Mbeki.", "yellow"),
        ("Red card - Idris Conteh", "red"),
        ("Yellow card count is low for a derby.", None),
    ],
)
def test_a_card_may_head_a_post(text, card):
    assert notation(text).card == card


@pytest.mark.parametrize(
    ("second_line", "roles"),
    [
        ("Jamie Orr", ["scorer"]),
        ("Jamie Orr (og)", ["own_goal"]),
        ("Jamie Orr, former Aldwick winger", []),
        ("Jamie Orr crosses and it is turned in.", []),
    ],
)
def test_a_name_alone_under_a_goals_title_is_its_scorer(second_line, roles):
    found = notation(f"GOAL - Aldwick 1-0 Verano\n{second_line}\nWhat a start!")
    assert found.announces_goal and [role for _, role in found.roles] == roles


@pytest.mark.parametrize("stamp", ["19' ", "45+2' ", "19 min: ", "**19’** "])
def test_a_minute_that_opens_the_text_hides_no_convention(stamp):
    assert notation(f"{stamp}🟨 Garrowby, for a trip.").card == "yellow"
    assert notation(f"{stamp}GOAL! Aldwick 1-0 Verano (Quillon)").flags == {"goal"}


def test_two_men_with_one_surname_are_two_people_without_a_sheet():
    def people(text):
        return len({person_key(one) for one in LINKER.mentions(text)})

    assert people("A cross by Mateo Arriaga, and Luis Arriaga scores.") == 2
    assert people("A run by Mateo Arriaga, and it is Arriaga who scores.") == 1


def test_a_cry_of_goal_is_nobody_wherever_it_stands():
    assert [one.name for one in LINKER.mentions("⚽ **Goal Verano. 2-2.** Diakhite curls it in.")] == [
        "Verano",
        "Diakhite",
    ]


@pytest.mark.parametrize(
    ("text", "card"),
    [("VERANO DOWN TO 10! Roca kicks out.", "red"), ("Verano are down to ten men while Roca is treated.", None)],
)
def test_a_shout_that_a_side_is_a_man_short_labels_a_red_card(text, card):
    assert notation(text).card == card
