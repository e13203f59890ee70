"""`bench`."""

import multiprocessing
import os
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from app.commands.common import AsJson, Away, Home, print_json, say
from core.errors import MatchdeskError
from core.match import Match
from core.reference import Record

Figures = dict[str, Any]
_RATIOS_OF_WAITS = ("speedup_final_whistle", "speedup_rerank")
_WAITS = (
    "The wait at the whistle is {final_whistle_s} s, since the models work during the match; starting then, the "
    "papers' way takes {baseline_final_whistle_s} s.\nThe wait after a change of weights is {fast_rerank_s} s, since "
    "the scores are kept; scoring again takes {baseline_new_weights_s} s."
)


def bench(
    file: Annotated[Path | None, typer.Argument(help="Its first match is used. The demo match if left out.")] = None,
    kill_rounds: Annotated[int, typer.Option(min=0, help="How often to kill a process in mid-work.")] = 100,
    seed: int = 0,
    as_json: AsJson = False,
    home: Home = None,
    away: Away = None,
) -> None:
    """Time a match against the papers' way of running the same models, and check that a kill loses nothing."""
    from app.bench import kills
    from core.readers.demo import demo_paths
    from core.readers.files import read_file

    record = read_file(file or demo_paths()[0], home, away)[0]
    if not record.match.comments:
        raise MatchdeskError(f"{file} has no commentary to time.")
    other = read_file(demo_paths()[1])[0].match
    figures, whistle = _in_own_process(_paths, record)
    say("The same match, live in the window", err=True)
    others = [replace(other, id=f"bench:{number}") for number in (1, 2)]
    figures |= _in_own_process(_window, record.match, whistle, others, time.time())
    say(f"Killing a process {kill_rounds} times", err=True)
    figures |= {f"kill_{name}": count for name, count in kills.kill_rounds(kill_rounds, seed).items()}
    rescoring = sum(figures[f"baseline_{part}_s"] for part in ("fluency", "similarity", "rerank"))
    figures |= {
        "baseline_final_whistle_s": figures["baseline_whole_match_s"],
        "baseline_new_weights_s": rescoring,
        "speedup_whole_match": figures["baseline_whole_match_s"] / figures["fast_whole_match_s"],
        "speedup_final_whistle": figures["baseline_whole_match_s"] / figures["final_whistle_s"],
        "speedup_rerank": rescoring / figures["fast_rerank_s"],
    }
    figures = {name: round(value, 3) for name, value in figures.items() if value is not None}
    if as_json:
        print_json(figures)
    else:
        say(figures_text(figures))


def figures_text(figures: Figures) -> str:
    """Work done ahead is not work done faster, so those two ratios are shown as the waits that they are made of."""
    lines = [f"{name:<28}{value}" for name, value in figures.items() if name not in _RATIOS_OF_WAITS]
    return "\n".join([*lines, "", _WAITS.format(**figures)])


def _in_own_process(work: Callable[..., Any], *arguments: Any) -> Any:
    """So that each part starts cold, and its memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def _paths(record: Record) -> tuple[Figures, int]:
    from app.bench.paths import measure_paths

    return measure_paths(record, lambda message: say(message, err=True))


def _window(match: Match, whistle: int, others: list[Match], started: float) -> Figures:
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MATCHDESK_DB"] = str(Path(folder, "bench.db"))
        from app.bench.live import measure_window

        return measure_window(match, whistle, others, started)
