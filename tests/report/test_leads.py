import re

import pytest

from core.clock import Minute
from core.report.article import ArticleSettings
from core.report.round_up import write_round_up
from tests.report.invented import Game, cup_tie, of_kind


def openings(article):
    return [article.sentences[0].text, *article.headlines]


def one_nil(**details):
    game = Game(**details)
    game.goal(88, "Ellery")
    return game


def test_the_lead_has_the_story_the_score_and_the_competition():
    lead = cup_tie().write().sentences[0].text
    assert all(part in lead for part in ("Marcus Ellery", "stoppage-time", "2-1", "the Harbour Cup"))


@pytest.mark.parametrize("side", [None, "home", "away"])
@pytest.mark.parametrize("through", ["away", None])
def test_a_side_that_went_out_has_no_winner(side, through):
    article = one_nil().write({"aggregate": (1, 3), "through": through}, side=side)
    assert not re.search(r"winner|sinks|settle|won it|win it", " ".join([article.text, *article.headlines]))
    assert "3-1 on aggregate" in article.sentences[0].text and "1-0" in article.sentences[0].text
    assert ("went out" if side == "home" else "went through") in article.sentences[0].text


def test_a_shoot_out_is_the_story():
    article = Game().write({"shootout": (3, 4), "through": "away", "extra_time": True})
    assert article.text.startswith("Sporting Verano") and "4-3 on penalties" in article.sentences[0].text


@pytest.mark.parametrize("phase", ["postponed", "cancelled"])
def test_a_match_called_off_has_no_score(phase):
    article = Game().write({"phase": phase})
    assert phase in article.text and phase in article.headline
    assert not re.search(r"\d-\d|draw", " ".join([*openings(article), article.text, article.standfirst]))


@pytest.mark.parametrize("phase", ["abandoned", "half_time", "second_half"])
def test_an_unfinished_match_has_no_result(phase):
    game = Game()
    game.goal(20, "Ellery")
    game.context(30, "table", "after", "Aldwick go top.", "home")
    article = game.write({"phase": phase})
    assert "1-0" in article.sentences[0].text and ("abandoned" in article.headline) == (phase == "abandoned")
    assert not re.search(r"\b(?:beat|win|winner|only goal|top)\b", " ".join([article.text, *article.headlines]))


def test_a_goal_that_only_added_to_the_lead_is_no_winner():
    game = Game()
    for minute, who in ((10, "Adeyo"), (20, "Ellery"), (80, "Quintela")):
        game.goal(minute, who)
    assert "winner" not in " ".join(openings(game.write()))


@pytest.mark.parametrize("goals", [(), ("Ellery",), ("Quintela", "Ellery"), ("Ellery",) * 3, ("Seixal", "Zabarte")])
@pytest.mark.parametrize(("side", "ours", "theirs"), [("home", "Aldwick", "Verano"), ("away", "Verano", "Aldwick")])
def test_a_clubs_version_names_it_first_under_every_angle(goals, side, ours, theirs):
    game = Game()
    game.incident(5, "red_card", "Torrent")
    game.incident(8, "missed_penalty", "Varley")
    for number, who in enumerate(goals):
        game.goal(30 + 29 * number, who)
    for angle in game.write().angles:
        text = game.write(side=side, angle=angle.id).text
        assert text.index(ours) < text.index(theirs) and all(who in text for who in goals)


def test_a_clubs_version_prefers_its_own_chances():
    def own_chances(side):
        return len(re.findall("Adeyo|Varley|Whitlock", of_kind(cup_tie().write(words=300, side=side), "chance")))

    assert own_chances("home") > own_chances("away")


def test_the_headline_says_what_was_won_only_if_it_was():
    def headlines(meaning):
        game = Game()
        game.goal(30, "Ellery")
        game.context("full_time", "table", "after", meaning, "home")
        return " ".join(game.write().headlines)

    assert "go top" in headlines("The win takes Aldwick top of the league.")
    assert "top" not in headlines("Aldwick go top if Port Ellen lose.")


def test_a_round_up_leads_on_the_best_story_and_has_every_result():
    dull = Game(id="dull", home="Port Ellen", away="Oakfield", home_sheet=None, away_sheet=None)
    materials = [dull.material(), cup_tie().material(), cup_tie(id="other").material()]
    article = write_round_up(materials, ArticleSettings(words=300))
    assert [s.match for s in article.sentences if s.kind == "lead"] == [1, 2, 0]
    assert "Aldwick" in article.headline and "0-0" in article.text and 270 <= article.words <= 330
    assert article.text.count("Harbour Cup") == 1
    assert len({sentence.id for sentence in article.sentences}) == len(article.sentences)
    assert write_round_up(materials, ArticleSettings(angle=article.angles[-1].id)).sentences[0].match == 0


@pytest.mark.parametrize(
    ("dates", "openings"),
    [
        (("2024-03-02", "2024-03-02", "2024-03-03"), ["On Saturday", None, "On Sunday"]),
        (("2024-03-02", "2024-03-09", None), ["On 2 March", "On 9 March", None]),
        (("2024-03-02", "2024-03-02", None), [None, None, None]),
    ],
)
def test_a_round_up_of_several_days_says_when_each_match_was(dates, openings):
    materials = [Game(id=f"m{number}", date=date).material() for number, date in enumerate(dates)]
    leads = [s.text for s in write_round_up(materials, ArticleSettings()).sentences if s.kind == "lead"]
    assert [lead.partition(",")[0] if lead.startswith("On ") else None for lead in leads] == openings


def test_a_round_up_has_the_doubts_about_every_score():
    dull = Game(id="dull", home="Port Ellen").material(doubts=("A goal may be missing.",))
    article = write_round_up([dull, cup_tie().material()], ArticleSettings())
    assert article.doubts == ("Port Ellen v Sporting Verano: A goal may be missing.",)


@pytest.mark.parametrize(("red_at", "with_ten"), [(40, True), (70, False)])
def test_ten_men_fight_back_only_if_they_were_ten_at_the_time(red_at, with_ten):
    game = Game()
    for minute, who in sorted([(20, "Seixal"), (60, "Ellery"), (red_at, None)]):
        game.goal(minute, who) if who else game.incident(minute, "red_card", "Varley")
    assert ("10-man" in game.write().sentences[0].text) == with_ten


@pytest.mark.parametrize(
    ("welcome", "occasion"),
    [
        ("Welcome to the Group C game between Aldwick and Verano.", "in Harbour Cup Group C"),
        (
            "Welcome to the semi-final first leg tie between Aldwick and Verano.",
            "first leg of their Harbour Cup semi-final",
        ),
        ("Aldwick face Verano in this semi-final tie, with the second leg to come.", "in their Harbour Cup semi-final"),
        ("Aldwick face Verano in a repeat of last season's semi-final tie.", "in the Harbour Cup"),
        ("Aldwick and Verano want a place in the semi-final.", "in the Harbour Cup"),
    ],
)
def test_the_lead_has_the_round_that_the_welcome_gives(welcome, occasion):
    game = Game()
    game.comment("pre_match", welcome)
    assert occasion in game.write().sentences[0].text


def scored(*goals, **details):
    game = Game(**details)
    for minute, who in goals:
        game.goal(minute, who)
    return game


THROWN_AWAY = (10, "Ellery"), (20, "Ellery"), (30, "Ellery"), (50, "Seixal"), (60, "Torrent"), (80, "Zabarte")


def test_a_recovery_belongs_to_the_side_that_made_it():
    theirs, neutral = scored(*THROWN_AWAY).write(side="away"), scored(*THROWN_AWAY).write()
    assert "three goals down" in theirs.sentences[0].text and "held by" not in " ".join(theirs.headlines)
    assert "earns" not in " ".join(neutral.headlines)


@pytest.mark.parametrize(
    ("result", "bracket"),
    [({"aggregate": (1, 3)}, "Verano win 3-1"), ({"aggregate": (2, 2), "shootout": (4, 5)}, "Verano win 5-4")],
)
def test_a_headline_says_whose_figures_are_in_its_brackets(result, bracket):
    assert bracket in scored((10, "Ellery")).write({**result, "through": "away"}).headlines[-1]


def test_a_level_tie_is_not_won_on_aggregate():
    article = Game().write({"aggregate": (1, 1), "through": "away"})
    assert "on aggregate" not in " ".join((*article.headlines, article.sentences[0].text))


def test_a_red_card_after_the_whistle_is_told_and_makes_no_ten_man_win():
    game = scored((20, "Ellery"))
    game.incident("full_time", "red_card", "Varley")
    article = game.write()
    assert "Varley was sent off" in article.text
    assert not re.search("(?i)(ten|10).m[ae]n", article.headline + article.text)


def test_a_win_in_extra_time_is_never_easy():
    game = scored((5, "Ellery"), (88, "Seixal"), (100, "Varley"), (110, "Adeyo"), (112, "Fenwick"), (115, "Whitlock"))
    article = game.write({"extra_time": True})
    assert not re.search("eased|swept|thrash|rout|riot", " ".join((*article.headlines, article.sentences[0].text)))


def test_a_live_lead_knows_of_added_time():
    lead = scored(("90+3", "Ellery")).write({"phase": "second_half", "clock": Minute(90, 4)}).sentences[0].text
    assert "stoppage time" in lead and "90th" not in lead


def test_the_outcome_of_a_tie_keeps_its_comma_with_no_competition():
    article = scored((10, "Ellery"), competition=None).write({"aggregate": (3, 0), "through": "home"})
    assert ", going through" in article.sentences[0].text


@pytest.mark.parametrize(
    "match",
    [
        "10 Seixal|20 Ellery|25 Adeyo|30 red Fenwick|40 red Varley|80 red Torrent",
        "10 Seixal|20 red Fenwick|87 red Adeyo|88 Ellery|90 Varley",
    ],
)
def test_no_side_has_ten_men_that_had_nine_or_was_never_outnumbered(match):
    game = Game()
    for minute, *red, who in map(str.split, match.split("|")):
        game.incident(minute, "red_card", who) if red else game.goal(minute, who)
    article = game.write()
    assert "10-man" not in " ".join((article.sentences[0].text, *article.headlines)).lower()


def test_a_penalty_that_was_put_in_at_the_second_attempt_cost_nothing():
    game = Game()
    game.incident(30, "missed_penalty", "Adeyo", "saved", shot="penalty")
    game.goal(30, "Adeyo", supply="rebound")
    game.goal(60, "Seixal")
    assert not any("miss" in headline for headline in game.write().headlines)


def test_nobody_wins_to_go_down_or_draws_a_shoot_out():
    game = Game()
    game.goal(10, "Ellery")
    game.context("full_time", "table", "after", "Aldwick go down to League Two.", "home")
    assert "down" not in game.write().sentences[0].text
    game = Game()
    game.context("full_time", "stakes", "after", "Aldwick are through to the final.", "home")
    headlines = game.write({"shootout": (4, 3), "through": "home"}).headlines
    assert any("on penalties to reach" in headline for headline in headlines)


@pytest.mark.parametrize(
    ("welcome", "told"),
    [("Welcome to the Ropeyard.", "at the Ropeyard"), ("Hello to the Ropeyard faithful.", "at Ropeyard")],
)
def test_a_ground_has_the_article_that_the_commentator_gives_it(welcome, told):
    game = Game(venue="Ropeyard")
    game.comment("pre_match", welcome)
    assert told in game.write().sentences[0].text


def test_an_only_own_goal_is_told_once_in_the_standfirst():
    game = Game()
    game.goal(80, "Torrent", own_goal=True)
    standfirst = game.write().standfirst
    assert "own goal by Pau Torrent" in standfirst and standfirst.count("goal") == 1
