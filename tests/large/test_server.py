import json
import sys

import keyring
import pytest
from keyring.backends import null

from app import cli, newsroom
from app.api import Matchdesk, MatchdeskError, read_matches
from core.readers.demo import demo_paths
from ml.large.chat import ChatPrompt, Unavailable
from ml.large.choice import Choice, open_chat
from ml.large.server import ServerChat, server_address, server_key
from tests.fake_models import FakeModels
from tests.large.chat_server import CHAT, MARK, MODELS, listing, reporter, saying
from tests.loopback import Loopback, Reply

HARBOUR, KEY = demo_paths()[0], "invented-key-123456"


@pytest.fixture(autouse=True)
def server(monkeypatch):
    monkeypatch.setattr(newsroom, "LocalModels", FakeModels)
    monkeypatch.setattr(keyring.core, "_keyring_backend", null.Keyring())
    monkeypatch.setattr("ml.large.server._BUSY_WAITS", (0,))
    monkeypatch.delenv("MATCHDESK_REWRITER_KEY", raising=False)
    with Loopback() as loopback:
        loopback.script(MODELS, listing("text-embedding", "writer"))
        loopback.script(CHAT, reporter)
        yield loopback


@pytest.fixture
def write(monkeypatch, capsys):
    def run(*options):
        monkeypatch.setattr(sys, "argv", ["matchdesk", "write", str(HARBOUR), "--json", *options])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        out, err = capsys.readouterr()
        assert stopped.value.code == 0, err
        return json.loads(out)["text"], err

    return run


def ask(server, model=""):
    return open_chat(Choice.typed(server.url(), model)).answer(ChatPrompt("Be brief.", (("a", "b"),)), "c", 5)


def sent(server):
    return [json.loads(request.body) for request in server.requests if request.path == CHAT]


def test_a_named_server_words_the_report_once_and_its_key_is_kept_nowhere(server, write, monkeypatch, tmp_path):
    monkeypatch.setenv("MATCHDESK_REWRITER_KEY", KEY)
    assert MARK not in write()[0] and not server.requests
    text, err = write("--rewriter", server.url("/v1"))
    assert MARK in text and not err and {body["model"] for body in sent(server)} == {"writer"}
    assert {request.headers["Authorization"] for request in server.requests} == {f"Bearer {KEY}"}
    asked = len(sent(server))
    assert write("--rewriter", server.url())[0] == text and len(sent(server)) == asked
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_the_quick_rewriter_serves_and_says_so(server, write):
    quick, _ = write("--rewriter", "quick")
    server.script(CHAT, reporter, Reply(status=500))
    with Loopback() as closed:
        pass
    for rewriter, cause in (("large", "get-large"), (server.url(), "500"), (closed.url(), "Could not connect")):
        text, err = write("--rewriter", rewriter)
        assert text == quick and cause in err and err.count("quick rewriter") == 1


def test_what_a_server_makes_up_is_not_printed(server, write):
    server.script(CHAT, saying("Smith beat Maradona from 70 yards."))
    assert write("--rewriter", server.url())[0] == write()[0]


def test_python_takes_the_same_choice(server):
    (match,) = read_matches(HARBOUR)
    with Matchdesk(rewriter=server.url(), rewriter_model="other") as matchdesk:
        assert MARK in matchdesk.write(match)["text"] and sent(server)[0]["model"] == "other"
    with Matchdesk(rewriter="large") as matchdesk, pytest.warns(UserWarning, match="quick"):
        assert MARK not in matchdesk.write(match)["text"]


@pytest.mark.parametrize("path", ["", "/", "/v1/", "/v1/chat/completions "])
def test_an_address_has_one_spelling(server, path):
    assert server_address(server.url(path)) == server.url("/v1")


@pytest.mark.parametrize(
    "typed", ["larg", "127.0.0.1:1", "http://", f"http://a:{KEY}@127.0.0.1", f"http://[::1]/?k={KEY}"]
)
def test_any_other_rewriter_is_refused_unquoted(typed):
    with pytest.raises(MatchdeskError) as refused:
        Choice.typed(typed)
    assert KEY not in str(refused.value)


def test_a_key_is_for_one_server_and_never_travels_in_the_clear(server, monkeypatch):
    assert server_key(server.url("/v1")) == server_key(server.url("/api")) != server_key("http://127.0.0.1:1/v1")
    monkeypatch.setenv("MATCHDESK_REWRITER_KEY", KEY)
    monkeypatch.setattr("ml.large.server.is_loopback", lambda _host: False)
    with pytest.raises(Unavailable, match="https"):
        ask(server)
    assert not server.requests


def test_one_of_several_models_is_not_guessed_and_none_need_be_listed(server):
    server.script(CHAT, saying("<think>\nHm.</think>\nYes."))
    server.script(MODELS, listing("one", "two"), Reply(status=404))
    with pytest.raises(Unavailable, match="one, two"):
        ask(server)
    assert ask(server) == "Yes." and "model" not in sent(server)[0]
    assert [turn["role"] for turn in sent(server)[0]["messages"]] == ["system", "user", "assistant", "user"]


def test_a_busy_or_particular_server_is_asked_again(server):
    server.script(CHAT, Reply(status=429), Reply(status=400), saying("Yes."))
    assert ask(server) == "Yes." and ["temperature" in body for body in sent(server)] == [True, True, False]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply({"error": {"message": f"Bad key {KEY[:12]}"}}, 401), "MATCHDESK_REWRITER_KEY"),
        (Reply({"error": {"message": f"No such model for {KEY}"}}, 404), "No such model"),
        (Reply(status=307, headers={"Location": "/elsewhere"}), "307"),
        (Reply(b"<html>"), "OpenAI-compatible"),
        (Reply({"choices": []}), "OpenAI-compatible"),
        (Reply(saying("Yes."), cut=True), "did not finish"),
        (Reply(saying("Yes."), delay=5), "did not finish"),
    ],
)
def test_a_failure_is_named_without_the_key(server, monkeypatch, reply, cause):
    monkeypatch.setenv("MATCHDESK_REWRITER_KEY", KEY)
    monkeypatch.setattr("ml.large.server.ANSWER_SECONDS", 0.2 if reply.delay else 30)
    server.script(CHAT, reply)
    with pytest.raises(Unavailable, match=cause) as failure:
        ask(server, "writer")
    assert KEY[:12] not in str(failure.value) and len(server.requests) == 1


def test_a_long_answer_is_given_longer(server, monkeypatch):
    monkeypatch.setattr("ml.large.server.ANSWER_SECONDS", 0.2)
    server.script(CHAT, Reply(saying("A report."), delay=0.5))
    assert ServerChat(server.url("/v1"), "writer").answer(ChatPrompt("Write."), "Now.", 10_000) == "A report."
