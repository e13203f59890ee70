"""The controls that shape the piece in view. None of them runs a model."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QMenu, QScrollArea, QSlider, QSpinBox

from app.bridge.workspace import Workspace
from app.window.dialogs.questions import NameForm
from app.window.panels.story import StoryControls
from app.window.theme import scaled_font
from app.window.widgets import STRETCH, action, button, column, framed, label, named, no_mnemonic, row, slider
from core.report.article import ArticleSettings

PRESETS = {"Brief": 60, "Flash": 80, "Short": 200, "Medium": 300, "Standard": 400, "Long": 600}
WEIGHTS = ("importance", "fluency", "redundancy")
_CONTROLS = {  # a setting: its title, range, slider steps to the unit, and what it does
    "words": ("Length", 40, 1000, 1, "Every goal is told, however short the piece."),
    "importance": ("Biggest moments", 0, 100, 100, "Raise it for the chances that mattered most."),
    "fluency": ("Smooth reading", 0, 100, 100, "Raise it for the chances that read best."),
    "redundancy": ("Variety", 0, 100, 100, "Raise it to skip chances like those told."),
    "fluency_floor": ("Plain wording", 0, 100, 100, "Raise it to swap clumsy sentences for plain."),
    "eta": ("Patience with clumsy wording", 20, 2000, 1, "Lower it to make Smooth reading and Plain wording stricter."),
}
_HEADINGS = {"importance": "What fills the space", "fluency_floor": "How it is worded"}


def with_weight(settings: ArticleSettings, name: str, value: float) -> ArticleSettings:
    """The other two weights share the rest, in the proportion they had."""
    first, second = (other for other in WEIGHTS if other != name)
    had = getattr(settings, first) + getattr(settings, second)
    share = round((1 - value) * (getattr(settings, first) / had if had > 1e-6 else 0.5), 6)
    weights: dict[str, Any] = {name: value, first: share, second: max(0.0, round(1 - value - share, 6))}
    return replace(settings, **weights)


def _numbers(settings: ArticleSettings, but: str = "") -> dict[str, Any]:
    """What the sliders set, and a preset keeps."""
    return {name: getattr(settings, name) for name in _CONTROLS if name != but}


class ShapePanel(QScrollArea):
    length_wanted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Shape")
        self._workspace = workspace
        self.setProperty("role", "bare")
        self.presets = QMenu("&Length", self)
        self.presets.aboutToShow.connect(self._offer_presets)
        self.sliders: dict[str, QSlider] = {}
        self._values = {name: label("words" * (name == "words"), "muted") for name in _CONTROLS}
        self.length = named(QSpinBox(minimum=10, maximum=5000, singleStep=10), "Length in words")
        self.length.valueChanged.connect(partial(self._slide, "words"))
        self.story = StoryControls(workspace)
        self.shortfall = label(role="warning", wrap=True)
        body = column(margin=10, spacing=2)
        for name, (title, lowest, highest, _, effect) in _CONTROLS.items():
            control = slider(title, lowest, highest, effect)
            control.setSingleStep(1 if highest == 100 else 10)
            control.setPageStep(10 * control.singleStep())
            control.valueChanged.connect(partial(self._slide, name))
            self.sliders[name] = control
            if name in _HEADINGS:
                body.addSpacing(10)
                body.addWidget(label(_HEADINGS[name], "heading"))
            explanation = label(effect, "muted", wrap=True)
            explanation.setFont(scaled_font(self, 0.9))
            box = [self.length] * (name == "words")
            body.addLayout(row(label(title, "heading" * (name == "words")), STRETCH, *box, self._values[name]))
            for part in (control, explanation, *((self.shortfall,) if name == "words" else ())):
                body.addWidget(part)
            body.addSpacing(6)
            if name == "words":
                body.addWidget(self.story)
        reset = button("Reset", lambda: self._use(_numbers(ArticleSettings(), but="words")))
        reset.setToolTip("Put these five sliders back. The length, angle, notes and quotes stay.")
        body.addLayout(row(button("Save as a preset…", self._ask_name), reset, STRETCH))
        body.addStretch()
        self.setWidget(framed(body))
        workspace.status_changed.connect(self._redraw)

    def _redraw(self) -> None:
        match = self._workspace.current
        self.presets.setEnabled(bool(match))
        self.shortfall.setText(match.snapshot.draft.shortfall if match and match.snapshot else "")
        self.shortfall.setVisible(bool(self.shortfall.text()))
        for name, control in self.sliders.items() if match else ():
            value, steps = getattr(match and match.work.settings, name), _CONTROLS[name][3]
            with QSignalBlocker(control):
                control.setValue(round(value * steps))
            if name != "words":
                self._values[name].setText(f"{value:.0%}" if steps == 100 else f"{value:.0f}")
            elif value != self.length.value():  # setting it afresh would wipe a number half typed
                with QSignalBlocker(self.length):
                    self.length.setValue(value)

    def _slide(self, name: str, position: int) -> None:
        if match := self._workspace.current:
            value = position / 100 if _CONTROLS[name][3] == 100 else position
            self._use(
                _numbers(with_weight(match.work.settings, name, value)) if name in WEIGHTS else {name: value}, name
            )

    def _use(self, numbers: dict[str, Any], run: str = "") -> None:
        if match := self._workspace.current:
            match.change_piece("shaping the piece", run, settings=replace(match.work.settings, **numbers))

    def _offer_presets(self) -> None:
        self.presets.clear()
        if not (match := self._workspace.current):
            return
        present, own = _numbers(match.work.settings), self._workspace.preferences["presets"]
        for group in ({name: present | {"words": words} for name, words in PRESETS.items()}, own):
            for name, numbers in group.items():
                title = f"{no_mnemonic(name)}, {numbers['words']} words"
                offer = action(self.presets, title, partial(self._use, numbers))
                offer.setCheckable(True)
                offer.setChecked(numbers == present)
                self.presets.addAction(offer)
            self.presets.addSeparator()
        self.presets.addAction(action(self.presets, "Type a length…", self.length_wanted.emit))
        self.presets.addAction(action(self.presets, "Save as a preset…", self._ask_name))
        for name in (name for name, numbers in own.items() if numbers == present):
            self.presets.addAction(action(self.presets, f"Forget “{no_mnemonic(name)}”", partial(self._forget, name)))

    def _ask_name(self) -> None:
        NameForm(self, "Save as a preset", self._save).open()

    def _save(self, name: str) -> None:
        if match := self._workspace.current:
            preferences = self._workspace.preferences
            preferences["presets"] = preferences["presets"] | {name: _numbers(match.work.settings)}

    def _forget(self, name: str) -> None:
        preferences = self._workspace.preferences
        preferences["presets"] = {key: saved for key, saved in preferences["presets"].items() if key != name}
