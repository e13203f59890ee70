"""Names, clubs, quotes and numbers come out as they were meant."""

import pytest

from core.match import TeamSheet
from core.report.article import Quote
from core.report.style import HouseStyle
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
