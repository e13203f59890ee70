"""A frame agrees with the sentence inside it, and neither repeats nor contradicts it."""

import re
from dataclasses import replace

import pytest

from core.clock import Minute
from core.tracking.state import Event
from tests.report.invented import Game, full, of_kind


@pytest.mark.parametrize("home", ["Aldwick Rovers", "Kelby Town", "Port Ellen", "Dunmarrow"])
def test_a_third_goal_is_counted_once(home):
    game = Game(home=home)
    for minute in (10, 20):
        game.goal(minute, "Adeyo")
    game.goal(30, "Ellery", "Varley's pass allowed Ellery to roll home the third.")
    game.goal(80, "Seixal")
    assert game.write().text.count("third") == 1


def test_minutes_are_counted_on_from_the_kick_and_not_from_the_foul():
    game = Game()
    foul = game.comment(50)
    kick = game.goal(53, "Ellery", "Ellery sent the goalkeeper the wrong way.", shot="penalty")
    offence = game.offence(kick, "Torrent", "Adeyo", "penalty")
    game.held["offences"] = [replace(offence, comment_id=foul["comment_id"], minute=Minute(50))]
    game.goal(57, "Seixal", "Seixal curled the ball into the far corner.")
    assert "four minutes later" in game.write().text


def test_a_foul_that_the_kicks_sentence_tells_is_not_told_before_it_too():
    game = Game()
    said = "Adeyo went down under a challenge, and Ellery slotted in after the referee gave the spot-kick."
    game.offence(game.goal(30, "Ellery", said, shot="penalty"), None, "Adeyo", "penalty")
    assert of_kind(game.write(), "goal").count("Adeyo") == 1


def test_the_ball_is_not_in_the_net_when_the_goal_is_ruled_out():
    game = Game()
    game.incident(30, "disallowed_goal", "Ellery", "disallowed", "Ellery's header was ruled out for offside.")
    told = of_kind(game.write(), "incident")
    assert "ruled out for offside" in told and " when " not in told


def test_two_things_do_not_both_happen_on_the_stroke_of_half_time():
    game = Game()
    game.chance(45, "Adeyo", "post", "Adeyo hit the post from six yards.", size=2)
    game.goal(45, "Ellery", "Ellery headed in at the far post.")
    assert game.write().text.lower().count("on the stroke") == 1


def test_a_side_that_may_be_ahead_is_not_looking_for_a_way_through():
    game = Game()
    game.goal(5, "Ellery", doubts=("It is not clear that Ellery scored.",))
    for minute, who in ((10, "Adeyo"), (14, "Varley"), (18, "Whitlock")):
        game.chance(minute, who, "wide", size=0.5)
    told = of_kind(game.write(), "chance")
    assert "Varley" in told and "way through" not in told


def test_the_first_goal_of_a_second_leg_gives_the_aggregate_and_a_rout_does_without_it():
    game = Game()
    for minute, who in zip(range(10, 90, 15), ("Ellery", "Adeyo", "Varley", "Whitlock", "Fenwick"), strict=False):
        game.goal(minute, who)
    article = game.write({"aggregate": (7, 1), "through": "home"})
    first, *_, last = (one.text for one in article.sentences if one.kind == "goal")
    assert "1-0" in first and "3-1" in first and "aggregate" not in last


def test_a_round_and_a_score_are_not_run_together():
    game = Game()
    game.goal(10, "Ellery")
    game.context("full_time", "stakes", "after", "Aldwick reach the last 16 of the Harbour Cup.", "home")
    lead = game.write({"aggregate": (3, 1), "through": "home"}).sentences[0].text
    assert lead.count("Harbour Cup") == 1 and "last 16" in lead and "16 3-1" not in lead


def test_a_half_that_brought_goals_was_not_wasted():
    game = Game()
    game.comment(45)
    for minute, who in ((48, "Adeyo"), (50, "Varley"), (52, "Whitlock")):
        game.chance(minute, who, "wide", size=0.5)
    game.goal(70, "Ellery")
    text = game.write().text
    assert "chances" in text and "Varley" in text and ", but" not in text


def test_what_is_said_at_the_whistle_sums_up_the_half():
    game = Game()
    for minute in (10, 20, 30):
        game.comment(minute)
    game.context("first_half", "run_of_play", "now", "Aldwick just about shaded the first half.", "home")
    game.goal(70, "Seixal")
    assert "shaded the first half, but it was goalless" in game.write().text


@pytest.mark.parametrize(("said", "told"), [("held Aldwick to a point", True), ("held on for 30 minutes", False)])
def test_a_verdict_on_the_match_need_not_say_who_was_on_top(said, told):
    game = Game()
    game.context("full_time", "run_of_play", "after", f"Verano bravely {said}.")
    assert ("bravely" in game.write().text) == told


@pytest.mark.parametrize(
    ("when", "topic", "said", "told"),
    [
        ("before", "team_news", "Dan Leckie made one change, bringing in Varley.", "For Aldwick, Dan Leckie made"),
        ("before", "record", "Ellery had scored in six games running.", "For Aldwick, Marcus Ellery had"),
        ("after", "table", "The draw puts Leckie's side third.", "The draw puts Aldwick third."),
        ("after", "table", "Aldwick are certainly third.", "Aldwick are third."),
    ],
)
def test_context_is_told_with_its_club(when, topic, said, told):
    game = Game()
    game.comment("pre_match", "Aldwick boss Dan Leckie is in a good mood.")
    game.context("pre_match" if when == "before" else "full_time", topic, when, said)
    assert told in game.write().text


def test_a_clubs_other_name_gives_way_to_its_usual_one():
    game = Game(home="Juventus")
    game.context("full_time", "table", "after", "The draw extends Bianconeri's lead to seven points.", "home")
    assert "extends Juventus' lead" in game.write().text


@pytest.mark.parametrize(("name", "article"), [("Ugo Marsh", "an"), ("Uni Marsh", "a")])
def test_a_name_that_begins_with_u_takes_the_article_of_its_sound(name, article):
    game = Game()
    game.match = replace(game.match, home_sheet=replace(game.match.home_sheet, starters=(name, full("Ellery"))))
    game.goal(10, "Ellery", f"Ellery headed in a {name} cross.")
    assert f" {article} {name} cross" in game.write().text


def test_a_goalkeeper_is_not_said_to_have_had_the_shot():
    game = Game()
    game.chance(10, "Seixal", "saved", stopper="Haldane", size=2)
    game.chance(30, "Haldane", "saved", size=2)
    assert of_kind(game.write(), "chance").count("Haldane") == 1


def test_a_title_that_opens_a_rewrite_loses_its_capital():
    game = Game()
    game.goal(30, "Ellery", "Substitute Varley crossed for Ellery to head in.")
    assert " substitute Theo Varley" in game.write().text


def test_a_side_is_on_top_once_in_a_half_that_ends_on_a_goal():
    game = Game()
    game.context(20, "run_of_play", "now", "Aldwick piled on the pressure.", "home")
    game.chance(21, "Adeyo", "post", size=2)
    game.goal(45, "Ellery")
    game.context("half_time", "run_of_play", "now", "Aldwick dominated the first half.", "home")
    game.comment(60)
    assert of_kind(game.write(), "spell") == "Aldwick dominated the first half."


def test_a_goalkeepers_foul_is_told_though_the_kick_names_him():
    game = Game()
    kick = game.goal(30, "Ellery", "Ellery stepped up to send Salcedo the wrong way.", shot="penalty")
    game.offence(kick, "Salcedo", "Ellery", "penalty")
    assert "foul" in of_kind(game.write(), "goal")


@pytest.mark.parametrize(
    "said",
    [
        "The draw was down to Dan Leckie's team selection, say Sporting Verano.",
        "Verano are third, but on Sunday Leckie's side visit Kelby.",
    ],
)
def test_only_a_managers_side_becomes_his_club(said):
    game = Game()
    game.comment("pre_match", "Aldwick boss Dan Leckie is in a good mood.")
    game.context("full_time", "table", "after", said)
    assert said in game.write().text


def test_a_player_who_does_not_come_back_out_is_lost_at_the_break():
    game = Game()
    game.comment(45)
    injury = game.injury(46, "Adeyo")
    place = {"comment_id": injury.comment_id, "minute": injury.minute, "phase": injury.phase}
    game.held["events"].append(Event("sub", "substitution", "home", "Kit Lowe", player_off=injury.player, **place))
    assert re.search("(?i)at (half-time|the interval)", of_kind(game.write(), "incident"))


def test_a_side_that_is_only_said_to_lead_was_not_on_top():
    game = Game()
    game.chance(10, "Seixal", "wide", size=2)
    game.goal(20, "Ellery")
    game.context("half_time", "run_of_play", "now", "Aldwick go in ahead after a dull half.", "home", rewritten=False)
    game.comment(60)
    assert not of_kind(game.write(), "spell")


def test_a_scorers_milestone_needs_no_figure():
    game = Game()
    game.goal(20, "Ellery")
    game.context(21, "record", "now", "Ellery became the youngest player to score in the competition.", "home")
    assert "youngest" in game.write().text


def test_a_penalty_of_which_nothing_is_known_is_scored_once():
    game = Game()
    game.goal(30, "Ellery", "Ellery scored with a penalty.", shot="penalty")
    told = of_kind(game.write(), "goal")
    assert "from the penalty spot" in told and " when " not in told


@pytest.mark.parametrize("rest", ["after going behind early on", "in the first leg of their semi-final"])
def test_how_or_where_a_match_was_won_is_not_what_it_means(rest):
    game = Game()
    game.goal(20, "Ellery")
    game.context("full_time", "stakes", "after", f"Aldwick won 1-0 {rest}.", "home")
    assert rest not in game.write().text
