"""A tab for each piece of the match in view, and the ways to make another."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from uuid import uuid4

from PySide6.QtCore import QPoint, QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QMenu, QTabBar

from app.bridge.open_match import OpenMatch
from app.bridge.workspace import Workspace
from app.window.dialogs.questions import NameForm
from app.window.dialogs.round_up import RoundUpForm
from app.window.widgets import action, fill_menu, no_mnemonic, plain_tip
from core.copy.pieces import Piece
from core.match import SIDES
from core.report.article import ArticleSettings

_KINDS = (
    Piece(name="Half-time", settings=ArticleSettings(words=200), half_time=True),
    Piece(name="Flash", settings=ArticleSettings(words=80)),
    Piece(name="Brief", settings=ArticleSettings(words=60)),
    Piece(name="Web report"),
)
_WORDS_A_MATCH = 100  # of a round-up


class PieceTabs(QTabBar):
    def __init__(self, workspace: Workspace, finish_typing: Callable[[], None]) -> None:
        super().__init__(expanding=False, elideMode=Qt.TextElideMode.ElideNone, usesScrollButtons=True)
        self.setAccessibleName("Pieces")
        self._workspace, self._finish_typing = workspace, finish_typing
        self._shown: list[tuple[str, str]] = []
        self._gathered: tuple[object, ...] = ()
        self.kinds = QMenu("&New piece", self)
        self.kinds.aboutToShow.connect(self._offer_kinds)
        self.rename = action(self, "&Rename the piece…", self._ask_name)
        self.duplicate = action(self, "D&uplicate the piece", self._duplicate)
        self.delete = action(self, "&Delete the piece", self._delete)
        self.piece_actions = [self.rename, self.duplicate, self.delete]
        self._menu = fill_menu(QMenu(self), self.piece_actions)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._pop_up)
        self.tabBarDoubleClicked.connect(lambda: self.rename.trigger())
        self.currentChanged.connect(self._view)
        workspace.status_changed.connect(self._redraw)

    def minimumSizeHint(self) -> QSize:
        """Qt would keep room for scroll buttons beside a single tab."""
        return super().minimumSizeHint().boundedTo(self.sizeHint())

    def _redraw(self) -> None:
        match = self._workspace.current
        pieces = match.work.pieces if match else ()
        for one in (self.kinds.menuAction(), *self.piece_actions):
            one.setEnabled(bool(match))
        self.delete.setEnabled(len(pieces) > 1)
        with QSignalBlocker(self):
            if (shown := [(piece.id, piece.name) for piece in pieces]) != self._shown:
                self._shown = shown
                while self.count():
                    self.removeTab(0)
                for piece in pieces:
                    self.setTabToolTip(self.addTab(no_mnemonic(piece.name)), plain_tip(piece.name))
            self.setCurrentIndex(pieces.index(match.work.piece) if match else -1)
        wanted = (match.id, match.work.in_view, match.work.piece.round_up) if match else ()
        if wanted != self._gathered:
            self._gathered = wanted
            if match and match.work.piece.round_up:
                self._workspace.tasks.start(self._workspace.gather(match.work.piece.round_up))

    def _settled(self) -> OpenMatch | None:
        self._finish_typing()
        return self._workspace.current

    def _view(self, index: int) -> None:
        piece_id = self._shown[index][0]
        if match := self._settled():
            match.view_piece(piece_id)

    def _pop_up(self, point: QPoint) -> None:
        if self.tabAt(point) >= 0:
            self.setCurrentIndex(self.tabAt(point))
        self._menu.popup(self.mapToGlobal(point))

    def _offer_kinds(self) -> None:
        self.kinds.clear()
        if match := self._workspace.current:
            for kind in _KINDS:
                title = f"{kind.name}, {kind.settings.words} words"
                self.kinds.addAction(action(self.kinds, title, partial(self._add, kind)))
            self.kinds.addSeparator()
            shown = match.work.piece
            shape = ArticleSettings() if shown.half_time or shown.round_up else shown.settings
            for side in SIDES:
                club = (match.snapshot.match if match.snapshot else match.match).team(side)
                kind = Piece(name=club, settings=replace(shape, side=side, angle=None))
                self.kinds.addAction(action(self.kinds, f"For {no_mnemonic(club)} readers", partial(self._add, kind)))
            self.kinds.addSeparator()
            ask = action(self.kinds, "Round-up…", lambda: RoundUpForm(self, self._workspace, (), self._round_up).open())
            self.kinds.addAction(ask)

    def _round_up(self, others: tuple[str, ...]) -> None:
        settings = ArticleSettings(words=min(1000, _WORDS_A_MATCH * (1 + len(others))))
        self._add(Piece(name="Round-up", settings=settings, round_up=others))

    def _add(self, kind: Piece) -> None:
        if match := self._settled():
            taken = {piece.name for piece in match.work.pieces}
            name = next(name for n in count(1) if (name := f"{kind.name} {n}" if n > 1 else kind.name) not in taken)
            work = match.work.with_piece(replace(kind, id=uuid4().hex, name=name, byline=match.work.piece.byline))
            match.change("adding a piece", pieces=work.pieces, in_view=work.in_view)

    def _duplicate(self) -> None:
        if match := self._settled():
            self._add(match.work.piece)

    def _delete(self) -> None:
        if (match := self._settled()) and (rest := tuple(p for p in match.work.pieces if p is not match.work.piece)):
            match.change("deleting a piece", pieces=rest, in_view=rest[max(0, self.currentIndex() - 1)].id)

    def _ask_name(self) -> None:
        if match := self._settled():
            form = NameForm(self, "Rename the piece", lambda name: match.change_piece("renaming a piece", name=name))
            form.name.setText(match.work.piece.name)
            form.name.selectAll()
            form.open()
