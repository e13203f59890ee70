"""Run by `.ci/wheel` in the fresh environment, in a scratch folder: use_wheel.py SOURCE WHEEL."""

import json
import os
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

from app.bench.hub import StandInHub
from app.log import log_path
from core.store.store import Store
from ml.catalogue import CARD, TRAINED_STAGES, WEIGHTS
from ml.downloading import base_folder
from ml.local_models import LocalModels

PACKAGES = ("app", "core", "ml", "resources")
MATCHDESK = Path(sys.executable).with_name("matchdesk")
INVENTED_MATCH = """1' We are under way.
9' Marsh (Aldwick) skips past his man on the right and bends a shot just wide of the far post.
23' Goal! Quill (Aldwick) meets a corner and heads in at the far post. Aldwick 1-0 Verano.
61' Roca (Verano) cuts inside and hits a rising drive against the bar from the edge of the box.
90' Full-time: Aldwick 1-0 Verano.
"""


def check_contents(source: Path, wheel: Path) -> None:
    files = (path for package in PACKAGES for path in (source / package).rglob("*") if path.is_file())
    expected = {path.relative_to(source).as_posix() for path in files if "__pycache__" not in path.parts}
    with ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert held == expected, f"Missing: {sorted(expected - held)}. Extra: {sorted(held - expected)}."
    for package in PACKAGES:
        assert Path(find_spec(package).origin).is_relative_to(sys.prefix), f"{package} is not the wheel's"
    assert not [name for name in sys.modules if "__editable__" in name] and not find_spec("tests")
    print(f"The wheel holds {len(held)} files of {', '.join(PACKAGES)}, and the checkout is out of reach.")


def open_window() -> None:
    """A demo match in a new database shows that the demos and the migrations came along."""
    window = subprocess.Popen([MATCHDESK, "open", "--demo"], stderr=subprocess.PIPE, text=True)
    try:
        deadline = time.monotonic() + 60
        while not matches_saved():
            assert window.poll() is None, window.stderr.read()
            assert time.monotonic() < deadline, "The window opened no demo match."
            time.sleep(0.2)
        window.terminate()
        errors = window.communicate(timeout=30)[1] + log_path().read_text(encoding="utf-8")
    finally:
        window.kill()
    assert window.returncode == 0 and "Unexpected failure" not in errors and ".svg" not in errors, errors
    print("The window opened the demo match and quit.")


def matches_saved() -> bool:
    if not Path(os.environ["MATCHDESK_DB"]).exists():
        return False
    with Store() as store:
        return bool(store.search())


def write_article() -> None:
    """Once the base models are here, the hub and any proxy are a server that counts who calls."""
    shipped = Path(find_spec("resources").origin).with_name("models")
    for path in (shipped / stage / name for stage in TRAINED_STAGES for name in (WEIGHTS, CARD)):
        assert path.is_file(), f"{path} is not in the wheel"
    for name in LocalModels().base_models:
        base_folder(name)
    Path("match.txt").write_text(INVENTED_MATCH, encoding="utf-8")
    command = [MATCHDESK, "write", "match.txt", "--home", "Aldwick", "--away", "Verano", "--out", "r.docx", "--json"]
    with StandInHub() as hub:
        hub.reachable = False
        routes = dict.fromkeys(("HF_ENDPOINT", "http_proxy", "https_proxy", "all_proxy"), hub.address)
        printed = subprocess.run(command, env=os.environ | routes, stdout=subprocess.PIPE, check=True).stdout
    text = json.loads(printed)["text"]
    assert "1-0" in text and "Quill" in text and Path("r.docx").is_file(), text
    assert hub.connections == 0, "The network was used although the models were here."
    print(f"With no network, it wrote: {text}")


if __name__ == "__main__":
    os.environ.pop("MATCHDESK_ADAPTERS", None)
    os.environ.update(MATCHDESK_DB=f"{os.getcwd()}/new.db", XDG_STATE_HOME=os.getcwd(), QT_QPA_PLATFORM="offscreen")
    check_contents(*map(Path, sys.argv[1:]))
    open_window()
    write_article()
