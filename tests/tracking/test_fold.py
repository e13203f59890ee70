from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.clock import Minute
from core.errors import MatchdeskError
from core.exports.labels import correction_labels
from core.match import TeamSheet
from core.reference import GoldEvent
from core.tracking import corrections
from core.tracking.official import disagreements
from core.tracking.state import Event
from core.tracking.weights import weights_in_use
from tests.scripted import FULL_TIME, KICK_OFF, folded, goal, make_match


def scorers(state):
    return [event.player for event in state.goals]


def test_a_stated_score_confirms_a_doubtful_goal():
    doubtful = ("10", "Quill gets a touch.", "goal=0.2 scorer:Quill=0.5")
    assert scorers(folded([KICK_OFF, doubtful])) == []
    assert scorers(folded([KICK_OFF, doubtful, ("20", "Aldwick 1-0 Verano.", "current")])) == ["Sam Quill"]


def test_a_goal_nobody_described_is_flagged_and_unnamed():
    state = folded([KICK_OFF, ("20", "Aldwick 0-1 Verano.", "current")])
    assert (state.score, scorers(state)) == ((0, 1), [None])
    assert state.goals[0].doubts


def test_a_score_that_is_not_tonights_changes_nothing():
    assert folded([KICK_OFF, ("20", "Last year it was Aldwick 0-1 Verano.", "current=0.05")]).score == (0, 0)


def test_an_unexplained_lower_score_is_reported():
    state = folded([KICK_OFF, goal(10, "Quill"), goal(30, "Marsh"), ("40", "Still 1-0.", "current=0.85")])
    assert state.score == (2, 0)
    assert "1-0" in state.doubts[0]


def test_another_players_disallowed_goal_leaves_the_last_goal_alone():
    state = folded([KICK_OFF, goal(10, "Quill"), ("12", "Marsh is offside.", "no_goal disallowed:Marsh")])
    assert (scorers(state), [i.player for i in state.incidents]) == (["Sam Quill"], ["Ben Marsh"])


def test_an_overturned_goal_takes_its_assist_with_it():
    lines = [KICK_OFF, ("10", "Marsh to Quill.", "goal scorer:Quill assist:Marsh"), ("12", "No.", "no_goal overturn")]
    state = folded(lines)
    assert (state.events, [i.type for i in state.incidents]) == ((), ["disallowed_goal"])


def test_witnesses_that_differ_only_on_the_kind_of_dismissal_agree_that_there_was_one():
    off = ("80", "Roca goes.", "second_yellow:Roca=0.6/0.02 red:Roca=0.02/0.6")
    *_, card = folded([KICK_OFF, ("20", "Roca is booked.", "yellow:Roca"), off]).events
    assert (card.type, card.player) == ("red_card", "Luis Roca") and card.doubts


def test_the_team_sheet_settles_who_came_on():
    state = folded(
        [KICK_OFF, ("60", "Quill and Varley swap.", "on:Quill=0.6 off:Quill=0.4 off:Varley=0.6 on:Varley=0.4")]
    )
    assert [(e.player, e.player_off) for e in state.events] == [("Theo Varley", "Sam Quill")]
    assert "Theo Varley" in state.on_pitch[0]
    assert "Sam Quill" not in state.on_pitch[0]


def test_a_changed_scorer_survives_new_comments_and_a_new_reading():
    lines = [KICK_OFF, goal(10, "Quill")]
    wrong = folded(lines).goals[0]
    fix = [corrections.change(wrong, replace(wrong, player="Ben Marsh"))]
    assert scorers(folded([*lines, goal(50, "Roca")], fix)) == ["Ben Marsh", "Luis Roca"]
    reread = [KICK_OFF, (*lines[1][:2], ""), ("11", "Quill it was.", "goal scorer:Quill")]
    assert scorers(folded(reread, fix)) == ["Ben Marsh"]


def test_an_added_goal_is_not_counted_again_when_the_score_is_stated():
    added = [corrections.add(Event("", "goal", "home", "Sam Quill", None, Minute(15)))]
    state = folded([KICK_OFF, ("15", "Scramble.", ""), ("45", "Aldwick 1-0 Verano.", "current")], added)
    assert (state.score, scorers(state), state.doubts) == ((1, 0), ["Sam Quill"], ())


def test_a_goal_added_by_minute_falls_in_order():
    lines = [KICK_OFF, ("45", "The break.", "half_time"), goal(50, "Roca"), ("70", "Quiet.", ""), goal(80, "Soler")]
    added = [corrections.add(Event("", "goal", "home", "Sam Quill", None, Minute(72)))]
    assert scorers(folded(lines, added)) == ["Luis Roca", "Sam Quill", "Pau Soler"]


def test_confirming_clears_the_doubt_and_deleting_removes_the_goal():
    lines = [KICK_OFF, ("20", "Aldwick 0-1 Verano.", "current")]
    unnamed = folded(lines).goals[0]
    assert [(e.doubts, e.corrected) for e in folded(lines, [corrections.confirm(unnamed)]).goals] == [((), True)]
    assert folded(lines, [corrections.delete(unnamed)]).score == (0, 0)


def test_confirming_one_goal_leaves_a_later_unnamed_one_alone():
    lines = [KICK_OFF, goal(10, "Quill"), ("40", "Aldwick 2-0 Verano.", "current")]
    assert folded(lines, [corrections.confirm(folded(lines).goals[0])]).score == (2, 0)


def test_corrections_export_as_labels():
    lines = [KICK_OFF, goal(10, "Quill")]
    wrong = folded(lines).goals[0]
    fix = [corrections.change(wrong, replace(wrong, player="Ben Marsh"))]
    assert b'"marks": [["scorer", "Ben Marsh", "home"]]' in correction_labels(
        make_match(lines), folded(lines, fix), fix
    )


def test_official_events_show_where_we_differ():
    state = folded([KICK_OFF, goal(10, "Quill"), FULL_TIME])
    assert disagreements(state, [GoldEvent("goal", "home", "S. Quill")]) == []
    assert len(disagreements(state, [GoldEvent("goal", "home", "B. Marsh")])) == 2


LINES = st.lists(
    st.tuples(
        st.sampled_from(["Quill", "Marsh", "Varley", "Roca", "Belmar", "Nobodi"]),
        st.sampled_from(
            "goal+scorer goal+own_goal no_goal+disallowed overturn+no_goal+disallowed recredit+scorer yellow red "
            "second_yellow rescinded on off missed_penalty assist".split()
        ),
        st.sampled_from(["", " 1-0.", " Aldwick 1-2 Verano."]),
    ),
    max_size=14,
)


@settings(max_examples=60)
@given(LINES)
def test_every_prefix_folds_to_a_lawful_state(drawn):
    lines = [
        (str(3 * n + 1), f"It is {name}, number {n}.{score}", f"{labels.replace('+', ' ')}:{name} current")
        for n, (name, labels, score) in enumerate(drawn)
    ]
    for count in range(len(lines) + 1):
        state = folded(lines[:count])
        sides = [event.scoring_side for event in state.goals]
        assert state.score == (sides.count("home"), sides.count("away"))
        assert len({event.id for event in state.events}) == len(state.events)
        dismissed = [event.player for event in state.events if event.type == "red_card"]
        assert len(set(dismissed)) == len(dismissed)
        assert not set(dismissed) & {*state.on_pitch[0], *state.on_pitch[1]}
        assert all(event.player or event.doubts for event in state.events)


def test_a_doubtful_goal_needs_someone_to_have_scored_it():
    assert folded([KICK_OFF, ("10", "Quill sends it long.", "goal=0.7")]).score == (0, 0)
    assert folded([KICK_OFF, ("10", "Quill sends it in.", "goal=0.7 scorer:Quill")]).score == (1, 0)


def test_the_only_player_named_in_a_goal_is_its_scorer_with_a_doubt():
    (scored,) = folded([KICK_OFF, ("10", "Quill! One-nil!", "goal=0.999")]).goals
    assert (scored.player, bool(scored.doubts)) == ("Sam Quill", True)


AWARD = (
    "10",
    "Roca trips Marsh, and the referee points.",
    "",
    {"who": "Roca", "offence": "foul", "sanction": "penalty"},
)


def test_a_doubtful_missed_penalty_needs_one_to_have_been_given():
    missed = ("11", "Quill's effort is saved.", "missed_penalty:Quill=0.6")
    assert folded([KICK_OFF, ("10", "A ball into the penalty area.", ""), missed]).incidents == ()
    assert len(folded([KICK_OFF, AWARD, missed]).incidents) == 1


def test_the_player_fouled_is_not_booked():
    foul = {"who": "Roca", "offence": "foul", "sanction": "yellow", "victim": "Quill"}
    state = folded([KICK_OFF, ("10", "Roca trips Quill and is booked.", "yellow:Roca yellow:Quill=0.7", foul)])
    assert [event.player for event in state.events] == ["Luis Roca"]


def test_players_who_swap_positions_are_not_substituted():
    assert not folded([KICK_OFF, ("50", "Marsh drops back, and Quill moves up.", "off:Marsh on:Quill")]).events


def test_as_many_go_off_as_come_on():
    text = "Varley and Tregear replace a tired Marsh and a limping Quill."
    events = folded([KICK_OFF, ("70", text, "on:Varley on:Tregear off:Marsh")]).events
    assert [(event.player_off, bool(event.doubts)) for event in events] == [("Ben Marsh", False), ("Sam Quill", True)]


def test_coming_back_after_treatment_is_no_change():
    assert folded([KICK_OFF, ("10", "Quill is back on.", "on:Quill")]).events == ()


def test_a_name_in_another_transliteration_is_taken_from_the_bench_and_flagged():
    line = ("60", "Change, Verano. Ugo Bjelmaro replaces Roca.", "on:Ugo_Bjelmaro off:Roca")
    (change,) = folded([KICK_OFF, line]).events
    assert (change.player, bool(change.doubts)) == ("Hugo Belmar", True)


def test_the_score_shows_that_a_goal_was_an_own_goal():
    line = ("10", "Roca is the last to touch it. Aldwick 1-0 Verano.", "goal scorer:Roca=0.4 own_goal:Roca=0.3 current")
    (scored,) = folded([KICK_OFF, line]).goals
    assert (scored.player, scored.own_goal, scored.scoring_side) == ("Luis Roca", True, "home")


def test_the_comment_after_a_bare_dismissal_may_say_that_it_was_a_second_booking():
    shout, account = ("60", "Off! Roca!", "red:Roca"), ("60", "Roca is booked again.", "second_yellow:Roca")
    assert [card.second_yellow for card in folded([KICK_OFF, shout]).events] == [False]
    assert [card.second_yellow for card in folded([KICK_OFF, shout, account]).events] == [True]


def test_a_doubtful_second_yellow_for_an_unbooked_player_is_a_straight_red():
    sent_off = ("10", "Roca is off.", "second_yellow:Roca=0.6 red:Roca=0.3")
    assert not folded([KICK_OFF, sent_off]).events[-1].second_yellow
    booked = [("2", "Roca is booked.", "yellow:Roca"), *((str(n), f"Quiet {n}.", "") for n in range(3, 8))]
    assert folded([KICK_OFF, *booked, sent_off]).events[-1].second_yellow


def test_an_award_makes_the_next_goal_a_penalty_and_no_later_one():
    kicks = [("11", "Quill steps up and scores.", "goal scorer:Quill penalty=0.3"), goal(15, "Finch", "penalty=0.3")]
    assert [scored.penalty for scored in folded([KICK_OFF, AWARD, *kicks]).goals] == [True, False]


def test_a_name_on_no_sheet_plays_for_the_side_he_came_on_for():
    change = ("60", "Pipo replaces Roca.", "on:Pipo off:Roca")
    state = folded([KICK_OFF, change, ("70", "Pipo is booked.", "yellow:Pipo"), goal(80, "Pipo")])
    assert [(event.team, event.player) for event in state.events] == [("away", "Pipo")] * 3


@pytest.mark.parametrize(
    ("text", "phase"),
    [("That is all, the game is over.", "full_time"), ("Not long until full time now.", "second_half")],
)
def test_plain_words_bear_out_a_faint_final_whistle(text, phase):
    assert folded([KICK_OFF, ("90+3", text, "full_time=0.001/0.2")]).phase == phase


def test_a_count_of_shots_is_not_the_score():
    state = folded([KICK_OFF, ("88", "The number of shots on goal is 9:3.", "current=0.99/0.2")])
    assert (state.score, state.doubts) == ((0, 0), ())


def test_a_dismissal_that_one_reader_half_saw_is_a_doubt():
    state = folded([KICK_OFF, ("80", "An early bath for Roca.", "red:Roca=0.4/0.05")])
    assert not state.events
    assert ["Luis Roca" in doubt for doubt in state.doubts] == [True]


def test_an_aggregate_given_with_a_goal_that_is_overturned_still_shows_the_first_leg():
    scored = ("20", "Quill scores. Aldwick lead 2-1 on aggregate.", "goal scorer:Quill aggregate:2-1 ahead:Aldwick")
    state = folded([KICK_OFF, scored, ("22", "No goal.", "overturn no_goal"), goal(70, "Roca"), FULL_TIME])
    assert (state.aggregate, state.through) == ((1, 2), "away")


def test_talk_of_penalties_in_added_time_does_not_make_the_winner_a_kick():
    state = folded([KICK_OFF, ("90+1", "It may go to kicks.", "shootout=0.8"), goal("90+3", "Quill"), FULL_TIME])
    assert (state.score, state.shootout) == ((1, 0), None)


def test_with_no_clock_play_goes_on_after_the_whistle_that_brings_extra_time():
    whistles = ("kick_off", "half_time", "second_half", "full_time extra_time")
    lines = [*((None, f"Whistle {n}.", heard) for n, heard in enumerate(whistles))]
    state = folded([*lines, (None, "Quill scores.", "goal scorer:Quill"), (None, "It is over.", "full_time")])
    assert (state.score, state.extra_time, state.finished) == ((1, 0), True, True)


def test_the_weights_beside_the_users_own_models_are_the_ones_read(tmp_path, monkeypatch):
    (tmp_path / "fold").mkdir()
    (tmp_path / "fold/weights.json").write_text("{}")
    monkeypatch.setenv("MATCHDESK_ADAPTERS", str(tmp_path))
    with pytest.raises(MatchdeskError, match="fold's weights"):
        weights_in_use()


@pytest.mark.parametrize(
    ("text", "labels", "booked"),
    [
        ("🟨 Roca, for pulling back Quill.", "", ["Luis Roca"]),
        ("🟨 Quill is pulled back by Roca.", "yellow:Roca=0.2", ["Luis Roca"]),
        ("🟨 Quill is pulled back by Roca.", "", []),
        ("🟨 Quill's run is ended by Roca.", "", []),
    ],
)
def test_a_pictured_card_is_the_next_names_unless_the_readers_know_better(text, labels, booked):
    assert [event.player for event in folded([KICK_OFF, ("20", text, labels)]).events] == booked


def test_a_count_of_shots_is_no_aggregate():
    assert folded([KICK_OFF, goal(10, "Quill"), ("30", "Shots on target 4-2.", "aggregate")]).aggregate is None


def test_a_first_name_is_followed_to_a_sheet_of_surnames():
    sheet = TeamSheet(("Haldane", "Doyle", "Marsh"), ("Varley",))
    lines = [KICK_OFF, ("5", "A run by Micky Doyle.", ""), ("20", "A goal for Micky.", "goal scorer:Micky")]
    assert [event.player for event in folded(lines, home_sheet=sheet).goals] == ["Doyle"]


def test_a_scorer_named_in_full_is_the_man_named_later_by_his_surname():
    title = ("14", "GOAL - Aldwick 0-1 Verano\nEmeka Oduya", "goal scorer:Emeka_Oduya player:Emeka_Oduya=0.3")
    lines = [KICK_OFF, title, ("54", "A booking for Oduya.", "yellow:Oduya")]
    state = folded(lines, home_sheet=TeamSheet(), away_sheet=TeamSheet())
    assert [(event.player, event.team) for event in state.events] == [("Emeka Oduya", "away")] * 2
