import os
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing

import psutil
import pytest
from PySide6.QtWidgets import QApplication

from app.log import log_path
from app.window.dialogs.preview import Preview
from app.window.dialogs.questions import Confirmation
from core.desk import Desk
from core.readers.files import read_file
from core.store import schema
from core.store.database import Database
from core.store.store import Store
from resources import ROOT
from tests.fake_models import UndownloadedModels
from tests.loopback import espn_path, espn_summary
from tests.window.driver import open_window
from tests.window.hungry_models import HungryModels
from tests.window.matches import LINES, accept_preview, match_file


async def test_dead_models_are_restarted_and_no_slow_work_is_on_the_windows_thread(
    window, server, batches, monkeypatch
):
    threads = set()

    def noting(function):
        return lambda *arguments: threads.add(threading.current_thread().name) or function(*arguments)

    for owner, name in ((Database, "reading"), (Database, "writing"), (Desk, "state"), (Desk, "pending")):
        monkeypatch.setattr(owner, name, noting(getattr(owner, name)))
    server.script(espn_path(), espn_summary(LINES[:4]))
    async with window() as user:
        await user.workspace.follow(await user.workspace.feeds.open(server.url(espn_path())))
        await user.settle()
        psutil.Process(batches()[0][0]).kill()
        server.script(espn_path(), espn_summary(LINES))
        await user.until(lambda: user.snapshot.state.score == (2, 1))
        assert "were restarted" in user.notices
    assert len({pid for pid, _, _ in batches()}) == 2
    assert threads == {"store_0", "desks_0"}


async def test_models_out_of_memory_are_restarted_then_left_to_the_user(tmp_path, monkeypatch):
    monkeypatch.setenv("HUNGRY", str(tmp_path / "hungry"))
    (tmp_path / "hungry").touch()
    async with open_window(HungryModels, [match_file(tmp_path)]) as user:
        await user.submit(await user.dialog(Preview))
        await user.until(lambda: "were restarted" in user.notices)
        await user.until(lambda: "short of memory" in user.notices)
        (tmp_path / "hungry").unlink()
        user.press("Try again")
        await user.settle()
        assert (user.snapshot.state.score, user.notices) == ((2, 1), "")


async def test_the_draft_is_copied_out_whatever_stops_it_being_saved(window, database, tmp_path):
    def elsewhere(statement):
        with closing(sqlite3.connect(database)) as connection, connection:
            return connection.execute(statement).fetchall()

    async with window([match_file(tmp_path)]) as user:
        await accept_preview(user)
        user.click_words("Ada Quill")
        user.type(user.manuscript, " kept")
        user.page.report.page.finish()
        assert await user.workspace.current.autosave.flush()
        saved = elsewhere("SELECT work FROM works")
        for change, cause in (("works SET stamp", "Another copy"), ("alembic_version SET version_num", "newer")):
            elsewhere(f"UPDATE {change} = 'other'")
            user.click_words("Ada Quill")
            user.type(user.manuscript, f" {cause}")
            await user.until(lambda: cause in user.notices)  # noqa: B023
            user.press("Copy the report")
            await user.until(lambda: f"Ada Quill {cause}" in QApplication.clipboard().text())  # noqa: B023
        assert elsewhere("SELECT work FROM works") == saved
        user.workspace.current.autosave.save("work", lambda _store: None)  # or quitting would ask first
        elsewhere(f"UPDATE alembic_version SET version_num = '{schema.REVISIONS[-1]}'")


async def test_a_failed_download_shows_progress_then_its_cause_and_a_folder_mends_it(tmp_path):
    folder = tmp_path / "models" / "tiny-model"
    folder.mkdir(parents=True)
    for name in ("model.safetensors", "config.json", "tokenizer.json"):
        (folder / name).touch()
    async with open_window(UndownloadedModels, [match_file(tmp_path)]) as user:
        await user.submit(await user.dialog(Preview))
        await user.until(lambda: "invented/tiny-model: 20 of 80 MB" in user.window.status.models.text())
        await user.until(lambda: "Could not download the model invented/tiny-model" in user.notices)
        assert len(user.page.commentary.list.comments) == len(LINES)
        user.press("Choose a models folder…")
        await user.choose_file(folder.parent)
        await user.settle()
        assert user.snapshot.state.score == (2, 1)
        assert not user.notices


async def test_with_a_damaged_store_the_draft_is_copied_out_and_saved_once_it_is_moved(window, database, tmp_path):
    database.write_bytes(b"not a database, " * 100)
    async with window([match_file(tmp_path)]) as user:
        await accept_preview(user)
        assert user.notices.count(f"{database} is damaged") == 1
        user.click_words("Ada Quill")
        user.type(user.manuscript, " <u>hard</u>")
        user.press("Copy the report")
        await user.until(lambda: "Ada Quill <u>hard</u>" in QApplication.clipboard().text())
        assert "&lt;u&gt;hard" in QApplication.clipboard().mimeData().html()

        user.window.close()
        question = await user.dialog(Confirmation)
        assert "is not saved" in question.windowTitle()
        user.press("Cancel", question)
        assert database.read_bytes() == b"not a database, " * 100
        database.rename(tmp_path / "damaged.db")
        await user.until(lambda: user.window.status.saving.text() == "Saved" and not user.notices)
    with Store() as store:
        assert any("<u>hard</u>" in p.text for p in store.load(store.search()[0].id).work.piece.copy.body)


PROGRAM = """
import sys
from app.log import start_log
from app.window.main import run_window
from tests.fake_models import StuckModels
start_log("open")
sys.exit(run_window(models=StuckModels) or "torch" in sys.modules)
"""


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_ending_in_mid_inference_leaves_no_process(ending, batches, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    with Store() as store:
        store.set_setting("open_matches", [store.add_match(read_file(match_file(tmp_path))[0].match).match.id])
    program = psutil.Popen([sys.executable, "-c", PROGRAM], cwd=ROOT.parent, stderr=subprocess.PIPE, text=True)
    try:
        deadline = time.monotonic() + 60
        while not batches():
            assert program.poll() is None and time.monotonic() < deadline
            time.sleep(0.05)
        children = program.children(recursive=True)
        assert batches()[0][0] in [child.pid for child in children]
        getattr(program, ending)()
        errors = program.communicate(timeout=30)[1]  # ends only when the children have closed the pipe too
    finally:
        if program.poll() is None:
            program.kill()
    logged = log_path().read_text(encoding="utf-8").partition(f"open[{program.pid}]")[2]
    assert "Traceback" not in errors + logged and f"models[{batches()[0][0]}]" in logged
    assert ending == "kill" or os.name == "nt" or program.returncode == 0
    _, alive = psutil.wait_procs(children, timeout=0.3)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in alive)
