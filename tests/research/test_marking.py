"""A tracker is marked for what it got wrong, and for nothing that the gold events got wrong."""

from dataclasses import replace

from core.clock import Minute
from core.match import Match, TeamSheet, make_comments
from core.reference import GoldEvent, Record, Reference
from core.tracking.state import Event, State
from ml.labels.marking import mark_events
from ml.research.data.gold import with_tidy_gold
from ml.research.experiments.states import filled_cells

COMMENTS = make_comments((Minute(n), f"Comment {n}.") for n in range(1, 5))
MATCH = Match("m", "Aldwick", "Verano", COMMENTS, TeamSheet(("Bruno Quill", "Ben Quill")), TeamSheet(("Ivo Roca",)))


def gold(*events):
    known = (
        GoldEvent(kind, side, name, comment_id=COMMENTS[at].id, minute=COMMENTS[at].minute)
        for kind, side, name, at in events
    )
    return Record(MATCH, Reference(tuple(known)))


def tracked(*events, **details):
    found = (Event(str(n), *event[:3], COMMENTS[event[3]].id, **details) for n, event in enumerate(events))
    return State(MATCH.home, MATCH.away, events=tuple(found))


def test_a_namesake_is_the_wrong_player():
    cells = filled_cells(gold(("goal", "home", "Bruno Quill", 0)), tracked(("goal", "home", "Ben Quill", 0)), "player")
    assert [cell.right for cell in cells] == [False]


def test_only_one_dismissal_for_a_second_booking_is_excused():
    reds = tracked(*(("red_card", "away", "Ivo Roca", at) for at in (1, 2, 3)), second_yellow=True)
    assert len(mark_events(gold(("yellow_card", "away", "Roca", 0)), reds).only_tracked) == 2


def test_an_event_that_gold_ties_to_no_comment_counts_neither_way():
    events = [("goal", "home", "Ben Quill", 0), ("yellow_card", "away", "Ivo Roca", 2)]
    goal, card = gold(*events).reference.events
    record = Record(MATCH, Reference((goal, replace(card, comment_id=None))))
    assert [cell.right for cell in filled_cells(record, tracked(*events), "team")] == [True]


def test_a_player_is_sent_off_once_and_a_second_booking_is_that_red_card():
    cards = [("yellow_card", 0), ("yellow_card", 2), ("red_card", 2), ("red_card", 3)]
    tidy = with_tidy_gold(gold(*((kind, "away", "Roca", at) for kind, at in cards)))
    assert [event.type for event in tidy.reference.events] == ["yellow_card", "red_card"]
