"""Length, presets and the reranker's controls. None of them runs a model."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QMenu, QScrollArea, QSlider

from app.bridge.workspace import Workspace
from app.window.dialogs.questions import NameForm
from app.window.widgets import STRETCH, action, button, column, framed, label, no_mnemonic, row, slider
from core.report.article import ArticleSettings

PRESETS = {"Flash": 80, "Half-time": 200, "Short": 300, "Standard": 400, "Long": 600}
WEIGHTS = ("importance", "fluency", "redundancy")
_CONTROLS = {  # a setting: its title, range, slider steps to the unit, and what it does
    "words": ("Word budget", 40, 1000, 1, "Every goal is told, however short the report"),
    "importance": ("Importance", 0, 100, 100, "Favour the moments that the selector scores highest"),
    "fluency": ("Fluency", 0, 100, 100, "Favour sentences that read well"),
    "redundancy": ("Redundancy", 0, 100, 100, "Avoid sentences like those already chosen"),
    "eta": ("Fluency scale (eta)", 20, 2000, 1, "Fluency is 1 − perplexity / eta, so a lower eta judges more harshly"),
    "fluency_floor": ("Fluency floor", 0, 100, 100, "Less fluent wordings are not used"),
}


def with_weight(settings: ArticleSettings, name: str, value: float) -> ArticleSettings:
    """The other two weights share the rest, in the proportion they had."""
    first, second = (other for other in WEIGHTS if other != name)
    had = getattr(settings, first) + getattr(settings, second)
    share = round((1 - value) * (getattr(settings, first) / had if had > 1e-6 else 0.5), 6)
    weights: dict[str, Any] = {name: value, first: share, second: max(0.0, round(1 - value - share, 6))}
    return replace(settings, **weights)


class ShapePanel(QScrollArea):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Shape")
        self._workspace = workspace
        self.setProperty("role", "bare")
        self.presets = QMenu("Pre&sets", self)
        self.presets.aboutToShow.connect(self._offer_presets)
        self.sliders: dict[str, QSlider] = {}
        self._values = {name: label(role="muted") for name in _CONTROLS}
        headings = {"words": "Length", "importance": "What fills it", "eta": "How well it must read"}
        body = column(margin=10, spacing=2)
        for name, (title, lowest, highest, _, tip) in _CONTROLS.items():
            control = slider(title, lowest, highest, tip)
            control.setSingleStep(1 if highest == 100 else 10)
            control.setPageStep(10 * control.singleStep())
            control.valueChanged.connect(partial(self._slide, name))
            self.sliders[name] = control
            if name in headings:
                body.addSpacing(0 if name == "words" else 12)
                body.addWidget(label(headings[name], "heading"))
            body.addLayout(row(label(title), STRETCH, self._values[name]))
            body.addWidget(control)
        body.addSpacing(12)
        reset = button("Reset", lambda: self._use(ArticleSettings()))
        body.addLayout(row(button("Save as a preset…", self._ask_name), reset, STRETCH))
        body.addStretch()
        self.setWidget(framed(body))
        workspace.status_changed.connect(self._redraw)

    def _redraw(self) -> None:
        match = self._workspace.current
        self.presets.setEnabled(bool(match))
        for name, control in self.sliders.items() if match else ():
            value, steps = getattr(match and match.work.settings, name), _CONTROLS[name][3]
            with QSignalBlocker(control):
                control.setValue(round(value * steps))
            self._values[name].setText(f"{value:.0%}" if steps == 100 else f"{value:.0f}")

    def _slide(self, name: str, position: int) -> None:
        if match := self._workspace.current:
            value: Any = position / 100 if _CONTROLS[name][3] == 100 else position
            old = match.work.settings
            self._use(with_weight(old, name, value) if name in WEIGHTS else replace(old, **{name: value}), name)

    def _use(self, settings: ArticleSettings, run: str = "") -> None:
        if match := self._workspace.current:
            match.change("shaping the report", run, settings=settings)

    def _offer_presets(self) -> None:
        self.presets.clear()
        if not (match := self._workspace.current):
            return
        own = {name: ArticleSettings(**saved) for name, saved in self._workspace.preferences["presets"].items()}
        built_in = {name: replace(match.work.settings, words=words) for name, words in PRESETS.items()}
        for group in (built_in, own):
            for name, settings in group.items():
                title = f"{no_mnemonic(name)}, {settings.words} words"
                offer = action(self.presets, title, partial(self._use, settings))
                offer.setCheckable(True)
                offer.setChecked(settings == match.work.settings)
                self.presets.addAction(offer)
            self.presets.addSeparator()
        self.presets.addAction(action(self.presets, "Save as a preset…", self._ask_name))
        for name in (name for name, settings in own.items() if settings == match.work.settings):
            self.presets.addAction(action(self.presets, f"Forget “{no_mnemonic(name)}”", partial(self._forget, name)))

    def _ask_name(self) -> None:
        NameForm(self, "Save as a preset", self._save).open()

    def _save(self, name: str) -> None:
        if match := self._workspace.current:
            preferences = self._workspace.preferences
            preferences["presets"] = preferences["presets"] | {name: asdict(match.work.settings)}

    def _forget(self, name: str) -> None:
        preferences = self._workspace.preferences
        preferences["presets"] = {key: saved for key, saved in preferences["presets"].items() if key != name}
