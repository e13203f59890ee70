"""Plays, offences, injuries and context, from dictated readings."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from core.names.linking import linker_for
from core.reading.annotation import annotate
from core.reading.prompts import make_prompt
from core.tracking import corrections
from core.tracking.corrections import Correction
from core.tracking.state import state_json
from tests.scripted import FULL_TIME, KICK_OFF, answers, folded, goal, make_match

HEADER = {
    "who": "Quill",
    "outcome": "goal",
    "shot": "header",
    "supply": "cross",
    "creator": "Marsh",
    "stopper": "Ibarra",
}
SCORED = (
    "10",
    "Marsh crosses from the left for Quill to head it past Ibarra.",
    "goal scorer:Quill assist:Marsh",
    HEADER,
)
SAVED = ("20", "Roca tests Haldane.", "", {"who": "Roca", "outcome": "saved", "stopper": "Haldane", "size": 1})
LINES = [KICK_OFF, SCORED, SAVED]


def test_a_state_publishes_every_attempt():
    rows = state_json(folded(LINES), make_match(LINES))["plays"]
    assert [
        [row[key] for key in ("outcome", "shooter", "team", "creator", "stopper", "minute", "comment")] for row in rows
    ] == [
        ["goal", "Sam Quill", "home", "Ben Marsh", "Iker Ibarra", "10", 1],
        ["saved", "Luis Roca", "away", None, "Tom Haldane", "20", 2],
    ]


def test_retellings_are_one_play_told_by_the_fullest_comment():
    title = ("10", "GOAL! (Quill)", "goal scorer:Quill", {"who": "Quill", "outcome": "goal", "place": "top_corner"})
    lines = [KICK_OFF, title, (*SCORED[:3], HEADER | {"again": True})]
    (play,), ids = folded(lines).plays, [comment.id for comment in make_match(lines).comments]
    assert (play.comment_id, play.related, play.passage) == (ids[2], (ids[1],), SCORED[1])
    assert (play.shot, play.place) == ("header", "top_corner")
    assert play.id == folded(lines[:2]).plays[0].id


def test_a_goal_that_the_fold_rejects_is_no_play():
    assert folded([KICK_OFF, ("10", "Quill fires it.", "", {"who": "Quill", "outcome": "goal"})]).plays == ()


def test_an_overturned_goal_keeps_its_how():
    (play,) = folded([KICK_OFF, SCORED, ("12", "No.", "no_goal overturn")]).plays
    assert (play.outcome, play.shooter, play.shot) == ("disallowed", "Sam Quill", "header")


def test_a_saved_penalty_and_its_rebound_are_two_plays():
    kick = {"who": "Quill", "outcome": "saved", "shot": "penalty", "stopper": "Ibarra"}
    rebound = {"who": "Marsh", "outcome": "goal", "supply": "rebound"}
    line = (
        "10",
        "Ibarra saves from Quill, but Marsh is there.",
        "missed_penalty:Quill goal scorer:Marsh",
        kick,
        rebound,
    )
    plays = folded([KICK_OFF, line]).plays
    assert [(p.outcome, p.shooter, p.shot) for p in plays] == [
        ("saved", "Sam Quill", "penalty"),
        ("goal", "Ben Marsh", None),
    ]


def test_the_keeper_who_stopped_a_scorers_first_try_is_not_beaten_by_the_second():
    first, scored = folded([KICK_OFF, (*SCORED[:3], HEADER | {"earlier": "saved"})]).plays
    assert (first.outcome, scored.supply, scored.stopper) == ("saved", "rebound", None)


def test_a_corrected_scorer_keeps_what_is_still_true():
    scored = folded(LINES).goals[0]

    def play(**changes):
        return folded(LINES, [corrections.change(scored, replace(scored, **changes))]).plays[0]

    mate, maker, own = (
        play(player="Ross Finch"),
        play(player="Ben Marsh"),
        play(player="Pau Soler", team="away", own_goal=True),
    )
    assert (mate.shooter, mate.creator, mate.shot, mate.stopper) == ("Ross Finch", "Ben Marsh", "header", "Iker Ibarra")
    assert (maker.shooter, maker.creator, maker.supply) == ("Ben Marsh", None, None)
    assert (own.outcome, own.shooter, own.team, own.shot) == ("own_goal", "Pau Soler", "away", None)


def test_a_deleted_assist_leaves_the_goal_no_creator():
    assert folded(LINES, [corrections.delete(folded(LINES).events[1])]).plays[0].creator is None


def test_a_correction_to_a_play_is_stored_and_outlives_new_comments():
    saved = folded(LINES).plays[1]
    stored = TypeAdapter(Correction)
    fix = stored.validate_json(stored.dump_json(corrections.change(saved, replace(saved, outcome="post"))))
    plays = folded([*LINES, goal(50, "Soler")], [fix]).plays
    assert [(play.outcome, play.corrected) for play in plays] == [("goal", False), ("post", True), ("goal", False)]


EDITS = st.tuples(
    st.sampled_from(["change", "delete", "add"]),
    st.integers(0, 5),
    st.sampled_from(["goal", "own_goal", "disallowed", "wide"]),
    st.sampled_from(["Sam Quill", "Ben Marsh"]),
    st.sampled_from([None, "penalty"]),
)


@settings(max_examples=40)
@given(st.lists(EDITS, max_size=4))
def test_plays_and_events_agree_after_any_corrections(edits):
    made, state = [], folded(LINES)
    for verb, number, outcome, shooter, shot in edits:
        if not state.plays:
            break
        shown = state.plays[number % len(state.plays)]
        shooter = "Ross Finch" if verb == "add" else shooter  # a goal that is there already is not added twice
        wanted = replace(shown, outcome=outcome, shooter=shooter, team="home", shot=shot, creator=None)
        arguments = {"change": (shown, wanted), "delete": (shown,), "add": (wanted,)}[verb]
        made.append(getattr(corrections, verb)(*arguments))
        count, state = len(state.plays), folded(LINES, made)
        assert (
            len({play.id for play in state.plays}) == len(state.plays) == count + (verb == "add") - (verb == "delete")
        )
        assert verb == "delete" or (outcome, shooter) in [(play.outcome, play.shooter) for play in state.plays]
        netted = {(p.event_id, p.shooter, p.outcome == "own_goal") for p in state.plays if "goal" in p.outcome}
        assert netted == {(event.id, event.player, event.own_goal) for event in state.goals}


def test_a_penalty_is_not_explained_by_an_earlier_appeal():
    foul = {"who": "Roca", "offence": "foul"}
    appeal = ("8", "Roca leans on Quill. Play on.", "", foul | {"sanction": "claim", "victim": "Quill"})
    award = ("10", "Roca trips Marsh.", "", foul | {"sanction": "penalty", "victim": "Marsh"})
    state = folded([KICK_OFF, appeal, award, goal(11, "Finch", "penalty"), FULL_TIME])
    assert [offence.victim for offence in state.offences if offence.event_ids] == ["Ben Marsh"]


def test_an_offence_is_linked_to_its_card_and_its_penalty():
    foul = {"who": "Roca", "offence": "last_man", "sanction": "penalty", "victim": "Marsh"}
    lines = [
        KICK_OFF,
        ("10", "Roca pulls Marsh down.", "", foul),
        ("11", "Roca is off.", "red:Roca", foul | {"sanction": "red", "victim": None}),
        goal(12, "Quill", "penalty"),
    ]
    state = folded(lines)
    (offence,) = state.offences
    assert (offence.offender, offence.victim, offence.sanction) == ("Luis Roca", "Ben Marsh", "penalty_red")
    assert set(offence.event_ids) == {event.id for event in state.events}
    assert folded(lines, [corrections.delete(state.events[0])]).offences[0].sanction == "penalty"


def test_a_penalty_that_was_never_taken_is_not_told_as_one():
    award = ("10", "Roca trips Marsh.", "", {"who": "Roca", "offence": "foul", "sanction": "penalty"})
    assert (len(folded([KICK_OFF, award]).offences), folded([KICK_OFF, award, FULL_TIME]).offences) == (1, ())


def test_an_injury_told_twice_is_one():
    down, off = ({"who": "Quill", "gravity": gravity} for gravity in ("treated", "out"))
    (injury,) = folded([KICK_OFF, ("10", "Quill is down.", "", down), ("14", "Quill limps off.", "", off)]).injuries
    assert (injury.player, injury.team, injury.out, injury.passage) == ("Sam Quill", "home", True, "Quill limps off.")


@pytest.mark.parametrize(("wait", "out"), [(0, True), (5, False)])
def test_a_player_replaced_straight_after_treatment_could_not_go_on(wait, out):
    down = ("10", "Quill is down.", "", {"who": "Quill", "gravity": "treated"})
    play = [(str(11 + minute), f"Play goes on, {minute}.", "") for minute in range(wait)]
    (injury,) = folded([KICK_OFF, down, *play, ("16", "Varley for Quill.", "on:Varley off:Quill")]).injuries
    assert injury.out == out


def test_nothing_holds_after_the_result_until_there_is_one():
    said = {"sentence": 1, "topic": "table", "when": "after"}
    lines = [
        KICK_OFF,
        ("80", "Quiet. Verano go top. More soon.", "", said),
        FULL_TIME,
        (None, "So. Verano are top.", "", said),
    ]
    assert [(one.when, one.side, one.passage) for one in folded(lines).context] == [
        ("now", "away", "Quiet. Verano go top."),
        ("after", "away", "So. Verano are top."),
    ]


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("So. Verano are third.", "after"),
        ("So. Verano's run extends to six.", "after"),
        ("So. Verano were third.", "before"),
    ],
)
def test_after_the_whistle_only_the_past_tense_looks_back(text, when):
    said = (None, text, "", {"sentence": 1, "topic": "table", "when": "before"})
    assert [one.when for one in folded([KICK_OFF, SAVED, FULL_TIME, said]).context] == [when]


def test_the_crowd_is_the_figure_given_once_play_has_begun():
    forecast = (None, "A crowd of 500 is expected.", "")
    assert folded([forecast, KICK_OFF]).attendance is None
    assert folded([forecast, KICK_OFF, ("85", "Today's attendance: 1,312. Thanks!", "")]).attendance == 1312


@pytest.mark.parametrize(
    ("minute", "labels", "readings", "told"),
    [
        ("11", "assist:Marsh", (), True),
        ("11", "goal=0.01/0.4", (), True),
        ("11", "", (), False),
        ("19", "assist:Marsh", (), False),
        ("11", "goal=0.01/0.4", ({"who": "Marsh", "outcome": "wide"},), False),
    ],
)
def test_a_title_takes_its_how_from_a_next_comment_with_only_an_epithet(minute, labels, readings, told):
    title = ("10", "GOAL! Aldwick 1-0 Verano (Quill 10)", "goal scorer:Quill", {"who": "Quill", "outcome": "goal"})
    move = "Marsh hangs it up at the back post, and there is the skipper to do the rest."
    play = folded([KICK_OFF, title, (minute, move, labels, *readings)]).plays[0]
    assert "Quill" in play.passage and (move in play.passage) == told


@pytest.mark.parametrize(
    ("text", "kind", "read", "names"),
    [
        ("Hello from Tanyard Lane.", "venue", "Tanyard", ["Tanyard Lane"]),
        ("Hello from Tanyard\nFour changes.", "venue", "Tanyard", ["Tanyard"]),
        ("It is the last night of the Meridian Cup.", "competition", "Cup", ["Meridian Cup"]),
        ("Saturday Cup action is back.", "competition", "Cup", ["Cup"]),
        ("Welcome to the Tanyard derby.", "competition", "Tanyard", []),
        ("Welcome to this Premier League derby.", "competition", "Premier League", ["Premier League"]),
        ("Welcome to Kick Daily's coverage.", "competition", "Kick Daily's", []),
        ("Welcome to Kick Daily's coverage.", "competition", "Kick Daily", []),
        ("It is the Meridian Cup's last night.", "competition", "Meridian Cup", ["Meridian Cup"]),
        ("It ends the Reds' Cup hopes.", "competition", "Cup", ["Cup"]),
    ],
)
def test_an_occasions_name_is_whole_and_a_derby_is_no_competition(text, kind, read, names):
    match = make_match([(None, text)])
    prompt = make_prompt(text, linker_for(match))
    tracker, reader = answers(prompt, "")
    start = prompt.question.text.index(read)
    found = annotate(
        match.comments[0], prompt, tracker, reader | {"occasions": [(kind, start, start + len(read), 0.9)]}
    )
    assert [name.value for _, name in found.occasions] == names


def test_the_competition_is_not_that_of_the_fixtures_in_the_preview():
    fixture = {"sentence": 0, "topic": "next_fixture"}
    welcome = ("", "Welcome to the Coast League.", "", fixture, {"competition": "Coast League"})
    cup = [("", f"Then comes the Harbour Cup on day {n}.", "", fixture, {"competition": "Harbour Cup"}) for n in (1, 2)]
    assert folded([welcome, ("", "Teams soon.", ""), *cup, KICK_OFF]).competition == "Coast League"


def test_a_play_has_its_comments_manner_until_a_correction_overtakes_it():
    kick = {"who": "Quill", "outcome": "goal", "shot": "penalty"}
    lines = [KICK_OFF, ("10", "Quill dinks in a Panenka.", "goal penalty scorer:Quill", kick)]
    state = folded(lines)
    in_open_play = corrections.change(state.goals[0], replace(state.goals[0], penalty=False))
    assert state.plays[0].is_a_panenka and not folded(lines, [in_open_play]).plays[0].manner.panenka


@pytest.mark.parametrize(("other", "plays"), [("bar", [("post", 0.7)]), ("saved", [])])
def test_the_woodwork_is_hit_though_it_is_not_sure_which_part(other, plays):
    hit = ("10", "Quill hits the woodwork.", "", {"who": "Quill", "outcome": {"post": 0.7, other: 0.3}})
    assert [(play.outcome, round(play.confidence, 2)) for play in folded([KICK_OFF, hit]).plays] == plays
