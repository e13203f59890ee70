"""Where each model's files are. Imports no torch, so the window can ask."""

import hashlib
import io
import json
import os
import threading
from collections.abc import Callable
from contextlib import suppress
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
# The shipped adapters fit these very weights. Any other base is taken as its hub now has it.
REVISIONS = {
    "distilbert/distilgpt2": "2290a62682d06624634c1f46a6ad5be0f47f38aa",
    "openai-community/gpt2": "607a30d783dfa663caf39e06633721c8d4cfcd7e",
    "distilbert/distilroberta-base": "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b",
    "facebook/bart-base": "aadd2ab0ae0c8268c7c9693540e9904811f36177",
    "cross-encoder/nli-deberta-v3-xsmall": "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli": "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    "distilbert/distilbert-base-uncased": "12040accade4e8a0f71eabdb258fecc2e7e948be",
}
_BASE_FILES = ["config.json", "generation_config.json", "tokenizer*", "vocab.*", "merges.txt", "model.safetensors"]
_BASE_FILES += ["chat_template.jinja"]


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


def _snapshot(name: str, **options: Any) -> Path:
    import huggingface_hub

    return Path(
        huggingface_hub.snapshot_download(name, revision=REVISIONS.get(name), allow_patterns=_BASE_FILES, **options)
    )


def base_revision(name: str) -> str | None:
    """The hub's commit, unless the base is a folder of the user's."""
    folder = local_base(name)
    return folder.name if folder and folder.parent.name == "snapshots" else None


def local_base(name: str) -> Path | None:
    """The base model's folder if it is on this machine: named outright, in `MATCHDESK_MODELS`, or downloaded before."""
    folders = [Path(name)]
    if chosen := os.environ.get("MATCHDESK_MODELS"):
        folders += [Path(chosen, name), Path(chosen, name.rsplit("/", 1)[-1])]
    with suppress(OSError, ValueError):  # not a hub's name, never downloaded, or cut short
        folders.append(_snapshot(name, local_files_only=True))
    whole = (f for f in folders if (f / "model.safetensors").is_file() and (f / "config.json").is_file())
    return next((f for f in whole if any(f.glob("tokenizer.json")) or any(f.glob("vocab.*"))), None)


def progress_bar(tell: Callable[[int, int], None]) -> type:
    """A tqdm class for the hub's downloads. It draws nothing, and tells the bytes done and the bytes in all."""
    from tqdm import tqdm

    telling, furthest = threading.Lock(), 0

    class Bar(tqdm):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*arguments, **options | {"file": io.StringIO(), "disable": False})

        def display(self, *_arguments: Any, **_options: Any) -> None:
            nonlocal furthest
            with telling:  # the hub keeps several bars, on several threads
                if self.unit == "B" and self.total and self.n > furthest:
                    furthest = self.n
                    tell(int(self.n), int(self.total))

    return Bar


def base_folder(name: str, bar: type | None = None) -> Path:
    """The base model's folder, downloaded on first use."""
    if Path(name).is_absolute() and not local_base(name):
        raise MatchdeskError(f"{name} is not a base model: it needs config.json, model.safetensors and a tokenizer.")
    try:
        if not (folder := local_base(name)):
            folder = _snapshot(name, tqdm_class=bar)
            for piece in folder.parents[1].glob("blobs/*.incomplete"):  # a killed download's; none is ever resumed
                with suppress(OSError):
                    piece.unlink()
        return folder
    except Exception as error:  # the hub's client, HTTP and the disk each raise their own kinds
        raise MatchdeskError(
            f"Could not download the model {name} ({type(error).__name__}). Check the connection and the free disk "
            f"space and try again, or copy https://huggingface.co/{name} into a folder named "
            f"{name.rsplit('/', 1)[-1]} and set MATCHDESK_MODELS to the folder above it."
        ) from error
