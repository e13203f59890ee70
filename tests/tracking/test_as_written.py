"""Words that are read without a model mean what a reader would take them to."""

import pytest

from tests.scripted import FULL_TIME, KICK_OFF, folded, goal

NO_SHEETS = {"home_sheet": None, "away_sheet": None}
PENALTIES = [KICK_OFF, ("91", "Extra time.", "extra_time"), ("120", "It will be penalties.", "shootout")]


@pytest.mark.parametrize(
    ("comment", "ahead", "through"),
    [
        ("Aldwick have a lifeline against Verano but still trail 3-1 on aggregate.", "Verano", "away"),
        ("Aldwick lead 1-0 on aggregate going into the second leg.", "Aldwick", None),
        ("Aldwick go through 1-0 on aggregate.", "Aldwick", "home"),
    ],
)
def test_who_goes_through(comment, ahead, through):
    lines = [KICK_OFF, goal(20, "Quill"), ("90+4", comment, f"full_time aggregate ahead:{ahead}")]
    assert folded(lines).through == through


@pytest.mark.parametrize(
    ("comment", "doubted"), [("Aldwick knock out Verano 4-3 on penalties!", False), ("We win 4-3 on penalties!", True)]
)
def test_a_shoot_outs_winner_is_named_or_doubted(comment, doubted):
    state = folded([*PENALTIES, ("", comment, "full_time shootout tally")])
    assert (state.through, bool(state.doubts)) == ("home", doubted)


def test_the_whistle_before_a_shoot_out_does_not_end_it():
    whistle = ("", "FT: Aldwick 0-0 Verano", "full_time current")
    state = folded([*PENALTIES, whistle, ("", "Quill scores. 1-0", "goal shootout scorer:Quill tally")])
    assert (state.phase, state.through) == ("shootout", None)


@pytest.mark.parametrize(
    ("minute", "comment"), [("45", "HT: Aldwick 1 (3) Verano 1 (2)"), ("90", "FT: Aldwick 1 (1) Verano 1 (0)")]
)
def test_figures_in_brackets_need_not_be_a_shoot_out(minute, comment):
    assert folded([KICK_OFF, goal(20, "Quill"), goal(30, "Roca"), (minute, comment, "current")]).shootout is None


def test_another_grounds_score_does_not_silence_our_goal():
    first = ("10", "Roca scores. Aldwick 0-1 Verano", "goal scorer:Roca current acts:Verano")
    aside = ("60", "Quill equalises for Aldwick! It is Dunmore 2-0 Kelby.", "goal scorer:Quill acts:Aldwick")
    assert folded([KICK_OFF, first, aside, FULL_TIME], **NO_SHEETS).score == (1, 1)


def test_whistles_count_once_the_minutes_have_stopped():
    untimed = [("HT: 1-0", "half_time"), ("Back under way.", "second_half"), ("Roca is booked.", "yellow:Roca")]
    state = folded([KICK_OFF, goal(23, "Quill"), *(("", *one) for one in untimed), ("", "FT: 1-0", "full_time")])
    assert (state.phase, state.events[-1].phase) == ("full_time", "second_half")


def test_a_goal_that_is_announced_before_the_first_minute_counts():
    assert folded([("", "GOAL! Quill scores at once!", "goal scorer:Quill"), ("10", "Wide.", "")]).score == (1, 0)


@pytest.mark.parametrize("after", [("67", "The fans are leaving.", ""), ("", "Final score: 0-0.", "current")])
def test_an_abandoned_match_stays_so_unless_play_resumes(after):
    assert folded([KICK_OFF, ("63", "It is off.", "abandoned"), after]).phase == "abandoned"


def test_a_cards_label_is_not_for_the_player_who_was_fouled():
    foul = {"who": None, "offence": "foul", "sanction": "yellow", "victim": "Quill"}
    assert not folded([KICK_OFF, ("34", "Yellow card for Verano after a foul on Quill.", "", foul)]).events


@pytest.mark.parametrize(
    "comment", ["Free-kick to Verano after Quill trips him.", "Former Verano striker Quill dives."]
)
def test_a_name_after_a_clubs_is_not_always_its_players(comment):
    lines = [KICK_OFF, ("34", comment, "yellow:Quill allies:Quill+Verano=0.02")]
    assert [card.team for card in folded(lines, **NO_SHEETS).events] == ["home"]


@pytest.mark.parametrize(
    ("comment", "minute"),
    [("Quill, who came on in the 70th minute, heads home.", "79"), ("Quill headed home in the 77th minute.", "77")],
)
def test_a_recalled_minute_is_not_the_goals(comment, minute):
    assert str(folded([KICK_OFF, ("79", comment, "goal scorer:Quill")]).goals[0].minute) == minute


def test_arrows_after_the_names_in_a_double_change():
    comment = "Varley ⬆️ Quill ⬇️\nTregear ⬆️ Marsh ⬇️"
    events = folded([KICK_OFF, ("60", comment, "on:Varley on:Tregear off:Quill off:Marsh")], **NO_SHEETS).events
    assert [(one.player, one.player_off) for one in events] == [("Varley", "Quill"), ("Tregear", "Marsh")]
