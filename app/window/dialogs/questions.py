"""Small questions: yes or no, a name, a file."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from app.window.dialogs.form import Form, labelled
from app.window.widgets import field, label
from core.errors import MatchdeskError


class Confirmation(Form):
    """Enter gives the safe answer."""

    def __init__(self, parent: QWidget, title: str, text: str, verb: str, way_out: str = "Cancel") -> None:
        super().__init__(parent, title, verb, way_out)
        self.text = label(text, wrap=True)
        self.lay_out(self.text)
        safe = next(other for other in self.findChildren(type(self.ok)) if other is not self.ok)
        safe.setDefault(True)
        safe.setFocus()


class NameForm(Form):
    def __init__(self, parent: QWidget, title: str, use: Callable[[str], None]) -> None:
        super().__init__(parent, title, "Save")
        self._use = use
        self.name = field("Name")
        self.lay_out(labelled(("&Name", self.name)))

    async def submit(self) -> None:
        if not self.name.text().strip():
            raise MatchdeskError("Give it a name.")
        self._use(self.name.text().strip())


async def choose_files(parent: QWidget, title: str, mode: QFileDialog.FileMode) -> list[Path]:
    return await _chosen(QFileDialog(parent.window(), title, fileMode=mode))


async def choose_destination(parent: QWidget, name: str, kind: str, suffix: str, folder: str = "") -> Path | None:
    dialog = QFileDialog(parent.window(), f"Save as {kind}", folder, filter=f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix.lstrip("."))
    dialog.selectFile(name + suffix)
    return next(iter(await _chosen(dialog)), None)


async def _chosen(dialog: QFileDialog) -> list[Path]:
    result: asyncio.Future[list[str]] = asyncio.get_running_loop().create_future()
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.finished.connect(
        lambda code: None if result.done() else result.set_result(dialog.selectedFiles() if code else [])
    )
    dialog.open()
    return [Path(name) for name in await result]
