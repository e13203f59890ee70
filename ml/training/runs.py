"""Carries out an order to train, in one process or in several, from its start or from its checkpoint."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path

import torch
from accelerate.utils import broadcast_object_list
from safetensors import SafetensorError

from core.errors import MatchdeskError
from ml.catalogue import CHECKPOINT, WEIGHTS, adapter_folder, library_folder
from ml.training import library
from ml.training.house_style import train_house_style
from ml.training.library import ORDER, Order
from ml.training.loop import make_accelerator
from ml.training.progress import ProgressReport, Supervisor, supervised

Trainer = Callable[..., object]  # called as `train_stage` is


def carry_out(
    order: Order, folder: Path | None, trainer: Trainer, report: Callable[[ProgressReport], None], resume: bool = False
) -> None:
    """With no folder, the model gets a new one in the library. An interruption is reported, and raised again."""
    accelerator = make_accelerator()
    leading = accelerator.is_main_process
    with library.writing(folder or library_folder()):
        if folder is None:
            folder = Path(broadcast_object_list([str(library.new_folder(order.stage)) if leading else ""])[0])
        folder.mkdir(parents=True, exist_ok=True)

        def announce(event: str, **details: object) -> None:
            if leading:
                report({"event": event, "model": folder.name, "folder": str(folder), **details})

        def part_finished(part: int) -> None:
            replace(order, parts_done=part).save(folder)

        try:
            with library.held(folder) if leading else nullcontext():
                if leading and not resume:
                    if (folder / CHECKPOINT).exists() and (folder / ORDER).exists():
                        raise MatchdeskError(f"{folder} holds an unfinished run. Resume it, or delete that folder.")
                    order.save(folder)
                try:
                    announce("started")
                    with supervised(Supervisor(report, resume, order.parts_done, part_finished)):
                        _train(order, folder, trainer)
                    accelerator.wait_for_everyone()
                except BaseException:
                    if leading and not (folder / CHECKPOINT).exists() and not library.read_order(folder).parts_done:
                        (folder / ORDER).unlink()  # there is nothing to go on from
                    raise
                if leading:
                    (folder / ORDER).unlink()
        except KeyboardInterrupt:
            announce("cancelled", resumable=(folder / ORDER).exists())
            raise
        finally:
            if leading:
                with suppress(OSError):
                    folder.rmdir()  # only if the run left nothing
    stage = library.model_stage(order.stage)
    if leading and folder.parent == library_folder() and not (adapter_folder(stage) / WEIGHTS).is_file():
        library.make_default(folder.name)  # a baseline ships no weights, so its first are the ones to use
    announce("finished", in_use=adapter_folder(stage).resolve() == folder.resolve())
    accelerator.end_training()


def _train(order: Order, folder: Path, trainer: Trainer) -> None:
    data, start_from = (Path(path) if path else None for path in (order.data, order.start_from))
    try:
        if order.lessons is not None:
            assert start_from
            train_house_style(order.stage, order.lessons, data, folder, start_from, **order.changes)
        else:
            assert data
            trainer(order.stage, data, folder, start_from, preset=order.preset, **order.changes)
    except torch.OutOfMemoryError as error:
        raise MatchdeskError("The device ran out of memory. Try a smaller --batch-tokens or base model.") from error
    except SafetensorError as error:
        raise MatchdeskError(f"Could not save in {folder} ({error}). Check the free disk space.") from error
