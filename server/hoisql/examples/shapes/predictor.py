"""Foresees the outline of a query from the wording of its question.

A softmax over the known outlines, in which wording votes for traits that outlines share ("has a
GROUP BY", "COUNT follows ORDER BY"). So an outline seen once can still be foreseen.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hoisql.examples.shapes.outline import Outline, shape
from hoisql.examples.terms import Codes, encode_terms, positions_in
from hoisql.tasks import Task

Weights = NDArray[np.float32]

_MAX_FEATURES = 6000
_MAX_TRAITS = 400
_EPOCHS = 6
_BATCH = 64
_STEP = 0.1
_DROPOUT = 0.3
_SHARPNESS = 8


@dataclass(frozen=True)
class ShapePredictor:
    features: Codes
    """Sorted. One for each row of `votes`."""
    trait_codes: Codes
    """Sorted. One for each column of `votes` and `traits`."""
    votes: Weights
    """Features by traits."""
    traits: Weights
    """Outlines by traits, 0 or 1."""
    prior: Weights
    """The log count of each outline."""

    @cached_property
    def trait_counts(self) -> Weights:
        counts: Weights = self.traits.sum(1)
        return counts

    def predict(self, wording: Codes) -> Weights:
        """The probability of each outline."""
        return self.softmax(self.votes[positions_in(self.features, wording)].sum(0))

    def log_chance(self, chances: Weights, outline: Outline) -> float:
        """From -8 to 0, for any outline: known ones that are like it lend it their `chances`."""
        own = _traits(outline)
        shared = self.traits[:, positions_in(self.trait_codes, own)].sum(1)
        likeness = 2 * shared / (self.trait_counts + len(own))
        return float(np.log(chances @ np.exp(_SHARPNESS * (likeness - 1))))

    def softmax(self, trait_scores: Weights) -> Weights:
        scores = trait_scores @ self.traits.T + self.prior
        odds = np.exp(scores - scores.max(-1, keepdims=True))
        shares: Weights = odds / odds.sum(-1, keepdims=True)
        return shares


def fit_predictor(
    wordings: Sequence[Codes], labels: Sequence[int], outlines: Sequence[Outline], task: Task
) -> ShapePredictor:
    """`labels` holds the position in `outlines` of each question's query. Deterministic."""
    own_traits = [_traits(outline) for outline in outlines]
    features = _commonest(wordings, _MAX_FEATURES)
    trait_codes = _commonest([own_traits[label] for label in labels], _MAX_TRAITS)
    traits = np.zeros((len(outlines), len(trait_codes)), np.float32)
    for row, own in zip(traits, own_traits, strict=True):
        row[positions_in(trait_codes, own)] = 1
    votes = np.zeros((len(features), len(trait_codes)), np.float32)
    prior = np.log(np.bincount(labels), dtype=np.float32)
    predictor = ShapePredictor(features, trait_codes, votes, traits, prior)
    _train(predictor, [positions_in(features, w) for w in wordings], np.array(labels), task)
    return predictor


def _train(
    predictor: ShapePredictor, rows: list[NDArray[np.intp]], labels: NDArray[np.intp], task: Task
) -> None:
    """AdaGrad on the log loss. Dropout keeps a few hundred examples from being learnt by heart."""
    random = np.random.default_rng(0)
    squares = np.full(len(predictor.features), 0.01, np.float32)
    for _ in range(_EPOCHS):
        for batch in np.array_split(random.permutation(len(rows)), -(-len(rows) // _BATCH)):
            task.check()
            used, columns = np.unique(np.concatenate([rows[i] for i in batch]), return_inverse=True)
            present = np.zeros((len(batch), len(used)), np.float32)
            owners = np.repeat(np.arange(len(batch)), [len(rows[i]) for i in batch])
            present[owners, columns] = (random.random(len(columns)) > _DROPOUT) / (1 - _DROPOUT)
            votes = predictor.votes[used]
            error = predictor.softmax(present @ votes)
            error[np.arange(len(batch)), labels[batch]] -= 1
            gradient = present.T @ (error @ predictor.traits)
            squares[used] += np.einsum("ij,ij->i", gradient, gradient)
            predictor.votes[used] = votes - gradient * (_STEP / np.sqrt(squares[used]))[:, None]


def _commonest(each: Sequence[Codes], limit: int) -> Codes:
    """Sorted, and without those that were seen only once."""
    codes, counts = np.unique(np.concatenate(each), return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:limit]
    return np.sort(codes[commonest[counts[commonest] > 1]])


def _traits(outline: Outline) -> Codes:
    main = shape(outline)
    counted = [f"{part} {n}" for part, count in Counter(outline).items() for n in range(count)]
    in_order = [f"{a} then {b}" for a, b in pairwise((*main, "end"))]
    return encode_terms([*counted, *in_order, f"just {' '.join(main)}"])
