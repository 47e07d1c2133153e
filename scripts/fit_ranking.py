"""Fits the weights of the schema ranking to Spider's training questions.

    python -m scripts.fit_ranking --data DIR

Each question is asked of its own database and of all of them as one: in English, in Vietnamese,
and in Vietnamese without accents.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from benchmarks.common import argument_parser, database_file, scratch_home
from benchmarks.schema_data import Question, merged_catalog, read_questions, spider_catalogs
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

import hoisql
from hoisql.config.settings import ModelSettings
from hoisql.grounding.schema.ranker import SchemaRanker
from hoisql.grounding.schema.ranking import WEIGHTS_FILE, Ranking, Weights
from hoisql.grounding.schema.signals import Signals
from hoisql.grounding.values import ValueFinder
from hoisql.index.matches import ValueMatch
from hoisql.tasks import Task
from hoisql.text.encoder import Encoder
from hoisql.text.folding import fold

Floats = NDArray[np.float64]
Case = tuple[Signals, NDArray[np.bool_]]
"""The signals of one question's candidates, and which of them the gold query uses."""

_ENGLISH_EVERY = 6
_TOP_TABLES = 10
_RIVALS = 40
_PENALTY = 1.0


@dataclass(frozen=True)
class Asked:
    ranker: SchemaRanker
    question: Question
    values: Sequence[ValueMatch] = ()


def main() -> None:
    data = argument_parser(__doc__).parse_args().data
    encoder = Encoder(ModelSettings().encoder)
    with scratch_home() as folder:
        weights = fit(list(training_set(data, encoder, folder)))
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


def training_set(data: Path, encoder: Encoder, folder: Path) -> Iterator[Asked]:
    catalogs = spider_catalogs(data)
    vietnamese = read_questions(data / "spider/train_vi.jsonl", catalogs)
    questions = read_questions(data / "spider/train.jsonl", catalogs, _ENGLISH_EVERY) + vietnamese
    questions += [replace(question, text=fold(question.text)) for question in vietnamese[::3]]
    merged = SchemaRanker(merged_catalog(data), {}, encoder, folder, Task())
    for name in sorted({question.database for question in questions}):
        ranker = SchemaRanker(catalogs[name], {}, encoder, folder, Task())
        with hoisql.connect(database_file(data, name), workspace=folder) as session:
            session.index()
            finder = ValueFinder(session.values, session.database, encoder)
            for question in (question for question in questions if question.database == name):
                yield Asked(merged, question.merged())
                yield Asked(ranker, question, finder.find(question.text, Task()))


def fit(lessons: Sequence[Asked]) -> Weights:
    """Stage by stage, since each one's signals depend on the weights before it."""
    weights: Weights = {"tables": {}}

    def rankings() -> Iterator[tuple[Ranking, Question]]:
        for asked in lessons:
            text = asked.question.text
            yield asked.ranker.rank(text, values=asked.values, weights=weights), asked.question

    weights["tables"] = _fit_order([(r.table_signals(), _gold_tables(r, q)) for r, q in rankings()])
    weights["rivalry"] = _fit_chances([_rivals(*pair) for pair in rankings()])
    weights["columns"] = _fit_chances([_columns(*pair) for pair in rankings()])
    return weights


def _gold_tables(ranking: Ranking, question: Question) -> NDArray[np.bool_]:
    return np.array([table.name in question.tables for table in ranking.schema.catalog.tables])


def _rivals(ranking: Ranking, question: Question) -> Case:
    signals = ranking.rivalry_signals()
    best = np.argsort(-signals["gap"])[:_RIVALS]
    return {name: row[best] for name, row in signals.items()}, _gold_tables(ranking, question)[best]


def _columns(ranking: Ranking, question: Question) -> Case:
    columns = ranking.columns_of(ranking.tables(_TOP_TABLES))
    gold = np.array([ranking.schema.columns[at] in question.columns for at in columns])
    return ranking.column_signals(columns), gold


def _fit_order(cases: Sequence[Case]) -> dict[str, float]:
    """Each gold table should beat all the tables that are not gold."""
    tables = [(np.stack(list(s.values()), 1), gold) for s, gold in cases if not gold.all()]

    def loss(weights: Floats) -> tuple[float, Floats]:
        total, slope = 0.0, np.zeros_like(weights)
        for signals, gold in tables:
            scores = signals @ weights.astype(np.float32)
            rivals = np.where(gold, -np.inf, scores)
            level = np.logaddexp.reduce(rivals)
            total += np.logaddexp(0, level - scores[gold]).sum()
            misses = expit(level - scores[gold])
            slope += misses.sum() * (np.exp(rivals - level) @ signals) - misses @ signals[gold]
        return total, slope

    return _minimise(loss, list(cases[0][0])) | {"bias": 0.0}


def _fit_chances(cases: Sequence[Case]) -> dict[str, float]:
    """Logistic regression."""
    signals = np.vstack([np.stack([*s.values(), np.ones(len(gold))], 1) for s, gold in cases])
    gold = np.concatenate([gold for _, gold in cases])

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = signals @ weights
        return (np.logaddexp(0, scores) - gold * scores).sum(), (expit(scores) - gold) @ signals

    return _minimise(loss, [*cases[0][0], "bias"])


def _minimise(loss: Callable[[Floats], tuple[float, Floats]], names: list[str]) -> dict[str, float]:
    def penalised(weights: Floats) -> tuple[float, Floats]:
        total, slope = loss(weights)
        return total + _PENALTY * float(weights @ weights), slope + 2 * _PENALTY * weights

    options = {"maxiter": 80}
    best = minimize(penalised, np.zeros(len(names)), jac=True, method="L-BFGS-B", options=options)
    return {name: round(float(weight), 2) for name, weight in zip(names, best.x, strict=True)}


if __name__ == "__main__":
    main()
