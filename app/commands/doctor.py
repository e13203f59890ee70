"""`doctor`."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import typer

from app.commands.common import AsJson, print_json, say
from app.log import about, explain, log_path
from app.qt_libraries import check_qt_can_start
from core.errors import MatchdeskError

_START_QT = """
from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QApplication
print(f"Qt {qVersion()} starts on {QApplication(['matchdesk']).platformName()}")
"""


def doctor(as_json: AsJson = False) -> None:
    """Check the device, the models, the database and Qt. Downloads nothing."""
    checks: dict[str, Callable[[], str]] = {
        "version": about,
        "device": _device,
        "models": _models,
        "large": _large,
        "database": _database,
        "qt": _qt,
        "log": lambda: str(_writable(log_path())),
    }
    healthy = True
    for name, check in checks.items():
        try:
            ok, detail = True, check()
        except Exception as error:  # a broken library may raise anything, and the other checks still help
            ok, detail = False, explain(error)
        healthy &= ok
        if as_json:
            print_json({"check": name, "ok": ok, "detail": detail})
        else:
            say(f"{name:<10}{'ok' if ok else 'PROBLEM':<9}{detail}")
    if not healthy:
        raise typer.Exit(1)


def _device() -> str:
    import torch

    from ml.devices import best_device, cuda_problem

    try:
        device = best_device()
        torch.ones(1, device=device).sum().item()
    except (RuntimeError, AssertionError) as error:  # torch asserts that it was built with CUDA
        cause = str(error).partition("\n")[0]
        raise MatchdeskError(f"The device cannot be used ({cause}). Set MATCHDESK_DEVICE to cpu.") from error
    name = torch.cuda.get_device_name(device) if device.type == "cuda" else f"{torch.get_num_threads()} threads"
    build = f"CUDA {torch.version.cuda}" if torch.version.cuda else "no CUDA support"
    problem = cuda_problem() if torch.cuda.is_available() else ""
    return "; ".join(filter(None, (f"{device} ({name})", f"PyTorch {torch.__version__} with {build}", problem)))


def _models() -> str:
    from safetensors import SafetensorError, safe_open

    from ml.catalogue import TRAINED_STAGES, WEIGHTS, adapter_folder
    from ml.downloading import local_base
    from ml.local_models import LocalModels

    bases = {name: local_base(name) for name in LocalModels().base_models}
    adapters = [adapter_folder(stage) / WEIGHTS for stage in TRAINED_STAGES]
    for weights in (*adapters, *(folder / "model.safetensors" for folder in bases.values() if folder)):
        try:
            with safe_open(weights, "numpy"):  # checks the header against the file's length
                pass
        except (OSError, SafetensorError) as error:
            raise MatchdeskError(f"{weights} is missing or damaged. Install or download it again.") from error
    if missing := [name for name, folder in bases.items() if not folder]:
        return f"the first match will download {', '.join(missing)}"
    return f"{len(adapters)} adapters and {len(bases)} base models are here; no network is needed"


def _large() -> str:
    from ml.large.files import GET_COMMAND, NAME, SIZE, check_whole, is_on_disk, model_folder

    if not is_on_disk():
        return f"not here, so the quick rewriter serves; `{GET_COMMAND}` gets it ({SIZE})"
    check_whole()
    return f"{NAME} is in {model_folder()}, and is the default rewriter"


def _database() -> str:
    from core.store.database import database_path
    from core.store.store import Store

    if not (path := database_path().absolute()).exists():
        return f"{_writable(path)} will be made on first use"
    with Store(path) as store:
        store.check()
        return f"{_writable(path)} is whole; matches in it: {len(store.search())}"


def _qt() -> str:
    """In another process, since Qt aborts when it cannot start."""
    check_qt_can_start()
    command = [sys.executable, "-P", "-c", _START_QT]
    started = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=60, check=False)
    if started.returncode:
        raise MatchdeskError(f"Qt cannot start: {' '.join(started.stderr.split())}")
    return started.stdout.strip()


def _writable(path: Path) -> Path:
    folder = next(parent for parent in path.parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)) or path.exists() and not os.access(path, os.W_OK):
        raise MatchdeskError(f"{path} cannot be written. Check that you may write to it and to {folder}.")
    return path
