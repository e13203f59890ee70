"""Plain wordings that would be true to the letter, and mislead."""

import re

import pytest

from tests.report.invented import Game, full, of_kind
from tests.report.test_what_it_rests_on import event


def scored(*goals):
    game = Game()
    for minute, who in goals:
        game.goal(minute, who)
    return game


def test_nobody_shoots_after_he_has_left():
    game = Game()
    game.chance(50, "Fenwick", "wide", size=0.6)
    event(game, 55, "red_card", "Fenwick")
    game.chance(60, "Adeyo", "wide", size=0.6)
    game.chance(62, "Varley", "wide", size=0.6)
    assert "Fenwick" not in game.write().text.partition("10 men")[2].partition(".")[2]


@pytest.mark.parametrize("minute", [40, 77, 86])
def test_an_abandoned_match_is_not_timed_from_a_whistle_that_never_came(minute):
    game = scored((10, "Adeyo"), (minute, "Seixal"))
    goals = [one for one in game.write({"phase": "abandoned"}).sentences if one.kind == "goal"]
    assert all(str(minute) in text for text in (goals[-1].text, *goals[-1].alternatives))


def test_a_score_in_a_tie_says_which_it_is():
    goals = of_kind(
        scored((20, "Adeyo"), (30, "Varley"), (40, "Ellery"), (70, "Seixal")).write({"aggregate": (4, 2)}), "goal"
    )
    assert re.search(r"3-1 (?:for Sporting Verano )?on the night", goals)


def test_a_standfirst_gives_the_opener_his_own_club():
    assert (
        "Seixal's 20th-minute goal for Sporting Verano was" in scored((20, "Seixal"), (60, "Adeyo")).write().standfirst
    )


def test_the_beaten_clubs_headline_says_that_it_is_out():
    article = scored((20, "Adeyo"), (70, "Varley")).write({"aggregate": (3, 1)}, side="away")
    assert re.search(r"Verano (?:go|knocked) out", article.headline)


@pytest.mark.parametrize("side", [None, "home", "away"])
def test_a_dismissal_as_the_angle_does_not_send_the_winners_out(side):
    game = scored((20, "Adeyo"), (70, "Varley"))
    event(game, 88, "red_card", "Adeyo")
    article = game.write({"aggregate": (3, 1)}, side=side, angle="dismissal:Sam Adeyo")
    assert not re.search(r"Aldwick (?:go|knocked) out|Verano go through", " ".join(article.headlines))


def test_a_goal_may_cancel_out_the_opener():
    game = scored((20, "Seixal"))
    game.goal(53, "Whitlock", "Whitlock cancelled out the opener with a curling shot.")
    assert "curling shot" in game.write().text


@pytest.mark.parametrize(("minute", "story"), [(5, True), (82, False)])
def test_ten_men_are_the_story_only_if_the_match_was_still_to_be_won(minute, story):
    game = Game()
    for at, who in sorted([(10, "Adeyo"), (20, "Varley"), (30, "Ellery"), (minute, "Fenwick")]):
        event(game, at, "red_card", who) if who == "Fenwick" else game.goal(at, who)
    assert any(angle.id == "short_handed" for angle in game.write().angles) == story


def test_a_penalty_is_the_penalty_only_once_it_has_been_awarded():
    game = Game()
    game.goal(10, "Varley", shot="penalty")
    assert not re.search(r"the (?:penalty(?! spot)|spot-kick)", game.write().text)


def test_a_scorer_who_won_the_penalty_is_named_once():
    game = Game()
    game.offence(game.goal(10, "Varley", shot="penalty"), "Torrent", "Varley", "penalty")
    assert of_kind(game.write(), "goal").count("Varley") == 1


def test_a_minute_is_not_run_into_after():
    game = scored((3, "Adeyo"))
    game.offence(game.goal(20, "Varley", shot="penalty", place="roof"), "Torrent", "Ellery", "penalty")
    texts = [text for one in game.write().sentences for text in (one.text, *one.alternatives)]
    assert any("Torrent" in text for text in texts) and not any("minutes after Pau" in text for text in texts)


def test_a_known_scorer_needs_no_club_and_winners_do_not_hold_on_by_attacking():
    game = scored((10, "Adeyo"))
    game.incident(60, "disallowed_goal", "Adeyo")
    game.chance(87, "Varley", "post", size=2)
    *_, ruled_out, chance, _ = (one.text for one in game.write().sentences)
    assert ruled_out.startswith("Adeyo had") and full("Varley") in chance and "held on" not in chance
