"""What the inspector's views are made of."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFont, QPaintEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QComboBox, QFrame, QLabel, QListWidget, QListWidgetItem, QSplitter, QTextEdit, QWidget

from app.bridge.inspecting import Inspecting
from app.window.rows import paint_hint
from app.window.theme import colours, faded, serif
from app.window.widgets import Part, column, framed, label, named
from core.inspection.workings import InspectedMatch
from ml.research.systems import SystemKind, systems

Excerpt = tuple[str, str]  # text, and "", "strong", "muted", "warning" or "marked"


class View(QWidget):
    needs_match = True

    def __init__(self, inspecting: Inspecting) -> None:
        super().__init__()
        self.inspecting = inspecting

    @property
    def workings(self) -> InspectedMatch:
        """A view that needs a match is shown only while there are some."""
        assert self.inspecting.workings
        return self.inspecting.workings

    def refresh(self) -> None:
        """Called when it comes into view, and at every change while it is there."""
        raise NotImplementedError


class Reader(QTextEdit):
    """Text to read. It goes in through a cursor, so that none of it is taken for markup."""

    def __init__(self, name: str, empty: str = "", prose: bool = False) -> None:
        self.passages: list[Excerpt] = []
        super().__init__()
        self.empty = empty
        self.setAccessibleName(name)
        self.setProperty("role", "bare")
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setTextInteractionFlags(self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard)
        self._font = serif(15) if prose else self.font()

    def fill(self, passages: Sequence[Excerpt]) -> None:
        if list(passages) != self.passages:
            self.passages = list(passages)
            self._write()

    def show_marked(self) -> None:
        """Scroll to the first marked passage."""
        marked = next((n for n, (_, style) in enumerate(self.passages) if style == "marked"), 0)
        cursor = self.textCursor()
        cursor.setPosition(min(sum(len(text) for text, _ in self.passages[:marked]), len(self.toPlainText())))
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.cursorRect(cursor).top() - self.viewport().height() // 3)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.passages:
            self._write()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.passages:
            paint_hint(self, self.empty)

    def _write(self) -> None:
        self.clear()
        c, cursor = colours(), QTextCursor(self.document())
        block = cursor.blockFormat()
        block.setBottomMargin(7)
        cursor.setBlockFormat(block)
        for text, style in self.passages:
            look = QTextCharFormat()
            look.setFont(self._font)
            look.setForeground(QColor({"muted": c.muted, "warning": c.warning}.get(style, c.text)))
            look.setFontWeight(QFont.Weight.DemiBold if style == "strong" else QFont.Weight.Normal)
            if style == "marked":
                look.setBackground(faded(c.marker, 0.45))
                look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
            cursor.insertText(text, look)
        self.moveCursor(QTextCursor.MoveOperation.Start)


def card(*parts: Part) -> QFrame:
    return framed(column(*parts, margin=10), "card")


def heading(text: str) -> QLabel:
    return label(text, "heading")


def caption(text: str, widget: QWidget) -> QLabel:
    """With an ampersand before its Alt key."""
    made = label(text)
    made.setBuddy(widget)
    return made


def split(*parts: tuple[QWidget, int], upright: bool = False) -> QSplitter:
    """Each widget with its share of the room."""
    splitter = QSplitter(Qt.Orientation.Vertical if upright else Qt.Orientation.Horizontal)
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(8)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([1000 * share for _, share in parts])
    return splitter


def system_box(name: str, kind: SystemKind) -> QComboBox:
    """Its data is a system's name, or empty for the desk that is open."""
    box = named(QComboBox(maxVisibleItems=20), name)
    box.addItem("This desk", "")
    box.setItemData(0, "Matchdesk, with the editor’s corrections and edits", Qt.ItemDataRole.ToolTipRole)
    for system in (system for system in systems(kind) if not system.evaluation_only):
        box.addItem(system.name, system.name)
        box.setItemData(box.count() - 1, system.description, Qt.ItemDataRole.ToolTipRole)
    return box


class TickList(QListWidget):
    """Space or a click ticks a line."""

    def __init__(self, name: str, empty: str = "") -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setSpacing(2)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName(name)
        self.empty = empty
        self._keys: list[str] = []

    @property
    def ticked(self) -> list[str]:
        return [key for n, key in enumerate(self._keys) if self.item(n).checkState() == Qt.CheckState.Checked]

    def fill(self, titles: Mapping[str, str], ticked: Sequence[str] = ()) -> None:
        """Titles by key. What was ticked stays so; if nothing was, `ticked` is."""
        ticked = self.ticked or ticked
        self.clear()
        self._keys = list(titles)
        for key, title in titles.items():
            item = QListWidgetItem(title)
            item.setCheckState(Qt.CheckState.Checked if key in ticked else Qt.CheckState.Unchecked)
            self.addItem(item)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.count():
            paint_hint(self, self.empty)
