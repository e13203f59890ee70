"""A run as text, JSON, CSV and LaTeX. Its labels are all the project's own names, never a user's text."""

import csv
from collections.abc import Callable
from io import StringIO
from pathlib import Path
from typing import Any

from core.errors import MatchdeskError
from core.files import check_destination, write_file
from core.store.runs import Run, RunRow


def flat_rows(run: Run) -> list[dict[str, Any]]:
    """Each row whole in itself. An interval is two more fields, NAME_low and NAME_high."""
    about = {"experiment": run.name, "run": run.id, "seed": run.seed, "data_hash": run.data_hash}
    bounded = {name for row in run.rows for name in row.intervals}

    def figures(row: RunRow, name: str) -> dict[str, Any]:
        low, high = row.intervals.get(name, (None, None))
        return {name: row.values.get(name), **({f"{name}_low": low, f"{name}_high": high} if name in bounded else {})}

    names = dict.fromkeys(name for row in run.rows for name in row.values)
    return [
        {**row.labels, **{k: v for name in names for k, v in figures(row, name).items()}, **about} for row in run.rows
    ]


def _cells(run: Run) -> list[list[str]]:
    """The headings, and then each row."""
    labels, measures = run.label_names, run.measures
    digits = {name: 3 if all((row.values.get(name) or 0) <= 1 for row in run.rows) else 2 for name in measures}

    def cell(row: RunRow, name: str) -> str:
        value = row.values.get(name)
        if value is None or isinstance(value, int):
            return "-" if value is None else str(value)
        point, *bounds = (f"{number:.{digits[name]}f}" for number in (value, *row.intervals.get(name, ())))
        return f"{point} ({', '.join(bounds)})" if bounds else point

    body = [[*(row.labels.get(n, "") for n in labels), *(cell(row, n) for n in measures)] for row in run.rows]
    return [[*labels, *measures], *body]


def _caption(run: Run) -> str:
    intervals = " In brackets: the 95% bootstrap interval over matches." * any(row.intervals for row in run.rows)
    return f"{run.name}, seed {run.seed}, data {run.data_hash}.{intervals}"


def text_table(run: Run) -> str:
    cells = _cells(run)
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join([*("  ".join(map(str.ljust, line, widths)).rstrip() for line in cells), "", _caption(run)])


def csv_table(run: Run) -> str:
    rows, content = flat_rows(run), StringIO()
    writer = csv.DictWriter(content, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return content.getvalue()


def latex_table(run: Run) -> str:
    escapes = str.maketrans({"_": r"\_", "%": r"\%"})
    headings, *body = (" & ".join(line).translate(escapes) + r" \\" for line in _cells(run))
    columns = "l" * len(run.label_names) + "r" * len(run.measures)
    table = [rf"\begin{{tabular}}{{{columns}}}", r"\hline", headings, r"\hline", *body, r"\hline", r"\end{tabular}"]
    caption = rf"\caption{{{_caption(run).translate(escapes)}}}"
    return "\n".join([r"\begin{table}", r"\centering", *table, caption, r"\end{table}", ""])


_FORMATS: dict[str, Callable[[Run], str]] = {
    ".json": lambda run: run.model_dump_json(indent=2),
    ".csv": csv_table,
    ".tex": latex_table,
}


def check_table_path(path: Path, data: Path) -> None:
    """Before hours are spent on the table."""
    if path.suffix.lower() not in _FORMATS:
        raise MatchdeskError(f"Cannot write {path}: the name must end in one of {', '.join(_FORMATS)}.")
    if path.exists() and path.resolve().is_relative_to(data.resolve()):
        raise MatchdeskError(f"{path} is part of the data. Choose another name for the table.")
    check_destination(path)


def save_table(run: Run, path: Path) -> None:
    write_file(path, _FORMATS[path.suffix.lower()](run).encode())
