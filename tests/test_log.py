import logging
import sys

import pytest

from app import cli, log, newsroom
from core.concealing import concealed
from core.readers.demo import demo_paths
from core.store import secrets


@pytest.fixture
def logged(tmp_path, monkeypatch):
    path = tmp_path / "logs" / "matchdesk.log"
    monkeypatch.setattr(log, "log_path", lambda: path)
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    return path


@pytest.mark.parametrize(
    "text",
    [
        "GET https://news.example/blog?show-blocks=body&api-key=s3cret failed",
        "URL('http://127.0.0.1:8/m?key=s3cret')",
        "https://ada:s3c@ret@news.example/wp-json",
        "{'api-key': 's3cret'}",
        "send(password='abcd s3cret efgh')",
        "Authorization: Basic s3cretYWRhOnB3",
    ],
)
def test_a_secret_that_was_never_seen_is_hidden_by_its_place(text):
    assert "s3c" not in concealed(text) and "ret" not in concealed(text)


def test_ordinary_words_are_left_alone():
    text = "The WordPress password was refused by https://news.example/blog. Was it Quill? Yes: a key pass."
    assert concealed(text) == text


def test_known_secrets_are_hidden_in_any_spelling_and_in_tracebacks(logged, monkeypatch):
    monkeypatch.setenv("MATCHDESK_WORDPRESS_PASSWORD", "abcd efgh")
    monkeypatch.delenv("MATCHDESK_GUARDIAN_KEY", raising=False)
    monkeypatch.setattr(secrets.keyring, "get_password", lambda *_: "zoë/key")
    key = secrets.get_secret(secrets.GUARDIAN_KEY)
    log.start_log("test")
    error = ValueError(f"{key} {key.encode()} zo%C3%AB%2Fkey")
    error.__cause__ = KeyError("abcd efgh abcd+efgh\x1b[2J")
    shown = log.explain(error)
    text = logged.read_text(encoding="utf-8")
    assert "KeyError" in text and "ValueError" in text and str(logged) in shown
    assert not [part for part in ("efgh", "/key", "2Fkey", "\x1b") if part in text + shown]


def test_the_log_rotates(logged, monkeypatch):
    monkeypatch.setattr(log, "MOST_BYTES", 500)
    log.start_log("test")
    for number in range(100):
        log.log.warning("Line %d", number)
    sizes = [path.stat().st_size for path in logged.parent.iterdir()]
    assert len(sizes) == 1 + log.OLDER_FILES and max(sizes) <= 500
    assert logged.read_text(encoding="utf-8").endswith("Line 99\n")


def test_a_log_that_cannot_be_written_is_silent(logged, capsys):
    logged.parent.touch()
    log.start_log("test")
    log.log.error("Lost")
    assert capsys.readouterr() == ("", "")


def test_a_fault_in_a_command_is_one_line_on_screen_and_whole_in_the_log(logged, monkeypatch, capsys):
    monkeypatch.setattr(newsroom, "LocalModels", lambda: 1 / 0)
    monkeypatch.setattr(sys, "argv", ["matchdesk", "track", str(demo_paths()[0])])
    with pytest.raises(SystemExit, match="1"):
        cli.main()
    (line,) = capsys.readouterr().err.splitlines()
    assert "ZeroDivisionError" in line
    assert " track[" in (text := logged.read_text(encoding="utf-8")) and "Traceback" in text
