"""Weighs the signals into the chance that the query needs each table and column.

`weights.json` is written by `scripts/fit_ranking.py`, from Spider's training questions.
"""

import json
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from hoisql.grounding.schema.arrays import Indices, Scores
from hoisql.grounding.schema.evidence import gather_evidence
from hoisql.grounding.schema.index import SchemaIndex
from hoisql.grounding.schema.matching import Matches
from hoisql.grounding.schema.signals import Signals, column_signals, rivalry_signals, table_signals
from hoisql.index.matches import ValueMatch
from hoisql.text.encoder import Vectors

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

Weights = dict[str, dict[str, float]]

_USED_BY_EXAMPLE = 3.0
_DESCRIBED, _UNRELATED = 4.0, 0.35


class Ranking:
    """`precedents` are the tables and columns that saved examples like this question use."""

    def __init__(
        self,
        schema: SchemaIndex,
        question: Vectors,
        matches: Matches,
        values: Sequence[ValueMatch] = (),
        precedents: Collection[tuple[str, str]] = (),
        weights: Weights | None = None,
    ) -> None:
        self.schema = schema
        self.matches = matches
        self.evidence = gather_evidence(matches, values, schema)
        self.precedents = precedents
        self._question = question
        self._weights = weights or _fitted_weights()

    def table_signals(self) -> Signals:
        return table_signals(self._question, self.matches, self.evidence, self.schema)

    def rivalry_signals(self) -> Signals:
        scores = _weigh(self.table_signals(), self._weights["tables"])
        return rivalry_signals(scores, self.evidence, self.schema)

    def column_signals(self, columns: Indices) -> Signals:
        return column_signals(columns, self.chances, self.matches, self.evidence, self.schema)

    @cached_property
    def _log_odds(self) -> Scores:
        scores = _weigh(self.rivalry_signals(), self._weights["rivalry"])
        used = [self.schema.table_numbers[name] for name in {name for name, _ in self.precedents}]
        scores[used] = np.maximum(scores[used] + _USED_BY_EXAMPLE, 0)
        return scores

    @cached_property
    def chances(self) -> Scores:
        """By table."""
        return _chances(self._log_odds)

    def chance(self, table: str) -> float:
        return float(self.chances[self.schema.table_numbers[table]])

    def closest_meaning(self) -> float:
        """The cosine of the question to the nearest table."""
        return float((self.schema.meanings.tables @ self._question).max())

    def tables(self, limit: int) -> list[str]:
        """Best first."""
        order = np.argsort(-self._log_odds, kind="stable")
        return [self.schema.catalog.tables[at].name for at in order[:limit]]

    def columns_of(self, tables: Collection[str]) -> Indices:
        numbers = [self.schema.table_numbers[name] for name in tables]
        return np.flatnonzero(np.isin(self.schema.column_tables, numbers))

    def columns(self, tables: Collection[str]) -> dict[tuple[str, str], float]:
        """The chance of each column of `tables`, best first."""
        numbers = self.columns_of(tables)
        columns = [self.schema.columns[at] for at in numbers]
        scores = _weigh(self.column_signals(numbers), self._weights["columns"])
        scores += _USED_BY_EXAMPLE * np.array([c in self.precedents for c in columns], np.float32)
        # Spider has no descriptions, so this weight is not fitted.
        closeness = self.schema.meanings.descriptions_near(self._question)
        scores += _DESCRIBED * np.maximum(
            closeness[self.schema.names.of_columns[numbers]] - _UNRELATED, 0
        )
        chances = _chances(scores)
        return {columns[at]: float(chances[at]) for at in np.argsort(-scores, kind="stable")}


@cache
def _fitted_weights() -> Weights:
    weights: Weights = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return weights


def _weigh(signals: Signals, weights: dict[str, float]) -> Scores:
    factors = np.array([weights[name] for name in signals], np.float32)
    scores: Scores = factors @ np.stack(list(signals.values())) + np.float32(weights["bias"])
    return scores


def _chances(log_odds: Scores) -> Scores:
    chances: Scores = 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
    return chances
