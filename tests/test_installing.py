import ast
import json
import os
import shlex
import subprocess
import sys
import tomllib
from configparser import ConfigParser
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from safetensors.numpy import save_file
from typer.testing import CliRunner

from app.cli import cli
from app.commands import doctor
from core.store.database import database_path
from core.store.store import Store
from ml.catalogue import TRAINED_STAGES
from resources import ROOT

PROJECT = tomllib.loads((ROOT.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OWN = {"app", "core", "ml", "resources"}


def test_every_imported_package_is_declared_with_a_lower_bound():
    requirements = [Requirement(line) for line in PROJECT["dependencies"]]
    assert all(any(bound.operator == ">=" for bound in r.specifier) for r in requirements)
    declared, imported = {canonicalize_name(r.name) for r in requirements}, set()
    for path in (path for package in OWN for path in (ROOT.parent / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    makers = packages_distributions()
    outside = imported - OWN - sys.stdlib_module_names
    assert [name for name in outside if declared.isdisjoint(map(canonicalize_name, makers[name]))] == []


def test_help_imports_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-c", "from app.cli import main; main()", "--help"]
    shown = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in shown.stderr.splitlines()}
    assert "doctor" in shown.stdout and "typer" in imported
    assert imported.isdisjoint({"torch", "transformers", "PySide6", "sqlalchemy"})


def test_redirected_output_can_spell_any_name():
    command = [sys.executable, "-m", "app", "track", "Modrić.txt"]
    shown = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Modrić.txt" in shown.stderr.decode()


def test_qt_may_be_imported_between_the_store_and_the_readers():
    """PySide6 hooks every later import, so their order matters."""
    subprocess.run([sys.executable, "-c", "import core.store.store, PySide6.QtCore, core.readers.files"], check=True)


@pytest.fixture
def examine(tmp_path, monkeypatch):
    """Runs the doctor on empty models, and on the real Qt only where asked."""
    for stage in TRAINED_STAGES:
        (tmp_path / stage).mkdir()
        (tmp_path / stage / "card.json").write_text('{"base": "invented/absent"}')
        save_file({}, tmp_path / stage / "adapter.safetensors")
    monkeypatch.setenv("MATCHDESK_ADAPTERS", str(tmp_path))
    monkeypatch.setenv("MATCHDESK_DEVICE", "cpu")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))

    def run():
        result = CliRunner().invoke(cli, ["doctor", "--json"])
        return result.exit_code, {row["check"]: row for row in map(json.loads, result.stdout.splitlines())}

    return run


def test_the_doctor_passes_a_new_installation_and_makes_no_database(examine):
    code, rows = examine()
    assert (code, list(rows)) == (0, ["version", "device", "models", "large", "database", "qt", "log"])
    assert "will download invented/absent" in rows["models"]["detail"]
    assert rows["device"]["detail"].startswith("cpu") and rows["qt"]["detail"].startswith("Qt 6")
    assert not database_path().exists()


def test_the_doctor_names_every_problem(examine, tmp_path, monkeypatch):
    Store().close()
    database_path().write_bytes(database_path().read_bytes()[:9000])
    (tmp_path / "selector" / "adapter.safetensors").write_bytes(b"cut off")
    monkeypatch.setenv("MATCHDESK_DEVICE", "abacus")
    monkeypatch.setattr(doctor, "_START_QT", "import sys; sys.exit('no platform plugin')")
    code, rows = examine()
    causes = {"device": "MATCHDESK_DEVICE", "models": "selector", "database": "damaged", "qt": "no platform plugin"}
    assert (code, [name for name, row in rows.items() if not row["ok"]]) == (1, list(causes))
    assert all(cause in rows[name]["detail"] for name, cause in causes.items())


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")
def test_the_desktop_entry_starts_this_program_and_can_be_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "argv", ['/opt/my "100%" \\desk/matchdesk'])
    assert CliRunner().invoke(cli, ["desktop-entry"]).exit_code == 0
    entry = ConfigParser(interpolation=None)
    entry.read(tmp_path / "data/applications/matchdesk.desktop")
    command, icon = entry["Desktop Entry"]["Exec"], entry["Desktop Entry"]["Icon"]
    assert shlex.split(command.replace("\\\\", "\\").replace("%%", "%")) == [*sys.argv, "open", "%F"]
    assert (tmp_path / f"data/icons/hicolor/scalable/apps/{icon}.svg").read_bytes().startswith(b"<svg")
    assert CliRunner().invoke(cli, ["desktop-entry", "--remove"]).exit_code == 0
    assert not [path for path in (tmp_path / "data").rglob("*") if path.is_file()]
