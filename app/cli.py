"""The `matchdesk` command."""

import io
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from app.commands import bench, data, desktop, doctor, experiments, follow, large, matches, research, training
from app.commands.common import say
from app.log import explain, start_log
from app.qt_libraries import check_qt_can_start

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
evaluate = typer.Typer(help="Measure the tracker or the summarizers.", no_args_is_help=True, rich_markup_mode=None)


def open_window(
    files: Annotated[list[Path] | None, typer.Argument(help="Commentary files to open.")] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Replay a demo match if nothing else is open.")] = False,
) -> None:
    """Open the window."""
    check_qt_can_start()
    os.environ["QT_API"] = "pyside6"
    from app.window.main import run_window

    raise typer.Exit(run_window(files or (), demo))


@cli.callback(invoke_without_command=True)
def start(
    context: typer.Context, show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Follows football commentary, tracks the match and writes the report. With no command, opens the window."""
    if show_version:
        say(f"matchdesk {version('matchdesk')}")
        raise typer.Exit
    start_log(context.invoked_subcommand or "open")
    if context.invoked_subcommand is None:
        open_window()


cli.command("open")(open_window)
cli.command()(matches.track)
cli.command()(matches.write)
cli.command()(follow.follow)
cli.command()(training.train)
training.models.command("get-large")(large.get_large)
cli.add_typer(training.models, name="models")
evaluate.command("trackers")(research.eval_trackers)
evaluate.command("summarizers")(research.eval_summarizers)
evaluate.command("facts")(research.eval_facts)
evaluate.command("cleaning")(data.eval_cleaning)
cli.add_typer(evaluate, name="eval")
cli.command()(experiments.experiment)
cli.command()(experiments.systems)
cli.add_typer(data.commands, name="data")
cli.command()(bench.bench)
cli.command()(doctor.doctor)
cli.command()(desktop.desktop_entry)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # redirected on Windows, it could not spell Modrić
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        cli()
    except Exception as error:
        say(explain(error), err=True)
        sys.exit(1)
