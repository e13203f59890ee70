import json

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from app.window.dialogs.event_form import EventForm
from app.window.dialogs.team_sheets import TeamSheetsForm
from app.window.dialogs.versions import Versions
from tests.window.driver import CONTROL
from tests.window.matches import LINES, accept_preview, match_file

Key = Qt.Key


async def test_sentences_are_edited_in_place_and_every_step_is_undone(window, tmp_path):
    async with window([match_file(tmp_path)]) as user:
        await accept_preview(user)
        original = user.text
        user.click_words("rising drive")
        user.type(user.manuscript, "oops")
        user.key(Key.Key_Z, CONTROL)
        await user.until(lambda: user.text == original)

        user.click_words("rising drive")
        assert user.page.commentary.chosen.text == LINES[4][1]
        user.type(user.manuscript, " of ")
        user.manuscript.save()
        await user.settle()  # the page is drawn again in mid-word
        QApplication.clipboard().setText("real\n⚽🔥 venom!")
        user.key(Key.Key_V, CONTROL)
        user.key(Key.Key_Backspace)
        user.key(Key.Key_Return, CONTROL)
        user.type(user.manuscript, "Nobody moved.")
        user.key(Key.Key_Return)
        await user.settle()
        told = [sentence.text for sentence in user.snapshot.article.sentences]
        place = told.index("Nobody moved.")
        assert "rising drive of real ⚽🔥 venom against" in told[place - 1]

        user.press("Move it earlier")
        await user.settle()
        assert user.snapshot.article.sentences[place - 1].text == "Nobody moved."
        for _ in range(len("Nobody moved.") + 5):  # stops at the sentence's start
            user.key(Key.Key_Backspace)
        user.key(Key.Key_Return)
        await user.settle()
        assert [s.text for s in user.snapshot.article.sentences] == told[:place] + told[place + 1 :]

        user.click_words("fierce volley")
        user.press("Drop")
        await user.until(lambda: "fierce volley" not in user.text)
        user.click_row(user.page.commentary.list, "fierce volley")
        user.press("Add to report")
        await user.until(lambda: "fierce volley" in user.text)
        user.click_row(user.page.commentary.list, "Finch heads")
        assert ["corner over the bar" in m.cursor.selectedText() for m in user.manuscript.extraSelections()].count(True)
        user.click_words("corner over")
        user.press("Pin")
        user.choose(user.page.shape.presets, "Flash")
        await user.settle()
        assert "corner over the bar" in user.text and "venom" in user.text

        user.manuscript.choose("headline")
        third = user.snapshot.article.headlines[2]
        user.choose(user.page.report.wordings, third)
        await user.until(lambda: user.text.startswith(third))
        shaped = user.text
        steps = len(user.workspace.current.history.past)
        for _ in range(steps):
            user.key(Key.Key_Z, CONTROL)
        await user.until(lambda: user.text == original)
        for _ in range(steps):
            user.window.menus.redo.trigger()
        await user.until(lambda: user.text == shaped)


async def test_corrections_flow_into_the_report_and_flag_kept_text(window, tmp_path):
    async with window([match_file(tmp_path, home="<i>Aldwick</i> & Co")]) as user:
        await accept_preview(user)
        assert "<i>Aldwick</i> && Co" in user.window.tabs.tabText(0)
        user.click_words(user.snapshot.article.sentences[0].text[:40])
        user.press("Pin")
        user.window.menus.versions.trigger()
        versions = await user.dialog(Versions)
        user.type(versions.name, "As tracked")
        user.key(Key.Key_Return)
        await user.until(lambda: versions.list.rows)
        user.press("Close", versions)

        user.click_row(user.page.events.list, "Inés Roca")
        user.press("Delete", user.page.events)
        await user.settle()
        assert user.snapshot.state.score == (2, 0)
        assert "2-1" in user.snapshot.article.paragraphs[0]
        assert "match has changed" in user.page.checks.list.rows[0].detail

        user.click_row(user.page.commentary.list, "Finch heads")
        user.press("Add event")
        form = await user.dialog(EventForm)
        form.player.setCurrentText("Cora Finch")
        form.minute.setText("soon")
        user.click(form.ok)
        await user.until(lambda: "not a minute" in form.error.text())
        form.minute.setText("52")
        await user.submit(form)
        user.page.line_ups.fix.trigger()
        form = await user.dialog(TeamSheetsForm)
        form.editors["home"].bench.selectAll()
        user.type(form.editors["home"].bench, "Dorothy Hale")
        await user.submit(form)
        await user.settle()
        assert [goal.player for goal in user.snapshot.state.goals] == ["Ada Quill", "Cora Finch", "Dorothy Hale"]

        user.page.export.labels.trigger()
        await user.choose_file(tmp_path / "labels.jsonl")
        await user.until((tmp_path / "labels.jsonl").exists)
        marks = [json.loads(line)["marks"] for line in (tmp_path / "labels.jsonl").read_text().splitlines()]
        assert marks == [[["scorer", "Cora Finch", "home"]], []]

        user.window.menus.versions.trigger()
        versions = await user.dialog(Versions)
        await user.until(lambda: "Roca" in versions.comparison.toPlainText())
        assert user.snapshot.article.headline[-8:] in versions.comparison.toPlainText()
        await user.submit(versions)
        await user.settle()
        assert user.snapshot.state.score == (2, 1)

        def nameless(widget):
            own_text = isinstance(widget, QAbstractButton) and widget.text()
            return widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not (widget.accessibleName() or own_text)

        assert not [
            w
            for w in user.page.findChildren(QWidget)
            if nameless(w) and w.isVisible() and w.parent() is not user.page.side
        ]
