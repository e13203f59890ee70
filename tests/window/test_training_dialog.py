"""The training dialog, with a real process that only acts the part."""

import sys
from pathlib import Path

import pytest

from app.window.dialogs.training import show_training
from ml.catalogue import CHECKPOINT, adapter_folder, library_folder, shipped_folder
from ml.training.library import read_order


@pytest.fixture
def folder(monkeypatch, database):
    script = Path(__file__).with_name("scripted_training.py")
    monkeypatch.setattr("app.window.dialogs.training_process.COMMAND", [sys.executable, str(script)])
    monkeypatch.setenv("SCRIPTED_MODEL", str(library_folder() / "rewriter-1"))
    return library_folder() / "rewriter-1"


async def choose(user, dialog, title):
    await user.until(lambda: title in [row.title for row in dialog.models.rows])
    user.click_row(dialog.models, title)


async def test_train_cancel_resume_use_and_put_back(window, folder):
    async with window() as user:
        dialog = show_training(user.window, user.workspace)
        progress = dialog.progress
        dialog.order.stage.setCurrentText("rewriter")
        dialog.order.minutes.setValue(5)
        user.click(dialog.ok)
        await user.until(lambda: len(progress.curve.points) == 40)
        assert read_order(folder).changes["arguments"] == "train --json rewriter --house-style --minutes=5".split()
        assert (progress.bar.value(), progress.left.text()) == (400, "about 3 min left")
        assert "cpu, invented" in progress.device.text() and not dialog.ok.isEnabled()

        user.press("Close", dialog)
        assert show_training(user.window, user.workspace) is dialog
        user.click(dialog.cancel)
        await choose(user, dialog, "rewriter-1 · unfinished")
        assert "Resume rewriter-1" in progress.status.text() and not dialog.use.isEnabled()
        user.click(dialog.resume)
        await choose(user, dialog, "rewriter-1")
        await user.until(dialog.use.isEnabled)
        assert "is trained" in progress.status.text() and progress.curve.points[0][0] == 41

        restarts = []
        user.workspace.scheduler.start = lambda: restarts.append(adapter_folder("rewriter"))
        user.click(dialog.use)
        await choose(user, dialog, "rewriter-1 · in use")
        assert "Open matches keep" in dialog.note.text()
        user.click(dialog.put_back)
        await choose(user, dialog, "rewriter (shipped) · in use")
        assert restarts == [folder, shipped_folder("rewriter")]


async def test_failures_are_told_and_quitting_keeps_a_checkpoint(window, folder):
    async with window() as user:
        dialog = show_training(user.window, user.workspace)
        dialog.order.stage.setCurrentText("selector")
        for corpus, message in (
            ("", "Choose a corpus"),
            ("missing", "⚠ <b>missing</b> has"),
            ("crash", "unexpectedly"),
        ):
            dialog.order.corpus.setText(corpus)
            user.click(dialog.ok)
            await user.until(lambda wanted=message: wanted in dialog.error.text() and dialog.ok.isEnabled())
        dialog.order.corpus.setText("corpus")
        user.click(dialog.ok)
        await user.until(lambda: dialog.progress.curve.points)
        assert not dialog.error.isVisible()
    assert (folder / CHECKPOINT).is_file()
