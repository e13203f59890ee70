import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.clock import Minute, parse_minute


@pytest.mark.parametrize(
    ("stamp", "minute"),
    [
        ("23", Minute(23)),
        ("23rd minute", Minute(23)),
        ("45 + 2", Minute(45, 2)),
        ("90'+4'", Minute(90, 4)),
        ("90 min+1", Minute(90, 1)),
        ("90 MIN +1:", Minute(90, 1)),
        ("118’", Minute(118)),
        ("22:15", Minute(23)),
        ("6.46pm", None),
        ("2026", None),
        ("", None),
    ],
)
def test_spellings(stamp, minute):
    assert parse_minute(stamp) == minute


def test_added_time_sorts_before_the_next_half():
    assert Minute(45) < Minute(45, 3) < Minute(46)


@given(st.integers(0, 130), st.integers(0, 25))
def test_a_minute_reads_back_as_itself(base, added):
    assert parse_minute(str(Minute(base, added))) == Minute(base, added)


@given(st.text("0123456789+:'. minth()", max_size=9))
def test_any_stamp_is_a_minute_of_play_or_none(stamp):
    minute = parse_minute(stamp)
    assert minute is None or 0 <= minute.base <= 150 and parse_minute(str(minute)) == minute
