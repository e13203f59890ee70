"""Figures with intervals. Every figure is a ratio of two sums over matches, so matches can be drawn again cheaply."""

from collections.abc import Sequence

import numpy as np

from core.store.runs import Row
from ml.research.evaluation.summarizers import Tally

RESAMPLES = 1000


def measured(labels: dict[str, str], tallies: Sequence[Tally], seed: int) -> Row:
    """With 95% percentile intervals. One seed draws the same matches for every row of a table."""
    count = len(tallies)
    draws = np.random.default_rng(seed).multinomial(count, [1 / count] * count, RESAMPLES)
    values: dict[str, int | float | None] = {}
    intervals = {}
    for name in dict.fromkeys(name for tally in tallies for name in tally):
        shares = np.array([tally.get(name, (0, 0)) for tally in tallies], dtype=float)
        part, whole = shares.sum(0)
        values[name] = round(float(part / whole), 4) if whole else None
        if np.count_nonzero(shares[:, 1]) > 1:  # one match says nothing about the spread
            parts, wholes = (draws @ shares).T
            low, high = np.percentile(parts[wholes > 0] / wholes[wholes > 0], [2.5, 97.5])
            intervals[name] = round(float(low), 4), round(float(high), 4)
    return Row(labels=labels, values=values | {"matches": count}, intervals=intervals)
