"""Choosing which model words the report."""

import asyncio

from PySide6.QtWidgets import QLayout, QLineEdit, QRadioButton, QWidget

from app.bridge.large_model import LargeModel
from app.window.dialogs.form import Form, labelled
from app.window.widgets import column, field, framed, label
from core.store.secrets import set_secret
from ml.large.choice import LARGE, QUICK, Choice
from ml.large.files import NEEDS, SIZE, is_on_disk
from ml.large.server import server_address, server_key


def _option(button: QRadioButton, about: str) -> QLayout:
    return column(button, label(about, "muted", wrap=True), spacing=2)


class RewriterForm(Form):
    def __init__(self, parent: QWidget, large: LargeModel) -> None:
        super().__init__(parent, "Choose the rewriter", "Use it")
        self._large, choice = large, large.choice
        self.quick, self.large = QRadioButton("&Quick"), QRadioButton("&Large")
        self.server = QRadioButton("Your own &server")
        self.address = field("Address", choice.rewriter if choice.is_server else "", "http://localhost:11434/v1")
        self.model = field("Model", choice.model, "Needed if the server has several")
        self.key = field("Key", hint="If it needs one. Kept in the system keyring")
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        details = framed(labelled(("&Address", self.address), ("&Model", self.model), ("&Key", self.key)))
        details.setEnabled(False)
        self.server.toggled.connect(details.setEnabled)
        size = "It is on this computer." if is_on_disk() else f"It is {SIZE}."
        self.lay_out(
            label("Whichever you choose, every sentence is checked against its comment.", wrap=True),
            _option(self.quick, "Small and built in. It edits the commentary lightly."),
            _option(self.large, f"Other wordings, which arrive slowly and may be no better. {size} It needs {NEEDS}."),
            _option(self.server, "OpenAI-compatible, such as Ollama or LM Studio. Comments are sent to it."),
            details,
        )
        (self.server if choice.is_server else self.quick if choice.is_quick else self.large).setChecked(True)
        self.setMinimumWidth(540)

    async def submit(self) -> None:
        choice = Choice(QUICK if self.quick.isChecked() else LARGE)
        if self.server.isChecked():
            choice = Choice(server_address(self.address.text()), self.model.text().strip())
            if key := self.key.text().strip():
                await asyncio.to_thread(set_secret, server_key(choice.rewriter), key)
        self._large.choose(choice)
