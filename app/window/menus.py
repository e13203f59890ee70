"""The menu bar, and the commands that belong to no one panel."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from app.bridge.open_match import OpenMatch
from app.bridge.workspace import Workspace
from app.window.dialogs.clubs import ClubsForm
from app.window.dialogs.earlier_commentary import EarlierCommentaryForm
from app.window.dialogs.versions import Versions
from app.window.getting_in import GettingIn
from app.window.match_page import MatchPage
from app.window.troubles import Troubles
from app.window.widgets import action, fill_menu

_Keys = QKeySequence.StandardKey


class Menus:
    def __init__(
        self, window: QMainWindow, workspace: Workspace, page: MatchPage, getting_in: GettingIn, troubles: Troubles,
        *, set_theme: Callable[[str], None], inspect: Callable[[str], None],
        close_match: Callable[[OpenMatch | None], None], choose_rewriter: Callable[[], None],
    ) -> None:  # fmt: skip
        self._window, self._workspace, self._page = window, workspace, page
        self.undo = action(window, "&Undo", lambda: self._travel(True), _Keys.Undo)
        self.redo = action(window, "&Redo", lambda: self._travel(False), _Keys.Redo)
        self.versions = action(window, "&Versions…", self._versions, _Keys.Save)
        self.earlier = action(window, "Earlier &commentary…", self._earlier_commentary)
        self.clubs = action(window, "Clu&bs…", lambda: workspace.tasks.start(self._clubs()))
        self.style = action(window, "&House style…", lambda: workspace.tasks.start(self._style()))
        self.close = action(window, "&Close the match", lambda: close_match(self._workspace.current), "Ctrl+W")
        self.following = action(window, "Follow the &feed", self._toggle_following)
        self.following.setCheckable(True)
        self.themes = {
            choice: action(window, title, partial(set_theme, choice))
            for choice, title in (("system", "&System theme"), ("light", "&Light"), ("dark", "&Dark"))
        }
        one_theme = QActionGroup(window)
        for theme in self.themes.values():
            theme.setCheckable(True)
            one_theme.addAction(theme)
        places = {
            "&Commentary": page.commentary.list,
            "&Report": page.report.page.body,
            "&Events": page.events.list,
            "Line-&ups": page.line_ups.area,
            "To chec&k": page.checks.list,
            "S&hape": page.shape.sliders["words"],
            "&Timeline": page.replay.timeline,
            "Ch&ances": page.chances.list,
        }
        jumps = [
            action(window, title, partial(page.go_to, widget), f"Ctrl+{number}")
            for number, (title, widget) in enumerate(places.items(), 1)
        ]
        turns = [
            action(window, "&Next match", lambda: self._turn(1), _Keys.NextChild),
            action(window, "&Previous match", lambda: self._turn(-1), _Keys.PreviousChild),
        ]
        leave = action(window, "&Quit", window.close, "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)
        folder = action(window, "Choose the &models folder…", troubles.choose_models_folder)
        self.rewriter = action(window, "Choose the re&writer…", choose_rewriter)
        replay = [page.replay.play, page.replay.back, page.replay.forward, page.replay.latest]
        layout = action(window, "Reset the la&yout", page.reset_columns)
        research: list[QAction | QMenu | None] = [
            action(window, "&Inspector", partial(inspect, "Sentences"), "Ctrl+Shift+I"),
            action(window, "Compare &systems", partial(inspect, "Side by side")),
            action(window, "&Rate articles blind", partial(inspect, "Rating")),
            action(window, "Compare experiment r&uns", partial(inspect, "Runs")),
            None,
            action(window, "&Train a model…", self._train),
            action(window, "&Clean reports…", self._clean_reports),
        ]
        menus: dict[str, list[QAction | QMenu | None]] = {
            "&File": [
                *(way for way, _ in getting_in.ways),
                None,
                page.export,
                None,
                self.clubs,
                self.style,
                self.rewriter,
                folder,
                None,
                self.close,
                leave,
            ],
            "&Edit": [self.undo, self.redo, None, *page.report.editing_actions, None, page.commentary.tell],
            "&Match": [
                *replay,
                None,
                *page.events.event_actions,
                page.chances.add,
                None,
                page.scoreboard.details,
                page.line_ups.fix,
                page.line_ups.keep,
                None,
                self.following,
                self.earlier,
            ],
            "&Report": [
                page.report.tabs.kinds,
                *page.report.tabs.piece_actions,
                None,
                page.shape.presets,
                self.versions,
                None,
                page.export.copy,
                page.export.wordpress,
            ],
            "&View": [*jumps, None, *turns, None, *self.themes.values(), None, layout],
            "Re&search": research,
        }
        for title, entries in menus.items():
            fill_menu(window.menuBar().addMenu(title), entries)
        self._need_a_match = [self.versions, self.earlier, self.close, *jumps, *turns]
        self._workspace.status_changed.connect(self._enable)

    def _enable(self) -> None:
        match = self._workspace.current
        for one in self._need_a_match:
            one.setEnabled(bool(match))
        past, future = (match.history.past, match.history.future) if match else ([], [])
        for one, title, steps in ((self.undo, "&Undo", past), (self.redo, "&Redo", future)):
            one.setText(f"{title} {steps[-1].label}" if steps else title)
            one.setEnabled(bool(steps or match and one is self.undo))  # words just typed are not yet a step
        self.following.setEnabled(bool(match and match.feed_address))
        self.following.setChecked(bool(match and match.following))

    def _travel(self, back: bool) -> None:
        self._page.report.page.finish()
        if match := self._workspace.current:
            match.travel(back)

    def _versions(self) -> None:
        self._page.report.page.finish()
        if match := self._workspace.current:
            Versions(self._window, self._workspace.storage, match).open()

    def _earlier_commentary(self) -> None:
        if match := self._workspace.current:
            EarlierCommentaryForm(self._window, self._workspace, match).open()

    async def _clubs(self) -> None:
        await self._workspace.house.load()  # another window may have changed them
        ClubsForm(self._window, self._workspace.house).open()

    async def _style(self) -> None:
        from app.window.dialogs.house_style import StyleForm  # pydantic is slow to import

        await self._workspace.house.load()
        StyleForm(self._window, self._workspace.house).open()

    def _train(self) -> None:
        from app.window.dialogs.training import show_training

        show_training(self._window, self._workspace)

    def _clean_reports(self) -> None:
        from app.window.dialogs.cleaning import review_cleaning  # an editor never pays for importing it

        review_cleaning(self._window)

    def _toggle_following(self) -> None:
        if match := self._workspace.current:
            (self._workspace.feeds.stop if match.following else self._workspace.feeds.start)(match)

    def _turn(self, by: int) -> None:
        matches = self._workspace.matches
        if match := self._workspace.current:
            self._workspace.view(matches[(matches.index(match) + by) % len(matches)])
