import os
import threading

from app.window.dialogs.rewriter import RewriterForm
from ml.large.choice import Choice
from ml.large.files import is_on_disk
from tests.large.chat_server import CHAT, MARK, MODELS, listing, reporter
from tests.large.tiny import tiny_smollm
from tests.loopback import Reply
from tests.window.matches import accept_preview, match_file


async def test_a_server_improves_a_whole_draft_and_its_failure_loses_nothing(
    window, server, secrets, database, tmp_path
):
    answering = threading.Event()

    def held(request):
        answering.wait(60)
        return reporter(request)

    server.script(MODELS, listing("writer"))
    server.script(CHAT, held, reporter, Reply(status=500))
    async with window([match_file(tmp_path)], patience=60) as user:
        await accept_preview(user)
        user.window.menus.rewriter.trigger()
        form = await user.dialog(RewriterForm)
        form.server.setChecked(True)
        form.address.setText(server.url())
        form.key.setText("invented-key")
        await user.submit(form)
        await user.until(lambda: any(request.path == CHAT for request in server.requests))
        await user.settle()
        assert user.snapshot.state.finished and MARK not in user.snapshot.article.text
        answering.set()
        await user.until(lambda: "500" in user.notices)
        await user.settle()
        assert MARK in user.snapshot.article.text and "quick" in user.notices and not user.workspace.scheduler.problem

        server.script(CHAT, reporter)
        user.press("Try again")
        await user.until(lambda: not user.workspace.current.analysis.later)
        assert not user.notices
        user.workspace.large.choose(Choice("quick"))
        await user.until(lambda: MARK not in user.snapshot.article.text)
    assert list(secrets.values()) == ["invented-key"] and b"invented-key" not in database.read_bytes()


async def test_the_large_model_is_offered_once(window):
    async with window(offer_large=True) as user:
        await user.until(lambda: "6.2 GB" in user.notices)
        user.press("Not now")
    async with window(offer_large=True) as user:
        await user.until(lambda: user.workspace.scheduler.versions)
        assert not user.notices and "large" not in user.workspace.scheduler.versions


async def test_taking_the_offer_gets_the_model_with_progress_and_uses_it(window, tmp_path, monkeypatch):
    tiny_smollm(tmp_path / "SmolLM3-3B")
    for variable in ("MATCHDESK_MODELS", "MATCHDESK_LARGE"):
        monkeypatch.setenv(variable, os.fspath(tmp_path))
    async with window(offer_large=True, patience=300) as user:
        shown = []
        user.workspace.large.changed.connect(lambda: shown.append(user.window.status.models.text()))
        await user.until(lambda: user.notices)
        user.press("Download it")
        await user.until(lambda: "large" in (user.workspace.scheduler.versions or {}) or user.workspace.large.problem)
        assert is_on_disk() and not user.notices and any("Converting" in text for text in shown)
