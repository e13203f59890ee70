import time
from dataclasses import replace

from app.bench.baseline import PlainModels
from app.bench.live import measure_window
from app.commands.bench import figures_text
from core.readers.demo import demo_paths
from core.readers.files import read_file
from core.report.requests import FluencyRequest
from core.selection import SelectorRequest
from tests.fake_models import FakeModels


def test_the_benchmark_times_a_live_window(monkeypatch, batches):
    monkeypatch.setattr("app.bench.live._PAUSE_SECONDS", 0)
    match, other = (read_file(path)[0].match for path in demo_paths())
    figures = measure_window(replace(match, comments=match.comments[:14]), 12, [other], time.time(), FakeModels)
    assert 0 < figures["comment_median_ms"] <= figures["comment_p95_ms"]
    assert min(figures["final_whistle_s"], figures["slider_ms"], figures["window_shown_s"]) > 0
    assert figures["peak_rss_mb"] > 50
    assert {stage for _, stage, _ in batches()} >= {"tracker", "selector", "rewriter"}


def test_work_done_ahead_is_shown_as_a_wait():
    waits = {"final_whistle_s": 0.1, "baseline_final_whistle_s": 40, "fast_rerank_s": 0.01, "baseline_new_weights_s": 9}
    text = figures_text({**waits, "speedup_whole_match": 3, "speedup_final_whistle": 400, "speedup_rerank": 900})
    assert "speedup_whole_match" in text and "400" not in text and "900" not in text and "wait" in text


def test_the_papers_way_gives_each_model_all_its_work_at_once(batches):
    plain, windows = (
        PlainModels.__new__(PlainModels),
        [SelectorRequest(("A shot.", "No."), 0, 2)] * 2,
    )
    plain._loaded, plain._rewriter = FakeModels(), None
    scores = plain.run(windows)
    plain.run([FluencyRequest("One."), FluencyRequest("Two.")])
    assert [(stage, int(size)) for _, stage, size in batches()] == [("selector", 4), ("fluency", 2)]
    assert scores == FakeModels().run(windows)
