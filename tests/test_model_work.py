"""No model loads or works without need, and what Python leaves to chance never reaches a report."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from core.clock import Minute
from core.desk import Desk, complete
from core.match import make_comments
from core.readers.demo import demo_paths
from core.readers.files import read_file
from core.store.store import Store
from ml import local_models
from tests.fake_models import FakeModels

MATCHES = [read_file(path)[0].match for path in demo_paths()]
COMMANDS = """
import sys
from app.cli import cli
for command in ("track", "write"):
    cli([command, "--json", *sys.argv[1:]], standalone_mode=False)
sys.exit(", ".join({"torch", "transformers", "ctranslate2"} & sys.modules.keys()) or 0)
"""


@pytest.fixture
def loaded(monkeypatch):
    """The stages that `LocalModels` has loaded, each of them a stand-in."""
    stages = []
    monkeypatch.setattr(local_models, "_load", lambda stage, _folders: stages.append(stage) or FakeModels().run)
    return stages


def test_each_model_loads_once_and_only_when_it_is_asked(loaded):
    models = local_models.LocalModels()
    desk = complete(Desk(MATCHES[0]), models, tracker_only=True)
    assert loaded == ["tracker", "reader"]
    complete(desk, models)
    assert sorted(loaded) == sorted(models.versions)


def test_cached_commands_import_no_model_library_and_write_alike_whatever_the_order_of_sets(loaded):
    with Store() as store:
        for match in MATCHES:
            complete(Desk(match), local_models.LocalModels(), store)
    command = [sys.executable, "-c", COMMANDS, *demo_paths()]
    one, other = (
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True, text=True, check=False)
        for seed in "12"
    )
    assert (one.returncode, other.returncode) == (0, 0), one.stderr
    assert one.stdout == other.stdout and len(one.stdout.splitlines()) == 2 * len(MATCHES)


def test_the_whistle_leaves_only_its_own_comment_to_read():
    match = MATCHES[0]
    shooter = match.home_sheet.starters[-1]
    chances = [(Minute(n), f"{shooter} fires from {n} paces and hits the post.") for n in range(50, 62)]
    lines = [
        (Minute(1), "We are under way."),
        (Minute(45), "Half-time."),
        (Minute(46), "The second half is under way."),
    ]
    comments = make_comments([*lines, *chances, (Minute(90), "Full-time.")])
    desk, asked = complete(Desk(replace(match, comments=comments[:-1])), FakeModels()), []

    class Listening(FakeModels):
        def run(self, requests):
            asked.extend(request.stage for request in requests)
            return super().run(requests)

    desk.update(replace(match, comments=comments))
    assert complete(desk, Listening()).state().finished and len(desk.material().rewrites) == len(chances)
    assert asked == ["tracker", "reader", "selector"]  # the last is the window that the comment joins
