"""A club's players, as a table that always ends in an empty row."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QHeaderView, QStyledItemDelegate, QTableWidget, QTableWidgetItem, QWidget

from core.clubs.listing import read_members
from core.clubs.people import read_member
from core.errors import MatchdeskError
from core.match import Pronoun, SquadMember

NAME, PRONOUN, KNOWN_AS = range(3)
_PRONOUNS: dict[str, Pronoun | None] = {"": None, "he": "he", "she": "she", "they": "they"}


class _PronounEditor(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, *_where: object) -> QWidget:
        box = QComboBox(parent)
        box.addItems(list(_PRONOUNS))
        box.activated.connect(lambda: self.commitData.emit(box))
        return box


class SquadTable(QTableWidget):
    changed = Signal()  # by a paste, a removal or a finished edit
    pasted = Signal(str)  # why the list was refused; empty if it was taken

    def __init__(self) -> None:
        super().__init__(0, 3)
        self.setAccessibleName("Squad")
        self.setHorizontalHeaderLabels(["Full name", "Pronoun", "Nicknames and @handles"])
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(PRONOUN, QHeaderView.ResizeMode.Fixed)
        self.setColumnWidth(PRONOUN, 80)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        self.setStyleSheet("QTableView { gridline-color: palette(window); }")
        self.setTabKeyNavigation(False)
        self.setEditTriggers(self.editTriggers() | QTableWidget.EditTrigger.SelectedClicked)
        self.setItemDelegateForColumn(PRONOUN, _PronounEditor(self))
        self.itemChanged.connect(self._keep_an_empty_row)

    @property
    def squad(self) -> tuple[SquadMember, ...]:
        if editor := self.indexWidget(self.currentIndex()):  # on macOS a button takes no focus from it
            self.commitData(editor)
        members = []
        for row in range(self.rowCount()):
            typed, others = read_member(self._text(row, NAME)), read_member(f"({self._text(row, KNOWN_AS)})")
            known_as = tuple(dict.fromkeys((*typed.known_as, *others.known_as)))
            if typed.name or known_as:
                members.append(SquadMember(typed.name, _PRONOUNS[self._text(row, PRONOUN)], known_as))
        return tuple(members)

    def fill(self, squad: Sequence[SquadMember]) -> None:
        with QSignalBlocker(self):
            self.setRowCount(0)
            self.setRowCount(len(squad) + 1)
            for row, member in enumerate(squad):
                for column, text in enumerate((member.name, member.pronoun or "", ", ".join(member.known_as))):
                    self.setItem(row, column, QTableWidgetItem(text))

    def paste(self) -> None:
        """Adds the players listed on the clipboard."""
        squad = list(self.squad)
        names = {member.name for member in squad}
        try:
            pasted = {member.name: member for member in read_members(QGuiApplication.clipboard().text())}
        except MatchdeskError as error:
            self.pasted.emit(str(error))
            return
        self.pasted.emit("")
        self.fill([*squad, *(member for name, member in pasted.items() if name not in names)])
        self.changed.emit()

    def remove_chosen(self) -> None:
        for row in sorted({index.row() for index in self.selectedIndexes()}, reverse=True):
            self.removeRow(row)
        self._keep_an_empty_row()
        self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.state() != QTableWidget.State.EditingState:  # or Enter would press the dialog's Save
            self.edit(self.currentIndex())

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint == QStyledItemDelegate.EndEditHint.SubmitModelCache:  # by Enter
            self.setCurrentCell(min(self.currentRow() + 1, self.rowCount() - 1), self.currentColumn())
        self.changed.emit()

    def _text(self, row: int, column: int) -> str:
        return item.text() if (item := self.item(row, column)) else ""

    def _keep_an_empty_row(self) -> None:
        if not self.rowCount() or self._text(self.rowCount() - 1, NAME):
            self.insertRow(self.rowCount())
