"""Chances on show and corrected, names linked to the sheet, and a doubtful event's candidates."""

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from app.window.dialogs.event_form import EventForm
from app.window.dialogs.play_form import PlayForm
from tests.window.matches import LINES, accept_preview, match_file


def retype(user, player_box, text):
    player_box.box.setCurrentText("")
    user.type(player_box.box, text)


async def test_chances_are_counted_drawn_and_corrected(window, tmp_path):
    async with window([match_file(tmp_path)]) as user:
        await accept_preview(user)
        user.window.grab().save("/tmp/clubs_0.png")
        panel = user.page.chances
        user.page.go_to(panel.list)
        print([(p.shooter,p.outcome,p.team,p.size) for p in user.snapshot.state.plays], panel.totals.figures)
        user.window.grab().save("/tmp/clubs_1.png")
        user.click_row(panel.list, "Marsh")
        user.press("Change…", panel)
        form = await user.dialog(PlayForm)
        retype(user, form.shooter, "Finsh")
        await user.settle()
        form.grab().save("/tmp/clubs_2.png")
