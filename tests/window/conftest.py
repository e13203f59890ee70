"""Tests here are coroutines, run on Qt's event loop with the real window and a real model process."""

import inspect
import multiprocessing
import threading
from functools import partial

import keyring
import pytest
from keyring.backend import KeyringBackend

from app.window.main import run_on_qt
from core.store.database import database_path
from ml.local_models import LocalModels
from tests.fake_models import FakeModels
from tests.loopback import Loopback
from tests.window.driver import open_window


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    threads = set(threading.enumerate())
    run_on_qt(test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}))
    # The loopback server's own threads end with its fixture, and tqdm keeps one for as long as the process lives.
    left = [thread.name for thread in set(threading.enumerate()) - threads]
    assert not [name for name in left if "process_request" not in name and name != "tqdm_monitor"]
    assert not multiprocessing.active_children()
    return True


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.secrets = {}

    def get_password(self, service, username):
        return self.secrets.get((service, username))

    def set_password(self, service, username, password):
        self.secrets[service, username] = password


@pytest.fixture
def secrets(monkeypatch):
    backend = MemoryKeyring()
    monkeypatch.setattr(keyring.core, "_keyring_backend", backend)
    return backend.secrets


@pytest.fixture
def server(monkeypatch):
    """Stands in for both services, so nothing here can reach the real ones."""
    with Loopback() as loopback:
        for name, value in loopback.environment().items():
            monkeypatch.setenv(name, value)
        yield loopback


@pytest.fixture
def database(own_database):
    return database_path()


@pytest.fixture
def batches(monkeypatch, tmp_path):
    """Gives the (process id, stage, size) of each batch that the fake models have run."""
    log = tmp_path / "batches.log"
    log.touch()
    monkeypatch.setenv("FAKE_MODELS_LOG", str(log))
    return lambda: [(int(pid), stage, int(size)) for pid, stage, size in map(str.split, log.read_text().splitlines())]


@pytest.fixture(autouse=True)
def surroundings(qapp, monkeypatch, database, server, secrets, caplog):
    monkeypatch.setattr("app.bridge.feeds.WEB_SECONDS", 0.1)
    monkeypatch.setattr("app.bridge.feeds.FILE_SECONDS", 0.05)
    monkeypatch.setattr("app.bridge.autosave.RETRY_SECONDS", 0.05)
    yield
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]


@pytest.fixture
def window():
    """`async with window(files=(), demo=False) as user` opens the window, and quits it afterwards."""
    return partial(open_window, FakeModels)


@pytest.fixture
def real_window():
    """The same, with the shipped models."""
    return partial(open_window, LocalModels, patience=900)
