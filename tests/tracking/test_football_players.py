"""Cards, substitutions, and the many ways a name is written."""

from dataclasses import replace

import pytest

from tests.tracking.scenes import ALDWICK, VERANO, play, scene, seen, told

CARDS = [
    scene(
        "second booking",
        (22, "Roca goes into the book for a late challenge on Marsh."),
        (47, "Danso shoots over from distance."),
        (67, "Roca drags Quill down and is shown a second yellow card. Verano are down to ten men!"),
        events=["away yellow_card Nico Roca", "away red_card Nico Roca (second_yellow)"],
    ),
    scene(
        "straight red",
        (39, "RED CARD! S. O'Rourke (Aldwick Rovers) is sent off for a dreadful lunge on L. Vidmar."),
        events=["home red_card Sean O'Rourke"],
    ),
    scene(
        "yellow upgraded on review",
        (57, "Salcedo is booked for a high boot on Danso."),
        (59, "The referee goes to the monitor and upgrades it to a straight red. Salcedo is off!"),
        events=["away red_card Hugo Salcedo"],
    ),
    scene(
        "red rescinded",
        (30, "Reeve is shown a straight red card for bringing down Escudero!"),
        (33, "The replay shows he won the ball. Reeve's red card is rescinded and he can stay on."),
        incidents=["home rescinded_card Callum Reeve"],
    ),
    scene(
        "card given to someone else",
        (63, "Yellow card for Ferrer after a trip in midfield."),
        (65, "Correction: it was Salcedo who was booked for that foul, not Ferrer."),
        events=["away yellow_card Hugo Salcedo"],
        incidents=["away rescinded_card Pablo Ferrer"],
    ),
    scene(
        "coach booked",
        (78, "Aldwick manager Gordon Leckie is shown a yellow card for berating the fourth official."),
        incidents=["home staff_card Gordon Leckie"],
    ),
    scene("lucky to escape a booking", (26, "Roca is lucky to escape a yellow card after hauling down Quill.")),
]

CHANGES = [
    scene(
        "double change",
        (61, "Double change for Aldwick: Thorne and Okafor replace Marsh and Danso."),
        events=["home substitution Eli Thorne for Ben Marsh", "home substitution Max Okafor for Kofi Danso"],
    ),
    scene(
        "triple change in capitals",
        (72, "Three changes for Verano. Off go ROCA, LINDGREN and VIDMAR; on come RUANO, PRIETO and BARANOV."),
        events=[
            "away substitution Marco Ruano for Nico Roca",
            "away substitution Iván Prieto for Emil Lindgren",
            "away substitution Yuri Baranov for Luka Vidmar",
        ],
    ),
    scene(
        "change at half-time",
        ("45+2", "The whistle goes for half-time."),
        (None, "Verano have made a change at the break, with Duarte on for Salcedo."),
        (46, "The second half is under way."),
        events=["away substitution Leo Duarte for Hugo Salcedo"],
        minutes=["46"],
    ),
    scene(
        "substitute substituted",
        (35, "Substitution for Aldwick Rovers. Marsh B. limps off and Thorne E. takes his place."),
        (79, "Thorne E., a first-half substitute, is himself replaced by Pickering S."),
        events=["home substitution Eli Thorne for Ben Marsh", "home substitution Sam Pickering for Eli Thorne"],
    ),
    scene(
        "about to come on",
        (69, "Okafor is stripped and about to come on, probably for Quill, who looks tired."),
    ),
]

NAMES = [
    scene(
        "accents dropped",
        (18, "Munoz is booked for tugging a shirt."),
        (43, "Beltran is shown a yellow card for dissent."),
        events=["away yellow_card Andrés Muñoz", "away yellow_card Mateo Beltrán"],
    ),
    scene(
        "particles and hyphens",
        (51, "GOAL! Hartley Cole swings in a corner and Van der Molen heads it home."),
        score=(1, 0),
        events=["home goal Daan van der Molen", "home assist Lewis Hartley-Cole"],
    ),
    scene(
        "possessives and a one-name player",
        (29, "GOAL! Lindgren’s cross is perfect and Tavinho’s volley flies past Pryce."),
        score=(0, 1),
        events=["away goal Tavinho", "away assist Emil Lindgren"],
    ),
    scene(
        "typing error",
        (83, "Escuderro picks up a yellow card for kicking the ball away."),
        events=["away yellow_card Darío Escudero"],
    ),
    scene(
        "surname shared within a side, told apart by initials",
        (64, "Substitution: R. Walsh (Aldwick Rovers) comes on for J. Walsh."),
        events=["home substitution Ryan Walsh for Jamie Walsh"],
    ),
    scene(
        "surname shared within a side, told apart by who is playing",
        (15, "Walsh is cautioned for a foul on Tavinho."),
        events=["home yellow_card Jamie Walsh"],
    ),
    scene(
        "surname shared across the sides",
        (37, "Costa (Sporting Verano) receives a yellow card for a rough tackle."),
        (70, "Aldwick's Costa is booked for time-wasting."),
        events=["away yellow_card Tiago Costa", "home yellow_card Adam Costa"],
    ),
    scene(
        "surname that is an ordinary word",
        (11, "Long ball forward from Ferrer, and it runs through to Pryce."),
        (13, "GOAL! Long collects a loose clearance and scores from long range!"),
        score=(1, 0),
        events=["home goal Harry Long"],
    ),
    scene(
        "short team names",
        (48, "Yellow card for Costa (Rovers) after a mistimed tackle."),
        (55, "GOAL! Costa weaves through on his own and scores for Sporting! Rovers 0-1 Sporting."),
        score=(0, 1),
        events=["home yellow_card Adam Costa", "away goal Tiago Costa"],
    ),
]


@pytest.mark.parametrize(("lines", "expected"), CARDS)
def test_cards(models, lines, expected):
    assert seen(play(models, *lines), expected) == expected


@pytest.mark.parametrize(("lines", "expected"), CHANGES)
def test_substitutions(models, lines, expected):
    assert seen(play(models, *lines), expected) == expected


@pytest.mark.parametrize(("lines", "expected"), NAMES)
def test_names(models, lines, expected):
    assert seen(play(models, *lines), expected) == expected


def test_changes_and_dismissals_decide_who_is_on_the_pitch(models):
    state = play(
        models,
        (60, "Quill makes way for Okafor."),
        (75, "Ferrer is the last man and hauls Okafor down. It's a straight red card for Ferrer!"),
    )
    assert set(state.on_pitch[0]) == {*ALDWICK.starters, "Max Okafor"} - {"Tom Quill"}
    assert set(state.on_pitch[1]) == set(VERANO.starters) - {"Pablo Ferrer"}


def test_an_unused_substitute_sent_off_leaves_eleven_playing(models):
    state = play(models, (88, "Unused substitute Lago is shown a red card for abusing the linesman from the bench."))
    assert told(state.events) == ["away red_card Bruno Lago"]
    assert state.events[0].off_pitch
    assert state.on_pitch[1] == VERANO.starters


def test_an_alternative_team_name_tells_namesakes_apart(models):
    line = (42, "Costa (Los Soles) is booked for a foul on the halfway line.")
    assert told(play(models, line, aliases=(("away", "Los Soles"),)).events) == ["away yellow_card Tiago Costa"]


def test_a_player_missing_from_the_team_sheet_is_named_and_flagged(models):
    state = play(models, (86, "GOAL! Teenager Alfie Rudge rounds the keeper and scores for Aldwick! It's 1-0."))
    assert told(state.events) == ["home goal Alfie Rudge"]
    assert state.goals[0].doubts


def test_without_team_sheets_sides_come_from_the_prose(models):
    state = play(
        models,
        (16, "GOAL! Tom Quill puts Aldwick ahead with a fine solo effort."),
        (40, "Verano defender Nico Roca is booked for a foul on Quill."),
        (73, "A change for Verano: Marco Ruano replaces Roca."),
        home_sheet=None,
        away_sheet=None,
    )
    assert state.score == (1, 0)
    assert told(state.events) == [
        "home goal Tom Quill",
        "away yellow_card Nico Roca",
        "away substitution Marco Ruano for Nico Roca",
    ]
    assert not state.goals[0].doubts


def test_a_booking_that_is_only_foretold_is_never_given_without_a_doubt(models):
    foretold = "Muñoz clatters into Marsh and is lucky not to be booked. One more and he will surely see yellow."
    assert all(event.doubts for event in play(models, (26, foretold)).events)


def test_substitutes_come_on_and_score_though_no_bench_is_listed(models):
    sheets = {"home_sheet": replace(ALDWICK, bench=()), "away_sheet": replace(VERANO, bench=())}
    change = (62, "Two changes for Aldwick. Rory Quennell is on for Marsh, and Noah Sayle comes in for Danso.")
    goal = (80, "GOAL! Danger as Quill's drive is parried, and Noah Sayle slides in the rebound. Aldwick 1-0 Verano.")
    assert told(play(models, change, goal, **sheets).events) == [
        "home substitution Rory Quennell for Ben Marsh",
        "home substitution Noah Sayle for Kofi Danso",
        "home goal Noah Sayle",
    ]


def test_a_plain_correction_of_the_scorer_is_followed(models):
    lines = (12, "GOAL! Marsh bundles it in. Aldwick 1-0 Verano."), (15, "That goal was scored by Quill, not Marsh.")
    assert told(play(models, *lines).goals) == ["home goal Tom Quill"]
