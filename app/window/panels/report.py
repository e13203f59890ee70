"""The report panel: the page, and what can be done to a sentence."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QToolButton, QWidget

from app.bridge.workspace import Workspace
from app.window.panels.manuscript import HEADLINE, Manuscript
from app.window.widgets import (
    STRETCH,
    action,
    column,
    fill_menu,
    label,
    named,
    no_mnemonic,
    plain_tip,
    row,
    set_role,
    tool,
)
from core.article.edits import Edits
from core.report.article import Article, Sentence

_ORIGINS = {
    "rewritten": "Rewritten from the commentary",
    "composed": "Composed from the events",
    "edited": "Your words",
}
_HINT = "Click any sentence to edit it, or to see where it came from."


class ReportPanel(QFrame):
    sources_picked = Signal(list)  # comment ids

    def __init__(self, workspace: Workspace, *buttons: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self._match = workspace.current
        self._article: Article | None = None
        self.setProperty("role", "card")
        self.page = Manuscript()
        self.count, self.note = label(role="muted"), label(_HINT, "muted")
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.new = action(self, "&New sentence", self.page.start_sentence, "Ctrl+Return")
        self.pin = action(self, "&Pin the sentence", self._pin, "Ctrl+P", "Pin")
        self.pin.setCheckable(True)
        self.earlier = action(self, "Move it &earlier", lambda: self._move(-1), "Alt+Up", picture="up")
        self.later = action(self, "Move it &later", lambda: self._move(1), "Alt+Down", picture="down")
        self.drop = action(self, "&Drop the sentence", self._drop, "Ctrl+Shift+D", "Drop")
        self.undrop = action(self, "&Bring back dropped sentences", self._undrop)
        self.wordings = QMenu("Other &wordings", self, toolTipsVisible=True)
        self.wordings.aboutToShow.connect(self._offer_wordings)
        self.reword = named(QToolButton(), "Other wordings")
        self.reword.setText("Other wordings ▾")
        self.reword.setMenu(self.wordings)
        self.reword.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.sentence_actions: list[QAction | QMenu] = [self.new, self.wordings, self.pin]
        self.sentence_actions += [self.earlier, self.later, self.drop, self.undrop]
        self._menu = fill_menu(QMenu(self), self.sentence_actions)
        top = row(label("Report", "heading"), self.count, STRETCH, *buttons, spacing=8)
        top.setContentsMargins(6, 2, 2, 4)
        tools = [tool(one) for one in (self.pin, self.earlier, self.later, self.drop)]
        bottom = row(self.reword, *tools, STRETCH, tool(self.new), spacing=0)
        self.note.setContentsMargins(9, 4, 6, 0)
        self.setLayout(column(top, self.page, self.note, bottom, margin=6, spacing=4))
        self.page.chosen_changed.connect(self._describe)
        self.page.picked.connect(self._picked)
        self.page.written.connect(self._write)
        self.page.customContextMenuRequested.connect(self._pop_up)
        workspace.switched.connect(self._switch)
        workspace.redrawn.connect(self._redraw)

    def _switch(self) -> None:
        self.page.finish()  # into the match that it was typed in
        self._match = self._workspace.current
        self.page.choose(None)
        self.page.verticalScrollBar().setValue(0)

    def _redraw(self) -> None:
        snapshot = self._workspace.snapshot
        unread = snapshot and snapshot.match.comments and not snapshot.tracked and not snapshot.article.sentences[1:]
        self._article = snapshot.article if snapshot and not unread else None
        self.page.setPlaceholderText("" if self._article else "The report appears here as the commentary is read.")
        self.page.show_article(self._article)
        budget = snapshot.inputs.work.settings.words if snapshot else 0
        self.count.setText(f"{self._article.words} of {budget} words" if self._article else "")
        self._describe()

    def _describe(self) -> None:
        sentence, article = self.page.chosen, self._article
        in_body = bool(sentence and sentence.id != HEADLINE and sentence.text)
        for one in (self.pin, self.earlier, self.later, self.drop):
            one.setEnabled(in_body)
        self.new.setEnabled(bool(article))
        self.undrop.setEnabled(bool(self._match and self._match.work.edits.dropped))
        self.pin.setChecked(bool(sentence and sentence.pinned))
        self.reword.setEnabled(bool(self._wordings()))
        self.wordings.setEnabled(self.reword.isEnabled())
        doubts = (sentence.doubts if sentence.id != HEADLINE else article.doubts) if sentence and article else ()
        if doubts:
            note = f"⚠ {' '.join(doubts)}"
        elif sentence and sentence.id == HEADLINE:
            note = "Type over the headline, or choose another under Other wordings."
        elif sentence:
            note = _ORIGINS[sentence.origin] + " · pinned, so it will not change by itself" * sentence.pinned
        else:
            note = _HINT
        ranking = ", ".join(f"{name} {value:.2f}" for name, value in sentence.ranking.items()) if sentence else ""
        self.note.setText(note)
        self.note.setToolTip(plain_tip(f"{note}\n{ranking}".strip()))
        set_role(self.note, "warning" if doubts else "muted")

    def _wordings(self) -> list[str]:
        if not (sentence := self.page.chosen) or not self._article:
            return []
        return list(self._article.headlines if sentence.id == HEADLINE else dict.fromkeys(sentence.alternatives))

    def _offer_wordings(self) -> None:
        self.wordings.clear()
        for text in self._wordings():
            shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, 900)
            offer = action(self.wordings, no_mnemonic(shown), partial(self._use, text))
            offer.setToolTip(plain_tip(text))
            self.wordings.addAction(offer)

    def _use(self, text: str) -> None:
        self.page.finish()
        if sentence := self.page.chosen:
            self._write(sentence, text, None, run="")

    def _write(self, sentence: Sentence, text: str, before: Sentence | None, run: str | None = None) -> None:
        if not self._match or not (article := self._article):
            return
        edits = self._match.work.edits
        if sentence.id == HEADLINE:
            edits = edits.with_headline(text or None, article)
        elif text:
            edits = edits.accept(edits.reword(sentence, text).kept[-1], article)
            edits = edits.move(sentence.id, None if before.id == HEADLINE else before.id) if before else edits
        else:
            edits = edits.drop(sentence.id)
        self._match.change("editing", sentence.id if run is None else run, edits=edits)

    def _settled(self) -> tuple[Edits, Sentence] | None:
        """The edits and the chosen sentence, with what was just typed in both."""
        self.page.finish()
        if not self._match or not (sentence := self.page.chosen):
            return None
        edits = self._match.work.edits
        return edits, next((kept for kept in edits.kept if kept.id == sentence.id), sentence)

    def _apply(self, label: str, edits: Edits) -> None:
        if self._match:
            self._match.change(label, edits=edits)

    def _pin(self) -> None:
        pinning = self.pin.isChecked()
        if settled := self._settled():
            edits, sentence = settled
            self._apply("pinning", edits.pin(sentence) if pinning else edits.unpin(sentence.id))

    def _drop(self) -> None:
        if settled := self._settled():
            self._apply("dropping a sentence", settled[0].drop(settled[1].id))

    def _undrop(self) -> None:
        if self._match:
            self._apply("bringing sentences back", replace(self._match.work.edits, dropped=()))

    def _move(self, by: int) -> None:
        if (settled := self._settled()) and self._article:
            edits, sentence = settled
            ids: list[str | None] = [None, *(other.id for other in self._article.sentences)]
            if sentence.id in ids and 1 <= (place := ids.index(sentence.id) + by) < len(ids):
                self._apply("moving a sentence", edits.move(sentence.id, ids[place - (by < 0)]))

    def _picked(self) -> None:
        self.sources_picked.emit(list(self.page.chosen.sources) if self.page.chosen else [])

    def _pop_up(self, point: QPoint) -> None:
        self.page.setTextCursor(self.page.cursorForPosition(point))
        self._menu.popup(self.page.viewport().mapToGlobal(point))
