"""The report panel: a match's pieces, the page, and what can be done to a sentence."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QWidget

from app.bridge.snapshot import Snapshot
from app.bridge.workspace import Workspace
from app.window.editor.find_bar import FindBar
from app.window.editor.manuscript import Manuscript
from app.window.editor.proofing import Proofing
from app.window.panels.piece_tabs import PieceTabs
from app.window.panels.suggestion_bar import SuggestionBar
from app.window.widgets import STRETCH, action, column, label, menu_tool, no_mnemonic, plain_tip, row, set_role, tool
from core.copy.document import HEADLINE, Copy, Passage, copy_of, passage_from, sentences_of
from core.copy.suggestions import Suggestion, accept_all, follows, refuse
from core.report.article import Sentence
from core.text import word_count

_DRAFT = "Matchdesk’s draft. It follows the match until you edit it."
_COPY = "Your copy. Nothing in it changes unless you accept it."
_ORIGINS = {"rewritten": "Rewritten from the commentary.", "composed": "Composed from the events."}


class ReportPanel(QFrame):
    sources_picked = Signal(list, str)  # comment ids, and in a round-up the id of their match

    def __init__(self, workspace: Workspace, lengths: QMenu, *buttons: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self._match, self._piece_id = workspace.current, ""
        self._snapshot: Snapshot | None = None  # only ever of the piece on the page
        self._drawn_from: tuple[object, ...] = ()
        self._doubts: dict[str, tuple[str, ...]] = {}
        self.setProperty("role", "card")
        self.page = Manuscript()
        self.tabs = PieceTabs(workspace, self.page.finish)
        self.finder, self.suggestions = FindBar(self.page), SuggestionBar()
        self.note = label(role="muted", wrap=True)
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.note.setContentsMargins(6, 4, 6, 0)
        self.count = menu_tool("Length", lengths)
        self.wordings = QMenu("Other &wordings", self, toolTipsVisible=True)
        self.wordings.aboutToShow.connect(self._offer_wordings)
        self.reword = menu_tool("Other wordings", self.wordings)
        self.earlier = action(self, "Move the sentence &earlier", lambda: self._move(False), "Alt+Up", picture="up")
        self.later = action(self, "Move the sentence &later", lambda: self._move(True), "Alt+Down", picture="down")
        self.drop = action(self, "&Drop the sentence", self._drop, "Ctrl+Shift+D", "Drop")
        self.hand_back = action(self, "Go &back to Matchdesk’s draft", self._hand_back)
        self.finder.open.setIconText("Find")
        for_a_sentence: list[QAction | QMenu | None] = [self.wordings, self.earlier, self.later, self.drop]
        self.proofing = Proofing(workspace, self.page, for_a_sentence)
        self.editing_actions = [self.finder.open, None, *for_a_sentence, None]
        self.editing_actions += [self.suggestions.accept, self.suggestions.refuse, self.hand_back]
        top = row(self.tabs, menu_tool("New piece", self.tabs.kinds), STRETCH, *buttons)
        top.setContentsMargins(4, 0, 2, 2)
        tools = [tool(one) for one in (self.earlier, self.later, self.drop, self.finder.open)]
        bottom = row(self.reword, *tools, STRETCH, self.count, spacing=0)
        layout = column(top, self.finder, self.page, self.suggestions, self.note, bottom, margin=6, spacing=4)
        layout.setStretchFactor(self.page, 1)
        self.setLayout(layout)
        self.page.changed.connect(self._describe)
        self.page.picked.connect(self._picked)
        self.page.written.connect(self._write)
        for field in self.page.fields:
            field.refused.connect(workspace.failed)
        self.suggestions.ruled.connect(self._rule)
        self.suggestions.looked_at.connect(self._look_at)
        for signal in (workspace.switched, workspace.redrawn, workspace.status_changed):
            signal.connect(self._redraw)

    def _redraw(self) -> None:
        match = self._workspace.current
        if (match, match.work.piece.id if match else "") != (self._match, self._piece_id):
            self.page.turn()  # what was typed goes into the piece that it was typed in
            if match is not self._match:
                self.page.body.forget_clipboard()
            self._match, self._piece_id = match, match.work.piece.id if match else ""
            self._drawn_from = ()
        piece, snapshot = (match.work.piece, match.snapshot) if match else (None, None)
        self._snapshot = snapshot = snapshot if snapshot and snapshot.piece.id == self._piece_id else None
        if self._drawn_from and self._drawn_from[0] is piece and self._drawn_from[1] is snapshot:
            return
        self._drawn_from = piece, snapshot
        if not piece or not snapshot:
            self.page.show_copy(None, "", (), {})
            self.suggestions.show_suggestions(())
            return
        unread = snapshot.match.comments and not snapshot.tracked and not snapshot.draft.sentences[1:]
        copy = piece.copy or (None if unread else copy_of(snapshot.draft, snapshot.told_matches))
        self._doubts = snapshot.doubts
        self.page.show_copy(copy, piece.byline, snapshot.told_matches, self._doubts)
        if not piece.copy or piece.copy == snapshot.piece.copy:
            self.suggestions.show_suggestions(snapshot.suggestions if piece.copy else ())

    def _describe(self) -> None:
        passage, sentence, shown = self.page.chosen, self._sentence(), bool(self.page.copy.passages)
        piece = self._match.work.piece if self._match and shown else None
        for one in (self.earlier, self.later, self.drop):
            one.setEnabled(bool(passage and passage.in_body))
        self.finder.open.setEnabled(shown)
        self.hand_back.setEnabled(bool(piece and piece.copy))
        self.reword.setEnabled(bool(self._wordings()))
        self.wordings.setEnabled(self.reword.isEnabled())
        words = word_count(self.page.body.toPlainText())
        self.count.setText(f"{words} of {piece.settings.words} words ▾" if piece else "Length ▾")
        doubts = self._doubts.get(passage.id, ()) if passage else ()
        shortfall = self._snapshot.article.shortfall if self._snapshot else ""
        note = "" if not piece else _COPY if piece.copy else shortfall or _DRAFT
        if doubts:
            note = f"⚠ {' '.join(doubts)}"
        elif passage and sentence and passage.in_body and not passage.edited:
            note = _ORIGINS.get(sentence.origin, note)
        self.note.setText(note)
        set_role(self.note, "warning" if doubts else "muted")

    def _sentence(self) -> Sentence | None:
        """The chosen passage as the last snapshot has it."""
        sentences = sentences_of(self._snapshot.article) if self._snapshot else ()
        return next((s for s in sentences if self.page.chosen and s.id == self.page.chosen.id), None)

    def _wordings(self) -> list[str]:
        sentence, passage = self._sentence(), self.page.chosen
        return (
            [text for text in dict.fromkeys(sentence.alternatives) if text != passage.text]
            if sentence and passage
            else []
        )

    def _offer_wordings(self) -> None:
        self.wordings.clear()
        for text in self._wordings():
            shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, 900)
            offer = action(self.wordings, no_mnemonic(shown), partial(self._use, text))
            offer.setToolTip(plain_tip(text))
            self.wordings.addAction(offer)

    def _use(self, text: str) -> None:
        if (sentence := self._sentence()) and self._snapshot:
            new = passage_from(replace(sentence, text=text), self._snapshot.told_matches)
            self._edit("another wording", lambda copy, passage: copy.with_passage(passage.id, new))

    def _move(self, later: bool) -> None:
        self._edit("moving a sentence", lambda copy, passage: copy.moved(passage.id, later))

    def _drop(self) -> None:
        self._edit("dropping a sentence", lambda copy, passage: copy.without(passage.id))

    def _edit(self, label: str, change: Callable[[Copy, Passage], Copy]) -> None:
        self.page.finish()
        if self._match and (passage := self.page.chosen):
            self._match.change_piece(label, copy=change(self.page.copy, passage))

    def _write(self, copy: Copy | None, byline: str, alone: bool) -> None:
        """A byline alone leaves the piece following the match."""
        if self._match:
            parts, before = {"copy": copy} if copy else {}, self._match.work.piece.copy
            passages = copy.passages if copy else ()
            where = next((p.id for p in passages if p.text != (before.text_of(p.id) if before else p.drafted)), "")
            self._match.change_piece("typing", "" if alone else f"typing {where}", byline=byline, **parts)

    def _hand_back(self) -> None:
        self.page.finish()
        if self._match:
            self._match.change_piece("going back to the draft", copy=None)

    def _rule(self, suggestions: Sequence[Suggestion], accepted: bool) -> None:
        self.page.finish()
        if not self._match or not (snapshot := self._snapshot) or not (copy := self._match.work.piece.copy):
            return

        def stands(one: Suggestion) -> bool:
            """Not one already taken, nor one for a sentence that has just been retyped."""
            return copy.text_of(one.old.id) == one.old.text if one.old else not copy.find(one.key[1])

        standing = list(filter(stands, suggestions))
        self.suggestions.show_suggestions([one for one in self.suggestions.suggestions if one not in suggestions])
        if accepted:
            work, renames = self._match.work, tuple(rename for one in standing for rename in one.renames)
            piece = replace(work.piece, copy=accept_all(copy, standing, snapshot.draft, snapshot.told_matches))
            told = snapshot.told_matches
            pieces = tuple(piece if other.id == piece.id else other.renamed(renames, told) for other in work.pieces)
            self._match.change("accepting", pieces=pieces)
            if len(standing) == 1:
                self.page.choose(standing[0].key[1])
        else:
            self._match.change_piece("refusing", copy=reduce(refuse, standing, copy))

    def _look_at(self, suggestion: Suggestion) -> None:
        if self._snapshot:
            place = suggestion.old or follows(self.page.copy, suggestion.key[1] or "", self._snapshot.draft)
            self.page.choose(place.id if place else HEADLINE)
            if suggestion.new and not suggestion.renames:
                told = self._snapshot.told_matches[suggestion.new.match]
                self.sources_picked.emit(list(suggestion.new.sources), told.match.id)
            elif suggestion.old:
                self.sources_picked.emit(list(suggestion.old.sources), suggestion.old.match_id or "")

    def _picked(self) -> None:
        passage = self.page.chosen
        self.sources_picked.emit(list(passage.sources) if passage else [], passage and passage.match_id or "")
