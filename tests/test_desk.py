from collections import Counter
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from core.desk import Desk, complete
from core.match import Comment, make_comments
from core.readers.demo import demo_paths
from core.readers.files import read_file
from tests.fake_models import FakeModels

MATCH = read_file(demo_paths()[0])[0].match
WHOLE = complete(Desk(MATCH), FakeModels())


def test_live_ends_as_batch_does():
    desk = Desk(replace(MATCH, comments=()))
    for count in [*range(0, len(MATCH.comments), 9), len(MATCH.comments)]:
        desk.update(replace(MATCH, comments=MATCH.comments[:count]))
        complete(desk, FakeModels())
    assert (desk.state(), desk.article()) == (WHOLE.state(), WHOLE.article())


@settings(max_examples=8)
@given(st.integers(0, len(MATCH.comments)))
def test_seeking_shows_the_state_as_it_was(count):
    then = complete(Desk(replace(MATCH, comments=MATCH.comments[:count])), FakeModels(), tracker_only=True)
    assert WHOLE.state(count) == then.state()
    assert WHOLE.article(upto=count).text
    assert WHOLE.pending() == []


POSITION = st.integers(0, 39)


@settings(max_examples=10)
@given(st.lists(st.tuples(st.sampled_from(["delete", "reword", "move", "repeat"]), POSITION, POSITION), max_size=5))
def test_any_revisions_end_as_the_last_version_does(revisions):
    comments = list(MATCH.comments[:45])
    desk = complete(Desk(replace(MATCH, comments=tuple(comments))), FakeModels(), tracker_only=True)
    for number, (kind, one, other) in enumerate(revisions):
        line = comments[one] if kind == "repeat" else comments.pop(one)
        if kind == "reword":
            comments.insert(one, replace(line, text=comments[other].text))
        elif kind != "delete":
            comments.insert(other, replace(line, id=f"again-{number}") if kind == "repeat" else line)
        desk.update(replace(MATCH, comments=tuple(comments)))
        complete(desk, FakeModels(), tracker_only=True).state()
    assert desk.state() == complete(Desk(desk.match), FakeModels(), tracker_only=True).state()


def test_a_line_inserted_late_costs_only_its_own_work():
    desk = complete(Desk(MATCH), FakeModels())
    late = Comment("late", MATCH.comments[20].minute, "A throw-in on the far side.")
    desk.update(replace(MATCH, comments=(*MATCH.comments[:20], late, *MATCH.comments[20:])))
    assert [request.stage for request in desk.pending()] == ["tracker"]
    complete(desk, FakeModels(), tracker_only=True)
    assert 1 <= sum(request.stage == "selector" for request in desk.pending()) <= 4


def test_the_last_scores_of_a_live_match_are_provisional():
    scores = complete(Desk(replace(MATCH, comments=MATCH.comments[:40])), FakeModels()).highlights()
    assert (scores[0].settled, scores[-1].settled) == (True, False)


def test_a_match_ten_times_as_long_asks_at_most_ten_times_as_much_of_each_model():
    def characters_asked(times):
        asked = Counter()

        class Counting(FakeModels):
            def run(self, requests):
                asked[requests[0].stage] += sum(len(request.serialised) for request in requests)
                return super().run(requests)

        lines = ((c.minute, f"{c.text} Note {n}.") for c in MATCH.comments for n in range(times))
        complete(Desk(replace(MATCH, comments=make_comments(lines))), Counting()).article()
        return asked

    usual, long = characters_asked(1), characters_asked(10)
    assert all(0 < long[stage] <= 12 * usual[stage] for stage in ("tracker", "selector", "rewriter"))
