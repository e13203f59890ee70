"""What an evaluation gives: a row for each system, and under it each match's figures and output."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from core.reference import Record
from ml.research.evaluation.tallies import Tally, measured, paired_p, ratios

_UNTESTED = ("words", "seconds")


@dataclass
class Scored:
    """One system, on every match."""

    labels: dict[str, str]
    tallies: Sequence[Tally]
    outputs: Sequence[Mapping[str, Any]]
    trained_on: Sequence[bool] | None = None  # None if it is not known
    figures: dict[str, Any] = field(default_factory=dict)  # others, which have no interval


@dataclass(frozen=True)
class Evaluation:
    rows: list[dict[str, Any]]
    matches: list[dict[str, Any]]


def evaluation(records: Sequence[Record], systems: Sequence[Scored], against: str, seed: int) -> Evaluation:
    """Each row is tested against the row of its level of the system `against`, or else against the first."""
    rows, matches = [], []
    for one in systems:
        level = [other for other in systems if other.labels.get("level") == one.labels.get("level")]
        rival = next((other for other in level if other.labels["system"] == against), level[0])
        rows.append(_row(one, None if rival is one else rival, seed))
        for number, record in enumerate(records if one.tallies else ()):
            about = {"match": record.source_id, "home": record.match.home, "away": record.match.away}
            seen = {"trained_on": one.trained_on[number] if one.trained_on else None}
            matches.append({**one.labels, **about, **seen, **ratios(one.tallies[number]), **one.outputs[number]})
    return Evaluation([row | {"matches": len(records)} for row in rows], matches)


def _row(one: Scored, rival: Scored | None, seed: int) -> dict[str, Any]:
    row: dict[str, Any] = {**one.labels, **one.figures}
    if one.tallies:
        found = measured({}, one.tallies, seed)
        for name, value in found.values.items():
            row.setdefault(name, value)
            if name in found.intervals:
                row[f"{name}_low"], row[f"{name}_high"] = found.intervals[name]
            if rival and name not in _UNTESTED and (p := paired_p(one.tallies, rival.tallies, name, seed)) is not None:
                row[f"{name}_p"] = p
        row |= {"against": rival.labels["system"]} if rival else {}
    return row | {"trained_on": sum(one.trained_on) if one.trained_on else None}
