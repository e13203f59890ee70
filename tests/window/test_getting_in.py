import json
from dataclasses import replace

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

from app.window.dialogs.follow import FILE, FollowForm
from app.window.dialogs.library import Library
from app.window.dialogs.paste import PasteForm
from app.window.dialogs.preview import Preview
from app.window.dialogs.questions import Confirmation
from core.store.store import Store
from tests.window.matches import LINES, accept_preview, match_file

Key = Qt.Key


def drop(user, *paths):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    buttons = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, content, *buttons))


async def test_a_typed_match_completes_names_keeps_time_and_continues_after_a_restart(window):
    async with window() as user:
        user.press("Type a match")
        form = await user.dialog(Preview)
        user.click(form.ok)
        await user.until(lambda: "name each" in form.error.text())
        for side, team, players in (("home", "Aldwick", "Ada Quill, Bea Marsh"), ("away", "Verano", "Luz Ibarra")):
            user.type(form.teams[side], team)
            user.type(form.sheets[side].starters, players)
        await accept_preview(user)
        bar = user.page.commentary.typing
        user.choose(bar.clock_menu, "Second half")
        user.type(bar.entry, "Goal! Qu")
        QTest.keyClick(bar.entry.offer.popup(), Key.Key_Return)
        user.type(bar.entry, " sweeps it into the net.")
        QTest.keyClick(bar.entry, Key.Key_Return)
        await user.until(lambda: user.snapshot.state.score == (1, 0))

    async with window() as user:
        await user.settle()
        bar = user.page.commentary.typing
        assert bar.minute.placeholderText() == "46"
        user.type(bar.minute, "30")
        user.type(bar.entry, "Ibarra is booked.")
        user.press("Add", bar)
        await user.settle()
        typed = [(str(comment.minute), comment.text) for comment in user.snapshot.comments]
        assert typed == [("30", "Ibarra is booked."), ("46", "Goal! Ada Quill sweeps it into the net.")]
        user.click_row(user.page.commentary.list, "Goal!")
        user.press("Delete", user.page.commentary)
        await user.until(lambda: user.snapshot.state.score == (0, 0))
        user.window.menus.undo.trigger()
        await user.until(lambda: user.snapshot.state.score == (1, 0))


async def test_the_preview_says_what_was_left_out(window):
    async with window() as user:
        user.press("Paste commentary")
        form = await user.dialog(PasteForm)
        form.text.setPlainText("\n".join(f"14/03/2026, 20:08 - Pat Lowe: {minute} {text}" for minute, text in LINES))
        await user.submit(form)
        form = await user.dialog(Preview)
        assert form.notes.isVisible() and "Pat Lowe" in form.notes.text()
        form.reject()


async def test_fixes_made_in_the_preview_outlast_a_later_copy_of_the_file(window, tmp_path):
    async with window() as user:
        drop(user, match_file(tmp_path, LINES[:-1], venue="Key Road"))
        form = await user.dialog(Preview)
        form.lines.setData(form.lines.index(2, 0), "14")
        form.sheets["home"].starters.insertPlainText("Zed Pardoe\n")
        form.venue.setText("Quay Road")
        await accept_preview(user)
        drop(user, match_file(tmp_path, venue="Key Road"))
        await accept_preview(user)
        match, state = user.snapshot.match, user.snapshot.state
        assert (len(match.comments), str(state.goals[0].minute), match.venue) == (len(LINES), "14", "Quay Road")
        assert "Zed Pardoe" in match.home_sheet.starters


async def test_following_an_open_match_again_does_not_save_over_another_window(window, tmp_path):
    (live := tmp_path / "live.txt").write_text("1' First Half begins.\n")
    async with window() as user:
        desk = user.workspace
        match = await desk.follow(await desk.feeds.open(str(live), ("Ash", "Yew")))
        await match.autosave.flush()
        with Store() as other:
            work = other.load(match.id).work
            other.save_work(match.id, work.with_piece(replace(work.piece, byline="Pat Lowe")))
            match.change_piece("renaming", name="Mine")
            await desk.follow(await desk.feeds.open(str(live), ("Ash", "Yew")))
            await match.autosave.flush()
            assert other.load(match.id).work.piece.byline == "Pat Lowe"
        await desk.close(match)


async def test_pasting_dropping_a_growing_file_and_the_library(window, tmp_path):
    (tmp_path / "empty.txt").touch()
    season = [{"home": home, "away": "Verano", "commentary": [{"text": "A quiet day."}]} for home in ("Elm", "Oak")]
    (tmp_path / "season.json").write_text(json.dumps(season))
    (tmp_path / "live.txt").write_text("1' First Half begins.\n")
    async with window() as user:
        user.press("Paste commentary")
        form = await user.dialog(PasteForm)
        form.text.setPlainText("\n".join(f"{minute} {text}" for minute, text in LINES[::-1]))
        await user.submit(form)
        form = await user.dialog(Preview)
        assert "12 with a minute, from 1 to 90+3" in form.clock.text()
        user.type(form.teams["home"], "Verano")
        user.type(form.teams["away"], "Aldwick")
        user.type(form.sheets["away"].starters, "Ada Quill, Dot Hale")
        user.type(form.sheets["home"].starters, "Ines Roca")
        for _ in range(2):
            user.press("Swap home and away", form)
        assert form.sheets["home"].changed and form.sheets["home"].sheet.starters == ("Ines Roca",)
        user.press("Swap home and away", form)
        form.lines.setData(form.lines.index(2, 0), "14")
        await accept_preview(user)
        assert (user.snapshot.state.home, user.snapshot.state.score) == ("Aldwick", (2, 1))
        assert str(user.snapshot.state.goals[0].minute) == "14"

        drop(user, tmp_path / "empty.txt", tmp_path / "season.json")
        form = await user.dialog(Preview)
        assert "empty.txt: it is empty" in user.notices
        form.which.setCurrentIndex(1)
        await accept_preview(user)
        assert user.snapshot.match.home == "Oak"

        user.window.getting_in.follow.trigger()
        form = await user.dialog(FollowForm)
        form.sources.setCurrentIndex(FILE)
        for box, text in ((form.path, str(tmp_path / "live.txt")), (form.home, "Ash"), (form.away, "Yew")):
            user.type(box, text)
        await user.submit(form)
        with (tmp_path / "live.txt").open("a") as live:
            live.write("4' A corner comes to nothing.\n")
        await user.until(lambda: len(user.page.commentary.list.comments) == 2)

        user.window.tabs.tabCloseRequested.emit(0)
        await user.until(lambda: user.window.tabs.count() == 2)
        user.window.getting_in.library.trigger()
        library = await user.dialog(Library)
        await user.until(lambda: len(library.matches.rows) == 3)
        user.type(library.query, "oak")
        await user.until(lambda: len(library.matches.rows) == 1)
        user.click(library.delete)
        await user.submit(await user.dialog(Confirmation))
        await user.until(lambda: not library.matches.rows)
        library.query.setText("quill")
        await user.until(lambda: library.matches.rows)
        await user.submit(library)
        assert [match.match.home for match in user.workspace.matches] == ["Ash", "Aldwick"]
