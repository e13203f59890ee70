"""The MMR run, step by step."""

from app.bridge.inspecting import Inspecting
from app.window.inspector.chart import Swatch
from app.window.inspector.table import Bar, Column, Table, TableRow
from app.window.inspector.view import Excerpt, Reader, View, card, heading, split
from app.window.widgets import STRETCH, column, label, row
from core.inspection.reranking import why_not, wording
from core.report.mmr import Step, terms

_TERMS = {"Importance": "home", "Fluency": "accent", "Redundancy": "away"}


class RerankingView(View):
    def __init__(self, inspecting: Inspecting) -> None:
        super().__init__(inspecting)
        self.steps = Table(
            "Steps",
            *(Column("Step", 4, "d"), Column("Picked"), Column("Words left", 9, "d")),
            empty="The reranker has nothing to choose from. Either no chance is written yet, or what must be told "
            "fills the word budget.",
        )
        self.standings = Table(
            "Candidates",
            *(Column("", 11), Column("Candidate"), Column("Terms", 22), Column("Importance", 10, "+.3f")),
            *(Column("Fluency", 7, "+.3f"), Column("Redundancy", 11, "+.3f"), Column("MMR", 6, ".3f")),
        )
        self.formula, self.question = label(role="muted"), heading("")
        self.answer = Reader("Why not this one?")
        key = row(*(Swatch(name, colour) for name, colour in _TERMS.items()), spacing=12)
        candidates = card(row(self.formula, STRETCH, key), self.standings)
        right = split((candidates, 5), (card(self.question, self.answer), 2), upright=True)
        self.setLayout(column(split((card(heading("The run"), self.steps), 1), (right, 3))))
        self.steps.picked.connect(self._show_step)
        self.standings.picked.connect(self._explain)

    def refresh(self) -> None:
        workings, s = self.workings, self.workings.settings
        self.formula.setText(
            f"MMR = {s.importance:.2f} × importance + {s.fluency:.2f} × fluency − {s.redundancy:.2f} × redundancy"
        )
        self.steps.fill(
            [
                TableRow(n, (n + 1, wording(workings, step.picked.candidate.id), step.budget))
                if step.picked
                else TableRow(n, (None, f"Left out: {len(step.standings)}", step.budget), "muted")
                for n, step in enumerate(workings.steps)
                if step.standings
            ]
        )
        self.steps.choose(self.steps.chosen or 0)
        self._show_step()

    @property
    def _step(self) -> Step:
        return self.workings.steps[self.steps.chosen or 0]

    def _show_step(self) -> None:
        workings, step = self.workings, self._step
        weighted = [terms(one.candidate, one.redundancy, workings.settings) for one in step.standings]
        low = min((sum(term for term in three if term < 0) for three in weighted), default=0.0)
        high = max((sum(term for term in three if term > 0) for three in weighted), default=1.0)
        lines = []
        for one, three in zip(step.standings, weighted, strict=True):
            place = "Picked" if one is step.picked else "Runner-up" if one is step.runner_up else ""
            bar = Bar(tuple(zip(three, _TERMS.values(), strict=True)), low, high)
            cells = (place if one.fits else "Too long", wording(workings, one.candidate.id), bar, *three, one.mmr)
            lines.append(
                TableRow(one.candidate.id, cells, "strong" if one is step.picked else "" if one.fits else "muted")
            )
        self.standings.fill(lines)
        if lines and not self.standings.chosen:
            self.standings.choose(lines[0].key)
        self._explain()

    def _explain(self) -> None:
        workings, step = self.workings, self._step
        own = next((one for one in step.standings if one.candidate.id == self.standings.chosen), None)
        self.question.setText("Why this one?" if own and own is step.picked else "Why not this one?")
        passages: list[Excerpt] = []
        if own:
            name = own.candidate.id
            passages = [(f"{wording(workings, name)}\n", "strong"), (why_not(workings, name, self.steps.chosen), "")]
            if own.nearest:
                passages += [(f"\nMost like it so far (likeness {own.redundancy:.2f}): ", "muted")]
                passages += [(wording(workings, own.nearest), "")]
        self.answer.fill(passages)
