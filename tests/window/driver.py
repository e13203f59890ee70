"""Uses the real window as a person would. It waits for what it expects, and never for a fixed time."""

import asyncio
import time
from contextlib import asynccontextmanager

from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLabel, QLineEdit

from app.window.window import MainWindow

CONTROL = Qt.KeyboardModifier.ControlModifier


class Driver:
    def __init__(self, window, patience):
        self.window, self.page, self.workspace = window, window.page, window.workspace
        self.manuscript = window.page.report.page.body
        self.patience = patience

    @property
    def snapshot(self):
        return self.workspace.snapshot

    @property
    def text(self):
        """The whole page."""
        return "\n".join(filter(None, (field.toPlainText() for field in self.page.report.page.fields)))

    @property
    def notices(self):
        labels = self.window.notices.findChildren(QLabel)
        return " ".join(label.text() for label in labels if label.isVisible())

    async def until(self, condition):
        deadline = time.monotonic() + self.patience
        while not (result := condition()):
            assert time.monotonic() < deadline, f"Gave up waiting. Notices: {self.notices}"
            await asyncio.sleep(0.01)
        return result

    async def settle(self):
        """Until the match in view is read, written and drawn."""

        def settled():
            match = self.workspace.current
            return match and match.snapshot and match.snapshot.complete and match.analysis.idle

        await self.until(settled)

    async def dialog(self, kind):
        found = await self.until(lambda: next((d for d in self.window.findChildren(kind) if d.isVisible()), None))
        found.activateWindow()
        await self.until(lambda: QApplication.activeWindow() is found)
        return found

    async def submit(self, form):
        """Press its main button, and wait for it to close."""
        closed = []
        form.accepted.connect(lambda: closed.append(True))
        self.click(form.ok)
        await self.until(lambda: closed or form.error.isVisible())
        assert closed, form.error.text()
        await self.activate()

    async def choose_file(self, path):
        dialog = await self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        await self.activate()

    async def activate(self):
        """With no window manager, nothing else hands the keyboard back after a dialog."""
        if not any(dialog.isVisible() for dialog in self.window.findChildren(QDialog)):
            self.window.activateWindow()
            await self.until(lambda: self.window.isActiveWindow() or QApplication.activeModalWidget())

    def click(self, widget):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton)

    def press(self, text, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        self.click(next(b for b in buttons if b.isVisible() and text in (b.text(), b.accessibleName())))

    def choose(self, menu, text):
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text().startswith(text)).trigger()

    def click_row(self, view, text):
        model = view.model()
        index = next(model.index(n, 0) for n in range(model.rowCount()) if text in model.index(n, 0).data())
        view.doItemsLayout()
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())

    def click_words(self, words):
        """Put the caret just after these words of the report."""
        cursor = self.manuscript.document().find(words)
        assert not cursor.isNull(), self.text
        cursor.clearSelection()
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self.manuscript.setFocus()
        point = self.manuscript.cursorRect(cursor).center()
        QTest.mouseClick(self.manuscript.viewport(), Qt.MouseButton.LeftButton, pos=point)

    async def add_words(self, text, after=None, at_the_caret=False):
        """Type in the report, by default at its end, and wait for the copy to be checked."""
        if after:
            self.click_words(after)
        elif not at_the_caret:
            self.manuscript.setFocus()
            self.key(Qt.Key.Key_End, CONTROL)
        self.type(self.manuscript, text)
        self.page.report.page.finish()
        await self.settle()

    def type(self, widget, text):
        widget.setFocus()
        QTest.keyClicks(widget, text)

    def key(self, key, modifiers=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(QApplication.focusWidget() or self.window, key, modifiers)


@asynccontextmanager
async def open_window(models, files=(), demo=False, patience=30, offer_large=False):
    window = MainWindow(models)
    window.resize(1366, 730)
    running = asyncio.ensure_future(window.run(files, demo, offer_large))
    driver = Driver(window, patience)
    try:
        await driver.until(window.isVisible)
        await driver.activate()
        yield driver
        window.close()
        await driver.until(running.done)
        running.result()
    finally:
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)
        for dialog in window.findChildren(QDialog):
            dialog.reject()
        await asyncio.sleep(0)
        QApplication.clipboard().clear()  # the offscreen one would free its content after Python has ended
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
