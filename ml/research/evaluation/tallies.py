"""Figures with intervals. Every figure is a ratio of two sums over matches, so matches can be drawn again cheaply."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.store.runs import RunRow

Tally = dict[str, tuple[float, float]]  # one match's share of each figure: a numerator and a denominator
RESAMPLES = 1000
_SWAPS = 10_000


def counted(verdicts: Mapping[str, Sequence[bool]]) -> Tally:
    return {name: (sum(passed), len(passed)) for name, passed in verdicts.items()}


def ratios(tally: Tally) -> dict[str, float | None]:
    return {name: round(part / whole, 4) if whole else None for name, (part, whole) in tally.items()}


def paired_p(ours: Sequence[Tally], theirs: Sequence[Tally], name: str, seed: int) -> float | None:
    """Two-sided, by approximate randomization: how often swapping systems in random matches leaves as wide a gap."""
    one, other = (np.array([tally.get(name, (0, 0)) for tally in side], dtype=float) for side in (ours, theirs))
    if len(one) < 2 or not one[:, 1].any() or not other[:, 1].any():
        return None
    swaps = np.random.default_rng(seed).integers(2, size=(_SWAPS, len(one)))
    moved = np.vstack([np.zeros(2), swaps @ (other - one)])
    first, second = one.sum(0) + moved, other.sum(0) - moved
    gaps = abs(first[:, 0] / first[:, 1].clip(1e-9) - second[:, 0] / second[:, 1].clip(1e-9))
    return round(float((gaps >= gaps[0] - 1e-12).mean()), 4)


def measured(labels: dict[str, str], tallies: Sequence[Tally], seed: int) -> RunRow:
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
    return RunRow(labels=labels, values=values | {"matches": count}, intervals=intervals)
