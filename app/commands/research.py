"""`eval`."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from inspect import Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.commands.common import AsJson, Words, open_newsroom, print_json, say
from core.errors import MatchdeskError

if TYPE_CHECKING:
    from core.models import Models
    from ml.research.evaluation.scores import Evaluation
    from ml.research.evaluation.workbench import Workbench

Data = Annotated[Path, typer.Argument(help="A file of matches, a folder of them, or a corpus.")]
Split = Annotated[str | None, typer.Option(help="Only train, valid or test, as the corpus's splits.json has them.")]
Source = Annotated[str | None, typer.Option(help="Only this source of the corpus, such as ucl.")]
Systems = Annotated[
    str | None, typer.Option(help="Names, separated by commas, or none. If left out, all that are ready.")
]
PaperBudget = Annotated[
    bool, typer.Option("--paper-budget", help="Baselines stop as in SportsSum2.0, and not at equal length.")
]
_Predictions = Annotated[
    list[Path] | None, typer.Option(help="Also score these JSON Lines, a line a match in order. May be repeated.")
]
_Instructed = Annotated[
    str | None, typer.Option(help="Also give the whole commentary to this model: large, or a server's address.")
]
_Rewriters = Annotated[
    list[str] | None,
    typer.Option(
        help="Also Matchdesk with this rewriter: a Hugging Face name or folder, large, or a server's address."
    ),
]
_ServerModel = Annotated[str | None, typer.Option(help="The model's name, on a server that has several.")]
_PerMatch = Annotated[Path | None, typer.Option(help="Save each match's figures and output here, as JSON Lines.")]
_Timed = Annotated[bool, typer.Option("--timed", help="Add the seconds a match, using no cached answer.")]
_Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="For the intervals and the paired tests.")]


def listed(names: str | None) -> list[str]:
    return [name.strip() for name in names.split(",")] if names else []


def _text(row: dict[str, Any]) -> str:
    lines = [", ".join(row[key] for key in ("system", "level") if key in row)]
    for name, value in row.items():
        if value is not None and name not in ("system", "level") and not name.endswith(("_low", "_high", "_p")):
            interval = f" ({row[f'{name}_low']} to {row[f'{name}_high']})" if f"{name}_low" in row else ""
            lines.append(f"  {name:<27}{value}{interval}" + (f"  p={row[f'{name}_p']}" if f"{name}_p" in row else ""))
    return "\n".join(lines)


@dataclass(frozen=True)
class _Shared:
    """The options that every evaluation takes."""

    data: Data
    split: Split = None
    source: Source = None
    predictions: _Predictions = None
    instructed: _Instructed = None
    server_model: _ServerModel = None
    per_match: _PerMatch = None
    timed: _Timed = False
    seed: _Seed = 0
    as_json: AsJson = False


def _with_shared(command: Callable[..., None]) -> Callable[..., None]:
    """Typer has no groups of options, so it is shown those of `_Shared` in place of the command's first parameter."""
    shared, (_, *own) = signature(_Shared).parameters, signature(command).parameters.values()
    data, *options = shared.values()

    def run(**given: Any) -> None:
        command(_Shared(**{name: given.pop(name) for name in shared}), **given)

    shown = [data, *own, *options]
    run.__doc__, run.__annotations__ = command.__doc__, {one.name: one.annotation for one in shown}
    run.__dict__["__signature__"] = Signature(shown)
    return run


def _evaluate(score: Callable[["Workbench"], "Evaluation"], systems: str | None, shared: _Shared) -> None:
    from core.files import check_destination, write_file
    from ml.research.data.records import load_data
    from ml.research.evaluation.instructed import instruction_model
    from ml.research.evaluation.workbench import Workbench

    data, files, per_match = shared.data, shared.predictions or [], shared.per_match
    if per_match:
        check_destination(per_match)
        if per_match.exists() and any(per_match.resolve().is_relative_to(one.resolve()) for one in (data, *files)):
            raise MatchdeskError(f"{per_match} is part of what is scored. Choose another name for --per-match.")
    records = load_data(data, shared.split, shared.source)
    outside = {"predictions" if len(files) == 1 else str(file): file for file in files}
    chat = instruction_model(shared.instructed, shared.server_model) if shared.instructed else None
    with open_newsroom() as newsroom:
        models, cache = newsroom.models, newsroom.store
        done = score(Workbench(data, records, models, cache, listed(systems), outside, chat, shared.timed, shared.seed))
    for row in done.rows:
        if shared.as_json:
            print_json(row)
        else:
            say(_text(row))
    for system, seen in {row["system"]: row["trained_on"] for row in done.rows if row["trained_on"]}.items():
        say(f"{system} was trained on {seen} of these {done.rows[0]['matches']} matches.", err=True)
    if per_match:
        write_file(per_match, "".join(f"{json.dumps(row)}\n" for row in done.matches).encode())
        say(f"Saved {per_match}", err=True)


def _rewriters(bench: "Workbench", names: list[str] | None, server_model: str | None) -> dict[str, "Models"]:
    from ml.research.rewriters import with_named

    return {name: with_named(bench.models, name, server_model) for name in names or ()}


@_with_shared
def eval_trackers(
    shared: _Shared,
    systems: Systems = None,
    scorelines: Annotated[bool, typer.Option(help="Also track with the stated scorelines removed.")] = True,
    sheets: Annotated[bool, typer.Option(help="Also track with the team sheets removed.")] = True,
) -> None:
    """Score trackers against gold events."""

    def score(bench: "Workbench") -> "Evaluation":
        return bench.trackers(["scorelines"] * scorelines + ["sheets"] * sheets)

    _evaluate(score, systems, shared)


@_with_shared
def eval_summarizers(
    shared: _Shared,
    systems: Systems = None,
    words: Words = 400,
    paper_budget: PaperBudget = False,
    rewriter: _Rewriters = None,
) -> None:
    """Score summarizers against the published reports, at equal length."""
    from core.report.article import ArticleSettings

    def score(bench: "Workbench") -> "Evaluation":
        return bench.summarizers(ArticleSettings(words), _rewriters(bench, rewriter, shared.server_model), paper_budget)

    _evaluate(score, systems, shared)


@_with_shared
def eval_facts(
    shared: _Shared,
    systems: Annotated[str, typer.Option(help="Names of summarizers, separated by commas, or none.")] = "matchdesk",
    words: Words = 400,
    rewriter: _Rewriters = None,
) -> None:
    """Hold reports against the gold events: result, winner, scorers, sides, dismissals and order."""
    from core.report.article import ArticleSettings

    def score(bench: "Workbench") -> "Evaluation":
        return bench.facts(ArticleSettings(words), _rewriters(bench, rewriter, shared.server_model))

    _evaluate(score, systems, shared)
