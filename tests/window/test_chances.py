"""Chances on show and corrected, names linked to the sheet, and a doubtful event's candidates."""

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from app.window.dialogs.event_form import EventForm
from app.window.dialogs.play_form import PlayForm
from app.window.dialogs.team_sheets import TeamSheetsForm
from tests.window.matches import LINES, accept_preview, match_file


def retype(user, player, text):
    player.box.setCurrentText("")
    user.type(player.box, text)


def has_room(widget):
    return widget.height() >= widget.heightForWidth(widget.width())


def timeline_tips(timeline):
    tips = set()
    for x in range(0, timeline.width(), 6):
        QApplication.sendEvent(timeline, QHelpEvent(QEvent.Type.ToolTip, QPoint(x, 20), QPoint(x, 20)))
        tips.add(QToolTip.text())
    QToolTip.hideText()
    return " ".join(tips)


async def test_chances_are_counted_drawn_and_corrected(window, tmp_path):
    async with window([match_file(tmp_path, [*LINES[:4], *LINES[5:9], *LINES[10:]])]) as user:
        await accept_preview(user)
        panel = user.page.chances
        user.page.go_to(panel.list)
        assert panel.totals.figures == {"Chances described": (4, 1), "On target": (2, 1), "Big chances": (2, 1)}
        assert panel.note.isVisible() and "Not official" in panel.note.text()
        assert "Wide: Bea Marsh" in timeline_tips(user.page.replay.timeline)

        user.click_row(panel.list, "Marsh")
        user.press("Change…", panel)
        form = await user.dialog(PlayForm)
        retype(user, form.shooter, "finch")
        retype(user, form.creator, "Quill")
        retype(user, form.stopper, "Ibara")
        form.outcome.setCurrentText("Saved")
        await user.submit(form)
        await user.settle()
        play = user.snapshot.state.plays[0]
        assert (play.shooter, play.creator, play.stopper) == ("Cora Finch", "Ada Quill", "Luz Ibarra")
        assert panel.totals.figures["On target"] == (3, 1)
        assert not user.snapshot.share.material.usable(play.id) and "wide" not in user.text

        panel.view.setCurrentIndex(1)
        counts = {row.title: row.lead for row in panel.list.rows}
        assert counts == {"Cora Finch": "2", "Ada Quill": "1", "Dot Hale": "1", "Inés Roca": "1"}
        assert "1 created" in panel.list.rows[1].detail
        panel.view.setCurrentIndex(0)

        user.press("Add…", panel)
        form = await user.dialog(PlayForm)
        form.team.setCurrentIndex(1)
        form.outcome.setCurrentText("Scored")
        retype(user, form.shooter, "Soler")
        form.minute.setText("75")
        await user.submit(form)
        await user.settle()
        assert user.snapshot.state.score == (2, 2) and panel.totals.figures["Chances described"] == (4, 2)

        user.click_row(panel.list, "Over")
        user.press("Delete", panel)
        await user.settle()
        assert panel.totals.figures["Chances described"] == (3, 2)
        user.window.menus.undo.trigger()
        await user.settle()
        assert panel.totals.figures["Chances described"] == (4, 2)


async def test_a_shared_surname_is_settled_in_one_click_and_typed_names_are_linked(window, tmp_path):
    async with window([match_file(tmp_path, LINES[:4])]) as user:
        await accept_preview(user)
        user.page.line_ups.fix.trigger()
        sheets = await user.dialog(TeamSheetsForm)
        user.type(sheets.editors["home"].starters, "Eve Quill (Quilly, @evie_q), Sergia Aguero, ")
        await user.submit(sheets)
        await user.settle()
        offer = user.page.events.candidates
        assert user.snapshot.state.goals[0].doubts and offer.isVisible()
        other = ({"Ada Quill", "Eve Quill"} - {user.snapshot.state.goals[0].player}).pop()
        user.press(f"{other} (Aldwick Rovers)", offer)
        await user.settle()
        (goal,) = user.snapshot.state.goals
        assert (goal.player, goal.doubts) == (other, ()) and other in user.text and not offer.isVisible()

        for typed, meant in (("quilly", "Eve Quill"), ("Agüero", "Sergia Aguero"), ("Nia Trialist", "Nia Trialist")):
            user.page.events.ask_change(user.snapshot.state.goals[0])
            form = await user.dialog(EventForm)
            for refused, cause in (("Quill", "Eve Quill or Ada Quill"), ("Roca", "Sporting Verano")):
                retype(user, form.player, refused)
                user.click(form.ok)
                await user.until(lambda form=form, cause=cause: cause in form.error.text() and form.ok.isEnabled())
                await user.until(lambda form=form: has_room(form.player.note) and has_room(form.player))
                assert cause in form.player.note.text() and not form.error.isVisible()
            form.player.box.setCurrentText(typed)
            await user.submit(form)
            await user.settle()
            assert user.snapshot.state.goals[0].player == meant
