"""Turns trouble with the models or the store into a notice that says what to do."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog

from app.bridge.workspace import Workspace
from app.window.dialogs.questions import choose_files
from app.window.panels.notices import Notices


class Troubles:
    def __init__(self, workspace: Workspace, notices: Notices, copy: QAction) -> None:
        self._workspace, self._notices, self._copy = workspace, notices, copy
        workspace.failed.connect(self._failed)
        workspace.status_changed.connect(self._check_saving)
        workspace.scheduler.changed.connect(self._check_models)
        workspace.scheduler.restarted.connect(self._restarted)

    def choose_models_folder(self) -> None:
        self._workspace.tasks.start(self._choose_models_folder())

    async def _choose_models_folder(self) -> None:
        title = "Choose the folder that holds the base models"
        for folder in await choose_files(self._notices, title, QFileDialog.FileMode.Directory):
            self._workspace.preferences["models_folder"] = str(folder)
            self._workspace.scheduler.start()

    def _failed(self, message: str) -> None:
        if not self._notices.texts.get("store", "").startswith(message):
            self._notices.announce("failure", message)

    def _check_saving(self) -> None:
        problem = next((match.autosave.problem for match in self._workspace.matches if match.autosave.problem), "")
        text = problem and f"{problem} Your work is still in this window, and Matchdesk keeps trying to save it."
        self._notices.post("store", text, ("Copy the report", self._copy.trigger))
        if problem and self._notices.texts.get("failure") == problem:
            self._notices.post("failure", "")

    def _check_models(self) -> None:
        scheduler = self._workspace.scheduler
        choices = (("Try again", scheduler.start), ("Choose a models folder…", self.choose_models_folder))
        self._notices.post("models", scheduler.problem, *choices)
        if scheduler.problem:
            self._notices.post("restart", "")
        first_use = "Matchdesk is downloading its language models. This happens once; after it, they work offline."
        self._notices.post("download", first_use if scheduler.download else "", good_news=True)

    def _restarted(self) -> None:
        self._notices.announce("restart", "The models stopped unexpectedly and were restarted. Nothing was lost.")
