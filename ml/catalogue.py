"""Where each model's files are. Imports no torch, so the window can ask."""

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
TRAINED_STAGES: tuple[Stage, ...] = ("tracker", "selector", "rewriter")
FLUENCY_BASE = "distilbert/distilgpt2"
SIMILARITY_BASE = "distilbert/distilbert-base-uncased"
_BASE_FILES = ["config.json", "generation_config.json", "tokenizer*", "vocab.*", "merges.txt", "model.safetensors"]


def adapter_folder(stage: str) -> Path:
    """The user's own adapter if `MATCHDESK_ADAPTERS` holds one for this stage, otherwise the shipped one."""
    own = os.environ.get("MATCHDESK_ADAPTERS")
    return Path(own, stage) if own and Path(own, stage, WEIGHTS).is_file() else ROOT / "models" / stage


def read_card(folder: Path) -> dict[str, Any]:
    if not (folder / CARD).is_file():
        raise MatchdeskError(f"{folder} holds no trained model: {CARD} is missing.")
    return dict(json.loads((folder / CARD).read_text(encoding="utf-8")))


def adapter_version(folder: Path) -> str:
    with (folder / WEIGHTS).open("rb") as weights:
        return hashlib.file_digest(weights, "sha256").hexdigest()[:16]


def local_base(name: str) -> Path | None:
    """The base model's folder if it is on this machine: named outright, in `MATCHDESK_MODELS`, or downloaded before."""
    from huggingface_hub import try_to_load_from_cache

    folders = [Path(name)]
    if chosen := os.environ.get("MATCHDESK_MODELS"):
        folders += [Path(chosen, name), Path(chosen, name.rsplit("/", 1)[-1])]
    if not Path(name).exists() and isinstance(cached := try_to_load_from_cache(name, "model.safetensors"), str):
        folders.append(Path(cached).parent)
    whole = (f for f in folders if (f / "model.safetensors").is_file() and (f / "config.json").is_file())
    return next((f for f in whole if any(f.glob("tokenizer.json")) or any(f.glob("vocab.*"))), None)


def base_folder(name: str, progress_bar: Any = None) -> Path:
    """The base model's folder, downloaded on first use. `progress_bar` is a tqdm class."""
    import huggingface_hub

    try:
        return local_base(name) or Path(
            huggingface_hub.snapshot_download(name, allow_patterns=_BASE_FILES, tqdm_class=progress_bar)
        )
    except Exception as error:  # the hub's client, HTTP and the disk each raise their own kinds
        raise MatchdeskError(
            f"Could not download the model {name} ({type(error).__name__}). Check the connection and the free disk "
            f"space and try again, or copy https://huggingface.co/{name} into a folder named "
            f"{name.rsplit('/', 1)[-1]} and set MATCHDESK_MODELS to the folder above it."
        ) from error
