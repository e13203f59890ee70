from dataclasses import replace

from core.desk import Desk, complete
from core.readers.demo import demo_paths
from core.readers.files import read_file
from ml.large.models import WithLarge
from tests.fake_models import FakeModels
from tests.large.test_asking import Scripted

(RECORD,) = read_file(demo_paths()[0])


def goals(desk):
    return [event for event in desk.state().events if event.type == "goal"]


def with_a_doubtful_goal():
    """The first goal's comment is one that the fake readers are unsure of."""
    match = RECORD.match
    goal = goals(complete(Desk(match), FakeModels(), tracker_only=True))[0]
    mate = next(name for name in getattr(match, f"{goal.team}_sheet").starters[::-1] if name != goal.player)
    text = f"Goal! Perhaps {goal.player} got the last touch, or else {mate}."
    comments = (replace(one, text=text) if one.id == goal.comment_id else one for one in match.comments)
    return replace(match, comments=tuple(comments)), goal.player, mate


def test_only_doubtful_events_are_put_to_it_and_its_answer_counts():
    match, first, second = with_a_doubtful_goal()
    alone = complete(Desk(match), FakeModels(), tracker_only=True)
    doubtful = [event for event in alone.state().events if event.doubts and event.type in ("goal", "red_card")]
    assert goals(alone)[0] in doubtful
    for stand_in, player in (("Smith", first), ("Jones", second)):
        desk = complete(Desk(match), WithLarge(FakeModels(), chat := Scripted(stand_in)), tracker_only=True)
        goal = goals(desk)[0]
        assert len(chat.asked) == len(doubtful) and goal != goals(alone)[0]
        assert player == goal.player or goal.doubts and player == goal.candidates[0].player
        assert goals(complete(desk, FakeModels(), tracker_only=True, keeping=True))[0] == goal
        assert complete(desk, FakeModels(), tracker_only=True).state() == alone.state()


def test_no_opinion_changes_nothing():
    match, *_ = with_a_doubtful_goal()
    models = (FakeModels(), WithLarge(FakeModels(), Scripted("nobody")))
    alone, asked = (complete(Desk(match), one, tracker_only=True).state() for one in models)
    assert alone == asked
