import sqlite3
import sys
from contextlib import closing

import pytest

from core.concealing import public_address
from core.errors import MatchdeskError
from core.feeds import is_guardian, open_feed
from core.store.store import Store

from .sample import MATCH

SECRET = "s3cr3t4u9x7k2m5q8w1z6y0p"
ADDRESSES = [
    *(f"http://127.0.0.1/m?event=1&{name}={SECRET}" for name in ("token", "api_key", "APIKEY", "api-key", "sig", "k")),
    f"http://ada:{SECRET}@127.0.0.1/m?event=1",
    f"http://127.0.0.1/m?event=1&{SECRET}",
    f"http://127.0.0.1/m?event=1#access_token={SECRET}",
    f"http://127.0.0.1/{SECRET}/m?event=1",
    f"http://127.0.0.1/m;session={SECRET[:8]}?event=1",
]


def on_disk(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir())


@pytest.mark.parametrize("address", ADDRESSES)
def test_an_address_is_shown_without_its_credential(address):
    shown = open_feed(address).address
    assert SECRET[:8] not in shown and "event=1" in shown
    assert public_address(shown) == shown


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("http://ada:invented@127.0.0.1/m", "http://[hidden]@127.0.0.1/m"),
        ("http://127.0.0.1/Zk3-9xQ_p2LmN8vB-4tYw1Rs/m", "http://127.0.0.1/[hidden]/m"),
        ("http://127.0.0.1/Aldwick-Rovers-v-Sporting-Verano", "http://127.0.0.1/Aldwick-Rovers-v-Sporting-Verano"),
    ],
)
def test_a_credential_leaves_the_mark_that_sends_the_address_to_the_keyring(address, shown):
    assert public_address(address) == shown and not is_guardian(shown)


@pytest.mark.parametrize("address", [f"localhost/m?token={SECRET}", f"ada:{SECRET}@localhost/m"])
def test_an_address_without_its_scheme_is_not_quoted(address):
    with pytest.raises(MatchdeskError) as refusal:
        open_feed(address)
    assert SECRET not in str(refusal.value)


def test_credentials_that_the_first_release_stored_are_gone_from_the_file_and_its_backup(path):
    with closing(sqlite3.connect(path)) as release, release:
        release.execute("PRAGMA secure_delete = OFF")
        for address in (ADDRESSES[1] * 200, ADDRESSES[0]):  # the first is left in free pages
            release.execute("UPDATE matches SET feed_address = ?", (address,))
    with Store(path) as store:
        assert store.load(MATCH.id).feed_address == "http://127.0.0.1/m?event=1&token=[hidden]"
        assert list(path.parent.glob("*.backup")) and SECRET.encode() not in on_disk(path.parent)


@pytest.mark.skipif(sys.platform == "win32", reason="the profile folder's permissions apply there")
def test_old_and_new_databases_are_private(path):
    path.chmod(0o644)
    with Store(path) as old, Store(path.with_name("new.db")) as new:
        old.save_match(MATCH), new.save_match(MATCH)
        modes = {file.name: file.stat().st_mode & 0o777 for file in path.parent.iterdir() if file.suffix != ".lock"}
    assert len(modes) == 7 and set(modes.values()) == {0o600}
