"""What to train, and on what."""

from PySide6.QtWidgets import QComboBox, QFileDialog, QSpinBox, QWidget

from app.bridge.tasks import Tasks
from app.window.dialogs.form import labelled
from app.window.dialogs.questions import choose_files
from app.window.widgets import button, check_box, field, named, row
from core.errors import MatchdeskError
from ml.catalogue import TRAINED_STAGES
from ml.research.systems import SYSTEMS
from ml.training.library import TAUGHT_STAGES


class TrainingOrder(QWidget):
    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self.stage = named(QComboBox(), "Model")
        self.stage.addItems(list(dict.fromkeys([*TRAINED_STAGES, *(s for system in SYSTEMS for s in system.stages)])))
        self.house_style = check_box("", True)
        self.corpus = field("Corpus folder")
        self.base = field("Base model", hint="The usual one, or a name or folder")
        self.paper = check_box("The &paper's settings (for a GPU)", False)
        self.minutes = named(QSpinBox(maximum=100_000, suffix=" min"), "Time limit")
        self.minutes.setSpecialValueText("The usual")
        layout = labelled(
            ("&Model", self.stage),
            ("Learn from", self.house_style),
            ("Corpus", row(self.corpus, button("Choose…", lambda: tasks.start(self._choose_corpus())))),
            ("&Base model", self.base),
            ("", self.paper),
            ("Time &limit", self.minutes),
        )
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.stage.currentTextChanged.connect(self._adapt)
        self.house_style.toggled.connect(self._adapt)
        self._adapt()

    def arguments(self) -> list[str]:
        """For `matchdesk train`. A value is joined to its flag, so that none can be taken for a flag."""
        corpus, base, continuing = self.corpus.text().strip(), self.base.text().strip(), self._continuing()
        if not corpus and not continuing:
            raise MatchdeskError("Choose a corpus folder to train on.")
        wanted = {
            "--house-style": continuing,
            f"--data={corpus}": corpus,
            f"--base={base}": base and not continuing,
            "--preset=paper": self.paper.isChecked() and self.stage.currentText() not in TRAINED_STAGES,
            f"--minutes={self.minutes.value()}": self.minutes.value(),
        }
        return [self.stage.currentText(), *(argument for argument, given in wanted.items() if given)]

    def _continuing(self) -> bool:
        return self.house_style.isChecked() and self.stage.currentText() in TAUGHT_STAGES

    def _adapt(self) -> None:
        stage, continuing = self.stage.currentText(), self._continuing()
        self.house_style.setText("My &rewritten sentences" if stage == "rewriter" else "My &corrections")
        self.house_style.setEnabled(stage in TAUGHT_STAGES)
        self.corpus.setPlaceholderText("Optional" if continuing else "A folder with splits.json")
        self.base.setEnabled(not continuing)
        self.paper.setEnabled(stage not in TRAINED_STAGES)

    async def _choose_corpus(self) -> None:
        for folder in await choose_files(self, "Choose the corpus folder", QFileDialog.FileMode.Directory):
            self.corpus.setText(str(folder))
