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
    beams: list[list[int]] = [[]]
    for size in range(1, min(k, len(own)) + 1):
        scores = np.concatenate([_with_one_more(beam, own, overlap, weight) for beam in beams])
        kept: dict[frozenset[int], list[int]] = {}
        for position in np.argsort(-scores, kind="stable").tolist():
            beam, added = divmod(position, len(own))
            longer = [*beams[beam], added]
            if len(set(longer)) == size:
                kept.setdefault(frozenset(longer), longer)
            if len(kept) == width:
                break
        beams = list(kept.values())
    chosen = np.array(beams[0], np.intp)
    return chosen[best(own[chosen], k)]


def _with_one_more(beam: list[int], own: Scores, overlap: Scores, weight: float) -> Scores:
    """The score of `beam` with each candidate added to it."""
    if not beam:
        return own
    size = len(beam) + 1
    inside = overlap[np.ix_(beam, beam)]
    pair_sums = (inside.sum() - inside.trace()) / 2 + overlap[beam].sum(0)
    diversity = 1 - pair_sums / (size * (size - 1) / 2)
    scores: Scores = (own[beam].sum() + own) / size + weight * diversity
    return scores
