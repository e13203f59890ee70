import json

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from app.window.dialogs.event_form import EventForm
from app.window.dialogs.team_sheets import TeamSheetsForm
from app.window.dialogs.versions import Versions
from core.readers.files import read_file
from tests.window.driver import CONTROL
from tests.window.matches import LINES, accept_preview, match_file

Key = Qt.Key


def passage(user, words):
    return next(one for one in user.page.report.page.copy.body if words in one.text)


async def test_the_report_is_an_ordinary_document_and_undo_outlasts_a_restart(window, tmp_path):
    async with window([match_file(tmp_path)]) as user:
        await accept_preview(user)
        report, original = user.page.report, user.text
        user.click_words("Quill")
        user.type(user.manuscript, "oops")
        user.key(Key.Key_Z, CONTROL)
        await user.until(lambda: user.text == original)
        assert not user.workspace.current.work.piece.copy

        *_, one, two = (s for s in user.snapshot.article.sentences if s.kind == "goal")
        user.click_words(one.text)
        user.key(Key.Key_Return)
        user.type(user.manuscript, "Nobody moved. ")
        report.page.finish()
        await user.settle()  # a new snapshot leaves the half-typed paragraph alone
        QApplication.clipboard().setText("Not ⚽🔥 one.\r\n\r\nThen it\x00 rained. ")
        user.key(Key.Key_V, CONTROL)
        assert f"{one.text}\nNobody moved. Not ⚽🔥 one.\nThen it rained." in user.text
        assert report.count.text().startswith(f"{user.snapshot.article.words + 6} of 400")
        assert passage(user, "rained").sources == ()

        user.manuscript.setTextCursor(user.manuscript.document().find(two.text))
        user.key(Key.Key_X, CONTROL)
        report.page.finish()
        await user.settle()
        user.click_words("⚽🔥 one.")
        user.type(user.manuscript, " ")
        user.key(Key.Key_V, CONTROL)
        assert passage(user, two.text).sources == two.sources

        across = user.manuscript.document().find(one.text)
        across.setPosition(across.selectionEnd() - 1)
        across.setPosition(user.manuscript.document().find("Nobody").selectionEnd(), across.MoveMode.KeepAnchor)
        user.manuscript.setTextCursor(across)
        user.type(user.manuscript, " and no one")
        assert passage(user, f"{one.text[:-1]} and no one moved.").sources == one.sources
        user.page.commentary.list.light([])
        user.click_words("rained")
        user.press("Move the sentence earlier")
        assert f"{two.text} Then it rained." in user.text
        user.press("Drop")
        user.click_words("no one")
        assert user.page.commentary.chosen.id in one.sources

        user.key(Key.Key_F, CONTROL)
        named = user.text.count("Verano")
        user.type(report.finder.wanted, "Verano")
        user.key(Key.Key_Return)
        assert report.finder.result.text().endswith(f"of {named}")
        user.type(report.finder.replacement, "Verano B")
        user.press("Replace")
        assert user.text.count("Verano B") == 1
        user.window.menus.undo.trigger()
        user.press("Replace all")
        assert (user.text.count("Verano B"), "rained" in user.text) == (named, False)
        assert passage(user, "no one").sources == one.sources
        user.type(report.page.byline, "Jo Penn")  # and quit at once
        edited = user.text

    async with window() as user:
        await user.settle()
        assert user.text.split() == edited.split()
        steps = len(user.workspace.current.history.past)
        for _ in range(steps):
            user.key(Key.Key_Z, CONTROL)
        await user.until(lambda: user.text == original)
        for _ in range(steps):
            user.window.menus.redo.trigger()
        assert user.text.split() == edited.split()


async def test_the_copy_is_the_editors_and_the_rest_is_suggested(window, tmp_path):
    async with window([match_file(tmp_path)]) as user:
        await accept_preview(user)
        report, match, bar = user.page.report, user.workspace.current, user.page.report.suggestions
        match.seek(len(LINES) - 2)
        await user.settle()
        user.click_words(user.snapshot.article.sentences[-1].text)
        user.type(user.manuscript, " Ibara shoke her head, as did Ibarra and Quill's mum. ")
        assert [word.selectedText() for word in user.manuscript.misspelt] == ["Ibara", "shoke"]
        for word, choice in (("Ibara", "Ibarra"), ("shoke", "Add to the dictionary")):
            inside = user.manuscript.document().find(word)
            inside.setPosition(inside.selectionStart() + 2)
            report.proofing.offer(user.manuscript, user.manuscript.cursorRect(inside).center())
            user.choose(report.proofing, choice)
            report.proofing.close()
        assert "Ibarra shoke" in user.text and not user.manuscript.misspelt
        await user.activate()
        theirs = user.text

        match.seek(None)
        await user.until(lambda: bar.current and bar.current.reason == "goal")
        assert user.text == theirs and "Hale" in bar.current.new.text
        goal = bar.current.new
        assert any("2-1" in row.detail for row in user.page.checks.list.rows)
        user.press("Accept")
        assert user.text.index(goal.text) > user.text.index("mum") and passage(user, goal.text).sources == goal.sources
        await user.settle()
        user.press("Refuse all")
        theirs = user.text
        await user.settle()
        assert not bar.isVisible() and user.page.checks.list.rows

        user.choose(user.page.shape.presets, "Brief")
        await user.until(lambda: bar.isVisible() and not bar.current)
        assert user.text == theirs
        user.press("Review")
        user.press("Accept all")
        assert len(user.text) < len(theirs) and "Ibarra shoke" in user.text

        await user.settle()
        user.click_row(user.page.commentary.list, "Finch heads")
        user.press("Add to report")
        await user.until(lambda: bar.current and bar.current.reason == "asked")
        user.key(Key.Key_Return, CONTROL)
        assert user.page.commentary.chosen.id in passage(user, "Finch").sources

        report.page.choose("headline")
        other = next(text for text in user.snapshot.draft.headlines if text != report.page.headline.toPlainText())
        await user.settle()
        user.choose(report.wordings, other)
        assert user.text.startswith(other)
        report.hand_back.trigger()
        await user.settle()
        assert user.manuscript.toPlainText() == user.snapshot.draft.text


async def test_corrections_flow_into_the_report_and_flag_kept_text(window, tmp_path):
    async with window([match_file(tmp_path, home="<i>Aldwick</i> & Co")]) as user:
        await accept_preview(user)
        assert "<i>Aldwick</i> && Co" in user.window.tabs.tabText(0)
        user.click_words(user.snapshot.article.sentences[0].text[:40])
        user.type(user.manuscript, "!")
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
        assert "now 2-0" in user.page.checks.list.rows[0].detail

        user.click_row(user.page.commentary.list, "Finch heads")
        user.press("Add event")
        form = await user.dialog(EventForm)
        form.player.box.setCurrentText("Cora Finch")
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
        versions.facts_too.setChecked(True)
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


async def test_a_begun_paragraph_outlasts_a_redraw_and_undo_brings_back_what_was_typed_over(window, tmp_path):
    async with window([match_file(tmp_path, LINES[:4])]) as user:
        await accept_preview(user)
        user.manuscript.setFocus()
        user.key(Key.Key_End, CONTROL)
        user.key(Key.Key_Return)
        user.page.report.page.finish()
        user.workspace.current.receive(read_file(match_file(tmp_path, LINES[:5]))[0])
        await user.until(lambda: "31st" in user.text)
        user.type(user.manuscript, "My own closing words.")
        QApplication.clipboard().setText("\nAnd a pasted line.")
        user.key(Key.Key_V, CONTROL)
        written = user.text
        assert "\nMy own closing words.\nAnd a pasted line." in written
        user.manuscript.selectAll()
        user.type(user.manuscript, "x")
        user.key(Key.Key_Z, CONTROL)
        await user.until(lambda: user.text == written)
