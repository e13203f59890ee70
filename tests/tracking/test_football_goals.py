"""Goals as commentators tell them: given, taken away, taken again, and only talked about."""

import pytest

from tests.tracking.scenes import play, scene, seen, told

GOALS = [
    scene(
        "goal with an assist and no stated score",
        (17, "Marsh gets to the byline and pulls it back for Quill, who sweeps it into the bottom corner. Goal!"),
        (20, "Verano try to respond, but Vidmar's shot is comfortable for Pryce."),
        score=(1, 0),
        events=["home goal Tom Quill", "home assist Ben Marsh"],
    ),
    scene(
        "one goal told over three comments",
        (31, "GOAL! Aldwick Rovers 0-1 Sporting Verano (Escudero)"),
        (32, "Lindgren made it with a lovely ball over the top, and Escudero lifted his finish over Pryce."),
        (33, "That is Escudero's ninth goal of the season, and he will not score many better."),
        score=(0, 1),
        events=["away goal Darío Escudero", "away assist Emil Lindgren"],
    ),
    scene(
        "two goals in one minute",
        (58, "GOAL! Danso picks up a loose ball and drills it in from 20 yards. Aldwick lead 1-0."),
        (58, "GOAL! Straight from the restart Vidmar runs through on his own and equalises! It's 1-1!"),
        score=(1, 1),
        events=["home goal Kofi Danso", "away goal Luka Vidmar"],
    ),
    scene(
        "own goal",
        (24, "Oh no! Ferrer stretches to cut out a cross and turns it past his own goalkeeper. Aldwick are ahead."),
        score=(1, 0),
        events=["away goal Pablo Ferrer (own_goal)"],
    ),
    scene(
        "own goal with initial and team",
        (66, "Own goal! C. Reeve (Aldwick Rovers) heads a corner into his own net under no pressure. 0:1."),
        score=(0, 1),
        events=["home goal Callum Reeve (own_goal)"],
    ),
]

REVIEWS = [
    scene(
        "disallowed at once",
        (12, "Quill has the ball in the net, but the flag is up straight away. Offside, and it won't count."),
        incidents=["home disallowed_goal Tom Quill"],
    ),
    scene(
        "disallowed at once in capitals",
        (71, "VIDMAR bundles it over the line, but the goal is disallowed for a push on PRYCE."),
        incidents=["away disallowed_goal Luka Vidmar"],
    ),
    scene(
        "given and overturned comments later",
        (52, "GOAL! Escudero pounces on the rebound and Verano lead 1-0!"),
        (53, "Hold on, the VAR is having a look at this one."),
        (55, "NO GOAL! Escudero was a fraction offside and his strike is chalked off. We are back to 0-0."),
        incidents=["away disallowed_goal Darío Escudero"],
    ),
    scene(
        "ruled out and then given",
        (38, "Danso slots it past Ibarra, but the assistant has flagged for offside."),
        (39, "They are drawing the lines. This looks very tight."),
        (40, "GOAL! The decision is overturned: Danso was onside and the goal is given. Aldwick lead 1-0."),
        score=(1, 0),
        events=["home goal Kofi Danso"],
    ),
    scene(
        "checked and allowed to stand",
        (62, "GOAL! Beltrán curls a free-kick over the wall and in. Verano are in front."),
        (64, "There was a quick check for offside, but the goal stands."),
        score=(0, 1),
        events=["away goal Mateo Beltrán"],
    ),
    scene(
        "re-credited to a team-mate",
        (27, "GOAL! A scramble in the six-yard box and Reeve forces it home. 1-0 to Aldwick."),
        (30, "Replays show that Quill got the final touch, and the goal has now been credited to him."),
        score=(1, 0),
        events=["home goal Tom Quill"],
    ),
    scene(
        "re-credited as an own goal",
        (74, "GOAL! Vidmar's shot takes a huge deflection and loops in. Verano lead."),
        (77, "The shot was going wide, so that has officially gone down as an O'Rourke own goal."),
        score=(0, 1),
        events=["home goal Sean O'Rourke (own_goal)"],
    ),
]

PENALTIES = [
    scene(
        "scored",
        (33, "Penalty to Aldwick! Roca trips Marsh and the referee points to the spot."),
        (34, "GOAL! Quill sends Ibarra the wrong way from the penalty spot."),
        score=(1, 0),
        events=["home goal Tom Quill (penalty)"],
    ),
    scene(
        "missed",
        (80, "Handball by Reeve, and Verano have a penalty."),
        (81, "Escudero D. steps up and blazes the penalty over the bar. What a let-off for the hosts."),
        incidents=["away missed_penalty Darío Escudero"],
    ),
    scene(
        "saved",
        (49, "Danso is brought down in the box. Penalty!"),
        (50, "SAVED! Ibarra dives to his left and pushes Quill's spot-kick round the post."),
        incidents=["home missed_penalty Tom Quill"],
    ),
    scene(
        "saved and scored on the retake",
        (68, "Pryce saves Beltrán's penalty!"),
        (69, "But the keeper was off his line, and the referee orders the kick to be retaken."),
        (70, "GOAL! Beltrán makes no mistake from the spot at the second attempt. Verano lead 1-0."),
        score=(0, 1),
        events=["away goal Mateo Beltrán (penalty)"],
    ),
    scene(
        "scored and missed on the retake",
        (21, "Quill tucks the penalty into the corner!"),
        (22, "Wait, there was encroachment. He will have to take it again."),
        (23, "And this time Quill's penalty hits the post! It stays 0-0."),
        incidents=["home missed_penalty Tom Quill"],
    ),
]

NOT_NOW = [
    scene(
        "a goal recalled",
        (9, "GOAL! Danso beats two men and fires Aldwick in front."),
        (28, "Verano are seeing more of the ball."),
        (41, "Danso, who scored the opener earlier in the half, shoots wide from the edge of the area."),
        score=(1, 0),
        events=["home goal Kofi Danso"],
    ),
    scene(
        "last season",
        (14, "Escudero scored twice here last season, when Verano won 3-1 and Reeve was sent off."),
    ),
    scene(
        "the first leg",
        (6, "Vidmar, who headed the winner in the 2-1 first-leg victory, is being closely watched by O'Rourke."),
    ),
    scene(
        "another ground",
        (54, "Marsh wins a corner, but it comes to nothing."),
        (56, "News from elsewhere: Harker has just scored for Dunmore Town, who lead Port Ellis 2-0."),
    ),
    scene(
        "near misses",
        (44, "Quill hits the bar! That would have made it 1-0."),
        (45, "Escudero must score... but Reeve clears off the line!"),
    ),
]


@pytest.mark.parametrize(("lines", "expected"), [*GOALS, *REVIEWS])
def test_goals(models, lines, expected):
    assert seen(play(models, *lines), expected) == expected


@pytest.mark.parametrize(("lines", "expected"), PENALTIES)
def test_penalties(models, lines, expected):
    assert seen(play(models, *lines), expected) == expected


@pytest.mark.parametrize(("lines", "expected"), NOT_NOW)
def test_what_did_not_happen_now(models, lines, expected):
    assert seen(play(models, *lines), expected) == expected


@pytest.mark.parametrize(
    "whistle",
    ["Full-time: Aldwick Rovers 1-1 Sporting Verano.", "The referee blows for full time. The final score is 1:1."],
    ids=["dash", "colon"],
)
def test_a_stated_score_reveals_a_goal_that_nobody_described(models, whistle):
    state = play(
        models,
        (19, "GOAL! Quill pounces on a poor back-pass and scores. Aldwick Rovers 1-0 Sporting Verano."),
        (84, "Apologies, we lost our connection for a while there."),
        ("90+3", whistle),
    )
    assert state.score == (1, 1)
    assert told(state.events) == ["home goal Tom Quill", "away goal unnamed"]
    assert state.goals[1].player is None
    assert [bool(goal.doubts) for goal in state.goals] == [False, True]


def test_a_scorer_who_is_not_named_is_not_invented(models):
    state = play(models, (77, "GOAL! Aldwick lead 1-0! It went in off somebody in a crowd, and we can't tell who."))
    assert told(state.events) == ["home goal unnamed"]
    assert state.goals[0].doubts


def test_a_clear_goal_raises_no_doubt(models):
    state = play(
        models,
        (36, "GOAL! Vidmar cuts inside and smashes it into the top corner. Aldwick Rovers 0-1 Sporting Verano."),
        ("45+1", "Half-time: Aldwick Rovers 0-1 Sporting Verano."),
    )
    assert told(state.events) == ["away goal Luka Vidmar"]
    assert (state.doubts, state.goals[0].doubts) == ((), ())
