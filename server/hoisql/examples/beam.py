"""The two stages that the strategies share: the best few of many, then the best set of those."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.floating[Any]]
Rows = NDArray[np.intp]


def best(scores: Scores, count: int) -> Rows:
    """The positions of the highest scores, highest first. The earlier one wins a tie."""
    if count < len(scores):
        contenders = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    else:
        contenders = np.arange(len(scores))
    return contenders[np.argsort(-scores[contenders], kind="stable")[:count]]


def beam_search(own: Scores, overlap: Scores, k: int, width: int, weight: float) -> Rows:
    """The k candidates with the highest `mean(own) + weight * diversity`, best `own` first.

    Diversity is 1 minus the mean of `overlap` over the pairs in the set, and 0 for a set of one.
    """
    beams = best(own, width)[:, None]
    for size in range(2, min(k, len(own)) + 1):
        scores = _with_one_more(beams, own, overlap, weight)
        kept: dict[frozenset[int], list[int]] = {}
        for position in np.argsort(-scores, axis=None, kind="stable").tolist():
            beam, added = divmod(position, len(own))
            longer = [*beams[beam].tolist(), added]
            if len(set(longer)) == size:
                kept.setdefault(frozenset(longer), longer)
            if len(kept) == width:
                break
        beams = np.array(list(kept.values()))
    chosen: Rows = beams[0][best(own[beams[0]], k)]
    return chosen


def _with_one_more(beams: Rows, own: Scores, overlap: Scores, weight: float) -> Scores:
    """The score of each beam with each candidate added to it."""
    size = beams.shape[1] + 1
    to_beam = overlap[beams].sum(1)
    inside = (np.take_along_axis(to_beam, beams, 1) - overlap.diagonal()[beams]).sum(1) / 2
    diversity = 1 - (inside[:, None] + to_beam) / (size * (size - 1) / 2)
    scores: Scores = (own[beams].sum(1)[:, None] + own) / size + weight * diversity
    return scores
