"""The reference report against the commentary: where the selector's labels come from."""

from PySide6.QtCore import QSignalBlocker

from app.bridge.inspecting import Inspecting
from app.window.inspector.chart import Swatch
from app.window.inspector.table import Bar, Column, Table, TableRow
from app.window.inspector.view import Reader, View, caption, card, heading, split
from app.window.widgets import STRETCH, column, label, row, slider
from core.inspection.alignment import Aligned, SourceSentence


class AlignmentView(View):
    def __init__(self, inspecting: Inspecting) -> None:
        super().__init__(inspecting)
        self.report = Table(
            "Report", Column("No.", 3, "d"), Column("Sentence"), Column("Window", 7, "d"), Column("Label at", 8)
        )
        self.sources = Table(
            "Window",
            *(Column("", 5), Column("Minute", 6), Column("Commentary"), Column("Terms", 12)),
            *(Column("BERTScore", 10, ".3f"), Column("ROUGE", 7, ".3f"), Column("Similarity", 9, ".3f")),
        )
        self.pair = Reader("The two sentences")
        self.weight = slider("Lambda", 0, 100, "The weight of BERTScore; ROUGE has the rest")
        self.weight.setFixedWidth(220)
        self.formula, self.moved = label(), label(role="muted")
        controls = row(caption("&Lambda", self.weight), self.weight, self.formula, STRETCH, self.moved, spacing=10)
        key = row(heading("Its window"), STRETCH, Swatch("BERTScore", "home"), Swatch("ROUGE", "away"), spacing=12)
        right = split((card(key, self.sources), 5), (card(self.pair), 2), upright=True)
        layout = column(
            card(controls), split((card(heading("Reference report"), self.report), 2), (right, 3)), spacing=8
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.weight.valueChanged.connect(lambda value: inspecting.set_weight(value / 100))
        self.report.picked.connect(self._show_window)
        self.sources.picked.connect(self._show_pair)

    def refresh(self) -> None:
        report, weight, trained = self.inspecting.alignment, self.inspecting.weight, self.inspecting.training_weight
        self.weight.setEnabled(weight >= 0)
        with QSignalBlocker(self.weight):
            self.weight.setValue(round(100 * weight))
        moved = [one.label(weight) != one.label(trained) for one in report]
        self.formula.setText(f"Similarity = {weight:.2f} × BERTScore + {1 - weight:.2f} × ROUGE" * (weight >= 0))
        self.moved.setText(f"* {sum(moved)} moved from training’s lambda of {trained:.2f}" * bool(report))
        self.report.empty = self.inspecting.alignment_note
        lines = []
        for number, one in enumerate(report):
            found = one.label(weight)
            place = (self._minute(found) or "no minute") + " *" * moved[number] if found else "none"
            tone = "warning" if moved[number] else "" if found else "muted"
            lines.append(TableRow(number, (number + 1, one.text, len(one.sources), place), tone))
        self.report.fill(lines)
        self.report.choose(self.report.chosen or 0)
        self._show_window()

    @property
    def _sentence(self) -> Aligned | None:
        return None if self.report.chosen is None else self.inspecting.alignment[self.report.chosen]

    def _minute(self, source: SourceSentence) -> str:
        return next((str(c.minute or "") for c in self.workings.match.comments if c.id == source.span.comment_id), "")

    def _show_window(self) -> None:
        sentence, weight = self._sentence, self.inspecting.weight
        best = sentence.label(weight) if sentence else None
        lines = []
        for one in sorted(sentence.sources if sentence else (), key=lambda one: -(one.similarity(weight) or -1)):
            judged = one.bert_score is not None
            bar = (
                Bar(((weight * (one.bert_score or 0), "home"), ((1 - weight) * one.rouge, "away"))) if judged else None
            )
            numbers = (one.bert_score, one.rouge, one.similarity(weight))
            cells = ("Label" * (one is best), self._minute(one), one.text, bar, *numbers)
            lines.append(TableRow(one.span, cells, "strong" if one is best else "" if judged else "muted"))
        self.sources.empty = "No comment shares its minute, its event, or a player and an action." * bool(sentence)
        self.sources.fill(lines)
        self._show_pair()

    def _show_pair(self) -> None:
        if not (sentence := self._sentence):
            self.pair.fill(())
            return
        passages = [("Report: ", "muted"), (sentence.text, "")]
        chosen = next((one for one in sentence.sources if one.span == self.sources.chosen), None)
        if source := chosen or sentence.label(self.inspecting.weight):
            passages += [("\nCommentary: ", "muted"), (source.text, "")]
            passages += [("\nOnly the best few by ROUGE go on to BERTScore.", "muted")] * (source.bert_score is None)
        self.pair.fill(passages)
