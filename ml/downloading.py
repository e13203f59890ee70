"""Base models: where they are on this machine, and fetching them. Imports no torch, so the window can ask."""

import io
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from core.errors import MatchdeskError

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
            if not bar:
                print(f"Downloading the model {name}. This is needed only once.", file=sys.stderr)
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
