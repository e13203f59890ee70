"""Summarizers that learn nothing. Each scores the lines of a match."""

import math
from collections import Counter

import numpy as np

from core.match import Match
from core.text import simplify, word_count
from ml.research.baselines.lines import CommentLine, all_lines
from ml.research.length import units

Ranking = tuple[list[CommentLine], list[float]]
_DAMPING = 0.85
_PACSUM_FORWARD, _PACSUM_BACKWARD, _PACSUM_THRESHOLD = 1.0, -0.3, 0.1


def longest(match: Match) -> Ranking:
    lines = [CommentLine(comment.id, comment.minute, comment.text) for comment in match.comments]
    return lines, [word_count(line.text) for line in lines]


def _cosines(lines: list[CommentLine]) -> np.ndarray:
    """Of TF-IDF vectors."""
    bags = [Counter(units(simplify(line.text))) for line in lines]
    documents = Counter(word for bag in bags for word in bag)
    column = {word: number for number, word in enumerate(documents)}
    vectors = np.zeros((len(lines), len(column)))
    for row, bag in enumerate(bags):
        for word, count in bag.items():
            vectors[row, column[word]] = count * math.log(len(lines) / documents[word])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, 0)
    return cosines


def textrank(match: Match) -> Ranking:
    cosines = _cosines(lines := all_lines(match))
    steps = cosines / (cosines.sum(axis=1, keepdims=True) + 1e-9)
    ranks = np.linalg.solve(np.eye(len(lines)) - _DAMPING * steps.T, np.full(len(lines), 1 - _DAMPING))
    return lines, ranks.tolist()


def pacsum(match: Match) -> Ranking:
    """Position-augmented centrality, in its TF-IDF form: resembling later sentences counts, earlier ones against."""
    cosines = _cosines(lines := all_lines(match))
    edges = np.maximum(0, cosines - _PACSUM_THRESHOLD * cosines.max())
    centrality = _PACSUM_FORWARD * np.triu(edges).sum(axis=1) + _PACSUM_BACKWARD * np.tril(edges).sum(axis=1)
    return lines, centrality.tolist()


EXTRACTIVE = {"longest": longest, "textrank": textrank, "pacsum": pacsum}
