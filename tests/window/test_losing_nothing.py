import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.bridge.storage import Preferences
from app.window.dialogs.earlier_commentary import EarlierCommentaryForm
from app.window.dialogs.follow import ADDRESS, FollowForm
from app.window.dialogs.preview import Preview
from core.clock import Minute
from core.errors import MatchdeskError
from core.match import Comment, Match
from core.readers.files import read_file
from core.reference import Record
from core.store.store import Store
from tests.loopback import AWAY, HOME, espn_summary, guardian_path
from tests.store.test_pieces import old_sentence
from tests.window.matches import LINES, accept_preview, match_file

TEXT = "".join(f"{minute} {text}\n" for minute, text in LINES)


def texts(match):
    return [comment.text for comment in match.comments]


async def test_two_windows_type_into_one_match_and_a_deleted_comment_comes_back(window):
    blank = Match("typed:1", HOME, AWAY, ())
    ours, theirs = Comment("a", Minute(9), "A corner."), Comment("b", Minute(4), "A long throw.")
    async with window() as user:
        match = await user.workspace.add(Record(blank))
        with Store() as other:
            other.save_match(replace(blank, comments=(theirs,)), base=blank)
        match.retype("typing", replace(blank, comments=(ours,)))
        await user.until(lambda: match.match.comments == (theirs, ours))
        user.window.menus.undo.trigger()
        assert match.match.comments == (theirs,)
        user.window.menus.earlier.trigger()
        form = await user.dialog(EarlierCommentaryForm)
        await user.until(lambda: ours.text in form.text.toPlainText())
        await user.submit(form)
    with Store() as store:
        assert store.match(blank.id).comments == (theirs, ours)


async def test_a_followed_file_that_is_used_again_leaves_the_finished_match(window, tmp_path):
    (path := tmp_path / "live.txt").write_text(TEXT)
    async with window() as user:
        first = await user.workspace.follow(await user.workspace.feeds.open(str(path), (HOME, AWAY)))
        path.write_text("1' First Half begins.\n3' Elm win an early corner.\n")
        await user.until(lambda: "another match" in user.notices and not first.following)
        second = await user.workspace.follow(await user.workspace.feeds.open(str(path), (HOME, AWAY)))
    with Store() as store:
        assert [len(store.match(match.id).comments) for match in (first, second)] == [len(LINES), 2]


async def test_a_file_that_has_grown_keeps_the_editors_work(window, tmp_path):
    (path := tmp_path / "m.txt").write_text(f"{HOME} v {AWAY}\n{TEXT}")
    async with window([path]) as user:
        await user.dialog(Preview)
        await accept_preview(user)
        user.workspace.current.change("dismissing", dismissed=("a doubt",))
    path.write_text(f"{path.read_text()}90+4' The players shake hands.\n")
    async with window([path]) as user:
        await user.submit(await user.dialog(Preview))
        (match,) = user.workspace.matches
        assert (match.work.dismissed, texts(match.match)[-1]) == (("a doubt",), "The players shake hands.")


async def test_a_feeds_token_is_kept_in_the_keyring_alone(window, server, database):
    server.script("/m?token=sesame42", espn_summary(LINES[:2]))
    async with window() as user:
        user.window.getting_in.follow.trigger()
        form = await user.dialog(FollowForm)
        form.sources.setCurrentIndex(ADDRESS)
        form.address.setText(server.url("/m?token=sesame42"))
        await user.submit(form)
        await user.settle()
    server.script("/m?token=sesame42", espn_summary(LINES))
    async with window() as user:
        await user.until(lambda: user.workspace.current and len(user.workspace.current.match.comments) == len(LINES))
    assert b"sesame42" not in database.read_bytes()


async def test_a_stored_guardian_feed_is_not_resumed_without_permission(window, server):
    async with window() as user:
        match = SimpleNamespace(id="guardian:x", feed_address=server.url(guardian_path()))
        with pytest.raises(MatchdeskError, match="permission"):
            await user.workspace.feeds._address(match)
    assert not server.requests


@pytest.mark.parametrize("readable", [True, False])
async def test_following_again_while_the_store_is_locked_keeps_the_work(
    window, database, tmp_path, monkeypatch, readable
):
    def refuse(*_):
        raise MatchdeskError("It could not be read.")

    monkeypatch.setattr("core.store.database.BUSY_SECONDS", 0.05)
    (path := tmp_path / "live.txt").write_text(TEXT)
    async with window() as user:
        workspace = user.workspace
        match = await workspace.follow(await workspace.feeds.open(str(path), (HOME, AWAY)))
        match.change("dismissing", dismissed=("first",))
        await workspace.close(match)
        with closing(sqlite3.connect(database)) as other, monkeypatch.context() as patch:
            await workspace.storage.drain()
            other.execute("BEGIN IMMEDIATE")
            if not readable:
                patch.setattr(Store, "find", refuse)
            match = await workspace.follow(await workspace.feeds.open(str(path), (HOME, AWAY)))
        match.change("dismissing", dismissed=(*match.work.dismissed, "second"))
        assert await match.autosave.flush() == readable
        await workspace.close(match)
    with Store() as store:
        assert store.load(match.id).work.dismissed == (("first", "second") if readable else ("first",))


async def test_two_windows_keep_each_others_presets_words_and_clocks(window):
    with Store() as store:
        store.set_setting("own_words", ["gone"])
        store.set_setting("presets", {"Gone": {"words": 1}, "Changed": {"words": 2}})
    async with window() as user:
        ours, theirs = (Preferences(user.workspace.storage, user.workspace.tasks) for _ in range(2))
        await ours.load(), await theirs.load()
        ours["own_words"], theirs["own_words"] = ["Quill"], ["gone", "Roca"]
        ours["presets"], theirs["presets"] = {"Changed": {"words": 3}}, theirs["presets"] | {"New": {"words": 4}}
        ours["match_clocks"], theirs["match_clocks"] = {"a": {"end": 45}}, {"b": {"end": 90}}
    with Store() as store:
        assert store.setting("own_words") == ["Quill", "Roca"]
        assert store.setting("presets") == {"Changed": {"words": 3}, "New": {"words": 4}}
        assert store.setting("match_clocks") == {"a": {"end": 45}, "b": {"end": 90}}


async def test_a_report_that_the_first_release_stored_only_as_edits_opens_whole(window, database, tmp_path):
    match = read_file(match_file(tmp_path))[0].match
    wide, opener, bar, leveller, winner = (match.comments[n].id for n in (1, 2, 4, 8, 10))
    kept = [
        old_sentence(f"event:{opener}:goal:1", "Quill began it.", [opener], facts="goal"),
        old_sentence(f"how:{winner}:goal:1", "What a header.", [winner], facts="goal"),
        old_sentence("own:1", "Then it rained."),
    ]
    moves = [["own:1", f"event:{leveller}:goal:1"], [f"chance:{wide}", "own:1"]]
    edits = {"headline": "Mine", "kept": kept, "dropped": [f"chance:{bar}"], "moves": moves}
    shutil.copyfile(Path(__file__).parents[1] / "store" / "release-0.1.0.db", database)
    with closing(sqlite3.connect(database)) as release, release:
        release.executescript("DELETE FROM articles; DELETE FROM comments; UPDATE matches SET following = 0")
        release.execute("UPDATE works SET work = ?", [json.dumps({"edits": edits})])
        rows = [(n, c.id, json.dumps(vars(c.minute)), c.text) for n, c in enumerate(match.comments)]
        release.executemany("INSERT INTO comments VALUES ('espn:1', ?, ?, ?, ?, '')", rows)
    async with window() as user:
        await user.settle()
        article, copy = user.snapshot.article, user.workspace.current.work.piece.copy
        told = [s.text if s.origin == "edited" else "".join(s.sources) for s in article.sentences[1:]]
        expected = ["Quill began it.", leveller, "Then it rained.", wide, winner, "What a header."]
        assert [one for one in told if one in (*expected, opener, bar)] == expected
        assert (article.headline, article.sentences[0].kind) == ("Mine", "lead")
        assert len(article.paragraphs) > 2 and not user.snapshot.suggestions
    with Store() as store:
        assert store.load("espn:1").work.piece.copy == copy and not copy.unfilled
