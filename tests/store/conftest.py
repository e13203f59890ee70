import shutil
from pathlib import Path

import pytest

from core.store.store import Store


@pytest.fixture
def path(tmp_path):
    """A copy of the database that the first release made from `sample.fill`."""
    return shutil.copyfile(Path(__file__).parent / "release-0.1.0.db", tmp_path / "matchdesk.db")


@pytest.fixture
def store(path):
    with Store(path) as opened:
        yield opened
