"""Stored experiment runs, compared."""

import asyncio

from PySide6.QtWidgets import QComboBox, QScrollArea

from app.bridge.inspecting import Inspecting
from app.window.inspector.chart import Chart
from app.window.inspector.table import Column, Table, TableRow
from app.window.inspector.view import Reader, TickList, View, caption, card, heading, split
from app.window.widgets import STRETCH, button, column, label, named, row
from core.inspection.plots import plot_runs
from core.store.runs import Run, list_runs


class RunView(View):
    needs_match = False

    def __init__(self, inspecting: Inspecting) -> None:
        super().__init__(inspecting)
        self._runs: dict[str, Run] | None = None
        self.list = TickList("Runs to compare", "No stored runs. Each experiment on the command line adds one.")
        self.list.setProperty("role", "bare")
        self.measure, self.warning = named(QComboBox(), "Measure"), label(role="warning")
        self.measure.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.chart, self.details = Chart(), Reader("Settings and notes")
        area = named(QScrollArea(widgetResizable=True), "Plot")
        area.setProperty("role", "bare")
        area.setWidget(self.chart)
        self.table = Table(
            "Figures", Column("Series"), Column("Row"), Column("Value", 10, ".4g"), Column("95% interval", 20)
        )
        runs = card(row(heading("Runs"), STRETCH, button("&Reload", self._reload)), self.list)
        plot = card(row(caption("&Measure", self.measure), self.measure, STRETCH, self.warning), area)
        left = split((runs, 5), (card(self.details), 2), upright=True)
        self.setLayout(column(split((left, 1), (split((plot, 5), (card(self.table), 2), upright=True), 3))))
        self.list.itemChanged.connect(self._compare)
        self.measure.activated.connect(self._plot)

    def refresh(self) -> None:
        if self._runs is None:
            self._runs = {}
            self._reload()

    def _reload(self) -> None:
        self.inspecting.tasks.start(self._load())

    async def _load(self) -> None:
        runs = await asyncio.to_thread(list_runs)
        self._runs = {run.id: run for run in runs}
        titles = {run.id: f"{_name(run)}\n{run.date.astimezone():%Y-%m-%d %H:%M}, seed {run.seed}" for run in runs}
        self.list.fill(titles, list(titles)[:1])
        self._compare()

    @property
    def _ticked(self) -> dict[str, Run]:
        return {_name(run): run for run in (self._runs or {}).values() if run.id in self.list.ticked}

    def _compare(self) -> None:
        runs, chosen = self._ticked, self.measure.currentText()
        self.measure.clear()
        self.measure.addItems(list(dict.fromkeys(measure for run in runs.values() for measure in run.measures)))
        self.measure.setCurrentText(chosen)
        self.warning.setText("⚠ These runs are on different data." * (len({r.data_hash for r in runs.values()}) > 1))
        passages = []
        for name, run in runs.items():
            settings = "".join(f", {key} {value}" for key, value in run.settings.items())
            passages += [(f"{name}: ", "strong"), (f"data {run.data_hash[:12]}{settings}. {' '.join(run.notes)}\n", "")]
        self.details.fill(passages)
        self._plot()

    def _plot(self) -> None:
        plot = plot_runs(self._ticked, self.measure.currentText())
        self.chart.show_plot(plot)
        self.table.fill(
            [
                TableRow((name, n), (name, p.name, p.value, p.interval and "{:.4g} to {:.4g}".format(*p.interval)))
                for name, points in plot.series.items()
                for n, p in enumerate(points)
            ]
        )


def _name(run: Run) -> str:
    return f"{run.name} {run.id}"
