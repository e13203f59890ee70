"""Names, clubs, quotes and numbers come out as they were meant."""

import pytest

from core.match import TeamSheet
from core.report.article import Quote
from core.report.style import HouseStyle
from core.report.wording.names import names_in
from tests.report.invented import HOME, Game, of_kind


def printed(sentence, topic="next_fixture", style=None, **details):
    game = Game(**details)
    game.context("full_time", topic, "after", sentence, "home")
    return of_kind(game.write(style=style or HouseStyle()), "context")


@pytest.mark.parametrize(
    ("home", "away", "sentence"),
    [
        ("West Ham United", "Chelsea", "Chelsea host United on Sunday."),
        ("Northern Ireland", "Wales", "Wales face Ireland on Sunday."),
        ("Manchester City", "Arsenal", "Arsenal visit Manchester next week."),
        ("Zambia", "Chad", "Gambia face Chad on Sunday."),
        ("Inter Milan", "Roma", "Roma face Milan on Sunday."),
    ],
)
def test_a_third_club_is_not_printed_as_one_of_these(home, away, sentence):
    assert printed(sentence, home=home, away=away) == sentence


@pytest.mark.parametrize(
    ("plural", "singular"),
    [
        ("Aldwick don't play again until May.", "Aldwick doesn't play again until May."),
        ("Aldwick travel to Kelby and then host Elm.", "Aldwick travels to Kelby and then hosts Elm."),
        ("Aldwick will travel to Kelby and then host Elm.", "Aldwick will travel to Kelby and then host Elm."),
        ("Aldwick visit Kelby, who play their first game.", "Aldwick visits Kelby, who play their first game."),
    ],
)
def test_a_singular_club_takes_its_own_verbs_and_no_others(plural, singular):
    assert printed(plural, style=HouseStyle(club_verbs="singular")) == singular


@pytest.mark.parametrize("figures", ["5-6 matches", "21-22 cups"])
def test_a_range_or_a_season_is_no_score(figures):
    assert figures in printed(f"Aldwick meet Kelby after the {figures}.", style=HouseStyle(score_dash=":"))


def test_a_manager_is_not_the_player_with_his_surname():
    assert "Nigel Fenwick" in printed("Aldwick manager Nigel Fenwick visits Kelby next.")


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Lee Kang In", "Lee Kang In"),
        ("Nathan Quill Jnr", "Nathan Quill Jnr"),
        ("Gio Lo Russo", "Lo Russo"),
        ("Ji So-ra", "Ji"),
        ("Jack Aldwick", "Jack Aldwick"),
    ],
)
def test_a_short_name_is_a_name(name, short):
    game = Game(home_sheet=TeamSheet((*HOME, name)))
    game.goal(10, name)
    assert game.write().headline.partition(": ")[2].startswith(f"{short} ")


def test_a_club_keeps_a_suffix_that_it_needs_and_drops_an_article_that_it_does_not():
    game = Game(home="Ross County", away="USA")
    game.goal(10, "Ellery", "Ellery beat two USA defenders and scored.")
    text = game.write().text
    assert "two USA defenders" in text and text.count("Ross") == text.count("Ross County")


def test_a_goals_rewrite_that_names_only_the_scorers_brother_is_not_used():
    game = Game(home_sheet=TeamSheet((*HOME, "Jordan Quill", "Andre Quill")))
    game.goal(10, "Jordan Quill", "Andre Quill crossed for Quill to head in.")
    assert "Jordan Quill" in of_kind(game.write(), "goal") and "Andre" not in game.write().text


@pytest.mark.parametrize(
    ("comment", "offered"),
    [
        ('"Poor," said Jo Penn. "It was not good enough," he added.', [("It was not good enough,", "")]),
        ('"We were very poor," said Aldwick boss Jo Penn.', [("We were very poor,", "Jo Penn")]),
        ('Speaking to Harbour FM, Jo Penn said: "We deserved it all."', [("We deserved it all.", "Jo Penn")]),
        ('According to Jo Penn, "we deserved it all."', [("we deserved it all.", "Jo Penn")]),
        ('Jo Penn on Marcus Ellery: "He was our best player."', [("He was our best player.", "Jo Penn")]),
        ('Jo di Penn, speaking to Harbour FM: "We deserved it all."', [("We deserved it all.", "Jo di Penn")]),
    ],
)
def test_a_quote_has_its_own_words_and_speaker(comment, offered):
    game = Game()
    game.context("full_time", "quote", "after", comment, rewritten=False)
    assert [(quote.words, quote.speaker) for quote in game.write().quotes] == offered


def test_quotes_and_notes_keep_their_words():
    quote, note = Quote('He told me "go and win it"', "Sam Adeyo"), 'Fans  at the center called it "a disgrace"'
    text = Game().write(quotes=(quote,), notes=(note,)).text
    assert "said: \"He told me 'go and win it'.\"" in text and 'Fans at the center called it "a disgrace".' in text


@pytest.mark.parametrize(
    ("welcome", "named"),
    [("Dan Leckie takes charge of Aldwick.", "Dan Leckie"), ("But Leckie takes charge.", "Leckie")],
)
def test_a_manager_is_first_named_in_full_if_the_commentary_does_so(welcome, named):
    game = Game()
    game.comment("pre_match", welcome)
    game.context("pre_match", "manager", "before", "Leckie was Aldwick's third manager of the season.", "home")
    assert of_kind(game.write(), "context").startswith(f"{named} was")


def names_of(game):
    material = game.material()
    return names_in(material.match, material.linker)


def lead(**details):
    game = Game(**details)
    game.goal(10, "Ellery")
    return game.write().sentences[0].text


@pytest.mark.parametrize(
    ("details", "words"),
    [
        ({"competition": "Italian Serie A"}, " in Italian Serie A."),
        ({"competition": "Harbour Bank League One"}, " in Harbour Bank League One."),
        ({"competition": "The Harbour Cup"}, " in the Harbour Cup."),
        ({"competition": "Club Friendlies"}, " in a friendly."),
        ({"venue": "Estádio do Mar"}, " at the Estádio do Mar."),
        ({"venue": "ST ANNE'S STADIUM"}, " at St Anne's Stadium."),
        ({"venue": "TANYARD"}, " at Tanyard."),
        ({"venue": "TBC"}, " in the Harbour Cup."),
    ],
)
def test_a_competition_or_a_ground_takes_its_article(details, words):
    assert lead(**details).endswith(words)


@pytest.mark.parametrize(
    ("name", "short"),
    [("Aldwick Rovers FC", "Aldwick"), ("Aldwick Town Women", "Aldwick"), ("Atlético Madrid", "Atlético")],
)
def test_a_clubs_short_name_drops_its_tag_and_keeps_its_accent(name, short):
    assert names_of(Game(home=name)).clubs["home"].short == short


@pytest.mark.parametrize(
    ("details", "said", "pronoun"),
    [
        ({"competition": "Liga F"}, "", "her"),
        ({"home": "Aldwick W", "away": "Verano W"}, "", "her"),
        ({}, "Referee Jo Penn blows her whistle.", "his"),
    ],
)
def test_the_players_pronoun_is_not_the_referees(details, said, pronoun):
    game = Game(**details)
    game.comment(1, said)
    assert names_of(game).women == (pronoun == "her")


@pytest.mark.parametrize(
    ("listed", "prose", "first", "later"),
    [
        ("B. Tarrago", ["Bruno Tarrago"], "Bruno Tarrago", "Tarrago"),
        ("Tarrago", ["Bruno Tarrago"] * 3 + ["Burno Tarrago"], "Bruno Tarrago", "Tarrago"),
        ("Tarrago", ["Bruno Tarrago"] * 3 + ["Denis Tarrago"], "Tarrago", "Tarrago"),
        ("Tarrago", ["Sebastian Tarrago"] * 2, "Sebastian Tarrago", "Tarrago"),
        ("Tarrago", ["Norwegian Tarrago"], "Tarrago", "Tarrago"),
        ("Bruno TARRAGO", [], "Bruno Tarrago", "Tarrago"),
        ("John Mcallister", ["McAllister"], "John McAllister", "McAllister"),
        ("Hong Min-seok", [], "Hong Min-seok", "Hong"),
    ],
)
def test_a_sheets_name_is_printed_as_a_reporter_would(listed, prose, first, later):
    game = Game(home_sheet=TeamSheet((*HOME, listed)))
    for name in prose:
        game.comment(5, f"A run by {name} ends.")
    names = names_of(game)
    assert (names.full[listed], names.short[listed]) == (first, later)


def test_a_surname_of_two_words_stays_whole_on_a_sheet_of_surnames():
    game = Game(home_sheet=TeamSheet((*(name.split()[1] for name in HOME), "Pardoe Hale")))
    assert names_of(game).short["Pardoe Hale"] == "Pardoe Hale"
