import csv
import random
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.clock import Minute
from core.errors import MatchdeskError
from core.inspection.differences import differences
from core.inspection.gold import gold_rows, next_error, scores_after
from core.inspection.plots import plot_runs, ticks
from core.inspection.reports import read_report
from core.match import Comment, Match
from core.ratings import Rating, Sample, blind_order, mean_marks, ratings_csv
from core.readers.demo import demo_paths
from core.readers.files import read_file
from core.reference import GoldEvent
from core.store.runs import Run, RunRow
from core.tracking.state import Event, State

NOW = datetime(2026, 3, 14, tzinfo=UTC)
TEXTS = st.text("ab \n", max_size=30)


def test_only_what_differs_is_marked():
    one, other = differences("Rovers won it late on.\nQuill hit the bar.", "Rovers won it early.\nQuill hit the bar.")
    assert [[text for text, differs in side if differs] for side in (one, other)] == [["late on."], ["early."]]


@settings(max_examples=30)
@given(TEXTS, TEXTS)
def test_marking_loses_no_text(one, other):
    assert ["".join(text for text, _ in side) for side in differences(one, other)] == [one, other]
    assert not any(differs for _, differs in differences(one, one)[0])


def test_gold_stands_beside_predicted():
    match = Match("m", "A", "B", tuple(Comment(f"c{n}", Minute(10 * n), "Words.") for n in range(5)))
    tracked = (
        Event("1", "goal", "home", "Ada Quill", "c0"),
        Event("2", "goal", "away", "Inés Roca", "c1", own_goal=True),
        Event("3", "red_card", "away", "Teo Varga", "c4", second_yellow=True),
    )
    gold = (
        GoldEvent("goal", "home", "Quill"),
        GoldEvent("goal", "away", "Soler", comment_id="c1"),
        GoldEvent("yellow_card", "home", "Marsh", minute=Minute(25)),
    )
    rows = gold_rows(match, State("A", "B", events=tracked), gold)
    assert [row.verdict for row in rows] == ["Right", "Wrong", "", "Missed", "Unscored"]
    assert [next_error(rows, after) for after in (-1, 1, 3)] == [1, 3, 1]
    assert next_error(rows[:1], 0) is None
    assert scores_after(rows, 1) == ((1, 1), (2, 0))
    nameless = State("A", "B", events=tuple(replace(event, player=None) for event in tracked))
    assert gold_rows(match, nameless, gold, players=False)[1].verdict == "Right"


def test_a_rater_gets_each_article_once_in_a_shuffled_order():
    samples = [Sample(str(n), "A v B", system, "One.\nTwo.") for system in "xy" for n in range(6)]
    done = [Rating(samples[0], "me", (1, 2, 3, 1), NOW), Rating(samples[1], "you", (2, 2, 3, 2), NOW)]
    order = blind_order(samples, "me", done, random.Random(1))
    assert order != samples[1:] == sorted(order, key=samples.index)
    assert order[0].blind_text == "One. Two."
    assert mean_marks(done) == {"x": (2, [1.5, 2, 3, 1.5])}
    with pytest.raises(MatchdeskError, match="from 1 to 3"):
        Rating(samples[0], "me", (1, 2, 4, 1), NOW)


def test_exported_text_is_no_formula():
    rating = Rating(Sample("m", "@A v Inés", "x", "=1+1,\n2"), "-me", (1, 2, 3, 1), NOW)
    [row] = csv.DictReader(ratings_csv([rating]).decode("utf-8-sig").splitlines())
    assert [row[key] for key in ("rater", "match", "article", "fluency")] == ["'-me", "'@A v Inés", "'=1+1, 2", "3"]


def test_a_sweep_is_a_line_and_systems_are_bars():
    def plot(*rows):
        return plot_runs({"r": Run(name="e", seed=0, data_hash="h", rows=rows)}, "f1")

    line = plot(*(RunRow(labels={"system": "s", "sparsity": f"{n}%"}, values={"f1": n / 100}) for n in (20, 0, 100)))
    assert (line.along, [point.x for point in line.series["r, s"]]) == ("sparsity", [0, 20, 100])
    bars = plot(
        RunRow(labels={"system": "a"}, values={"f1": 8.8}, intervals={"f1": (7, 11)}),
        RunRow(labels={"system": "b"}, values={"f1": None}),
    )
    assert (bars.along, [point.name for point in bars.points], ticks(bars)) == (None, ["a"], [0, 5, 10, 15])
    assert ticks(plot(RunRow(labels={"system": "a"}, values={"f1": 0}))) == [0, 0.2]


def test_a_report_comes_from_text_or_from_the_matchs_own_file(tmp_path):
    [record] = read_file(demo_paths()[0])
    assert read_report(demo_paths()[0], record.match.id) == record.reference.report.strip()
    with pytest.raises(MatchdeskError, match="no report of this match"):
        read_report(demo_paths()[0], "another")
    with pytest.raises(MatchdeskError, match="gone.txt: cannot be read"):
        read_report(tmp_path / "gone.txt", "any")
