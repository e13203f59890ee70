"""Splits people into two sides, from what is known of some and from who is whose team-mate."""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping

_ROUNDS = 8
_STRONGEST = 6.0  # log odds: one pair of names is misread in the same way again and again


def solve_sides(
    leanings: Mapping[Hashable, float], bonds: Mapping[tuple[Hashable, Hashable], float]
) -> dict[Hashable, float]:
    """Each one's log odds of being at home, by belief propagation. A bond is the log odds that two are of one side."""
    pulls: dict[Hashable, dict[Hashable, float]] = defaultdict(dict)
    for (one, other), bond in bonds.items():
        pulls[one][other] = pulls[other][one] = math.tanh(max(-_STRONGEST, min(_STRONGEST, bond)) / 2)
    heard = {one: dict.fromkeys(others, 0.0) for one, others in pulls.items()}
    beliefs = {**dict.fromkeys(pulls, 0.0), **leanings}
    order = sorted(pulls, key=lambda one: -abs(beliefs[one]))
    for _ in range(_ROUNDS):
        for one in order:
            for other, pull in pulls[one].items():
                message = 2 * math.atanh(pull * math.tanh((beliefs[one] - heard[one][other]) / 2))
                beliefs[other] += message - heard[other][one]
                heard[other][one] = message
    # Team-mates make each other certain, but which side they all are is only as sure as the leanings make it.
    for group in _groups(pulls):
        anchored = abs(sum(leanings.get(one, 0.0) * math.tanh(beliefs[one]) for one in group))
        for one in group:
            beliefs[one] = math.copysign(min(abs(beliefs[one]), anchored), beliefs[one])
    return beliefs


def _groups(pulls: Mapping[Hashable, Mapping[Hashable, float]]) -> list[list[Hashable]]:
    groups, seen = [], set()
    for first in pulls:
        if first not in seen:
            seen.add(first)
            group = [first]
            for one in group:
                new = [other for other in pulls[one] if other not in seen]
                seen.update(new)
                group += new
            groups.append(group)
    return groups
