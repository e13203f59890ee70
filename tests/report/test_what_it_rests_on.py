"""A sentence that leans on another event is flagged with it, or does not lean on it."""

from dataclasses import replace

import pytest

from core.clock import Minute
from core.reading.billing import Round
from core.tracking.state import Event, OtherReading
from tests.report.invented import Game, full, side_of

DOUBT = ("It is not clear.",)


def event(game, at, kind, who, **fields):
    game.held["events"].append(Event(f"{kind}-{at}", kind, side_of(who), full(who), **game.comment(at), **fields))


def amend(game, where, **fields):
    game.held[where][-1] = replace(game.held[where][-1], **fields)


def everything(article):
    return " ".join([*article.headlines, article.standfirst, article.text])


def saying(article, words):
    (sentence,) = (one for one in article.sentences[1:] if words in one.text)
    return sentence


def test_a_goal_told_at_half_time_is_no_late_winner():
    game = Game()
    game.comment(5)
    game.goal("45+2", "Ellery")
    amend(game, "events", phase="half_time")
    game.comment(90)
    told = everything(game.write())
    assert "first-half stoppage time" in told and not any(word in told for word in ("Late ", "settled", "won it"))


@pytest.mark.parametrize(("leg", "told"), [("first", False), (None, False), ("second", True)])
def test_an_aggregate_equal_to_the_score_shows_no_earlier_leg(leg, told):
    game = Game()
    game.goal(20, "Ellery")
    material = game.material(aggregate=(1, 0))
    game.material = lambda: replace(material, state=replace(material.state, round=Round(name="semi-final", leg=leg)))
    assert ("0-0" in game.write().text) == told


@pytest.mark.parametrize(("scored", "doubts", "told"), [(70, (), True), (70, DOUBT, False), (20, (), False)])
def test_a_scorer_is_a_substitute_only_after_a_sure_change(scored, doubts, told):
    game = Game()
    for minute in sorted((60, scored)):
        if minute == scored:
            game.goal(minute, "Whitlock")
        else:
            event(game, minute, "substitution", "Whitlock", player_off=full("Varley"), doubts=doubts)
    assert any(word in everything(game.write()).lower() for word in ("substitute", "bench")) == told


@pytest.mark.parametrize(("confidence", "told"), [(1.0, True), (0.2, False)])
def test_a_heading_tells_only_attempts_that_are_sure(confidence, told):
    woodwork, saves = Game(), Game()
    woodwork.chance(30, "Ellery", "post", size=2, confidence=confidence)
    for minute in (10, 30, 50, 70):
        saves.chance(minute, "Seixal", "saved", stopper="Haldane", size=1.5, confidence=confidence)
    assert ("post" in woodwork.write().standfirst, "Haldane" in saves.write().headline) == (told, told)


def test_a_doubt_on_the_match_marks_the_standfirst_and_the_closing_word():
    game = Game()
    game.goal(10, "Ellery")
    game.comment(80)
    article = game.write({"doubts": DOUBT})
    assert (article.standfirst_doubts, article.sentences[-1].kind, article.sentences[-1].doubts) == (
        DOUBT,
        "score",
        DOUBT,
    )


@pytest.mark.parametrize(("next_scorer", "doubts"), [("Ellery", DOUBT), ("Varley", DOUBT), ("Adeyo", ())])
def test_a_tally_rests_on_the_goals_that_may_be_his(next_scorer, doubts):
    game = Game()
    game.goal(10, "Ellery", doubts=DOUBT)
    amend(game, "events", candidates=(OtherReading(full("Varley"), "home"),))
    game.goal(60, next_scorer)
    assert [one.doubts for one in game.write().sentences if one.kind == "goal"][-1] == doubts


def test_a_count_of_players_rests_on_the_earlier_dismissals():
    game = Game()
    event(game, 20, "red_card", "Torrent", doubts=DOUBT)
    event(game, 50, "red_card", "Seixal")
    assert saying(game.write(), "nine").doubts == DOUBT


@pytest.mark.parametrize("doubts", [(), DOUBT])
def test_no_equaliser_or_second_penalty_is_counted_from_a_doubtful_event(doubts):
    game = Game()
    game.goal(10, "Seixal", doubts=doubts)
    game.incident(20, "missed_penalty", "Ellery")
    amend(game, "incidents", doubts=doubts)
    game.incident(30, "disallowed_goal", "Ellery", "disallowed", says="Ellery headed into the net but was offside.")
    game.offence(game.goal(60, "Varley", shot="penalty", place="top_corner"), "Torrent", "Adeyo", "penalty")
    text = game.write().text
    assert ("thought they had equalised" in text, "another penalty" in text) == (not doubts, not doubts)


@pytest.mark.parametrize(
    ("says", "doubts", "told"),
    [("Aldwick go top.", (), True), ("Aldwick go top.", DOUBT, False), ("Ten-man Aldwick go top.", (), False)],
)
def test_what_a_correction_has_overtaken_is_told_nowhere(says, doubts, told):
    game = Game()
    game.goal(10, "Ellery")
    game.context("full_time", "table", "after", says, "home")
    amend(game, "context", doubts=doubts)
    assert ("top" in everything(game.write())) == told


@pytest.mark.parametrize("ending", ["the equaliser in", "the opener in", "it in for his second of the game"])
def test_a_goal_is_not_called_what_the_state_says_it_was_not(ending):
    game = Game()
    game.goal(10, "Varley")
    game.goal(60, "Ellery", f"Ellery curled {ending}.")
    assert not any(word in game.write().text for word in ("equaliser", "opener", "his second"))


def test_an_event_is_told_where_the_editor_has_put_it():
    game = Game()
    event(game, 30, "red_card", "Fenwick")
    amend(game, "events", minute=Minute(75), corrected=True, phase="second_half")
    game.goal(50, "Ellery")
    game.comment(70)
    assert [one.kind for one in game.write().sentences if one.kind in ("goal", "incident")] == ["goal", "incident"]


def test_a_goal_added_with_no_time_completes_no_comeback():
    game = Game()
    game.goal(20, "Ellery")
    game.goal(70, "Seixal")
    game.held["events"].append(Event("added", "goal", "away", full("Torrent"), None, corrected=True))
    assert not any(word in everything(game.write()) for word in ("comeback", "winner", "fought back", "behind"))


def test_a_penalty_whose_fate_is_unknown_did_not_miss_the_target():
    game = Game()
    game.incident(20, "missed_penalty", "Ellery", "missed", shot="penalty")
    assert "failed to" in saying(game.write(), "Ellery").text
