"""What an empty window says."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QWidget

from app.window.theme import icon, serif
from app.window.widgets import STRETCH, button, column, framed, label, row


class Welcome(QWidget):
    def __init__(self, ways_in: Sequence[tuple[QAction, str]]) -> None:
        super().__init__()
        badge, title = label(), label("Which match are you covering?")
        badge.setPixmap(icon("matchdesk").pixmap(56, 56))
        title.setFont(serif(28, bold=True))
        promise = label("Matchdesk reads the commentary, keeps the score and drafts the report as you go.", "muted")
        for centred in (badge, title, promise):
            centred.setAlignment(Qt.AlignmentFlag.AlignCenter)
        grid = QGridLayout()
        grid.setHorizontalSpacing(18)
        grid.setVerticalSpacing(10)
        grid.setContentsMargins(24, 24, 28, 24)
        for number, (way, explanation) in enumerate(ways_in):
            grid.addWidget(button(way.iconText(), way.trigger, "" if number else "primary"), number, 0)
            grid.addWidget(label(explanation, "muted"), number, 1)
        choices = row(STRETCH, framed(grid, "card"), STRETCH, margin=12)
        self.setLayout(column(STRETCH, badge, title, promise, choices, STRETCH, spacing=10))
