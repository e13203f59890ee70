"""`models get-large`."""

import signal
from typing import Annotated

import typer

from app.commands.common import say


def get_large(remove: Annotated[bool, typer.Option("--remove", help="Delete it instead.")] = False) -> None:
    """Download the large model, which is then the default rewriter."""
    from tqdm import tqdm

    from ml.large.files import NAME, SIZE, get_model, is_on_disk, remove_model

    if remove:
        remove_model()
        say("The large model is no longer on this computer.")
        return
    if not is_on_disk():
        say(f"Getting {NAME}: {SIZE}.", err=True)
    with tqdm(unit="B", unit_scale=True, leave=False, disable=None, delay=0.5) as bar:  # drawn only on a terminal

        def show(step: str, done: int, total: int) -> None:
            if step != getattr(bar, "desc", step):
                bar.desc = step
                bar.reset()
            bar.total = total
            bar.update(done - bar.n)

        # The hub would finish its gigabytes before it heeded Ctrl+C, and this is safe to kill.
        handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
        try:
            folder = get_model(show)
        finally:
            signal.signal(signal.SIGINT, handler)
    say(f"The large model is in {folder}.")
