from dataclasses import replace
from types import SimpleNamespace

import pytest

from app.window.dialogs.earlier_commentary import EarlierCommentaryForm
from app.window.dialogs.follow import ADDRESS, FollowForm
from app.window.dialogs.preview import Preview
from core.clock import Minute
from core.errors import MatchdeskError
from core.match import Comment, Match
from core.reference import Record
from core.store.store import Store
from tests.loopback import AWAY, HOME, espn_summary, guardian_path
from tests.window.matches import LINES, accept_preview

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
