"""`train` and `eval`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from app.commands.common import AsJson, Words, open_newsroom, print_json, say
from core.errors import MatchdeskError

Data = Annotated[Path, typer.Argument(help="A file of matches, a folder of them, or a corpus.")]
Split = Annotated[str | None, typer.Option(help="Only train, valid or test, as the corpus's splits.json has them.")]
Source = Annotated[str | None, typer.Option(help="Only this source of the corpus, such as ucl.")]


def _print_rows(rows: list[dict[str, Any]], as_json: bool) -> None:
    for row in rows:
        if as_json:
            print_json(row)
        else:
            titles = [row[key] for key in ("system", "level") if key in row]
            figures = (f"  {key:<22}{value}" for key, value in row.items() if value not in (None, *titles))
            say("\n".join([", ".join(titles), *figures]))


def train(
    stage: Annotated[str, typer.Argument(help="tracker, selector, rewriter or tracker-head.")],
    data: Annotated[Path, typer.Option(help="The corpus folder.")],
    out: Annotated[Path, typer.Option(help="The model is saved in OUT/STAGE.")] = Path("adapters"),
    base: Annotated[str | None, typer.Option(help="Another base model, by name or folder.")] = None,
    epochs: Annotated[int | None, typer.Option(min=1)] = None,
    learning_rate: Annotated[float | None, typer.Option(min=0)] = None,
    seed: int = 0,
    limit: Annotated[int | None, typer.Option(min=1, help="Examples an epoch, for a quick trial.")] = None,
    start_from: Annotated[Path | None, typer.Option(help="Go on from the trained model in this folder.")] = None,
) -> None:
    """Train one model and write its card. Set MATCHDESK_ADAPTERS to OUT to use it."""
    from ml.training.stages import train_stage

    changes = {"base": base, "epochs": epochs, "learning_rate": learning_rate, "seed": seed, "limit": limit}
    folder = out / stage.removesuffix("-head")
    train_stage(stage, data, folder, start_from, **changes)
    say(f"Saved {folder}", err=True)


def eval_trackers(
    data: Data,
    split: Split = None,
    source: Source = None,
    scorelines: Annotated[bool, typer.Option(help="Also track with the stated scorelines removed.")] = True,
    as_json: AsJson = False,
) -> None:
    """Score the tracker against gold events."""
    from ml.evaluation import trackers
    from ml.evaluation.data import load_data

    records = [record for record in load_data(data, split, source) if record.reference.events is not None]
    if not records:
        raise MatchdeskError(f"{data} has no gold events to score a tracker against.")
    with open_newsroom() as newsroom:
        runs = [trackers.Tracked(record, newsroom.desk(record.match, tracker_only=True)) for record in records]
        cut = [replace(run, upto=trackers.before_full_time(run.record)) for run in runs]
        live = {"live_scores": trackers.live_score_share(runs)}
        rows = [
            *({"system": "majority", **row} for row in trackers.majority_rows(runs)),
            {"system": "matchdesk", "level": "team", **trackers.team_row(runs)},
            {"system": "matchdesk", "level": "player", **trackers.player_row(runs), **live},
            {"system": "matchdesk_cut", "level": "player", **trackers.player_row(cut, trackers.CUT_TOLERANCE)},
        ]
        if scorelines:
            blind = [
                trackers.Tracked(record, newsroom.desk(trackers.without_scorelines(record.match), tracker_only=True))
                for record in records
            ]
            rows.append({"system": "matchdesk_no_scorelines", "level": "player", **trackers.player_row(blind)})
    _print_rows([{**row, "matches": len(records)} for row in rows], as_json)


def eval_summarizers(
    data: Data,
    systems: Annotated[str | None, typer.Option(help="Names, separated by commas. All of them if left out.")] = None,
    words: Words = 400,
    split: Split = None,
    source: Source = None,
    as_json: AsJson = False,
) -> None:
    """Score summarizers against the published reports, at equal length."""
    from core.article.model import ArticleSettings
    from ml.evaluation.data import load_data
    from ml.evaluation.summarizers import SYSTEMS, check_systems, summarizer_rows

    names = [name.strip() for name in systems.split(",")] if systems else list(SYSTEMS)
    check_systems(names)
    records = load_data(data, split, source)
    # Matches without a report still show whether the result and the scorers are right.
    records = [record for record in records if record.reference.report] or [r for r in records if r.reference.score]
    if not records:
        raise MatchdeskError(f"{data} has no reports to score a summarizer against.")
    settings = ArticleSettings(words=words)
    with open_newsroom() as newsroom:
        rows = summarizer_rows(records, names, words, lambda record: newsroom.desk(record.match).article(settings))
    _print_rows([{**row, "matches": len(records)} for row in rows], as_json)
