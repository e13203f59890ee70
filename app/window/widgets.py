"""Small building blocks. Every one shows its text as plain text, whatever it looks like."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Any, TypeVar

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QCompleter,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QSlider,
    QToolButton,
    QVBoxLayout,
    QWidget,
)  # fmt: skip

from app.window.theme import icon

STRETCH = None
Widget = TypeVar("Widget", bound=QWidget)
Part = QWidget | QLayout | None


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    return widget


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def plain_tip(text: str) -> str:
    return f"<qt>{escape(text)}</qt>".replace("\n", "<br>") if text else ""


def abridged(text: str, longest: int) -> str:
    """On one line, and cut between words if it has any."""
    text = " ".join(text.split())
    return text if len(text) <= longest else f"{text[:longest].rsplit(' ', 1)[0]}…"


def no_mnemonic(text: str) -> str:
    """For menus and tabs, which would eat the ampersand of Brighton & Hove."""
    return text.replace("&", "&&")


def named(widget: Widget, name: str) -> Widget:
    """For screen readers."""
    widget.setAccessibleName(name)
    return widget


def field(name: str, text: str = "", hint: str = "") -> QLineEdit:
    return named(QLineEdit(text, placeholderText=hint), name)


class Completer(QCompleter):
    """Its list closes when a shortcut takes the keyboard elsewhere. Qt's stays open, and takes the next letter."""

    def __init__(self, box: QLineEdit, offers: Sequence[str] = ()) -> None:
        super().__init__(box)
        self.offers = QStringListModel(list(offers), self)
        self.setModel(self.offers)
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if old and old is self.parent() and (popup := self.popup()) and new is not popup:
            popup.hide()


def choice(name: str, titles: Mapping[Any, str], chosen: object) -> QComboBox:
    """Its `currentData` is the key of the chosen title."""
    widget = named(QComboBox(), name)
    for key, title in titles.items():
        widget.addItem(title, key)
    widget.setCurrentIndex(list(titles).index(chosen) if chosen in titles else -1)
    return widget


def check_box(text: str, checked: bool) -> QCheckBox:
    widget = QCheckBox(text)
    widget.setChecked(checked)
    return widget


def slider(name: str, lowest: int, highest: int, tip: str) -> QSlider:
    widget = named(QSlider(Qt.Orientation.Horizontal), name)
    widget.setRange(lowest, highest)
    widget.setToolTip(tip)
    return widget


def button(text: str, pressed: Callable[[], object] | None = None, role: str = "") -> QPushButton:
    widget = QPushButton(text, autoDefault=False)
    widget.setProperty("role", role)
    if pressed:
        widget.clicked.connect(lambda: pressed())
    return widget


def action(
    owner: QWidget, text: str, triggered: Callable[[], object], keys: str | QKeySequence.StandardKey = "",
    short: str = "", picture: str = "",
) -> QAction:  # fmt: skip
    """`short` and `picture` are for its button."""
    made = QAction(text, owner)
    made.setShortcuts(keys if isinstance(keys, QKeySequence.StandardKey) else [QKeySequence(keys)])
    shortcut = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    made.setToolTip(made.iconText() + (f" ({shortcut})" if shortcut else ""))
    made.setIconText(short)
    if picture:
        made.setIcon(icon(picture))
        made.setIconVisibleInMenu(False)
    made.triggered.connect(lambda: triggered())
    return made


def tool(source: QAction) -> QToolButton:
    widget = QToolButton()
    widget.setDefaultAction(source)
    widget.setAccessibleName(source.text().replace("&", ""))
    return widget


def fill_menu(menu: QMenu, entries: Iterable[QAction | QMenu | None]) -> QMenu:
    """None is a separator."""
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        elif isinstance(entry, QMenu):
            menu.addMenu(entry)
        else:
            menu.addAction(entry)
    return menu


def menu_button(text: str, menu: QMenu, role: str = "") -> QPushButton:
    widget = button(f"{text} ▾", role=role)
    widget.setAccessibleName(text)
    widget.setMenu(menu)
    return widget


def menu_tool(text: str, menu: QMenu) -> QToolButton:
    """As `menu_button`, without a border."""
    widget = named(QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup), text)
    widget.setText(f"{text} ▾")
    widget.setMenu(menu)
    return widget


def row(*parts: Part, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _box(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _box(QVBoxLayout(), parts, spacing, margin)


def framed(layout: QLayout, role: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def _box(box: QBoxLayout, parts: Iterable[Part], spacing: int, margin: int) -> QBoxLayout:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box
