"""Two systems, or two settings, side by side and beside the reference report."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFrame, QSpinBox

from app.bridge.inspecting import Inspecting, Latest
from app.window.inspector.view import Reader, View, card, heading, split, system_box
from app.window.panels.shaping import WEIGHTS, with_weight
from app.window.widgets import STRETCH, check_box, column, label, named, row
from core.inspection.differences import differences
from core.report.article import ArticleSettings
from core.text import word_count
from ml.research.systems import DEFAULT, find_system


class Contender:
    """Its settings are its own: changing them leaves the editor's report alone."""

    def __init__(self, inspecting: Inspecting, name: str, written: Callable[[], None]) -> None:
        self._inspecting, self._written = inspecting, written
        self.settings = (
            inspecting.workspace.current.work.settings if inspecting.workspace.current else ArticleSettings()
        )
        self.text = ""
        self.system, self.length = system_box(f"System {name}", "summarizer"), label(role="muted")
        self.reader = Reader(f"Article {name}", prose=True)
        self.numbers = {key: named(QSpinBox(), f"{key.title()} {name}") for key in ("words", *WEIGHTS)}
        for key, box in self.numbers.items():
            box.setKeyboardTracking(False)
            box.setRange(*((40, 1000) if key == "words" else (0, 100)))
            box.setSingleStep(10 if key == "words" else 5)
            box.setSuffix("" if key == "words" else "%")
            box.valueChanged.connect(partial(self._set, key))
        controls = row(*(column(label(k.title(), "muted"), box, spacing=2) for k, box in self.numbers.items()))
        self.frame: QFrame = card(row(heading(name), self.system, STRETCH, self.length), controls, self.reader)
        self._writing = Latest(inspecting.tasks, lambda why: self._show("", why))
        self.system.activated.connect(self._chosen)

    def refresh(self) -> None:
        name, settings = self.system.currentData(), self.settings
        reranks = name in ("", DEFAULT) or find_system("summarizer", name).reranked
        for key, box in self.numbers.items():
            with QSignalBlocker(box):
                box.setValue(settings.words if key == "words" else round(100 * getattr(settings, key)))
            box.setEnabled(key == "words" or reranks)
        match, workings = self._inspecting.match, self._inspecting.workings
        assert match and workings

        async def write() -> None:
            if name:
                self._show("", f"Running {name}…")
                text = await self._inspecting.summarize(name, workings.match, settings)
            else:
                text = await match.analysis.ask(lambda desk: desk.article(settings).text)
            self._show(text, "It wrote nothing.")

        self._writing.run((name, settings, workings.match, None if name else workings.article), write)

    def _chosen(self) -> None:
        self._writing.cancel()  # choosing a system again tries it again
        self.refresh()

    def _set(self, key: str, value: int) -> None:
        old = self.settings
        self.settings = replace(old, words=value) if key == "words" else with_weight(old, key, value / 100)
        self.refresh()

    def _show(self, text: str, otherwise: str) -> None:
        self.text, self.reader.empty = text, otherwise
        self.reader.viewport().update()
        self._written()


class ComparisonView(View):
    def __init__(self, inspecting: Inspecting) -> None:
        super().__init__(inspecting)
        self.sides = [Contender(inspecting, name, self._mark) for name in "AB"]
        self.sides[1].system.setCurrentText("longest")
        self.marked = check_box("&Mark what only one of A and B says", True)
        self.reference = Reader("Reference report", "This match has no reference report.", prose=True)
        self.length = label(role="muted")
        self._marking = Latest(inspecting.tasks, inspecting.failed.emit)
        reference = card(row(heading("Reference report"), STRETCH, self.length), self.reference)
        layout = column(split(*((side.frame, 1) for side in self.sides), (reference, 1)), self.marked)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.marked.toggled.connect(self._mark)

    def refresh(self) -> None:
        report = self.inspecting.match and self.inspecting.match.report or ""
        self.reference.fill([("\n".join(filter(str.strip, report.splitlines())), "")] if report else ())
        self.length.setText(f"{word_count(report)} words" * bool(report))
        for side in self.sides:
            side.refresh()

    def _mark(self) -> None:
        one, other = (side.text for side in self.sides)
        marked = self.marked.isChecked() and bool(one and other)

        async def mark() -> None:
            for side, pieces in zip(self.sides, await asyncio.to_thread(differences, one, other), strict=True):
                side.reader.fill([(text, "marked" if differs and marked else "") for text, differs in pieces])
                own = sum(word_count(text) for text, differs in pieces if differs)
                side.length.setText((f"{word_count(side.text)} words" + f", {own} marked" * marked) * bool(side.text))

        self._marking.run((one, other, marked), mark)
