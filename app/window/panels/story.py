"""What a piece is about: whose readers it is for, what it leads on, and the editor's notes and quotes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QWidget

from app.bridge.workspace import Workspace
from app.window.dialogs.context import NoteForm, QuoteForm
from app.window.dialogs.round_up import RoundUpForm
from app.window.widgets import STRETCH, action, button, check_box, column, framed, label, named, row, tool
from core.match import SIDES
from core.report.article import Quote


def _choice(name: str, tip: str) -> QComboBox:
    box = named(QComboBox(minimumContentsLength=12), name)
    box.setToolTip(tip)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


def _fill(box: QComboBox, choices: Sequence[tuple[str, str | None]], chosen: str | None) -> None:
    if [(box.itemText(n), box.itemData(n)) for n in range(box.count())] != list(choices):
        box.clear()
        for text, value in choices:
            box.addItem(text, value)
        box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 24)
    if not box.view().isVisible():
        box.setCurrentIndex(next((n for n, (_, value) in enumerate(choices) if value == chosen), 0))


class StoryControls(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._listed: tuple[object, ...] = ()
        self.side = _choice("Written for", "A club’s version puts that club first. The facts are the same.")
        self.angle = _choice("Lead on", "The story that the headline and the opening tell")
        self.half_time = check_box("Stop at half-time", False)
        self.half_time.setToolTip("Tell the first half only, however far the match has gone")
        self.matches = button("Choose the matches…", self._ask_matches)
        self._one_match = framed(column(label("Written for"), self.side, self.half_time, spacing=4))
        self._added = column(spacing=2)
        adding = row(button("Add a note…", self._ask_note), button("Add a quote…", self._ask_quote), STRETCH)
        self.setLayout(column(label("Lead on"), self.angle, self._one_match, self.matches, adding, self._added))
        self.side.activated.connect(lambda: self._set("choosing a side", side=self.side.currentData()))
        self.angle.activated.connect(lambda: self._set("choosing an angle", angle=self.angle.currentData()))
        self.half_time.toggled.connect(lambda on: self._change("stopping at half-time", half_time=on))
        workspace.status_changed.connect(self._redraw)

    def _redraw(self) -> None:
        if not (match := self._workspace.current) or not (snapshot := match.snapshot):
            return
        piece, settings = match.work.piece, match.work.settings
        clubs = [(f"{snapshot.match.team(side)} readers", side) for side in SIDES]
        _fill(self.side, [("Neutral readers", None), *clubs], settings.side)
        angles = sorted((angle.label, angle.id) for angle in snapshot.draft.angles)
        _fill(self.angle, [("The best story", None), *angles], settings.angle)
        with QSignalBlocker(self.half_time):
            self.half_time.setChecked(piece.half_time)
        self._one_match.setVisible(not piece.round_up)
        self.matches.setVisible(bool(piece.round_up))
        listed: tuple[str | Quote, ...] = (*settings.notes, *settings.quotes)
        if listed != self._listed:
            self._listed = listed
            self._list(listed)

    def _list(self, added: Sequence[str | Quote]) -> None:
        while (item := self._added.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        for one in added:
            kind, text = ("note", one) if isinstance(one, str) else ("quote", f"{one.speaker}: “{one.words}”")
            line = row(label(text, wrap=True))
            line.setContentsMargins(8, 4, 0, 4)
            line.setStretch(0, 1)
            frame = framed(line, "quiet")
            line.addWidget(tool(action(frame, f"Remove the {kind}", partial(self._remove, one), picture="close")))
            self._added.addWidget(frame)

    def _change(self, label: str, **parts: Any) -> None:
        if match := self._workspace.current:
            match.change_piece(label, **parts)

    def _set(self, label: str, **settings: Any) -> None:
        if match := self._workspace.current:
            match.change_piece(label, settings=replace(match.work.settings, **settings))

    def _add(self, words: str | Quote) -> None:
        if match := self._workspace.current:
            label = "adding a note" if isinstance(words, str) else "adding a quote"
            home = match.snapshot.home_for(words) if match.snapshot else None
            match.change_piece(label, **match.work.piece.adding(words, home))

    def _remove(self, gone: str | Quote) -> None:
        if match := self._workspace.current:
            notes, quotes = match.work.settings.notes, match.work.settings.quotes
            rest = {"notes": tuple(n for n in notes if n != gone), "quotes": tuple(q for q in quotes if q != gone)}
            self._set("removing a note" if isinstance(gone, str) else "removing a quote", **rest)

    def _ask_note(self) -> None:
        if self._workspace.current:
            NoteForm(self, self._add).open()

    def _ask_quote(self) -> None:
        if (match := self._workspace.current) and match.snapshot:
            had = match.work.settings.quotes
            offers = [quote for quote in match.snapshot.draft.quotes if all(q.words != quote.words for q in had)]
            QuoteForm(self, offers, match.snapshot.told_matches, self._add).open()

    def _ask_matches(self) -> None:
        if match := self._workspace.current:
            chosen = match.work.piece.round_up
            RoundUpForm(
                self, self._workspace, chosen, lambda ids: self._change("choosing matches", round_up=ids)
            ).open()
