"""`train` and `models`."""

import _thread
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from app.commands.common import AsJson, open_newsroom, print_json, say
from core.errors import MatchdeskError
from ml.catalogue import adapter_folder, library_folder, read_card
from ml.training.progress import CANCELLED, STOP_SIGNALS, STOP_WITH_STDIN, ProgressReport, print_progress

Name = Annotated[str, typer.Argument(help="A model of the library, such as selector-1.")]
models = typer.Typer(rich_markup_mode=None)


def train(
    stage: Annotated[
        str | None, typer.Argument(help="tracker, reader, selector, rewriter, checker, all, or a baseline.")
    ] = None,
    data: Annotated[Path | None, typer.Option(help="The corpus folder.")] = None,
    house_style: Annotated[
        bool, typer.Option("--house-style", help="Go on from the model in use, on the editor's stored work.")
    ] = False,
    out: Annotated[Path | None, typer.Option(help="Save the model in OUT/STAGE instead of the library.")] = None,
    base: Annotated[str | None, typer.Option(help="Another base model, by name or folder.")] = None,
    preset: Annotated[str | None, typer.Option(help="For a baseline: `paper` has the paper's settings.")] = None,
    epochs: Annotated[int | None, typer.Option(min=1)] = None,
    minutes: Annotated[float | None, typer.Option(min=0.01, help="End after this long, at the latest.")] = None,
    learning_rate: Annotated[float | None, typer.Option(min=0)] = None,
    batch_tokens: Annotated[int | None, typer.Option(min=1, help="The size of a batch.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, max=2**32 - 1)] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Examples an epoch, for a quick trial.")] = None,
    start_from: Annotated[str | None, typer.Option(help="Go on from this trained model, by name or folder.")] = None,
    resume: Annotated[str | None, typer.Option(help="Finish this cancelled run, by name or folder.")] = None,
    as_json: AsJson = False,
) -> None:
    """Train one model. Ctrl+C cancels, and keeps a checkpoint."""
    from ml.training import library

    _listen_for_cancel()
    if base and Path(base).is_dir():
        base = str(Path(base).resolve())
    given = {"base": base, "epochs": epochs, "minutes": minutes, "learning_rate": learning_rate, "seed": seed}
    changes = {k: v for k, v in {**given, "batch_tokens": batch_tokens, "limit": limit}.items() if v is not None}
    if stage == "all":
        if not (data and out) or any((house_style, base, preset, start_from, resume)):
            raise MatchdeskError("`train all` takes --data and --out. Give the same command again to resume it.")
        from ml.training.recipe import rebuild

        with _cancellable():
            rebuild(data.resolve(), out.resolve(), changes, _print_event if as_json else _tell)
        return
    folder: Path | None
    if resume:
        if any((stage, data, house_style, out, preset, start_from, changes)):
            raise MatchdeskError("A resumed run keeps its stage and settings. Give --resume alone.")
        folder = library.named_folder(resume)
        order = library.read_order(folder)
    else:
        if not stage or not (data or house_style):
            raise MatchdeskError("Name a stage, and give it a corpus with --data or your own work with --house-style.")
        if (base or preset) and house_style or base and start_from:
            raise MatchdeskError("A trained model keeps its base, so it cannot go on with another --base or --preset.")
        made = library.model_stage(stage)
        folder = out.resolve() / made if out else None
        order = library.Order(stage, str(data.resolve()) if data else None, None, preset, changes)
        if house_style:
            order.lessons = _stored_lessons(stage)
        if start_from or house_style:
            earlier = library.named_folder(start_from) if start_from else adapter_folder(made).resolve()
            if read_card(earlier).get("stage") != made:
                raise MatchdeskError(f"{earlier} holds no {made} to go on from.")
            order.start_from = str(earlier)

    from ml.research.training import train_any
    from ml.training.runs import carry_out

    with _cancellable():
        carry_out(order, folder, train_any, _print_event if as_json else _tell, resume=bool(resume))


@contextmanager
def _cancellable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise typer.Exit(CANCELLED) from None


def _listen_for_cancel() -> None:
    """The window cancels by closing stdin, which works on every system, and also if the window dies."""

    def wait(pipe: int) -> None:
        while os.read(pipe, 1024):
            pass
        _thread.interrupt_main()

    for number in STOP_SIGNALS:
        signal.signal(number, signal.default_int_handler)
    if os.environ.get(STOP_WITH_STDIN):
        # On Windows a library that looks at stdin as it loads, as numpy does, would wait behind the thread's read.
        pipe = os.dup(0)
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        threading.Thread(target=wait, args=(pipe,), daemon=True).start()


def _stored_lessons(stage: str) -> list[Any]:
    from core.language import check_language
    from ml.training.lessons import lessons, offers_lessons
    from ml.training.library import TAUGHT_STAGES

    if stage not in TAUGHT_STAGES:
        raise MatchdeskError("Your corrections teach the tracker, and your sentences the rewriter. Name one of them.")
    found = []
    with open_newsroom() as newsroom:
        for entry in sorted(newsroom.store.search(), key=lambda entry: entry.id):
            try:
                stored = newsroom.store.load(entry.id)
                if not offers_lessons(stage, stored.work):
                    continue
                check_language(stored.match)
            except MatchdeskError as error:
                say(f"Skipped {entry.home} v {entry.away}: {error}", err=True)
                continue
            desk = newsroom.desk(stored.match, tracker_only=stage == "tracker", corrections=True)
            found += lessons(stage, desk, stored.work)
    if not found:
        lacking = "corrected event" if stage == "tracker" else "rewritten sentence that passes the fact check"
        raise MatchdeskError(f"There is nothing to learn from yet: no stored match has a {lacking}.")
    return found


def _print_event(event: ProgressReport) -> None:
    with suppress(OSError):  # the reader has gone, but the checkpoint must still be saved
        print_json(event)


def _tell(event: ProgressReport) -> None:
    if event["event"] not in ("finished", "cancelled"):
        print_progress(event)
        return
    folder = Path(event["folder"])
    name = folder.name if folder.parent == library_folder() else str(folder)
    if event["event"] == "cancelled":
        advice = f"To go on: matchdesk train --resume {name}" if event["resumable"] else "It had not yet begun."
        say(f"Cancelled. {advice}", err=True)
    else:
        way = f"matchdesk models use {name}" if name == folder.name else f"set MATCHDESK_ADAPTERS to {folder.parent}"
        say(f"Saved {folder}. " + ("It is in use." if event["in_use"] else f"To use it: {way}"), err=True)


@models.callback(invoke_without_command=True)
def list_models(context: typer.Context, as_json: AsJson = False) -> None:
    """List the trained models, and choose which are used."""
    from ml.training.library import trained_models

    for model in () if context.invoked_subcommand else trained_models():
        if as_json:
            print_json({**asdict(model), "folder": str(model.folder)})
        else:
            status = "in use" if model.in_use else "" if model.finished else "unfinished"
            say(f"{model.name:<24} {status:<10} {model.summary}".rstrip())


@models.command()
def use(name: Name) -> None:
    """Make a model the default for its stage."""
    from ml.training.library import make_default

    _say_what_is_used(make_default(name).stage)


@models.command()
def reset(stage: Annotated[str, typer.Argument(help="Such as tracker, selector or rewriter.")]) -> None:
    """Put the shipped model back. The trained ones stay in the library."""
    from ml.training.library import put_back

    put_back(stage)
    _say_what_is_used(stage)


@models.command()
def delete(name: Name) -> None:
    """Delete a model or an unfinished run for good."""
    from ml.training import library

    library.delete(name)
    say(f"Deleted {name}.")


def _say_what_is_used(stage: str) -> None:
    from ml.training.library import what_is_used

    say(f"{what_is_used(stage)} Restart any open Matchdesk window.")
