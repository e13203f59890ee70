import time
from dataclasses import replace

from app.bench.live import measure_window
from core.readers.demo import demo_paths
from core.readers.files import read_file
from tests.fake_models import FakeModels


def test_the_benchmark_times_a_live_window(monkeypatch, batches):
    monkeypatch.setattr("app.bench.live._PAUSE_SECONDS", 0)
    match, other = (read_file(path)[0].match for path in demo_paths())
    figures = measure_window(replace(match, comments=match.comments[:14]), 12, [other], time.time(), FakeModels)
    assert 0 < figures["comment_median_ms"] <= figures["comment_p95_ms"]
    assert min(figures["final_whistle_s"], figures["slider_ms"], figures["window_shown_s"]) > 0
    assert figures["peak_rss_mb"] > 50
    assert {stage for _, stage, _ in batches()} >= {"tracker", "selector", "rewriter"}
