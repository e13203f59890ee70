"""The plan: the stories on offer, and each paragraph's points with the sentences made from them."""

from app.bridge.inspecting import Inspecting
from app.window.inspector.table import Bar, Column, Table, TableRow
from app.window.inspector.view import Excerpt, Reader, View, card, heading, split
from app.window.widgets import column
from core.inspection.happenings import summary
from core.inspection.plan import PlannedPoint, planned_points


class PlanView(View):
    def __init__(self, inspecting: Inspecting) -> None:
        super().__init__(inspecting)
        self.points = Table(
            "Points",
            *(Column("Paragraph", 16), Column("Role", 14), Column("Detail", 6), Column("Wording", 19)),
            Column("Sentences"),
        )
        self.storylines = Table("Storylines", Column("Story"), Column("Strength", 8, ".2f"), Column("", 12))
        self.basis = Reader("What it rests on", "Choose a point.")
        below = split(
            (card(heading("What it rests on"), self.basis), 5), (card(heading("Stories on offer"), self.storylines), 2)
        )
        self.setLayout(column(split((card(self.points), 5), (below, 3), upright=True)))
        self._planned: list[PlannedPoint] = []
        self.points.picked.connect(self._explain)

    def refresh(self) -> None:
        plan, match = self.workings.plan, self.workings.match
        self._planned = planned_points(plan, self.workings.article)
        self.points.fill([_line(one) for one in self._planned])
        self.storylines.fill(
            [
                TableRow(
                    number,
                    (
                        f"{_spaced(line.theme)}: {line.player or match.team(line.side)}",
                        line.strength,
                        Bar(((line.strength, line.side),)),
                    ),
                    "" if number else "strong",
                )
                for number, line in enumerate(plan.storylines)
            ]
        )
        self._explain()

    def _explain(self) -> None:
        passages: list[Excerpt] = []
        for one in (one for one in self._planned if one.point.id == self.points.chosen):
            passages += [(f"{sentence.text}\n", "strong") for sentence in one.sentences]
            passages += [(f"⚠ {doubt}\n", "warning") for doubt in one.point.doubts]
            for happening in one.point.happenings:
                passages += [("Read as: ", "muted"), (f"{summary(happening)}\n", "")]
            for number, comment in enumerate(self.workings.match.comments, 1):
                if comment.id in one.point.sources:
                    passages += [(f"Comment {number}: ", "muted"), (f"{comment.text}\n", "")]
        self.basis.fill(passages)


def _spaced(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _line(one: PlannedPoint) -> TableRow:
    origins = ", ".join(dict.fromkeys(sentence.origin for sentence in one.sentences))
    text = " ".join(sentence.text for sentence in one.sentences)
    cells = (f"{one.paragraph}. {_spaced(one.purpose)}", _spaced(one.point.role), one.point.detail, origins, text)
    return TableRow(one.point.id, cells, "warning" if one.point.doubts else "" if text else "muted")
