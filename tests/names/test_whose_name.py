"""Names, clubs and sheets that could be taken for another's. All are invented."""

import pytest

from core.match import Match, TeamSheet, make_comments
from core.names.linking import linker_for
from core.names.scorelines import find_scorelines
from core.names.sheets import team_sheets
from core.reading.notation import read_notation
from core.text import sentences

HOME = "Quill, Marsh, Lowe, Hart, Bell, Cole, Ross, Ward, Fox, Reed, Dunn"
AWAY = "Roca, Diaz, Mora, Vega, Soto, Rios, Cano, Lara, Pena, Luna, Sosa"


def linker(home="Aldwick", away="Verano", ours=(), theirs=()):
    return linker_for(Match("", home, away, (), TeamSheet(ours), TeamSheet(theirs)))


def meant(text, **sheets):
    return [sorted(player.name for player in one.players) for one in linker(**sheets).mentions(text) if one.is_person]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Tarrago crosses and Emilio heads in.", ["Emilio Sandoro", "Emilio Tarrago"]),
        ("Emilio Tarrago loses it and Emilio fires in.", ["Emilio Sandoro", "Emilio Tarrago"]),
        ("Emilio turns Emilio Tarrago and Emilio fires in.", ["Emilio Sandoro", "Emilio Tarrago"]),
        ("Emilio Tarrago is clear. Emilio fires in.", ["Emilio Tarrago"]),
    ],
)
def test_a_shared_name_is_not_the_other_man_in_its_sentence(text, last):
    assert meant(text, ours=("Emilio Tarrago", "Emilio Sandoro"))[-1] == last


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("A goal by Lewis Tarrago.", [["Tarrago"]]),
        ("Substitution Lewis Tarrago", [["Lewis"], ["Tarrago"]]),
        ("A word from Anthony Pemberly.", [[]]),
    ],
)
def test_a_first_name_is_not_a_surname_on_the_sheet(text, people):
    assert meant(text, ours=("Lewis", "Antony"), theirs=("Tarrago",)) == people


@pytest.mark.parametrize(
    ("home", "away", "text", "sides"),
    [
        ("Aldwick", "Verano City", "Aldwick City lead Verano City.", ["home", "away"]),
        ("Aldwick United", "Verano", "They meet Dunmarrow United next.", [None]),
        ("Aldwick United", "Verano City", "They trail Aldwick City.", [None]),
        ("Aldwick Rovers", "Verano", "A win on Saturday Rovers will savour.", [None, "home"]),
        ("Aldwick United", "Aldwick", "A goal for Aldwick Utd.", ["home"]),
        ("Aldwick United", "Verano Utd", "A goal for United.", [None]),
    ],
)
def test_city_or_united_belongs_to_the_name_before_it(home, away, text, sides):
    assert [one.side for one in linker(home, away).mentions(text)] == sides


@pytest.mark.parametrize("text", ["GOAL! Tarrago 1-0 Aldwick", "Half Time 1-0 Aldwick", "Full Time 1-0 Aldwick."])
def test_a_scorer_or_a_label_before_a_score_is_not_the_other_team(text):
    (line,) = find_scorelines(text, linker().mentions(text))
    assert (1, 0) in line.readings()


def test_a_nickname_before_a_score_may_be_the_other_team():
    (line,) = find_scorelines(text := "FT: Canarinhos 2-1 Aldwick", linker().mentions(text))
    assert (1, 2) in line.readings()


@pytest.mark.parametrize(
    ("text", "leader"),
    [
        ("Aldwick win 1-0 (2-3 on aggregate)", None),
        ("Verano win 2-0 (3-2 on aggregate)", "away"),
        ("Aldwick win 1-0 but lose 3-2 on aggregate", "away"),
        ("Aldwick lead 1-0 on the night and 3-2 on aggregate", "home"),
        ("Aldwick are through after a 1-0 night, 3-2 on aggregate", "home"),
    ],
)
def test_tonights_verb_does_not_say_who_leads_the_tie(text, leader):
    mentions = linker().mentions(text)
    assert [one.leader for one in read_notation(text, mentions, find_scorelines(text, mentions)).marked] == [leader]


def sheets(*texts):
    return list(team_sheets(Match("", "Aldwick", "Verano", make_comments((None, text) for text in texts))).values())


@pytest.mark.parametrize(
    "texts",
    [
        (f"Verano make two changes.\nStarting XI: {AWAY}", f"Starting XI: {HOME}"),
        (f"Starting XI: {AWAY}", f"Aldwick XI: {HOME}"),
        (f"A look at Aldwick's XI: {HOME}", f"And a look at Verano's XI: {AWAY}"),
        (f"Verano are the visitors. Starting XI: {HOME}", f"Verano: {AWAY}"),
        (f"Starting XI: {HOME}", f"Aldwick: {HOME}", f"Their side: {AWAY}"),
        (f"How we line up at Aldwick: {AWAY}", f"Their side: {HOME}"),
        (f"Our team for the Aldwick game: {AWAY}", f"Their side: {HOME}"),
        (f"Dunmarrow XI: {AWAY.replace('a', 'u').replace('o', 'e')}", f"Verano XI: {AWAY}", f"Aldwick XI: {HOME}"),
        (f"Aldwick: {HOME.replace(', Dunn', ' & Dunn')}", f"Verano: {AWAY}"),
    ],
)
def test_a_heading_that_names_its_team_decides_whose_the_others_are(texts):
    assert [", ".join(sheet.starters) for sheet in sheets(*texts)] == [HOME, AWAY]


@pytest.mark.parametrize("order", ["HhAa", "HAha", "AaHh", "AHah", "hHaA"])
def test_a_bench_with_no_name_goes_with_its_eleven(order):
    texts = {"H": f"Aldwick: {HOME}", "A": f"Verano: {AWAY}", "h": "Subs: Poe, Roe, Loy", "a": "Subs: Paz, Gil, Rey"}
    assert [sheet.bench[0] for sheet in sheets(*map(texts.get, order))] == ["Poe", "Paz"]


def test_two_team_mates_single_names_together_may_be_either():
    assert meant("A shot by Denis Tarrago.", ours=("Denis", "Tarrago")) == [["Denis", "Tarrago"]]


@pytest.mark.parametrize(
    ("home", "text", "named"),
    [
        ("Atletico Verano", "They trail Real Verano.", [("Real Verano", None)]),
        ("Real Verano", "They visit Real Quintana next.", [("Real Quintana", None)]),
        ("Real Verano", "A goal for Real Verano.", [("Real Verano", "home")]),
        ("AC Milan", "They trail Inter Milan.", [("Inter Milan", None)]),
        ("RCD Verano", "A goal for Real Verano.", [("Verano", "home")]),
        ("Verano", "A goal for Real Verano.", [("Verano", "home")]),
        ("Real Verano", "A goal for Real Madness.", [("Real", "home")]),
    ],
)
def test_real_or_sporting_belongs_to_the_name_after_it(home, text, named):
    assert [(one.name, one.side) for one in linker(home, "Aldwick").mentions(text) if not one.maybe_word] == named


def test_a_groups_letter_may_end_a_sentence():
    assert sentences("They top Group G. Verano drop to fourth.") == ["They top Group G.", "Verano drop to fourth."]


@pytest.mark.parametrize(("also", "names"), [("Corner.", ["Fox"]), ("Fox shoots.", []), ("Okereke's side lead.", [])])
def test_a_starter_listed_by_his_first_name_is_known_by_the_surname_that_always_goes_with_it(also, names):
    texts = [f"Aldwick XI: {HOME}", "Fox Okereke starts.", *["Okereke shoots."] * 3, also]
    match = Match("", "Aldwick", "Verano", make_comments((None, text) for text in texts))
    assert [player.name for player in linker_for(match).players_called("Okereke")] == names
