"""Goals, their sides and their doubts, from dictated readings."""

import pytest

from core.match import TeamSheet
from core.tracking.state import OtherReading
from tests.scripted import FULL_TIME, KICK_OFF, folded, goal

NO_SHEETS = {"home_sheet": TeamSheet(), "away_sheet": TeamSheet()}


def scorers(state):
    return [(event.player, event.scoring_side) for event in state.goals]


def told(minute, text, again):
    return (minute, text, "goal scorer:Quill", {"who": "Quill", "outcome": "goal", "again": again})


FIRST = told("31", "Quill nods it in at the back post from a deep cross.", False)


def test_two_quick_goals_by_one_player_are_two():
    second = told("32", "They lose it from the restart, and Quill lashes home his second.", False)
    assert folded([KICK_OFF, FIRST, second]).score == (2, 0)


def test_a_goal_told_twice_is_one():
    replay = told("32", "The replay shows how far Quill had to stretch to head that in.", True)
    assert folded([KICK_OFF, FIRST, replay]).score == (1, 0)
    assert folded([KICK_OFF, told("31", "GOAL! (Quill)", False), FIRST]).score == (1, 0)


def test_a_goal_upheld_on_review_keeps_its_scorer_and_minute():
    doubtful = ("52", "Quill turns it in, but they are checking.", "goal=0.3 scorer:Quill=0.5")
    flagged = ("52", "Quill turns it in, but the flag is up.", "no_goal disallowed:Quill")
    for first in (doubtful, flagged):
        state = folded([KICK_OFF, first, ("54", "It stands. Aldwick 1-0 Verano.", "upheld goal=0.8/0.1 current")])
        assert [(e.player, str(e.minute)) for e in state.goals] == [("Sam Quill", "52")]
        assert state.incidents == ()


def test_a_goal_at_another_ground_does_not_count():
    elsewhere = ("34", "GOAL! Overby 1-0 Kestle (Dunnage 33).", "goal=0.99/0.4 scorer:Dunnage current elsewhere=0.7")
    state = folded([KICK_OFF, goal(18, "Quill"), elsewhere])
    assert (scorers(state), state.doubts) == ([("Sam Quill", "home")], ())


def test_a_blog_of_several_matches_gives_this_one_alone_and_says_so():
    others = [(str(n), f"Overby {n}-0 Kestle, by Dunnage.", "elsewhere") for n in (2, 3, 4)]
    more = [("5", "And Dunnage is sent off!", "red:Dunnage"), ("6", "Another goes in!", "goal")]
    state = folded([("1", "Aldwick start.", "kick_off"), *others, *more, goal(30, "Roca")])
    assert [event.player for event in state.events] == ["Luis Roca"]
    assert "other matches" in state.doubts[-1]


def test_bare_scorelines_put_the_home_side_first():
    goals = (("0-1", "Brandt"), ("0-2", "Corrigan"), ("1-2", "Larkham"), ("1-3", "Brandt"))
    lines = [(str(20 * n + 9), f"Goal! {s} {name}", f"goal scorer:{name} current") for n, (s, name) in enumerate(goals)]
    assert [side for _, side in scorers(folded(lines, **NO_SHEETS))] == ["away", "away", "home", "away"]


def test_a_bare_scoreline_may_put_the_leader_first():
    state = folded([KICK_OFF, ("9", "Roca scores, and it is 1-0.", "goal scorer:Roca current")])
    assert (scorers(state), state.doubts, state.goals[0].doubts) == ([("Luis Roca", "away")], (), ())


def test_sides_spread_from_team_mate_to_opponent_over_the_whole_match():
    lines = [
        ("3", "Brandt finds Corrigan.", "allies:Brandt+Corrigan"),
        ("5", "Corrigan is stopped by Larkham.", "allies:Corrigan+Larkham=0.01"),
        goal(20, "Brandt"),
        ("60", "Aldwick's Larkham wins a corner.", ""),
    ]
    assert scorers(folded(lines, **NO_SHEETS)) == [("Brandt", "away")]


def test_a_scorer_whose_side_nothing_shows_is_flagged_with_the_other_side_offered():
    (scored,) = folded(
        [("3", "Brandt finds Corrigan.", "allies:Brandt+Corrigan"), goal(20, "Brandt")], **NO_SHEETS
    ).goals
    assert scored.doubts
    assert {scored.team, scored.candidates[0].team} == {"home", "away"}


def test_the_score_shows_a_side_for_later_cards_too():
    lines = [
        ("9", "Brandt! Aldwick 0-1 Verano.", "goal scorer:Brandt current"),
        ("30", "Brandt is booked.", "yellow:Brandt"),
    ]
    assert [(event.team, event.doubts) for event in folded(lines, **NO_SHEETS).events] == [("away", ())] * 2


def test_handles_and_nicknames_are_their_players():
    lines = [
        ("9", "Aldwick's Ryan McAllister shoots.", ""),
        ("12", "Goal! @JakeSmith_9 nods in! Aldwick 1-0 Verano.", "goal scorer:JakeSmith current"),
        goal(40, "Smithy"),
        goal(80, "Macca"),
    ]
    assert scorers(folded(lines, **NO_SHEETS)) == [("Jake Smith", "home")] * 2 + [("Ryan McAllister", "home")]


def test_a_squad_with_no_line_up_has_nobody_on_the_bench():
    squad = TeamSheet(bench=("Ryan McAllister (Macca, @RyanMc8)", "Ollie Reed", "Ben Walsh"))
    lines = [KICK_OFF, goal(9, "Macca"), ("58", "Reed for Walsh.", "on:Reed off:Walsh")]
    events = folded(lines, home_sheet=squad).events
    assert [(e.player, e.player_off, e.doubts) for e in events] == [
        ("Ryan McAllister", None, ()),
        ("Ollie Reed", "Ben Walsh", ()),
    ]


DISPUTED = [KICK_OFF, ("9", "Marsh crosses, and Quill stabs at it.", "goal scorer:Marsh=0.9/0.1 scorer:Quill=0.1/0.8")]


def test_witnesses_who_disagree_on_the_scorer_raise_a_doubt_with_a_candidate():
    (scored,) = folded(DISPUTED).goals
    assert (scored.player, scored.candidates) == ("Ben Marsh", (OtherReading("Sam Quill", "home"),))
    assert "Sam Quill" in scored.doubts[0]


def test_a_third_witness_settles_a_dispute_but_does_not_hide_it():
    first = folded(DISPUTED).goals[0]
    (scored,) = folded(DISPUTED, third_witness={first.id: "Quill"}).goals
    assert (scored.id, scored.player, scored.candidates[0].player) == (first.id, "Sam Quill", "Ben Marsh")
    assert folded(DISPUTED, third_witness={first.id: "Somebody Else"}).goals == [first]


def test_witnesses_who_agree_raise_none():
    state = folded([KICK_OFF, goal(9, "Quill"), FULL_TIME])
    assert (state.goals[0].doubts, state.goals[0].candidates, state.doubts) == ((), (), ())


def test_a_goal_that_one_witness_saw_leaves_a_doubt_whether_it_counts_or_not():
    for chances in ("0.99/0.3", "0.8/0.1"):
        state = folded([KICK_OFF, ("9", "Quill gets a touch.", f"goal={chances} scorer:Quill={chances}")])
        assert state.doubts or state.goals[0].doubts


def test_the_summary_names_the_scorer_of_a_goal_that_nobody_described():
    lines = [KICK_OFF, ("45", "Aldwick 0-1 Verano.", "half_time current"), (None, "Roca's goal.", "has_scored:Roca")]
    (scored,) = folded(lines).goals
    assert (scored.player, bool(scored.doubts)) == ("Luis Roca", True)


def test_a_coach_is_never_booked_or_sent_off_as_a_player():
    lines = [
        KICK_OFF,
        ("28", "Verano manager Ruth Askham is booked.", "staff_card:Ruth_Askham player:Ruth_Askham=0.1"),
        ("63", "Askham argues on, and is sent off.", "red:Askham player:Askham=0.6"),
    ]
    state = folded(lines)
    assert (state.events, [(e.type, e.team) for e in state.incidents]) == ((), [("staff_card", "away")] * 2)


def test_the_words_say_whose_player_a_shared_surname_is():
    sheets = {"home_sheet": TeamSheet(("Bento Morais",)), "away_sheet": TeamSheet(("Tiago Morais",))}
    lines = [
        ("20", "Verano's Morais is booked.", "yellow:Morais"),
        ("48", "Morais sweeps Aldwick ahead.", "goal scorer:Morais acts:Aldwick"),
        ("66", "A card for the Aldwick striker Morais.", "yellow:Morais"),
    ]
    assert [e.player for e in folded(lines, **sheets).events] == ["Tiago Morais", "Bento Morais", "Bento Morais"]


def test_a_disputed_dismissal_is_flagged_with_the_other_player():
    line = ("40", "Roca and Quill clash, and off he goes.", "red:Roca=0.99/0.3 red:Quill=0.01/0.7")
    (card,) = folded([KICK_OFF, line]).events
    assert (card.player, bool(card.doubts), card.candidates) == (
        "Luis Roca",
        True,
        (OtherReading("Sam Quill", "home"),),
    )


def test_the_goal_that_follows_an_award_is_the_penalty_unless_it_comes_much_later():
    award = ("30", "Roca brings his man down.", "", {"who": "Roca", "offence": "foul", "sanction": "penalty"})
    for minute, penalty in (("31", True), ("44", False)):
        state = folded([KICK_OFF, award, (minute, "Quill fires low.", "goal scorer:Quill penalty=0.02/0.2")])
        assert [event.penalty for event in state.goals] == [penalty]


@pytest.mark.parametrize(("recalled", "scorer"), [("0.95/0.05", "Ollie Reed"), ("0.05", None)])
def test_the_one_player_in_a_goals_post_is_its_scorer_if_a_reader_says_that_he_has_scored(recalled, scorer):
    post = (
        "74",
        "Aldwick 1-0 Verano! In off the post from Ollie Reed!",
        f"goal current has_scored:Ollie_Reed={recalled}",
    )
    assert [one.player for one in folded([KICK_OFF, post], home_sheet=TeamSheet(), away_sheet=TeamSheet()).goals] == [
        scorer
    ]
