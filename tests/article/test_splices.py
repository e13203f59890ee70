import pytest

from core.article.incidents import event_problem, incident_problem
from core.article.splices import unsafe_cut

SOURCE = (
    "Chance! Smith wins the ball from Jones and slides a lovely pass to Wilson. The winger cuts inside and tries to "
    "curl it past Taylor, but the goalkeeper dives and the shot is tipped over the bar."
)


@pytest.mark.parametrize(
    "edit",
    [
        "Smith won the ball and slid a pass to Wilson.",
        "Smith slid a pass to Wilson. The winger cut inside and tried to curl it past Taylor.",
    ],
)
def test_whole_clauses_and_adjectives_may_go(edit):
    assert unsafe_cut(edit, SOURCE.replace("from Jones ", "")) is None


def test_a_dropped_opponent_takes_no_action_with_him():
    assert unsafe_cut("Smith won the ball and slid a pass to Wilson.", SOURCE) is None


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ("Smith won the ball and cut inside.", "'cuts'"),
        ("Smith won the ball over the bar.", "'bar'"),
        ("Wilson cut inside and curled it past Taylor.", "tries"),
        ("Smith slid a pass to Wilson, but Wilson dived.", "Wilson"),
        ("Smith chipped a pass to Wilson.", "'chipped'"),
        ("Smith slid a pass from Wilson.", "'from'"),
    ],
)
def test_a_cut_that_may_change_the_meaning_is_refused(edit, reason):
    source = SOURCE.replace("The winger", "Wilson") if reason == "tries" else SOURCE
    assert reason in unsafe_cut(edit, source)


def test_a_lost_passive_is_refused():
    assert "tipped" in unsafe_cut("Smith's shot tipped over the bar.", "Smith's shot is tipped over the bar by Jones.")


@pytest.mark.parametrize(
    ("source", "edit", "safe"),
    [
        ("Smith has one deflected wide.", "Smith deflected wide.", False),
        ("Smith sees his drive tipped over.", "Smith tipped over.", False),
        ("Smith has one deflected wide.", "Smith had one deflected wide.", True),
        ("Smith has just blasted wide.", "Smith blasted wide.", True),
    ],
)
def test_what_befell_a_shot_is_not_told_as_the_shooters_doing(source, edit, safe):
    assert (unsafe_cut(edit, source) is None) == safe


def test_a_feeds_formula_may_be_retold():
    source = "Attempt missed. Smith, from outside the box, over the bar. Assisted by Jones."
    assert unsafe_cut("Smith fired over from outside the box after a pass from Jones.", source) is None


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        ("Smith fired just wide.", True),
        ("Smith was booked for a trip on Jones.", False),
        ("Smith made an interception with a header.", False),
        ("Smith opened the scoring with a shot over Jones.", False),
        ("Smith rolled a shot past the goalkeeper and into the net.", False),
        ("Smith should have scored, but his header was saved.", True),
        ("Smith won a free kick outside the penalty area.", False),
        ("Smith crossed to the far post.", False),
        ("Smith slid out to stop the shot.", False),
        ("Jones hit a volley, but Smith saved the shot.", True),
        ("Smith hit the bar in each of his last three games.", False),
    ],
)
def test_only_incidents_of_this_match_are_chances(edit, told):
    assert (incident_problem(edit) is None) == told


@pytest.mark.parametrize(
    ("source", "edit"),
    [
        ("Smith crosses, but Jones can't turn it in.", "Smith crossed, but Jones could not turn it in."),
        ("Smith crosses, but Jones doesn't connect.", "Smith crossed, but Jones did not connect."),
        ("Smith feeds Jones before swinging a leg.", "Smith fed Jones and swung a leg."),
        ("Smith's rather weak shot is saved.", "Smith's shot was saved."),
    ],
)
def test_a_change_of_form_is_no_cut(source, edit):
    assert unsafe_cut(edit, source) is None


@pytest.mark.parametrize(
    ("source", "edit"),
    [
        (
            "Smith finds Jones, who waits. He feeds Wilson, who has Taylor to beat.",
            "Smith found Jones, who had Taylor to beat.",
        ),
        ("Smith gets the ball and hits a drive, which beats Jones.", "Smith got the ball, which beat Jones."),
        (
            "On reaching the box, Smith shoots. It is parried, and the ball rolls out.",
            "On reaching the box, the ball rolled out.",
        ),
        ("Smith runs clear and could shoot, but instead crosses.", "Smith ran clear, but instead crossed."),
        ("Smith runs in. Jones parries, but the ball rolls out.", "Smith ran in, and the ball rolled out."),
        ("Smith will be among the favourites.", "Smith was among the favourites."),
    ],
)
def test_words_may_not_outlive_the_clause_that_they_lean_on(source, edit):
    assert unsafe_cut(edit, source)


@pytest.mark.parametrize(
    ("edit", "scored", "told"),
    [
        ("Smith missed a tap-in, and the header by Jones was blocked.", True, False),
        ("Smith fired home after his first shot was blocked.", True, True),
        ("Smith ignored the warning and gave him his marching orders.", False, False),
        ("Smith ignored the warning, so he pulled out a red card.", False, False),
        ("Smith tripped Jones and the referee showed him a red card.", False, True),
    ],
)
def test_an_events_account_is_of_that_event(edit, scored, told):
    assert (event_problem(edit, scored) is None) == told


def test_what_a_player_chose_not_to_do_is_not_told_as_done():
    assert unsafe_cut("Smith was shooting.", "Smith passes, rather than shooting.")


def test_a_move_without_a_shot_is_told_only_if_it_was_billed_as_a_chance():
    move = "Smith pulled the ball across the box, but Jones cleared."
    assert incident_problem(move, f"So close! {move}") is None
    assert incident_problem(move, move)
    assert incident_problem("Smith pulled the ball across the box.", f"So close! {move}")


def test_a_denial_may_not_be_added():
    assert "denial" in unsafe_cut("Smith did not reach the cross.", "Smith stretches, and he does reach the cross.")


@pytest.mark.parametrize(
    ("source", "safe"),
    [
        ("What a chance for Smith! The Dane fires wide.", True),
        ("Smith with a rocket! He fires wide.", True),
        ("What a save from Smith! The striker fires wide.", False),
        ("Smith finds Jones! The Dane fires wide.", False),
        ("Chance for Smith! The goalkeeper fires wide.", False),
    ],
)
def test_a_name_may_stand_for_an_epithet_only_if_nobody_else_could_be_meant(source, safe):
    assert (unsafe_cut("Smith fired wide.", source) is None) == safe


@pytest.mark.parametrize(
    ("edit", "source"),
    [
        ("Smith crossed. He shot wide.", "Smith crosses. Jones collects. He shoots wide."),
        ("Smith fell, and he pointed to the spot.", "Smith falls near the referee, and he points to the spot."),
    ],
)
def test_a_pronoun_may_not_outlive_its_person(edit, source):
    assert unsafe_cut(edit, source)


def test_prose_about_a_header_is_no_formula():
    assert unsafe_cut("Smith chipped wide.", "A header from Smith goes wide.")


@pytest.mark.parametrize(
    ("edit", "usable"),
    [
        ("Smith met a cross from Jones and headed in.", True),
        ("Smith curled a shot past Jones.", True),
        ("Jones crossed from the left to Smith.", False),
        ("Smith made it two and had the ball in the net.", False),
    ],
)
def test_a_goals_wording_tells_the_finish_and_leaves_the_score_to_the_state(edit, usable):
    assert (event_problem(edit, scored=True) is None) == usable


def test_a_feeds_goal_with_no_provider_is_a_formula_too():
    assert unsafe_cut("Smith headed home from close range.", "Goal! Smith header from close range, high.") is None


def test_a_club_may_stand_for_they_only_if_no_other_is_named():
    assert unsafe_cut("Leeds went top.", "Leeds take a huge stride as they go top.") is None
    assert unsafe_cut("Leeds went top.", "Leeds lose to Preston as they go top.")
