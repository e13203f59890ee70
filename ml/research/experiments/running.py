"""The experiments by name, and the record of a run."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from core.errors import MatchdeskError
from core.reference import Record
from core.store.runs import Run, RunRow
from ml.corpus import corpus_root
from ml.research.baselines.turns import has_placed_events
from ml.research.data.records import load_data, with_events, with_reports
from ml.research.evaluation.tallies import RESAMPLES
from ml.research.experiments import states, summaries, variants
from ml.research.experiments.setup import Setup, data_hash


class Experiment(NamedTuple):
    rows: Callable[[Setup, Sequence[Record]], list[RunRow]]
    usable: Callable[[list[Record], Path], list[Record]]
    split: str | None  # of a corpus, unless one is named


def _with_placed_events(records: list[Record], path: Path) -> list[Record]:
    if found := [record for record in records if has_placed_events(record)]:
        return found
    raise MatchdeskError(f"{path} has no gold events that are tied to comments.")


EXPERIMENTS = {
    "report-statistics": Experiment(summaries.report_statistics, with_reports, None),
    "summarizers": Experiment(summaries.summarizers, with_reports, "test"),
    "clean-vs-noisy": Experiment(summaries.clean_vs_noisy, with_reports, "test"),
    "label-rules": Experiment(summaries.label_rules, with_reports, "train"),
    "event-statistics": Experiment(states.event_statistics, with_events, None),
    "density": Experiment(states.density, _with_placed_events, None),
    "trackers": Experiment(states.trackers, _with_placed_events, "test"),
    "events-by-side": Experiment(states.events_by_side, _with_placed_events, "test"),
    "sparsity": Experiment(states.sparsity, _with_placed_events, "test"),
    "ablations": Experiment(variants.ablations, with_reports, "test"),
    "mmr-sweep": Experiment(variants.mmr_sweep, with_reports, "valid"),  # a sweep is tuning
}


def run_experiment(name: str, setup: Setup) -> Run:
    if name not in EXPERIMENTS:
        raise MatchdeskError(f"There is no experiment named {name}. Choose from {', '.join(EXPERIMENTS)}.")
    experiment = EXPERIMENTS[name]
    split = setup.split or (experiment.split if corpus_root(setup.data) else None)
    setup = replace(setup, split=split, notes=[], weights={})
    records = experiment.usable(load_data(setup.data, split, setup.source), setup.data)
    rows = experiment.rows(setup, records)
    settings = {
        "data": str(setup.data.resolve()),
        **{key: getattr(setup, key) for key in ("split", "source", "words", "ending", "preset", "minutes", "weights")},
        "matches": len(records),
        "resamples": RESAMPLES,
        "matchdesk": version("matchdesk"),
    }
    notes = tuple(setup.notes)
    return Run(
        name=name, seed=setup.seed, data_hash=data_hash(records), rows=tuple(rows), settings=settings, notes=notes
    )
