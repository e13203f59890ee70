"""What the commands share: options, output, and going through files."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from core.tracking.state import State

if TYPE_CHECKING:
    from app.newsroom import Newsroom

Files = Annotated[list[Path], typer.Argument(help="Commentary files. The format is told from the content.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Home = Annotated[str | None, typer.Option(help="The home team, for a file that does not name it.")]
Away = Annotated[str | None, typer.Option(help="The away team, for a file that does not name it.")]
Corrections = Annotated[bool, typer.Option("--corrections", help="Apply the corrections made in the window.")]
Words = Annotated[int, typer.Option(min=1, max=5000, help="The word budget of an article.")]
Rewriter = Annotated[
    str,
    typer.Option(
        metavar="quick|large|URL",
        help="A URL is an OpenAI-compatible server. All but quick are also asked about doubtful goals. "
        "The default is large if it is on disk, else quick.",
        show_default=False,
    ),
]
RewriterModel = Annotated[str, typer.Option(metavar="NAME", help="Which of the server's models.", show_default=False)]


def say(message: str, err: bool = False) -> None:
    """A feed's text may hold control characters, which a terminal would obey."""
    typer.echo("".join(c if c.isprintable() or c == "\n" else " " for c in message), err=err)


def print_json(value: Any) -> None:
    typer.echo(json.dumps(value))


@contextmanager
def open_newsroom(rewriter: str = "quick", model: str = "") -> Iterator["Newsroom"]:
    from app.newsroom import Newsroom
    from core.store.store import Store
    from ml.large.choice import Choice

    choice = Choice.typed(rewriter, model)
    with Store() as store:
        newsroom = Newsroom(store, lambda message: say(message, err=True), choice)
        newsroom.waiting = _say_waiting if sys.stderr.isatty() else None
        yield newsroom


def _say_waiting(left: int) -> None:
    if left == 1 or left % 5 == 0:
        say(f"Waiting for the large model: {left} to go. `--rewriter quick` does not wait.", err=True)


def state_text(state: State) -> str:
    tallies = (("penalties", state.shootout), ("aggregate", state.aggregate))
    notes = [state.phase.replace("_", " "), *(f"{name} {score[0]}-{score[1]}" for name, score in tallies if score)]
    score = "v" if state.unplayed else "{}-{}".format(*state.score)
    lines = [f"{state.home} {score} {state.away} ({', '.join(notes)})"]
    for event in (*state.events, *state.incidents):
        details = (("own goal", event.own_goal), ("penalty", event.penalty), ("second yellow", event.second_yellow))
        who = (event.player or "unnamed") + (f" for {event.player_off}" if event.player_off else "")
        about = ", ".join([state.home if event.team == "home" else state.away, *(name for name, on in details if on)])
        check = f"  Check: {' '.join(event.doubts)}" if event.doubts else ""
        lines.append(f"{str(event.minute or ''):>6}  {event.type.replace('_', ' '):<15} {who} ({about}){check}")
    return "\n".join([*lines, *(f"Check: {doubt}" for doubt in state.doubts)])
