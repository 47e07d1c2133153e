"""What a strategy is given, and the steps that all of them share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hoisql.config.settings import ExampleSettings
from hoisql.database.catalog import Dialect
from hoisql.examples.beam import Rows, Scores, best
from hoisql.examples.corpus import Corpus
from hoisql.examples.example import Example
from hoisql.models.base import Message, Model, Reply
from hoisql.tasks import Task

Chosen = dict[int, Example]
"""By their rows in the corpus, best first."""


@dataclass(frozen=True)
class Request:
    question: str
    corpus: Corpus
    allowed: NDArray[np.bool_]
    settings: ExampleSettings
    task: Task
    database: str
    masked: Sequence[str]
    schema: str
    dialect: Dialect
    model: Callable[[], Model]
    _replies: dict[str, Reply] = field(default_factory=dict)

    @cached_property
    def cosines(self) -> Scores:
        """From the question to every example."""
        return self.corpus.cosines(self.question, self.task)

    def top(self, scores: Scores, count: int) -> Rows:
        """The allowed rows with the highest scores."""
        rows = np.flatnonzero(self.allowed)
        return rows[best(scores[rows], count)]

    def nearest(self) -> Rows:
        """ViR2's first stage."""
        return self.top(self.cosines, self.settings.candidate_pool_size)

    def mutual_cosines(self, rows: Rows) -> Scores:
        vectors = self.corpus.vectors(self.task)[rows].astype(np.float64)
        return vectors @ vectors.T

    def diversities(self, rows: Rows) -> list[float]:
        """How far each is from the others. Their mean is the diversity of the set."""
        if len(rows) < 2:
            return [0.0] * len(rows)
        mutual = self.mutual_cosines(rows)
        return list((1 - (mutual.sum(1) - mutual.diagonal()) / (len(rows) - 1)).clip(0).tolist())

    def ask_model(self, instruction: str, *, sql: bool, max_tokens: int) -> Reply:
        """Once, even if the strategy runs again with fewer rows allowed."""
        if instruction not in self._replies:
            tables = f"Tables:\n{self.schema}\n\n" if self.schema else ""
            asked = Message("user", f"{tables}Question: {self.question}")
            self._replies[instruction] = self.model().complete(
                [Message("system", instruction), asked], self.task, sql=sql, max_tokens=max_tokens
            )
        return self._replies[instruction]

    def explain(self, row: int, reason: str, **scores: float) -> Example:
        """The example in that row, with its cosine to the question and why it was chosen."""
        scores = {"similarity": min(float(self.cosines[row]), 1.0)} | scores
        return replace(self.corpus.examples[row], reason=reason, **scores)  # type: ignore[arg-type]
