import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.match import Match, TeamSheet, make_comments
from core.names.linking import linker_for
from core.names.masking import Masker
from core.names.scorelines import find_scorelines
from core.names.sheets import team_sheets
from core.reading.prompts import make_prompt, passages
from core.text import sentences

HOME = TeamSheet(("Jonah Whitlock", "Piet van Dorsten", "Sean O'Rourke", "Alan Long", "Tom Pardoe-Hale", "Ana Silvera"))
AWAY = TeamSheet(("Andrés Castañar", "Zico", "Rui Silvera", "Søren Ødegren"))
LINKER = linker_for(Match("", "Aldwick Rovers", "Sporting Verano", (), HOME, AWAY))


def players(text):
    return [[player.name for player in m.players] for m in LINKER.mentions(text) if m.kind == "player"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("A shot from Castanar.", "Andrés Castañar"),
        ("WHITLOCK'S HEADER!", "Jonah Whitlock"),
        ("J. Whitlock (Aldwick Rovers) shoots.", "Jonah Whitlock"),
        ("Booking for Whitlock J. after a trip.", "Jonah Whitlock"),
        ("In comes Van Dorsten.", "Piet van Dorsten"),
        ("It falls to O’Rourke.", "Sean O'Rourke"),
        ("Over from Pardoe-Hale.", "Tom Pardoe-Hale"),
        ("Zico curls it.", "Zico"),
        ("A miss by Whitlcok.", "Jonah Whitlock"),
        ("A miss by Andres Casta Nar.", "Andrés Castañar"),
        ("A save from Odegren.", "Søren Ødegren"),
        ("Silvera (Verano) is booked.", "Rui Silvera"),
        ("good cross by whitlock", "Jonah Whitlock"),
    ],
)
def test_ways_to_write_a_name(text, name):
    assert players(text) == [[name]]


def test_a_shared_surname_stays_open_until_the_text_settles_it():
    assert players("Silvera shoots.") == [["Ana Silvera", "Rui Silvera"]]
    assert players("Rui Silvera turns, and Silvera shoots.") == [["Rui Silvera"], ["Rui Silvera"]]


def test_a_namesake_is_not_the_player():
    assert players("The coach, Gordon Whitlock, looks on.") == []
    assert players("A goal for Tavish Jonah.") == []


@pytest.mark.parametrize("other", ["Castanarito", "Silverinha"])
def test_a_name_with_another_ending_is_not_a_slip(other):
    assert players(f"{other} replaces Whitlock.") == [["Jonah Whitlock"]]


def test_a_surname_that_is_a_word_is_masked_only_as_a_name():
    masker = Masker(LINKER, "hide")
    assert masker.mask("Long ball forward. Long heads wide.").text == "Long ball forward. Smith heads wide."


def test_house_styles_give_the_model_one_text():
    styles = ["Whitlock beats Zico.", "J. Whitlock (Aldwick) beats Zico (Verano).", "WHITLOCK beats ZICO."]
    assert len({make_prompt(text, LINKER).question for text in styles}) == 1


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("Verano 1-2 Aldwick", [((2, 1),)]),
        ("Aldwick Rovers 0, Sporting Verano 3.", [((0, 3),)]),
        ("It is 2:1.", [((2, 1), (1, 2))]),
        ("That makes it 1-0 to the visitors", [((0, 1),)]),
        ("A 4-3-3, as in 2016-17, from 7:45 tonight.", []),
        ("Two-nil to Verano!", [((0, 2),)]),
        ("A neat one-two, and it is one-all.", [((1, 1), (1, 1))]),
    ],
)
def test_scorelines(text, readings):
    assert [line.readings() for line in find_scorelines(text, LINKER.mentions(text))] == readings


ELEVEN = "Aa; Bb, Cc, Dd, Ee; Ff, Gg, Hh; Ii, Jj, Last"


@pytest.mark.parametrize(
    "texts",
    [
        [f"Verano XI (4-3-3): {ELEVEN}away.", f"ALDWICK: {ELEVEN}home.", "Subs: Kk, Ll, Mm (gk)."],
        [f"TEAMS!ALDWICK: {ELEVEN}homeSubs: Kk, Ll, MmVERANO: {ELEVEN}away"],
        [f"Aldwick Rovers (4-3-3) {ELEVEN}home.\nSubstitutes: Kk, Ll, Mm.\nSporting Verano (4-4-2) {ELEVEN}away."],
    ],
)
def test_team_sheets_from_prose(texts):
    sheets = team_sheets(Match("", "Aldwick Rovers", "Sporting Verano", make_comments((None, t) for t in texts)))
    assert (sheets["home"].starters[-1], sheets["away"].starters[-1]) == ("Lasthome", "Lastaway")
    assert (len(sheets["home"].starters), sheets["home"].bench) == (11, ("Kk", "Ll", "Mm"))


@given(
    st.lists(st.sampled_from([*"Whitlock van J. ( ) Verano 2-1 GOAL! . ... ' \" - é 1 ,".split(), "\n"]), max_size=25)
)
def test_any_text_is_read_and_no_word_is_lost(pieces):
    text = " ".join(pieces).strip()
    assert make_prompt(text, LINKER).question
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


def test_a_long_comment_is_split_and_not_cut():
    text = " ".join(f"Whitlock runs {number} yards." for number in range(300))
    assert len(passages(text)) > 5
    assert " ".join(passages(text)) == text


def test_a_slip_in_a_typed_sheet_gives_way_to_the_commentators_spelling():
    texts = [f"Aldwick: {ELEVEN.replace('Last', 'Jonah Whitlok')}.", "A run by Whitlock.", "Whitlock again."]
    match = Match("", "Aldwick Rovers", "Sporting Verano", make_comments((None, text) for text in texts))
    assert linker_for(match).sheets["home"].starters[-1] == "Jonah Whitlock"


def typed_sheet(*texts):
    match = Match("", "Aldwick Rovers", "Sporting Verano", make_comments((None, text) for text in texts))
    return linker_for(match).sheets["home"]


@pytest.mark.parametrize(
    ("said", "bench"),
    [
        ("Here comes Fenwicke.", ("Ian Roe", "Rory Fenwicke", "Jan de Tarrago", "Al Poe")),
        ("Here comes Tarrago.", ("Ian Roe", "Rory Fenwicke Jan de Tarrago", "Al Poe")),
    ],
)
def test_a_long_name_on_a_bench_is_two_only_if_the_commentator_shows_it(said, bench):
    eleven = ", ".join(f"Sam {name}" for name in "Quill Marsh Lowe Hart Bell Cole Ross Ward Fox Reed Dunn".split())
    assert typed_sheet(f"Aldwick: {eleven}. Subs: Ian Roe, Rory Fenwicke Jan de Tarrago, Al Poe.", said).bench == bench


@pytest.mark.parametrize(
    ("last", "said", "first"),
    [
        ("", "A run by Marsh.", "Quill"),
        (", Roe", "A run by Marsh.", "Quill Marsh"),
        ("", "A run by Quill Marsh, and a shot by Marsh.", "Quill Marsh"),
        ("", "A run by Lowe.", "Quill Marsh"),
    ],
)
def test_a_side_that_is_one_short_may_have_lost_a_comma(last, said, first):
    sheet = typed_sheet(f"Aldwick: Quill Marsh, Lowe, Hart, Bell, Cole, Ross, Ward, Fox, Reed, Dunn{last}.", said)
    assert sheet.starters[0] == first


@pytest.mark.parametrize("other", ["Leeds United", "Preston", "the Leeds of old", "Leeds and then Norwich"])
def test_a_real_club_is_not_taken_for_the_team_that_it_stands_in_for(other):
    masker, text = Masker(LINKER, "hide"), f"Aldwick beat Verano and now face {other}."
    masked = masker.mask(text).text
    assert (masked.count("Leeds"), masked.count("Preston"), masker.unmask(masked)) == (1, 1, text)


def test_a_label_in_capitals_is_no_part_of_the_name_after_it():
    assert [m.name for m in LINKER.mentions("Yellow Card Jonah Whitlock")] == ["Jonah Whitlock"]


def test_a_first_name_before_another_surname_with_a_particle_is_no_player():
    assert players("A word from Jonah Di Stefano, the referee.") == []


def test_a_short_bench_counts_only_beside_its_starters():
    def bench(text):
        return team_sheets(Match("", "Aldwick", "Verano", make_comments([(None, text)])))["home"].bench

    eleven = "Aldwick XI: Holt, Price, Neill, Dane, Shaw, Kemp, Jonas, Ali, Mace, Toms, Sparks."
    assert bench(f"{eleven} Subs: Okafor, Reid") == ("Okafor", "Reid")
    assert bench("Well, well, well. Aldwick subs: Okafor, Reid") == ()


def test_a_clubs_initials_come_back_from_a_stand_in_as_capitals():
    masker = Masker(linker_for(Match("", "KFC", "Sporting Verano", ())), "hide")
    assert masker.unmask(masker.mask("KFC lead, and VERANO press.").text) == "KFC lead, and Verano press."
