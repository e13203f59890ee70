"""Where each trained model's files are. Imports no torch, so the window can ask."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from core.errors import MatchdeskError
from core.models import Stage
from resources import ROOT

WEIGHTS = "adapter.safetensors"
CARD = "card.json"
OWN_SYSTEM = "matchdesk"  # its name among the baselines
CHECKPOINT = "checkpoint.safetensors"
TRAINED_STAGES: tuple[Stage, ...] = ("tracker", "reader", "selector", "rewriter", "checker")
DESIGNS = {"rewriter": 2}  # by stage: how many kinds of input it has had
FLUENCY_BASE = "distilbert/distilgpt2"
SIMILARITY_BASE = "distilbert/distilbert-base-uncased"


def library_folder() -> Path:
    """The user's trained models, beside the database."""
    from core.store.database import database_path  # SQLAlchemy is slow to import

    database = database_path().absolute()
    return database.with_name(f"{database.stem}-models")


def default_marker(stage: str) -> Path:
    """A file that holds the name of the stage's default in the library."""
    return library_folder() / f"{stage}.default"


def shipped_folder(stage: str) -> Path:
    return ROOT / "models" / stage


def environment_folders(stage: str) -> list[Path]:
    return [Path(own, stage)] if (own := os.environ.get("MATCHDESK_ADAPTERS")) else []


def adapter_folder(stage: str) -> Path:
    """The stage's model in `MATCHDESK_ADAPTERS`, or else its default in the library, or else the shipped one."""
    folders = environment_folders(stage)
    if (marker := default_marker(stage)).is_file():
        folders.append(marker.parent / marker.read_text(encoding="utf-8").strip())
    usable = (folder for folder in folders if (folder / WEIGHTS).is_file() and not how_to_retrain(folder))
    return next(usable, shipped_folder(stage))


def how_to_retrain(folder: Path) -> str:
    """Empty unless the model was taught to read another input than its stage is now given."""
    try:
        card = read_card(folder)
    except MatchdeskError:  # loading it will say so
        return ""
    if card.get("design", 1) >= DESIGNS.get(card.get("stage", ""), 1):
        return ""
    return (
        f"{folder.name} was trained for an earlier Matchdesk, so it is kept but not used. Train a new one on your work "
        f"with `matchdesk train {card['stage']} --house-style`, or go on from it with --start-from and --data."
    )


def read_card(folder: Path) -> dict[str, Any]:
    if not (folder / CARD).is_file():
        raise MatchdeskError(f"{folder} holds no trained model: {CARD} is missing.")
    try:
        return dict(json.loads((folder / CARD).read_text(encoding="utf-8")))
    except (TypeError, ValueError) as error:
        raise MatchdeskError(f"{folder / CARD} is damaged. Train the model again.") from error


def adapter_version(folder: Path) -> str:
    with (folder / WEIGHTS).open("rb") as weights:
        return hashlib.file_digest(weights, "sha256").hexdigest()[:16]
