"""The few array operations that ranking is made of."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hoisql.text.encoder import Vectors

Indices = NDArray[np.intp]
Scores = NDArray[np.float32]


@dataclass(frozen=True)
class Postings:
    """Pairs of a term and what it occurs in, side by side."""

    terms: Indices
    owners: Indices

    @classmethod
    def of(cls, lists: Sequence[Sequence[int]]) -> "Postings":
        terms = np.array([term for terms in lists for term in terms], np.intp)
        return cls(terms, np.repeat(np.arange(len(lists)), [len(terms) for terms in lists]))


def maximum_by(rows: Scores, owners: Indices, count: int) -> Scores:
    """In each row, the greatest entry of each of `count` owners, or 0."""
    greatest = np.zeros((len(rows), count), np.float32)
    for result, row in zip(greatest, rows, strict=True):
        np.maximum.at(result, owners, row)
    return greatest


def directions(
    vectors: Vectors, members: Indices, weights: Scores, owners: Indices, count: int
) -> Vectors:
    """For each owner, the unit vector of the weighted sum of its members. `owners` is in order."""
    sums = np.zeros((count, vectors.shape[1]), np.float32)
    bounds = np.searchsorted(owners, np.arange(count + 1))
    for row, start, end in zip(sums, bounds, bounds[1:], strict=False):
        row[:] = weights[start:end] @ vectors[members[start:end]]
    return unit_rows(sums)


def unit_rows(vectors: Vectors) -> Vectors:
    unit: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return unit
