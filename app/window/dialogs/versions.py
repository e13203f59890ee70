"""Named versions of a piece: save, compare, restore."""

import re
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from PySide6.QtGui import QColor, QTextCharFormat
from PySide6.QtWidgets import QTextEdit, QWidget

from app.bridge.open_match import OpenMatch
from app.bridge.storage import Storage
from app.window.dialogs.form import Form
from app.window.dialogs.questions import Confirmation
from app.window.events import minute_text
from app.window.rows import Row, RowList
from app.window.theme import colours, serif
from app.window.widgets import button, check_box, column, field, label, named, row
from core.copy.document import copy_of
from core.report.article import Article
from core.store.records import Version, Work


def _sentences(article: Article) -> list[str]:
    parts = [
        article.headline,
        *(part for text in (article.standfirst, article.byline) if text for part in ("\n\n", text)),
    ]
    for before, sentence in zip((None, *article.sentences), article.sentences, strict=False):
        parts += ["\n\n" if not before or before.paragraph != sentence.paragraph else " ", sentence.text]
    return parts


def differences(old: Article, new: Article) -> list[tuple[str, str]]:
    """Runs of text, each "same", "old" or "new". A sentence is compared word by word only with one like it."""
    runs = []
    before, after = _sentences(old), _sentences(new)
    for tag, a, b, c, d in SequenceMatcher(str.isspace, before, after, autojunk=False).get_opcodes():
        gone, come = (re.findall(r"\S+\s*|\s+", "".join(part)) for part in (before[a:b], after[c:d]))
        words = SequenceMatcher(None, gone, come, autojunk=False)
        alike = tag == "equal" or words.ratio() > 0.6
        for kind, e, f, g, h in words.get_opcodes() if alike else [("replace", 0, len(gone), 0, len(come))]:
            left, right = "".join(gone[e:f]), "".join(come[g:h])
            runs += [("same", left)] if kind == "equal" else [("old", left), ("new", right)]
    return runs


def _facts(work: Work) -> dict[str, Any]:
    """What the pieces share."""
    return {part: value for part, value in vars(work).items() if part not in ("pieces", "in_view", "dismissed")}


class Versions(Form):
    def __init__(self, parent: QWidget, storage: Storage, match: OpenMatch) -> None:
        super().__init__(parent, f"Versions of {match.work.piece.name}", "Restore", "Close")
        self._storage, self._match = storage, match
        clock = minute_text(match.snapshot.state.clock) if match.snapshot else ""
        self.name = field("Version name", hint=f"Draft at {clock}" if clock else "Draft")
        self.save = button("Save this draft", lambda: self.attempt(self._save()))
        self.list = RowList("Versions", "Name the draft and save it, to come back to it later.")
        self.comparison = named(QTextEdit(readOnly=True), "Comparison")
        self.comparison.document().setDocumentMargin(16)
        self.delete = self.add_button("Delete…", lambda: self.attempt(self._delete()))
        key = label("Struck out: only in the version. Underlined: only in the present draft.", "muted")
        self.facts_too = check_box("Also restore its events and team sheets, for every piece", False)
        body = row(
            column(row(self.name, self.save), self.list), column(self.comparison, key, self.facts_too), spacing=16
        )
        body.setStretch(0, 1)
        body.setStretch(1, 2)
        self.lay_out(body)
        self.resize(980, 580)
        self.save.setDefault(True)
        self.list.picked.connect(self._compare)
        self._compare()
        self.tasks.start(self._load())

    @property
    def _chosen(self) -> Version | None:
        return self.list.chosen.value if self.list.chosen else None

    async def _load(self) -> None:
        versions = await self._storage.run(lambda store: store.versions(self._match.id))
        others = {piece.id for piece in self._match.work.pieces} - {self._match.work.piece.id}
        versions = [version for version in versions if version.work.piece.id not in others]  # a deleted piece's too
        details = (
            f"{v.saved_at.astimezone():%d %b, %H:%M} · {v.work.piece.name}, {v.article.words} words" for v in versions
        )
        self.list.fill([Row(str(v.id), v.name, detail, value=v) for v, detail in zip(versions, details, strict=True)])
        self.list.setCurrentRow(0)
        self._compare()

    async def _save(self) -> None:
        snapshot, work = await self._match.settled(), self._match.work
        copy = work.piece.copy or copy_of(snapshot.draft, snapshot.told_matches)  # a version's words are fixed
        article, work = snapshot.article, work.with_piece(replace(work.piece, copy=copy))
        name = self.name.text().strip() or self.name.placeholderText()
        await self._storage.run(lambda store: store.save_version(self._match.id, name, work, article))
        self.name.clear()
        await self._load()

    async def _delete(self) -> None:
        if version := self._chosen:
            text = f"“{version.name}” will be deleted. This cannot be undone."
            if await Confirmation(self, "Delete this version?", text, "Delete").answer():
                await self._storage.run(lambda store: store.delete_version(version.id))
                await self._load()

    def _compare(self) -> None:
        version, snapshot, c = self._chosen, self._match.snapshot, colours()
        for one in (self.ok, self.delete):
            one.setEnabled(bool(version))
        self.facts_too.setVisible(bool(version and _facts(version.work) != _facts(self._match.work)))
        self.comparison.clear()
        cursor = self.comparison.textCursor()
        for kind, text in differences(version.article, snapshot.article) if version and snapshot else ():
            style = QTextCharFormat()
            style.setFont(serif(15))
            style.setFontStrikeOut(kind == "old")
            style.setFontUnderline(kind == "new")
            style.setForeground(QColor({"same": c.text, "old": c.danger, "new": c.accent}[kind]))
            cursor.insertText(text, style)
        self.comparison.moveCursor(cursor.MoveOperation.Start)

    async def submit(self) -> None:
        if version := self._chosen:
            work, facts_too = self._match.work, self.facts_too.isChecked()
            details = (version.work if facts_too else work).details
            work, piece = work.with_details(details), version.work.with_details(details).piece
            work = work.with_piece(replace(piece, name=work.piece.name) if piece.id == work.piece.id else piece)
            facts = _facts(version.work) if facts_too else {}
            self._match.change("restoring a version", pieces=work.pieces, in_view=work.in_view, **facts)
