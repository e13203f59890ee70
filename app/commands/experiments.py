"""`experiment` and `systems`."""

from pathlib import Path
from typing import Annotated

import typer

from app.commands.common import AsJson, Words, open_newsroom, print_json, say
from app.commands.research import Data, PaperBudget, Source, Systems, listed


def systems(as_json: AsJson = False) -> None:
    """List the summarizers and trackers, and what each still needs trained."""
    from ml.research.systems import SYSTEMS

    for system in SYSTEMS:
        about = {"system": system.name, "kind": system.kind, "description": system.description}
        if as_json:
            print_json({**about, "untrained": system.untrained()})
        else:
            needs = f" (train {', '.join(system.untrained())})" * (not system.ready)
            say(f"{system.kind:<11} {system.name:<28} {system.description}{needs}")


def experiment(
    name: Annotated[
        str,
        typer.Argument(
            help="report-statistics, summarizers, clean-vs-noisy, label-rules, event-statistics, density, "
            "trackers, events-by-side, sparsity, ablations or mmr-sweep."
        ),
    ],
    data: Data,
    systems: Systems = None,
    split: Annotated[str | None, typer.Option(help="train, valid or test. Each experiment has its default.")] = None,
    source: Source = None,
    words: Words = 400,
    paper_budget: PaperBudget = False,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="For training, sampling and the bootstrap.")] = 0,
    train: Annotated[bool, typer.Option("--train", help="First train the baselines that have no weights.")] = False,
    preset: Annotated[str | None, typer.Option(help="For each training: `paper` has the paper's settings.")] = None,
    minutes: Annotated[float | None, typer.Option(min=0.01, help="The time budget of each training.")] = None,
    bertscore: Annotated[bool, typer.Option(help="Measure BERTScore beside ROUGE.")] = True,
    out: Annotated[list[Path] | None, typer.Option(help="Also save as .json, .csv or .tex. May be repeated.")] = None,
    as_json: AsJson = False,
) -> None:
    """Make one table of the papers, or of Matchdesk's ablations, and store the run."""
    from core.store.runs import save_run
    from ml.research.experiments import tables
    from ml.research.experiments.running import run_experiment
    from ml.research.experiments.setup import Setup

    for path in out or ():
        tables.check_table_path(path, data)
    with open_newsroom() as newsroom:
        setup = Setup(
            data=data,
            models=newsroom.models,
            cache=newsroom.store,
            names=listed(systems),
            split=split,
            source=source,
            words=words,
            ending="paper" if paper_budget else "exact",
            seed=seed,
            train=train,
            preset=preset,
            minutes=minutes,
            bertscore=bertscore,
        )
        run = run_experiment(name, setup)
    if as_json:
        for row in tables.flat_rows(run):
            print_json(row)
    else:
        say(tables.text_table(run))
    for note in run.notes:
        say(note, err=True)
    say(f"Stored {save_run(run)}", err=True)
    for path in out or ():
        tables.save_table(run, path)
        say(f"Saved {path}", err=True)
