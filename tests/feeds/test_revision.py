from hypothesis import given, settings
from hypothesis import strategies as st

from core.clock import parse_minute
from core.feeds.revision import revise
from core.match import Comment, Match, make_comments

START = ("1", "First Half begins.")
FOUL = ("20", "Foul by Inés Roca (Verano).")
GOAL = "Goal! Aldwick 1, Verano 0. Ada Quill (Aldwick) header, high into the net from eight yards."


def match(*lines):
    return Match("m", "Aldwick", "Verano", make_comments((parse_minute(minute), text) for minute, text in lines))


def origins(before, after):
    """For each new line, the place of the old line whose id it has."""
    old = match(*before)
    places = {comment.id: place for place, comment in enumerate(old.comments)}
    return [places.get(comment.id) for comment in revise(old, match(*after)).comments]


def test_a_corrected_goal_keeps_its_id():
    for corrected in [
        ("32", GOAL),
        ("13", GOAL),
        ("31", GOAL.replace("Ada Quill", "Bea Marsh")),
        ("34", GOAL.replace("Ada Quill", "Bea Marsh")),
        ("31", GOAL.replace("Aldwick 1", "Aldwick 2")),
        ("30", "Own Goal by Inés Roca, Verano. Aldwick 1, Verano 0."),
    ]:
        assert origins([START, ("31", GOAL)], [START, corrected]) == [0, 1], corrected


def test_a_reversal_worded_like_the_goal_is_a_new_line():
    reversal = ("31", f"GOAL OVERTURNED BY VAR: {GOAL}")
    assert origins([("31", GOAL)], [("31", GOAL), reversal]) == [0, None]
    assert origins([("31", GOAL)], [reversal]) == [None]


def test_another_goal_does_not_inherit_a_deleted_one():
    other = GOAL.replace("1, Verano 0. Ada Quill (Aldwick)", "0, Verano 1. Mar Soler (Verano)")
    assert origins([("31", GOAL)], [("33", other)]) == [None]


def test_identical_lines_stay_two():
    assert origins([START, FOUL], [START, FOUL, FOUL]) == [0, 1, None]


def test_a_late_copy_does_not_take_the_id_of_the_line_it_repeats():
    assert origins([START, FOUL], [START, ("5", FOUL[1]), FOUL]) == [0, None, 1]
    assert origins([("5", FOUL[1]), FOUL], [FOUL]) == [1]


def test_swapped_and_edited_lines_follow_their_words():
    kick = "Ada Quill (Aldwick) wins a free kick in the {} half."
    assert origins([FOUL, ("20", kick.format("defensive"))], [("20", kick.format("attacking")), FOUL]) == [1, 0]


def test_lines_without_minutes_are_paired_by_place():
    assert origins([("", "Off we go."), ("", "Quill sh")], [("", "Off we go."), ("", "Quill shoots wide.")]) == [0, 1]


def test_an_unrelated_line_is_new():
    assert origins([START, FOUL], [START, ("20", "Delay in match for a drinks break.")]) == [0, None]


def test_a_source_s_own_id_survives_any_rewording():
    old = Match("m", "A", "B", (Comment("block", None, "GOAL!"),))
    new = Match("m", "A", "B", (Comment("block", None, "The flag is up: no goal."),))
    assert revise(old, new) == new


LINES = st.lists(
    st.tuples(
        st.sampled_from(["", "1", "2", "45+2", "80"]), st.sampled_from([GOAL, GOAL[:40], FOUL[1], "Foul.", "No goal"])
    ),
    max_size=8,
)


@settings(derandomize=True, max_examples=80, deadline=None, database=None)
@given(st.lists(LINES, min_size=2, max_size=4))
def test_any_revision_is_the_new_reply_with_unique_steady_ids(replies):
    current = match()
    for lines in replies:
        new = match(*lines)
        current = revise(current, new)
        assert [(c.minute, c.text) for c in current.comments] == [(c.minute, c.text) for c in new.comments]
        assert len({c.id for c in current.comments}) == len(new.comments)
        assert revise(current, new) == current
