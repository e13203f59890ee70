"""Matches that are not in view: word of their goals, and letting go of them once closed."""

import gc
import weakref

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.loopback import espn_path, espn_summary
from tests.window.matches import LINES, accept_preview, match_file


async def test_a_goal_out_of_view_raises_a_system_notification(window, server, tmp_path):
    server.script(espn_path(), espn_summary(LINES[:4], home="<b>Kingsferry"))
    async with window([match_file(tmp_path, LINES[:2])]) as user:
        await accept_preview(user)
        in_view, notifier, sent = user.workspace.current, user.window.tabs.notifier, []
        notifier.showMessage = lambda title, text, _icon: sent.append((title, text))
        live = await user.workspace.follow(await user.workspace.feeds.open(server.url(espn_path())))
        await user.settle()
        server.script(espn_path(), espn_summary(LINES[:9], home="<b>Kingsferry"))
        await user.until(lambda: user.snapshot.state.score == (1, 1))
        assert not sent

        user.workspace.view(in_view)
        server.script(espn_path(), espn_summary(LINES, home="<b>Kingsferry"))
        ((title, text),) = await user.until(lambda: sent)
        assert "Kingsferry 2–1" in title and "Dot Hale" in text and "<" not in title + text
        notifier.messageClicked.emit()
        assert user.workspace.current is live


async def test_a_closed_match_frees_its_memory(window, tmp_path):
    async with window([match_file(tmp_path)]) as user:
        await accept_preview(user)
        user.click_row(user.page.events.list, "Soler")
        user.press("Confirm", user.page.events)
        await user.settle()
        match = user.workspace.current
        parts = {"open": match, "match": match.match, "snapshot": match.snapshot, "state": match.snapshot.state}
        parts |= {"desk": await match.analysis.ask(lambda desk: desk), "comment": match.match.comments[2]}
        alive = weakref.WeakValueDictionary(parts)
        del match, parts
        user.window.menus.close.trigger()

        def freed():
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            gc.collect()
            return not alive

        await user.until(freed)
