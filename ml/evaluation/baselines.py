"""Extractive summarizers to measure against. Each returns a ranking of texts in match order."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from core.match import Match
from core.text import sentences, word_count, words

_DAMPING = 0.85
_PACSUM_FORWARD, _PACSUM_BACKWARD, _PACSUM_THRESHOLD = 1.0, -0.3, 0.1


def _fill(texts: Sequence[str], scores: Sequence[float], budget: int) -> str:
    """The best texts in match order, with the last one taken cut so that the length is exact."""
    taken: dict[int, list[str]] = {}
    for index in sorted(range(len(texts)), key=lambda n: -scores[n]):
        if budget > 0:
            taken[index] = texts[index].split()[:budget]
            budget -= len(taken[index])
    return " ".join(word for index in sorted(taken) for word in taken[index])


def longest(match: Match, budget: int) -> str:
    texts = [comment.text for comment in match.comments]
    return _fill(texts, [word_count(text) for text in texts], budget)


def _similarities(match: Match) -> tuple[list[str], np.ndarray]:
    """Sentences, and their TF-IDF cosines."""
    texts = [sentence for comment in match.comments for sentence in sentences(comment.text)]
    bags = [Counter(words(text)) for text in texts]
    documents = Counter(word for bag in bags for word in bag)
    column = {word: number for number, word in enumerate(documents)}
    vectors = np.zeros((len(texts), len(column)))
    for row, bag in enumerate(bags):
        for word, count in bag.items():
            vectors[row, column[word]] = count * math.log(len(texts) / documents[word])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, 0)
    return texts, cosines


def textrank(match: Match, budget: int) -> str:
    texts, cosines = _similarities(match)
    steps = cosines / (cosines.sum(axis=1, keepdims=True) + 1e-9)
    ranks = np.linalg.solve(np.eye(len(texts)) - _DAMPING * steps.T, np.full(len(texts), 1 - _DAMPING))
    return _fill(texts, ranks.tolist(), budget)


def pacsum(match: Match, budget: int) -> str:
    """Position-augmented centrality, in its TF-IDF form: resembling later sentences counts, earlier ones against."""
    texts, cosines = _similarities(match)
    edges = np.maximum(0, cosines - _PACSUM_THRESHOLD * cosines.max())
    centrality = _PACSUM_FORWARD * np.triu(edges).sum(axis=1) + _PACSUM_BACKWARD * np.tril(edges).sum(axis=1)
    return _fill(texts, centrality.tolist(), budget)
