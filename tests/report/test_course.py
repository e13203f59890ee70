"""A report follows the course of the match, and ends on where it leaves the two sides."""

import re
from dataclasses import replace

import pytest

from core.report.material import Rewrite
from core.tracking.state import Event
from tests.report.invented import Game, full, of_kind

WELCOME = "Welcome to this semi-final clash between Aldwick Rovers and Sporting Verano."


def change(game, at, side, on, off):
    game.held["events"].append(Event(f"sub-{at}", "substitution", side, on, player_off=full(off), **game.comment(at)))


def first_leg(farewell, scorers=("Ellery",), before="Play goes on."):
    game = Game()
    game.comment("pre_match", WELCOME)
    game.comment("pre_match", before)
    for minute, who in zip((20, 60), scorers, strict=False):
        game.goal(minute, who)
    game.comment("full_time", farewell)
    return game


@pytest.mark.parametrize(
    ("scorers", "ending"),
    [
        (("Ellery",), "take a one-goal lead into the second leg."),
        (("Ellery", "Varley"), "take a two-goal lead into the second leg."),
        (("Ellery", "Seixal"), "settled in the second leg."),
    ],
)
def test_a_first_leg_is_known_by_the_leg_to_come_and_ends_on_it(scorers, ending):
    article = first_leg("Join us for the second leg.", scorers).write()
    assert "first leg" in of_kind(article, "lead") and article.text.endswith(ending)


@pytest.mark.parametrize(
    ("before", "farewell"),
    [
        ("The first leg was a dull one.", "What a show in the second leg."),
        ("Hello.", "Aldwick do enough in the second leg and reach the final."),
        ("Hello.", "Join us tomorrow for the second leg of Kelby v Elm."),
    ],
)
def test_a_second_leg_is_not_taken_for_the_first(before, farewell):
    assert " leg" not in first_leg(farewell, before=before).write().text


def test_the_second_leg_is_spoken_of_once():
    game = first_leg("Goodnight.")
    game.context("full_time", "stakes", "after", "Aldwick take a slender lead to Spain for the second leg.", "home")
    assert game.write().text.count("second leg") == 1


def test_a_report_ends_on_the_next_match_in_this_competition():
    game = Game()
    game.goal(20, "Ellery")
    game.context("full_time", "next_fixture", "after", "Aldwick meet Kelby in the Harbour Cup final.", "home", 1.5)
    game.context("full_time", "next_fixture", "after", "Aldwick visit Port Ellen on Saturday.", "home")
    assert game.write({"competition": "Harbour Cup"}).text.endswith("Harbour Cup final.")


@pytest.mark.parametrize(
    ("at", "side", "off", "told"),
    [
        (52, "away", "Seixal", ["responded"]),
        (70, "away", "Seixal", ["Trailing 1-0", "still behind"]),
        (70, "home", "Varley", []),
    ],
)
def test_a_change_is_told_with_how_the_match_stood_and_no_motive(at, side, off, told):
    game = Game()
    game.goal(50, "Ellery")
    change(game, at, side, "Jon Arrieta", off)
    text = of_kind(game.write(words=600), "incident")
    found = [words for words in ("responded", "Trailing 1-0", "still behind") if words in text]
    assert "Arrieta" in text and set(found) <= set(told) and bool(found) == bool(told)


def test_a_change_of_goalkeeper_is_news():
    game = Game()
    game.goal(20, "Ellery", stopper="Salcedo")
    change(game, 60, "away", "Jon Arrieta", "Salcedo")
    change(game, 70, "home", "Ned Quill", "Varley")
    text = of_kind(game.write(), "incident")
    assert "Arrieta replaced Salcedo in the Sporting Verano goal" in text and "Quill" not in text


@pytest.mark.parametrize(("at", "timed"), [(20, False), (33, True)])
def test_the_other_end_is_not_long_afterwards(at, timed):
    game = Game()
    game.chance(15, "Varley", "wide", "Varley turned sharply and shot wide.", size=1)
    game.chance(at, "Seixal", "over", "Seixal cut inside and fired over.", size=1)
    assert ("other end" not in game.write().text) == timed


def test_a_chance_that_says_how_close_it_was_needs_no_frame():
    game = Game()
    game.chance(15, "Varley", "post", "Varley nearly scored with a shot that hit the post.", size=2)
    assert " when " not in of_kind(game.write(), "chance")


def test_lesser_attempts_do_not_come_before_an_earlier_chance_that_most_of_them_followed():
    game = Game()
    game.chance(4, "Varley", "wide", size=0.5)
    game.chance(7, "Ellery", "post", "Ellery hit the post.", size=2)
    game.chance(15, "Adeyo", "over", size=0.5)
    game.chance(22, "Whitlock", "wide", size=0.5)
    text = game.write().text
    assert text.index("Ellery") < text.index("Adeyo")


def test_a_verdict_that_gives_the_result_waits_for_the_last_goal():
    game = Game()
    game.goal(70, "Ellery")
    game.context("full_time", "run_of_play", "after", "Aldwick dominated the second half and deserved the win.", "home")
    assert game.write().sentences[-1].kind == "spell"


def test_second_best_is_not_the_second_half():
    game = Game()
    game.goal(20, "Ellery")
    game.goal(70, "Varley")
    game.context("full_time", "run_of_play", "after", "Verano were second best in the first half.", "away")
    text = game.write().text
    assert text.index("second best") < text.rindex("Varley")


@pytest.mark.parametrize(
    ("form", "told"),
    [("had strength in depth", False), ("had been 12th in form", True), ("had won twelve games", True)],
)
def test_only_a_number_makes_a_figure(form, told):
    game = Game()
    game.context("pre_match", "form", "before", f"Aldwick {form}.", "home")
    assert bool(of_kind(game.write(), "context")) == told


def test_an_own_goal_names_who_forced_it():
    game = Game()
    game.goal(20, "Torrent", own_goal=True, creator="Varley")
    assert "Varley" in of_kind(game.write(), "goal")


@pytest.mark.parametrize(
    ("move", "told"),
    [
        ("rounding Salcedo and slotted in", "and slotting in"),
        ("crossing into the box where Varley rose and headed in", "and headed in"),
        ("seeing his shot saved and cleared into the net", "and cleared into"),
        ("unleashing a fierce and deflected drive", "and deflected drive"),
    ],
)
def test_a_move_does_not_slip_out_of_its_participle(move, told):
    game = Game()
    game.goal(20, "Ellery", f"Ellery ran clear before {move}.")
    assert told in game.write().text


@pytest.mark.parametrize(
    ("comment", "player_too", "told"),
    [
        ("Leckie kicks a bottle and is shown a red card.", False, True),
        ("Seixal is sent off. Leckie protests, and is sent to the stands.", True, True),
        ("Leckie is warned that he will be sent to the stands next time.", False, False),
        ("Leckie is shown a card for demanding a red card for Varley.", False, False),
        ("Leckie gets a yellow card, and is lucky not to be sent to the stands.", False, False),
        ("Seixal is sent off, and Leckie sees a card for protesting.", True, False),
    ],
)
def test_a_coach_who_is_sent_away_is_told_and_costs_no_player(comment, player_too, told):
    game = Game()
    place = game.comment(70, comment)
    game.held["incidents"].append(Event("coach", "staff_card", "away", "Dan Leckie", **place))
    game.held["events"] += [Event("red", "red_card", "away", full("Seixal"), **place)] * player_too
    text = game.write().text
    assert ("Leckie was" in text and "Verano dugout" in text) == told and ("10" in text) == player_too


def test_a_rewrite_that_says_only_that_he_scored_is_no_how():
    game = Game()
    game.goal(20, "Ellery", "Marcus Ellery put the ball in the net.", creator="Varley")
    told = of_kind(game.write(), "goal")
    assert "net" not in told and "Varley" in told


def test_a_saved_penalty_comes_before_the_goal_from_its_rebound():
    game = Game()
    scored = game.goal(56, "Ellery")
    game.held["incidents"].append(replace(scored, id="miss", type="missed_penalty", player=full("Varley")))
    kinds = [sentence.kind for sentence in game.write().sentences]
    assert kinds.index("incident") < kinds.index("goal")


def test_a_hat_trick_does_not_complete_twice():
    game = Game()
    for minute, who in ((10, "Ellery"), (20, "Seixal"), (30, "Ellery"), (80, "Ellery")):
        game.goal(minute, who)
    assert of_kind(game.write(), "goal").count("complet") == 1


def test_three_kinds_of_lesser_attempt_make_a_list():
    game = Game()
    for minute, who, outcome in ((10, "Varley", "saved"), (14, "Adeyo", "blocked"), (19, "Ellery", "wide")):
        game.chance(minute, who, outcome, size=0.7, stopper="Salcedo", range="long")
    assert ", and Marcus Ellery" in game.write().text


@pytest.mark.parametrize(
    ("said", "told"),
    [
        ("Aldwick take all three points thanks to a fine strike from Ellery.", False),
        ("Aldwick have won 1-0 against Verano, who struggled badly.", False),
        ("Aldwick lift the Harbour Cup after a 1-0 win.", True),
        ("Aldwick win 1-0 thanks to Ellery and go top.", True),
        ("Verano are relegated after their 1-0 defeat.", True),
        ("Aldwick's 1-0 win is their fourth in a row.", True),
    ],
)
def test_the_result_told_again_is_not_what_it_means(said, told):
    game = Game()
    game.goal(20, "Ellery")
    game.context("full_time", "stakes", "after", said, "home")
    assert bool(of_kind(game.write(), "context")) == told


@pytest.mark.parametrize(("competition", "told"), [("Harbour Cup", False), ("Coast League", True)])
def test_a_cup_report_does_without_the_league_table(competition, told):
    game = Game(competition=competition)
    game.context("pre_match", "table", "before", "Aldwick came into the match third in the league.", "home")
    game.goal(20, "Ellery")
    assert ("third in the league" in game.write().text) == told


def test_a_chance_is_not_called_later_than_a_flurry_that_outlasts_it():
    game = Game(clock=False)
    for minute in range(2, 12):
        game.comment(minute)
    game.chance(14, "Adeyo", "wide", size=0.6)
    game.chance(15, "Varley", "wide", size=0.6)
    game.chance(17, "Whitlock", "saved", "Whitlock turned and shot, but Salcedo saved.", size=1)
    game.chance(19, "Ellery", "over", size=0.6)
    for minute in range(20, 50):
        game.comment(minute)
    text = of_kind(game.write(), "chance")
    assert text.index("Ellery") < text.index("Whitlock") and "later" not in text.lower()


def test_a_player_limps_off_in_his_own_minute_and_not_in_that_of_his_change():
    game = Game()
    game.chance(55, "Adeyo", "post", size=2)
    injury = game.injury(57, "Varley")
    game.rewrites[injury.id] = (Rewrite("Theo Varley limped off with a knee injury.", "test"),)
    change(game, 59, "home", "Jon Arrieta", "Varley")
    assert re.search(r"\b(?:57|12|two) ?(?:th|minutes)", of_kind(game.write(), "incident"), re.I)


@pytest.mark.parametrize("doubts", [(), ("Jon Arrieta is on no bench.",)])
def test_an_injury_cites_the_change_that_it_tells_and_shares_its_doubts(doubts):
    game = Game()
    game.injury(57, "Varley")
    change(game, 59, "home", "Jon Arrieta", "Varley")
    game.held["events"][-1] = replace(game.held["events"][-1], doubts=doubts)
    (told,) = (one for one in game.write().sentences if "Arrieta" in one.text)
    assert (told.sources, bool(told.doubts)) == (("c0", "c1"), bool(doubts))


@pytest.mark.parametrize(("says", "flagged"), [(None, True), ("Fenwick crossed for Ellery to head home.", False)])
def test_a_doubtful_assist_marks_only_a_wording_that_rests_on_it(says, flagged):
    game = Game()
    goal = game.goal(30, "Ellery", says, creator="Fenwick", supply="cross", shot="header")
    game.held["events"].append(Event("pass", "assist", "home", full("Fenwick"), "c0", goal_id=goal.id, doubts=("?",)))
    (told,) = (one for one in game.write().sentences if "Fenwick" in one.text)
    assert bool(told.doubts) == flagged


@pytest.mark.parametrize("says", [None, "Quintela turned and fired into the bottom corner."])
def test_a_goal_that_narrows_a_high_score_gives_it(says):
    game = Game()
    for minute, scorer in ((10, "Ellery"), (20, "Varley"), (30, "Adeyo"), (50, "Seixal")):
        game.goal(minute, scorer)
    game.goal(70, "Quintela", says)
    assert "3-1" in (text := of_kind(game.write(), "goal")) and "3-2" in text


def test_a_wait_that_the_result_ends_is_told_once_however_its_length_is_spelt():
    game = Game()
    game.context("pre_match", "record", "before", "Aldwick had not reached the final for 12 years.", "home")
    game.goal(20, "Ellery")
    game.context("full_time", "stakes", "after", "The win takes Aldwick to a first final in twelve years.", "home")
    assert game.write().text.count(" years") == 1


@pytest.mark.parametrize(("words", "doubts", "told"), [(400, (), True), (150, (), False), (400, ("Not sure.",), False)])
def test_a_second_yellow_card_recalls_the_first(words, doubts, told):
    game = Game()
    first = Event("first", "yellow_card", "away", full("Torrent"), doubts=doubts, **game.comment(20))
    second = Event("second", "red_card", "away", full("Torrent"), second_yellow=True, **game.comment(60))
    game.held["events"] += [first, second]
    game.offence(first, "Torrent", None, "yellow", kind="dissent")
    recalled = [one for one in game.write(words=words).sentences if "for dissent" in one.text]
    assert [first.comment_id in one.sources for one in recalled] == [True] * told
