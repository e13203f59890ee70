"""What the readers made of the commentary, and how each thing was worded."""

from app.bridge.inspecting import Inspecting
from app.window.inspector.evidence import belief_lines, belief_table, rewrite_passages, verdict
from app.window.inspector.table import Column, Table, TableRow
from app.window.inspector.view import Excerpt, Reader, View, card, heading, split
from app.window.widgets import STRETCH, column, field, label, menu_button, row
from core.inspection.gold import beliefs
from core.inspection.happenings import IN_THE_REPORT, HappeningRow, summary
from core.text import simplify


class PlayView(View):
    def __init__(self, inspecting: Inspecting) -> None:
        super().__init__(inspecting)
        self.table = Table(
            "Plays and context",
            *(Column("Minute", 7), Column("Kind", 8), Column("Read as"), Column("Confidence", 11, ".2f")),
            *(Column("Weight", 8, ".2f"), Column("Checks", 22), Column("Fate", 11)),
            empty="No attempt, offence, injury or context.",
        )
        self.search, self.count = field("Find plays", hint="Find a name, a check or a fate"), label(role="muted")
        self.search.setFixedWidth(240)
        self.reading, self.wordings = Reader("Reading", "Choose a line."), Reader("Wordings")
        self.beliefs = belief_table()
        top = card(row(self.search, menu_button("Sort by", self.table.sortable()), STRETCH, self.count), self.table)
        below = split(
            (card(heading("Reading"), self.reading), 3),
            (card(heading("Both readers"), self.beliefs), 4),
            (card(heading("Fate and wordings"), self.wordings), 4),
        )
        self.setLayout(column(split((top, 5), (below, 4), upright=True)))
        self.search.textChanged.connect(self.refresh)
        self.table.picked.connect(self._explain)

    def refresh(self) -> None:
        wanted, lines = simplify(self.search.text().strip()), list(map(_line, self.inspecting.happenings))
        shown = [line for line in lines if wanted in simplify(" ".join(c for c in line.cells if isinstance(c, str)))]
        self.table.fill(shown)
        waiting = "" if self.workings.complete else " The models are still at work."
        self.count.setText(f"{len(shown)} of {len(lines)}.{waiting}")
        self._explain()

    def _explain(self) -> None:
        chosen = next((one for one in self.inspecting.happenings if one.happening.id == self.table.chosen), None)
        self.reading.fill(_reading(chosen) if chosen else ())
        self.wordings.fill(_wordings(chosen) if chosen else ())
        self.beliefs.fill(belief_lines(beliefs(self.workings, chosen.happening.comment_id or "") if chosen else ()))


def _line(one: HappeningRow) -> TableRow:
    read = one.happening
    cells = (read.minute, one.kind, summary(read), read.confidence, one.weight, verdict(one.rewrites), one.fate.name)
    return TableRow(read.id, cells, "warning" if read.doubts else "strong" if one.fate.name in IN_THE_REPORT else "")


def _reading(one: HappeningRow) -> list[Excerpt]:
    passages = [(f"{one.happening.passage}\n", "")]
    for name, value in one.fields:
        passages += [(f"{name}\N{NO-BREAK SPACE}", "muted"), (f"{value.replace('_', ' ')}   ", "strong")]
    return passages + [(f"\n⚠ {doubt}", "warning") for doubt in one.happening.doubts]


def _wordings(one: HappeningRow) -> list[Excerpt]:
    passages = [(f"{one.fate.name}. ", "strong"), (one.fate.reason, "")]
    for sentence in one.sentences:
        passages += [("\nIn the report: ", "muted"), (sentence.text, "strong")]
        passages += [part for other in sentence.alternatives for part in (("\nOr: ", "muted"), (other, ""))]
    return passages + rewrite_passages(one.rewrites)
