import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
_scratch = tempfile.TemporaryDirectory()
os.environ["MATCHDESK_LARGE"] = _scratch.name  # the large model is never there
os.environ["MATCHDESK_DB"] = f"{_scratch.name}/session.db"  # for fixtures that outlive one test
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_database(tmp_path, monkeypatch):
    monkeypatch.setenv("MATCHDESK_DB", str(tmp_path / "default.db"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path.parent))  # the log
    monkeypatch.delenv("MATCHDESK_ADAPTERS", raising=False)


@pytest.fixture(scope="session")
def models():
    """The real, shipped models."""
    from ml.local_models import LocalModels

    return LocalModels()
