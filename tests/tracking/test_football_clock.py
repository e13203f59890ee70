"""The clock, the ways a match ends, and ties that last longer than one match."""

import pytest

from tests.tracking.scenes import play, scene, seen, told

CLOCK = [
    scene(
        "added time comes before the second half",
        ("45+3", "GOAL! Marsh curls in a free-kick deep into first-half stoppage time."),
        ("45+4", "And that is the last action of the half. Aldwick lead at the break."),
        (46, "We are back under way, and Roca is booked within seconds for a foul on Danso."),
        score=(1, 0),
        events=["home goal Ben Marsh", "away yellow_card Nico Roca"],
        minutes=["45+3", "46"],
        phase="second_half",
    ),
    scene(
        "a minute in the prose beats the stamp",
        (57, "GOAL! Vidmar gives Verano the lead in the 54th minute with a shot from distance."),
        score=(0, 1),
        events=["away goal Luka Vidmar"],
        minutes=["54"],
    ),
    scene(
        "a minute in the headline of an unstamped comment",
        (60, "Aldwick are turning the screw."),
        (None, "GOAL! Aldwick Rovers 1-0 Sporting Verano (Danso 62)"),
        score=(1, 0),
        events=["home goal Kofi Danso"],
        minutes=["62"],
    ),
    scene(
        "no minutes at all",
        (None, "The referee blows his whistle and we are under way."),
        (None, "GOAL! Quill robs the last defender and slots home."),
        (None, "That's half-time."),
        (None, "Verano get the second half started."),
        (None, "Ferrer is booked for a trip on Marsh."),
        (None, "There is the final whistle. Aldwick have won it."),
        score=(1, 0),
        events=["home goal Tom Quill", "away yellow_card Pablo Ferrer"],
        minutes=[None, None],
        phase="full_time",
    ),
    scene(
        "commentary that starts late",
        (55, "We join the game in the second half, with the score Aldwick Rovers 1-0 Sporting Verano."),
        (68, "GOAL! Escudero dribbles through and equalises for Verano. It's 1-1."),
        score=(1, 1),
        events=["home goal unnamed", "away goal Darío Escudero"],
    ),
]

ENDINGS = [
    scene(
        "long stoppage time is not extra time",
        (90, "There will be twelve added minutes after that long injury delay."),
        ("90+11", "GOAL! Tavinho smashes in a loose ball to win it for Verano at the death!"),
        ("90+13", "Full-time: Aldwick Rovers 0-1 Sporting Verano."),
        score=(0, 1),
        events=["away goal Tavinho"],
        minutes=["90+11"],
        extra_time=False,
        phase="full_time",
    ),
    scene(
        "extra time and minutes past 100",
        ("90+4", "Still goalless after ninety minutes, so we are going to extra time."),
        (91, "Aldwick kick off the first period of extra time."),
        (99, "Salcedo is booked for a cynical foul."),
        (113, "GOAL! Danso finds the top corner from 25 yards!"),
        ("120+1", "It's all over! Aldwick win 1-0 after extra time."),
        score=(1, 0),
        events=["away yellow_card Hugo Salcedo", "home goal Kofi Danso"],
        minutes=["99", "113"],
        extra_time=True,
        phase="full_time",
    ),
    scene(
        "shoot-out counted kick by kick",
        (120, "Extra time ends goalless. It will be decided by a penalty shoot-out."),
        (None, "Quill takes the first penalty of the shoot-out and scores."),
        (None, "Escudero converts his penalty, straight down the middle."),
        (None, "Marsh scores from the spot, in off the post."),
        (None, "Vidmar's penalty is saved by Pryce!"),
        shootout=(2, 1),
        phase="shootout",
        through=None,
    ),
    scene(
        "shoot-out given only as a result",
        ("120+2", "That's the end of extra time. It finishes 0-0 and we go to penalties."),
        (None, "It's all over! Sporting Verano win 4-2 on penalties and are through to the final."),
        shootout=(2, 4),
        phase="full_time",
        through="away",
    ),
    scene(
        "abandoned",
        (23, "GOAL! Lindgren's free-kick skids through the puddles and in. Verano lead."),
        (52, "The referee takes the players off as the rain gets heavier."),
        (None, "It's official: the match has been abandoned because of a waterlogged pitch."),
        score=(0, 1),
        events=["away goal Emil Lindgren"],
        phase="abandoned",
    ),
    scene(
        "held up but not abandoned",
        (34, "Play is stopped while stewards clear a flare. Let's hope this doesn't end up being abandoned."),
        (36, "We are playing again, with a throw-in to Aldwick."),
        phase="first_half",
    ),
]

TIES = [
    scene(
        "the aggregate is not tonight's score",
        (10, "A cagey start. Verano lead 2-1 on aggregate and are in no hurry."),
        aggregate=(1, 2),
        through=None,
    ),
    scene(
        "beaten tonight but through",
        (71, "GOAL! Quill scores on the rebound. Aldwick lead 1-0 on the night but trail 3-2 on aggregate."),
        ("90+5", "Full-time: Aldwick Rovers 1-0 Sporting Verano. Verano go through 3-2 on aggregate."),
        score=(1, 0),
        events=["home goal Tom Quill"],
        aggregate=(2, 3),
        through="away",
    ),
]


@pytest.mark.parametrize(("lines", "expected"), CLOCK)
def test_the_clock(models, lines, expected):
    assert seen(play(models, *lines), expected) == expected


@pytest.mark.parametrize(("lines", "expected"), ENDINGS)
def test_endings(models, lines, expected):
    assert seen(play(models, *lines), expected) == expected


@pytest.mark.parametrize(("lines", "expected"), TIES)
def test_two_legged_ties(models, lines, expected):
    assert seen(play(models, *lines), expected) == expected


def test_a_known_first_leg_gives_the_aggregate_when_no_score_is_stated(models):
    state = play(
        models,
        (44, "Goal! Escudero D. (Sporting Verano) wins the ball and shoots low into the net."),
        ("90+2", "The referee blows for full time."),
        first_leg=(2, 0),
    )
    assert told(state.events) == ["away goal Darío Escudero"]
    assert (state.score, state.aggregate, state.through) == ((0, 1), (2, 1), "home")


def test_a_feed_that_closes_on_its_formula_is_finished(models):
    score = "Aldwick Rovers 0, Sporting Verano 0."
    state = play(
        models, (1, "First Half begins."), ("90+4", f"Second Half ends, {score}"), (None, f"Match ends, {score}")
    )
    assert (state.phase, state.shootout, state.doubts) == ("full_time", None, ())
