"""The page of the match in view: header above, three columns below, and how they light one another up."""

from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from app.bridge.workspace import Workspace
from app.window.getting_out import GettingOut
from app.window.panels.chance_list import ChancePanel
from app.window.panels.check_list import CheckPanel
from app.window.panels.commentary import CommentaryPanel
from app.window.panels.event_list import EventPanel
from app.window.panels.line_ups import LineUpPanel
from app.window.panels.notices import Notices
from app.window.panels.replay import ReplayBar
from app.window.panels.report import ReportPanel
from app.window.panels.scoreboard import Scoreboard
from app.window.panels.shaping import ShapePanel
from app.window.panels.status import StatusBar
from app.window.widgets import button, column, framed, menu_button, named


class MatchPage(QWidget):
    def __init__(self, workspace: Workspace, notices: Notices, status: StatusBar) -> None:
        super().__init__()
        self.scoreboard, self.replay = Scoreboard(workspace), ReplayBar(workspace)
        self.commentary = CommentaryPanel(workspace)
        self.events, self.line_ups = EventPanel(workspace), LineUpPanel(workspace)
        self.chances = ChancePanel(workspace)
        self.checks, self.shape = CheckPanel(workspace), ShapePanel(workspace)
        self.export = GettingOut(
            workspace,
            notices,
            finish_typing=lambda: self.report.page.finish(),
            picture=self.replay.timeline.picture,
            show_checks=lambda: self.go_to(self.checks.list),
            tell=lambda text: status.showMessage(text, 6000),
        )
        self.export.setParent(self, self.export.windowFlags())
        self.report = ReportPanel(
            workspace,
            self.shape.presets,
            button("Copy", self.export.copy.trigger),
            menu_button("Export", self.export, "primary"),
        )
        self.side = named(QTabWidget(usesScrollButtons=False), "Match state")
        tabs = {
            "Events": self.events, "Chances": self.chances, "Line-ups": self.line_ups, "To check": self.checks,
            "Shape": self.shape,
        }  # fmt: skip
        for title, panel in tabs.items():
            self.side.addTab(panel, title)
        self.columns = QSplitter(childrenCollapsible=False, handleWidth=8)
        for panel in (self.commentary, self.report, framed(column(self.side, margin=6), "card")):
            self.columns.addWidget(panel)
        self.columns.setStretchFactor(1, 1)
        self.reset_columns()
        header = column(self.scoreboard, self.replay, spacing=2)
        header.setContentsMargins(12, 2, 14, 4)
        layout = column(framed(header, "card"), self.columns, spacing=8)
        layout.setStretch(1, 1)
        self.setLayout(layout)

        for panel in (self.report, self.events, self.chances, self.checks):
            panel.sources_picked.connect(self.commentary.light)
        self.replay.moved.connect(self.commentary.list.go_to_end)
        self.commentary.comment_picked.connect(self.report.page.light)
        self.commentary.told.connect(lambda why_not: notices.announce("telling", why_not))
        self.commentary.comment_picked.connect(lambda: notices.post("telling", ""))
        workspace.switched.connect(lambda: notices.post("telling", ""))
        self.commentary.event_wanted.connect(lambda: self.events.ask_add(self.commentary.chosen))
        self.checks.sentence_picked.connect(self.report.page.choose)
        self.shape.length_wanted.connect(self._type_length)
        self.checks.counted.connect(
            lambda count: self.side.setTabText(
                self.side.indexOf(self.checks), f"To check ({count})" if count else "To check"
            )
        )

    def _type_length(self) -> None:
        self.go_to(self.shape.length)
        self.shape.ensureWidgetVisible(self.shape.length)
        self.shape.length.selectAll()

    def reset_columns(self) -> None:
        self.columns.setSizes([350, 620, 360])

    def go_to(self, widget: QWidget) -> None:
        """Give it the keyboard, bringing its tab forward if it is in one."""
        for index in range(self.side.count()):
            if (tab := self.side.widget(index)) and tab.isAncestorOf(widget):
                self.side.setCurrentIndex(index)
        widget.setFocus()
