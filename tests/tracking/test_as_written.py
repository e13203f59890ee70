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
        ("It ends 1-0 (1-0 agg). Aldwick are through!", "Aldwick", "home"),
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


def offence(minute, who, victim, sanction, labels=""):
    act = {"who": who, "offence": "foul", "sanction": sanction, "victim": victim}
    return str(minute), f"{who} is in trouble over {victim}.", labels, act


def test_a_goal_takes_nothing_from_a_comment_long_after_it():
    first = ("12", "GOAL! Quill!", "goal scorer:Quill", {"who": "Quill", "outcome": "goal"})
    header = {"who": "Quill", "outcome": "disallowed", "shot": "header"}
    plays = folded([KICK_OFF, first, ("38", "Quill heads in, offside.", "no_goal disallowed:Quill", header)]).plays
    assert [(play.outcome, play.shot) for play in plays] == [("goal", None), ("disallowed", "header")]


def test_a_card_or_a_penalty_takes_its_own_foul():
    appeal = offence(50, "Roca", "Quill", "claim")
    state = folded([KICK_OFF, appeal, offence(84, "Roca", "Finch", "red", "red:Roca")])
    assert [one.victim for one in state.offences if one.event_ids] == ["Ross Finch"]
    assert not any(one.event_ids for one in folded([KICK_OFF, appeal, goal(57, "Marsh", "penalty")]).offences)
    kicks = [goal(50, "Marsh", "penalty"), offence(56, "Roca", "Quill", "penalty"), goal(57, "Finch", "penalty")]
    state = folded([KICK_OFF, *kicks])
    assert state.offences[0].event_ids == (state.goals[1].id,)


def test_a_knock_is_not_why_a_player_goes_off_an_hour_later():
    knock = ("20", "Quill needs treatment.", "", {"who": "Quill", "gravity": "treated"})
    assert not folded([KICK_OFF, knock, ("85", "Varley replaces Quill.", "on:Varley off:Quill")]).injuries[0].out


@pytest.mark.parametrize(
    ("comments", "crowd"),
    [
        (["Today's attendance is 4,312.", "There are 211 in attendance from Verano."], 4312),
        (["Today's crowd is 4,312, including 211 in attendance from Verano."], 4312),
        (["Attendance: 43,120", "Correction, attendance: 4,312", "The crowd is 100 per cent behind them."], 4312),
        (["211 away fans in a crowd of 4,312."], 4312),
        (["Attendance today: 12 345"], 12345),
        (["Away attendance: 211.", "A crowd of 20 players.", "Next week we hope for a crowd of 6,000."], None),
    ],
)
def test_the_crowd_is_this_matchs_whole_one(comments, crowd):
    assert folded([KICK_OFF, *(("70", text, "") for text in comments)]).attendance == crowd


def test_a_goal_that_is_shouted_before_the_kick_off_is_of_another_day():
    assert folded([("", "GOAL! Watch Quill's winner again.", "goal scorer:Quill"), KICK_OFF]).score == (0, 0)


def test_a_match_that_was_stopped_goes_on_when_its_clock_does():
    lines = [KICK_OFF, ("80", "Stopped for lightning.", "abandoned"), ("85", "A corner.", ""), FULL_TIME]
    assert folded(lines).phase == "full_time"


def test_a_tally_in_brackets_is_a_shoot_outs_from_its_first_kicks():
    kick = ("", "Goal! Aldwick 0(1), Verano 0. Quill scores.", "goal scorer:Quill")
    state = folded([KICK_OFF, ("90+4", "A quiet end.", ""), kick])
    assert (state.score, state.shootout) == ((0, 0), (1, 0))


@pytest.mark.parametrize(
    ("then", "in_play"),
    [
        ([("1", "Off we go.", "")], 4),
        ([("", "Off we go.", "kick_off")], 4),
        ([("", "Quill is booked.", "yellow:Quill"), ("", "Off we go again.", "kick_off")], 0),
        ([("20", "A corner.", "")], 0),
    ],
)
def test_a_welcome_that_sounds_like_a_kick_off_gives_way_to_the_real_one(then, in_play):
    preview = [("", "Afternoon all!", "kick_off=0.7"), *(("", f"Preview {n}.", "") for n in range(3))]
    assert folded([*preview, *then]).phases.index("first_half") == in_play


def test_a_kick_off_that_sounds_like_a_restart_starts_the_first_half():
    lines = [
        ("", "Off we go!", "kick_off second_half=0.7"),
        ("", "Quill scores.", "goal scorer:Quill"),
        ("", "The break.", "half_time"),
        ("", "Off we go again!", "second_half"),
    ]
    assert folded(lines).phases == ("first_half", "first_half", "first_half", "second_half")
