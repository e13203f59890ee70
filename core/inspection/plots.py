"""Stored experiment runs as series to plot."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from core.store.runs import Run

_NUMBER = re.compile(r"(\d+(?:\.\d+)?)%?")
_FEWEST_FOR_A_LINE = 3


class PlotPoint(NamedTuple):
    name: str
    value: float
    interval: tuple[float, float] | None
    x: float = 0.0  # on a line


@dataclass(frozen=True)
class Plot:
    measure: str
    series: dict[str, list[PlotPoint]]
    along: str | None = None  # the label on the horizontal axis of a line plot; None for bars

    @property
    def points(self) -> list[PlotPoint]:
        return [point for points in self.series.values() for point in points]


def plot_runs(runs: Mapping[str, Run], measure: str) -> Plot:
    """Lines if the rows sweep one numeric label, such as sparsity; otherwise bars, with a series a run."""
    rows = [
        (name, row, value)
        for name, run in runs.items()
        for row in run.rows
        if (value := row.values.get(measure)) is not None and math.isfinite(value)
    ]
    swept = [
        label
        for label in (rows[0][1].labels if rows else ())
        for values in [{row.labels.get(label, "") for _, row, _ in rows}]
        if len(values) >= _FEWEST_FOR_A_LINE and all(map(_NUMBER.fullmatch, values))
    ]
    along = swept[0] if len(swept) == 1 else None
    series: dict[str, list[PlotPoint]] = {}
    for name, row, value in rows:
        point = PlotPoint(row.title, value, row.intervals.get(measure))
        if along:
            name = ", ".join([name, *(text for label, text in row.labels.items() if label != along)])
            point = point._replace(name=row.labels[along], x=float(row.labels[along].rstrip("%")))
        series.setdefault(name, []).append(point)
    return Plot(measure, {name: sorted(points, key=lambda point: point.x) for name, points in series.items()}, along)


def ticks(plot: Plot) -> list[float]:
    """Round values that span zero, every point and every interval."""
    values = [0.0, *(end for point in plot.points for end in (point.value, *(point.interval or ())))]
    low, high = min(filter(math.isfinite, values)), max(filter(math.isfinite, values))
    rough = (high - low or 1) / 5
    unit = 10 ** math.floor(math.log10(rough))
    step = next(size * unit for size in (1, 2, 5, 10) if size * unit >= rough)
    first = math.floor(low / step)
    return [round(n * step, 10) for n in range(first, max(first + 1, math.ceil(high / step)) + 1)]
