import keyring
import pytest
from keyring.backend import KeyringBackend
from keyring.backends import fail
from keyring.errors import KeyringLocked

from core.errors import MatchdeskError
from core.store.secrets import GUARDIAN_KEY, get_secret, set_secret, wordpress_password


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.saved, self.locked = {}, False

    def get_password(self, service, username):
        if self.locked:
            raise KeyringLocked
        return self.saved.get((service, username))

    def set_password(self, service, username, password):
        self.saved[service, username] = password

    def delete_password(self, service, username):
        del self.saved[service, username]


@pytest.fixture(autouse=True)
def ring(monkeypatch):
    monkeypatch.delenv("MATCHDESK_GUARDIAN_KEY", raising=False)
    monkeypatch.delenv("MATCHDESK_WORDPRESS_PASSWORD", raising=False)
    monkeypatch.setattr(keyring.core, "_keyring_backend", MemoryKeyring())
    return keyring.get_keyring()


def test_a_password_is_kept_for_one_site_and_can_be_forgotten():
    secret = wordpress_password("https://news.example", "ed")
    set_secret(secret, "hunter2")
    assert (get_secret(secret), get_secret(wordpress_password("https://other.example", "ed"))) == ("hunter2", None)
    set_secret(secret, "")
    set_secret(secret, "")
    assert get_secret(secret) is None


def test_the_environment_wins(monkeypatch):
    set_secret(GUARDIAN_KEY, "saved")
    monkeypatch.setenv("MATCHDESK_GUARDIAN_KEY", "given")
    assert get_secret(GUARDIAN_KEY) == "given"


def test_without_a_keyring_saving_names_the_variable():
    keyring.set_keyring(fail.Keyring())
    assert get_secret(GUARDIAN_KEY) is None
    with pytest.raises(MatchdeskError, match="no system keyring.*MATCHDESK_GUARDIAN_KEY"):
        set_secret(GUARDIAN_KEY, "hunter2")


def test_a_locked_keyring_says_so(ring):
    ring.locked = True
    with pytest.raises(MatchdeskError, match="Unlock it"):
        get_secret(GUARDIAN_KEY)
