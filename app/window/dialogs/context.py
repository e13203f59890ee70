"""Adding a note or a quote to a piece."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.window.dialogs.form import Form, labelled
from app.window.rows import Row, RowList
from app.window.widgets import STRETCH, Completer, button, field, label, named, no_mnemonic, row
from core.copy.claims import ToldMatch
from core.errors import MatchdeskError
from core.exports.report import one_line
from core.report.article import Quote
from core.report.wording.quotes import titled_managers

_QUOTATION_MARKS = ('""', "“”", "‘’", "''")


def _unquoted(text: str) -> str:
    """The writer adds its own marks."""
    marked = len(text) > 1 and text[0] + text[-1] in _QUOTATION_MARKS
    return text[1:-1].strip() if marked else text


class NoteForm(Form):
    def __init__(self, parent: QWidget, use: Callable[[str], None]) -> None:
        super().__init__(parent, "Add a note", "Add the note")
        self._use = use
        self.note = field("Note", hint="The win lifts them to fourth.")
        about = "Something that the commentary lacks: the league position, a manager’s first game. Write it as a "
        self.lay_out(label(f"{about}sentence. It is printed as you write it.", "muted", wrap=True), self.note)
        self.setMinimumWidth(560)

    async def submit(self) -> None:
        if not (note := one_line(self.note.text())):
            raise MatchdeskError("Write the note first.")
        self._use(note)


class QuoteForm(Form):
    def __init__(
        self, parent: QWidget, offers: Sequence[Quote], told_matches: Sequence[ToldMatch], use: Callable[[Quote], None]
    ) -> None:
        super().__init__(parent, "Add a quote", "Add the quote")
        self._use = use
        self.offers = RowList("Quotes in the commentary")
        self.offers.fill([Row(q.words, q.speaker or "Speaker unknown", f"“{q.words}”", value=q) for q in offers])
        self.speaker = field("Speaker", hint="Aldwick manager Jo Rushworth")
        managers = {name: title for told in told_matches for name, title in titled_managers(told.match).items()}
        players = (player.name for told in told_matches for player in told.linker.players)
        speakers = Completer(self.speaker, [*managers.values(), *dict.fromkeys(players)])
        speakers.setFilterMode(Qt.MatchFlag.MatchContains)
        self.speaker.setCompleter(speakers)
        shortcuts = [button(no_mnemonic(name), partial(self._name, titled)) for name, titled in managers.items()]
        self.words = named(QPlainTextEdit(tabChangesFocus=True), "Words")
        self.words.setFixedHeight(90)
        about = "Pick one from the commentary, or type your own." if offers else "The commentary has none to offer."
        about += " A quote is never reworded."
        fields = labelled(("&Speaker", self.speaker), ("&Words", self.words))
        if shortcuts:
            fields.insertRow(1, "", row(*shortcuts[:2], STRETCH))  # a round-up's others are completed as typed
        self.lay_out(label(about, "muted", wrap=True), self.offers, fields)
        self.offers.setVisible(bool(offers))
        self.offers.picked.connect(self._take)
        self.setMinimumWidth(560)

    def _name(self, speaker: str) -> None:
        self.speaker.setText(speaker)
        self.words.setFocus()

    def _take(self) -> None:
        if chosen := self.offers.chosen:
            self.speaker.setText(chosen.value.speaker)
            self.words.setPlainText(chosen.value.words)

    async def submit(self) -> None:
        speaker, words = one_line(self.speaker.text()), _unquoted(one_line(self.words.toPlainText()))
        if not speaker or not words:
            raise MatchdeskError("A quote needs its words, and who said them.")
        source = next((one.value.comment_id for one in self.offers.rows if words in one.value.words), None)
        self._use(Quote(words, speaker, source))
