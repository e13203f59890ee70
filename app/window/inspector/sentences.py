"""Every sentence, its fate, and how its score depends on its neighbours."""

import asyncio

from app.bridge.inspecting import Inspecting, Latest
from app.window.inspector.evidence import rewrite_passages, verdict
from app.window.inspector.table import Bar, Column, Table, TableRow
from app.window.inspector.view import Excerpt, Reader, View, card, heading, split
from app.window.widgets import STRETCH, column, field, label, menu_button, row
from core.inspection.alignment import labelled_spans
from core.inspection.happenings import IN_THE_REPORT
from core.inspection.neighbours import Neighbourhood, context_of
from core.inspection.sentences import SentenceRow
from core.text import simplify

_PAUSE_SECONDS = 0.2  # arrowing through the table runs no model


class SentenceView(View):
    def __init__(self, inspecting: Inspecting) -> None:
        super().__init__(inspecting)
        self.table = Table(
            "Sentences",
            *(Column("No.", 5, "d"), Column("Minute", 7), Column("Sentence"), Column("Score", 7, ".3f")),
            *(Column("Pseudo-label", 13, ".0f"), Column("Rewrite", 30), Column("Perplexity", 11, ".0f")),
            *(Column("Checks", 16), Column("Fate", 17)),
            empty="No sentences.",
        )
        self.search, self.count = field("Find sentences", hint="Find words or a fate"), label(role="muted")
        self.search.setFixedWidth(240)
        self.fate = Reader("Fate and rewrites", "Choose a sentence.")
        self.context = Reader("Context window")
        self.removals = Table(
            "Score without neighbours",
            *(Column("Removed", 14), Column("Score", 6, ".3f"), Column("Change", 7, "+.3f"), Column("")),
        )
        self._scoring = Latest(inspecting.tasks, self._no_removals)
        top = card(row(self.search, menu_button("Sort by", self.table.sortable()), STRETCH, self.count), self.table)
        below = split(
            (card(heading("Fate and rewrites"), self.fate), 4),
            (card(heading("Context window, with stand-in names"), self.context), 4),
            (card(heading("Score without neighbours"), self.removals), 3),
        )
        self.setLayout(column(split((top, 5), (below, 3), upright=True)))
        self.search.textChanged.connect(self.refresh)
        self.table.picked.connect(self._explain)

    def refresh(self) -> None:
        inspecting, wanted = self.inspecting, simplify(self.search.text().strip())
        labelled = labelled_spans(inspecting.alignment, inspecting.weight)
        shown = [one for one in inspecting.sentences if not wanted or wanted in simplify(f"{one.text} {one.fate.name}")]
        self.table.fill(
            [
                _line(one, one.span in labelled if inspecting.alignment and one.score is not None else None)
                for one in shown
            ]
        )
        waiting = "" if self.workings.complete else " The models are still at work."
        self.count.setText(f"{len(shown)} of {len(inspecting.sentences)} sentences.{waiting}")
        self._explain()

    def _explain(self) -> None:
        key = self.table.chosen
        chosen = next((one for one in self.inspecting.sentences if one.span == key), None)
        self.fate.fill(_fate(chosen) if chosen else ())
        context = context_of(chosen.span, self.workings.windows) if chosen else None
        if chosen and context and (score := chosen.score) is not None:
            self._scoring.run((context, score), lambda: self._score(context, score))
        else:
            self._scoring.cancel()
            self.context.fill([(chosen.text, ""), ("\nThe selector has not scored it.", "muted")] if chosen else ())
            self._no_removals("")

    async def _score(self, context: Neighbourhood, score: float) -> None:
        styles = ["marked" if number == context.own else "" for number in range(len(context.sentences))]
        self.context.fill([p for pair in zip(context.sentences, styles, strict=True) for p in (pair, (" ", ""))])
        self.context.show_marked()
        self._no_removals("Scoring it again…")
        await asyncio.sleep(_PAUSE_SECONDS)
        answers = await self.inspecting.workspace.scheduler.answer([one.request for one in context.removals])
        scores = {"Nothing": score} | {one.name: answers[one.request][one.place] for one in context.removals}
        self.removals.fill(
            [
                TableRow(name, (name, new, new - score if number else None, Bar(((new, "home"),))))
                for number, (name, new) in enumerate(scores.items())
            ]
        )

    def _no_removals(self, why: str) -> None:
        self.removals.empty = why
        self.removals.fill(())


def _line(sentence: SentenceRow, labelled: bool | None) -> TableRow:
    best = next(iter(sentence.wordings), None)
    cells = (
        *(sentence.number, sentence.comment.minute, sentence.text, sentence.score, labelled),
        *(best and best.text, best and best.perplexity or None, verdict(sentence.wordings), sentence.fate.name),
    )
    told = sentence.fate.name in IN_THE_REPORT
    return TableRow(sentence.span, cells, "strong" if told else "muted" if sentence.score is None else "")


def _fate(sentence: SentenceRow) -> list[Excerpt]:
    return [(f"{sentence.fate.name}. ", "strong"), (sentence.fate.reason, ""), *rewrite_passages(sentence.wordings)]
