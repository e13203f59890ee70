"""Training, and the list of trained models. `show_training` opens it."""

import asyncio
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from app.bridge.tasks import explain
from app.bridge.workspace import Workspace
from app.window.dialogs.form import Form
from app.window.dialogs.questions import Confirmation
from app.window.dialogs.training_order import TrainingOrder
from app.window.dialogs.training_process import TrainingProcess
from app.window.dialogs.training_progress import TrainingProgress
from app.window.rows import Row, RowList
from app.window.widgets import STRETCH, button, column, label, row
from ml.catalogue import TRAINED_STAGES, adapter_folder
from ml.training import library
from ml.training.library import TrainedModel
from ml.training.progress import ProgressReport

_WHEN = (
    "Open matches keep what has already been read and written: "
    "close one and open it from the library to have it all done again."
)


def show_training(parent: QWidget, workspace: Workspace) -> "Training":
    """There is one for a window. Closing it hides it, and a run goes on."""
    dialog = parent.window().findChild(Training) or Training(parent, workspace)
    dialog.attempt(dialog.refresh())
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
    return dialog


class Training(Form):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Train a model", "Train", "Close")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self._workspace = workspace
        self._process: TrainingProcess | None = None
        self._name = ""  # of the model being trained
        self._outcome = ""
        self.order, self.progress = TrainingOrder(self.tasks), TrainingProgress()
        self.ok.clicked.disconnect()  # this form stays open
        self.ok.clicked.connect(lambda: self.attempt(self.submit()))
        self.cancel = self.add_button("Cancel training", self._cancel)
        self.models = RowList("Trained models")
        self.use = button("Make default", lambda: self.attempt(self._use()))
        self.put_back = button("Put the shipped one back", lambda: self.attempt(self._put_back()))
        self.resume = button("Resume", self._resume)
        self.delete = button("Delete…", lambda: self.attempt(self._delete()))
        self.note = label(role="muted", wrap=True)
        actions = (row(self.use, self.put_back, STRETCH), row(self.resume, self.delete, STRETCH))
        left = column(self.order, self.progress, spacing=12)
        left.setStretch(1, 1)
        body = row(left, column(label("Trained models", "heading"), self.models, *actions, self.note), spacing=20)
        body.setStretch(0, 5)
        body.setStretch(1, 4)
        self.lay_out(body)
        self.resize(940, 620)
        self.models.picked.connect(self._enable)
        self._enable()

    @property
    def chosen(self) -> TrainedModel | None:
        return self.models.chosen.value if self.models.chosen else None

    async def submit(self) -> None:
        self._start(self.order.arguments())

    async def refresh(self) -> None:
        self.models.fill([self._row(model) for model in await asyncio.to_thread(library.trained_models)])
        self._enable()

    def _row(self, model: TrainedModel) -> Row:
        unfinished = "training" if model.name == self._name else "unfinished"
        status = "in use" if model.in_use else "" if model.finished else unfinished
        return Row(model.name, " · ".join(filter(None, (model.name, status))), model.summary, value=model)

    def _enable(self) -> None:
        model, running = self.chosen, self._process is not None
        own = model is not None and model.origin == "library" and model.name != self._name
        replaced = {r.value.stage for r in self.models.rows if r.value.in_use and r.value.origin == "library"}
        self.order.setEnabled(not running)
        self.ok.setEnabled(not running)
        self.cancel.setEnabled(running)
        self.use.setEnabled(bool(own and model and model.finished and not model.in_use))
        self.put_back.setEnabled(bool(model and model.stage in replaced and model.stage in TRAINED_STAGES))
        self.resume.setEnabled(bool(own and model and not model.finished and not running))
        self.delete.setEnabled(own)

    def _start(self, arguments: Sequence[str]) -> None:
        if not self._process:
            self.complain("")
            self._process = TrainingProcess(self, self._workspace.preferences["models_folder"], self._report)
            self.progress.begin()
            self._enable()
            # The workspace's task, so that it outlives this dialog's closing and ends with the window.
            self._workspace.tasks.start(self._train(self._process, arguments))

    async def _train(self, process: TrainingProcess, arguments: Sequence[str]) -> None:
        self._outcome = "Cancelled before it had begun."
        try:
            await process.run(arguments)
        except Exception as error:
            self._outcome, message = "Training failed.", explain(error)
            self.complain(message)
            if not self.isVisible():
                self._workspace.failed.emit(f"Training failed. {message}")
        self._process, self._name = None, ""
        self.progress.rest(self._outcome)
        await self.refresh()

    def _report(self, event: ProgressReport) -> None:
        if event["event"] == "step":
            self.progress.show_step(self._name, event)
        elif event["event"] == "started":
            self._name = event["model"]
            self.tasks.start(self.refresh())
        elif event["event"] == "finished":
            self._outcome = f"{self._name} is trained, and is in the list."
        elif event["event"] == "cancelled" and event["resumable"]:
            self._outcome = f"Cancelled. Resume {self._name} to go on from its checkpoint."

    def _cancel(self) -> None:
        if self._process:
            self._process.cancel()
            self.progress.rest("Cancelling…")

    def _resume(self) -> None:
        if model := self.chosen:
            self._start([f"--resume={model.folder}"])

    async def _use(self) -> None:
        if model := self.chosen:
            await self._change(model.stage, library.make_default, model.name)

    async def _put_back(self) -> None:
        if model := self.chosen:
            await self._change(model.stage, library.put_back, model.stage)

    async def _delete(self) -> None:
        if model := self.chosen:
            text = f"{model.name} will be deleted. This cannot be undone."
            if await Confirmation(self, "Delete this model?", text, "Delete").answer():
                await self._change(model.stage, library.delete, model.name)

    async def _change(self, stage: str, change: Callable[[str], object], name: str) -> None:
        def work() -> tuple[bool, str]:
            before = adapter_folder(stage)
            change(name)
            return adapter_folder(stage) != before, library.what_is_used(stage)

        changed, used = await asyncio.to_thread(work)
        if changed:
            self._workspace.scheduler.start()  # the model process holds the old weights
        self.note.setText(f"{used} {_WHEN}" if changed and stage in TRAINED_STAGES else used)
        await self.refresh()
