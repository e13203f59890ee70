import pytest

from tests.loopback import Loopback


@pytest.fixture
def server(monkeypatch):
    """Stands in for both services, so nothing here can reach the real ones."""
    with Loopback() as loopback:
        for name, value in loopback.environment().items():
            monkeypatch.setenv(name, value)
        yield loopback
