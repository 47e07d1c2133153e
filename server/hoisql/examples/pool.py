"""The examples that a question can be shown with."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import get_args

import numpy as np
from msgspec.structs import asdict
from numpy.typing import NDArray

from hoisql.config.connections import list_connections
from hoisql.config.files import convert
from hoisql.config.limits import MAX_QUESTION
from hoisql.config.load import load_settings
from hoisql.config.settings import ExampleSettings, Settings
from hoisql.database.catalog import Dialect
from hoisql.errors import HoiSQLError
from hoisql.examples.beam import best
from hoisql.examples.corpus import Corpus
from hoisql.examples.dialects import in_dialect
from hoisql.examples.example import Example, question_key
from hoisql.examples.formats import read_examples
from hoisql.examples.saved import read_saved, saved_file
from hoisql.examples.shapes.outline import outline
from hoisql.examples.shapes.wording import wording_features
from hoisql.examples.starter import starter_examples
from hoisql.examples.strategies import STRATEGIES
from hoisql.examples.strategies.plus import relevance
from hoisql.examples.strategies.request import Request
from hoisql.messages import Language
from hoisql.models import open_model
from hoisql.models.base import Model
from hoisql.tasks import Task
from hoisql.text.common_words import question_language
from hoisql.text.encoder import shared_encoder
from hoisql.text.words import split_words

_NEAREST_SAVED = 5
_ROUNDS = 10
_FAULTS_LOGGED = 5

_log = logging.getLogger(__name__)


class ExamplePool:
    """Chooses few-shot examples for a question. See docs/examples.md for the strategies."""

    def __init__(self, examples: Sequence[Example], settings: Settings) -> None:
        self.settings = settings
        self._encoder = shared_encoder(settings.model.example_encoder or settings.model.encoder)
        self._given = Corpus({(e.question, e.sql): e for e in examples}.values(), self._encoder)
        self._hidden: str | None = None

    @staticmethod
    def from_file(path: str | Path, settings: Settings | None = None) -> "ExamplePool":
        """Just the examples in this file, verbatim: JSON Lines with `question` and `sql`."""
        examples, faults = read_examples(Path(path).expanduser())
        if faults:
            raise HoiSQLError("examples.broken_file", first=faults[0].message, count=len(faults))
        return ExamplePool(examples, settings or load_settings(Path.cwd()))

    @staticmethod
    def for_workspace(workspace: Path, settings: Settings) -> "WorkspacePool":
        return WorkspacePool(workspace, settings)

    def __len__(self) -> int:
        return len(self._corpora()[0].examples)

    def prepare(self, task: Task | None = None) -> None:
        """Works out and stores what the default strategy would on the first question."""
        task = task or Task()
        for corpus in self._corpora():
            if corpus.examples:
                corpus.vectors(task)
                corpus.lessons(task)

    def select(
        self,
        question: str,
        k: int | None = None,
        strategy: str | None = None,
        *,
        task: Task | None = None,
        database: str | None = None,
        dialect: Dialect | None = None,
        masked: Sequence[str] = (),
        schema: str = "",
        model: Model | None = None,
    ) -> list[Example]:
        """Up to k examples, best first, with their SQL in `dialect`.

        `masked` are the question's words that name stored values. `schema` and `model` serve the
        strategies that ask a model.
        """
        settings = self._settings_with(k, strategy)
        question = question[:MAX_QUESTION]
        corpus = self._corpus_for(question)
        allowed = self._usable(corpus, database or "")
        request = Request(
            question,
            corpus,
            allowed,
            settings,
            task or Task(),
            database or "",
            masked,
            schema,
            dialect or "sqlite",
            lambda: model or open_model(self.settings.model),
        )
        shown: dict[int, Example | None] = {}
        for _ in range(_ROUNDS):  # Choose again without those that the dialect cannot express.
            chosen = STRATEGIES[settings.strategy](request) if allowed.any() else {}
            shown = {row: in_dialect(example, dialect) for row, example in chosen.items()}
            if all(shown.values()):
                break
            allowed[[row for row, example in shown.items() if not example]] = False
        return [example for example in shown.values() if example]

    def saved_for(self, database: str, question: str, task: Task | None = None) -> list[Example]:
        """The team's nearest examples on this database, best first."""
        question, task = question[:MAX_QUESTION], task or Task()
        corpus = self._corpus_for(question)
        rows = np.flatnonzero(corpus.on_database(database))
        if not len(rows):
            return []
        wording = corpus.lessons(task).shared_words(question)
        scores = relevance(corpus.cosines(question, task), wording)
        nearest = rows[best(scores[rows], _NEAREST_SAVED)]
        return [replace(corpus.examples[row], similarity=float(scores[row])) for row in nearest]

    def shape_chances(
        self, question: str, sqls: Sequence[str], masked: Sequence[str] = ()
    ) -> list[float]:
        """How well the keywords of each query suit the question: a log-likelihood, -8 to 0."""
        predictor = self._corpus_for(question).lessons(Task()).predictor
        chances = predictor.predict(wording_features(question, masked))
        return [predictor.log_chance(chances, outline(sql)) for sql in sqls]

    @contextmanager
    def without(self, question: str) -> Iterator[None]:
        """For evaluation: meanwhile this question's examples are neither chosen nor learnt from."""
        self._hidden = question
        try:
            yield
        finally:
            self._hidden = None

    def _corpus_for(self, question: str) -> Corpus:
        whole = self._corpus(question)
        return _lacking(whole, self._hidden) if self._hidden else whole

    def _corpus(self, question: str) -> Corpus:
        return self._given

    def _corpora(self) -> list[Corpus]:
        return [self._given]

    def _usable(self, corpus: Corpus, database: str) -> NDArray[np.bool_]:
        return np.ones(len(corpus.examples), bool)

    def _settings_with(self, k: int | None, strategy: str | None) -> ExampleSettings:
        if strategy is not None and strategy not in STRATEGIES:
            raise HoiSQLError(
                "examples.unknown_strategy", name=strategy, known=", ".join(STRATEGIES)
            )
        given = {"count": k, "strategy": strategy}
        changed = {name: value for name, value in given.items() if value is not None}
        return convert(asdict(self.settings.examples) | changed, ExampleSettings, f"k={k}")


class WorkspacePool(ExamplePool):
    """The team's file as it is at each call, and the starter pool in the question's language."""

    def __init__(self, workspace: Path, settings: Settings) -> None:
        super().__init__([], settings)
        self._workspace = workspace
        self._version: tuple[int, ...] | None = None
        self._by_language: dict[Language, Corpus] = {}

    def _corpus(self, question: str) -> Corpus:
        return self._current()[question_language(split_words(question))]

    def _corpora(self) -> list[Corpus]:
        return list(self._current().values())

    def _current(self) -> dict[Language, Corpus]:
        if (version := _file_version(saved_file(self._workspace))) != self._version:
            saved, faults = read_saved(self._workspace)
            for fault in faults[:_FAULTS_LOGGED]:
                _log.warning("%s", fault.message)
            self._by_language = {
                spoken: Corpus([*saved, *_starter(spoken)], self._encoder)
                for spoken in get_args(Language)
            }
            self._version = version
        return self._by_language

    def _usable(self, corpus: Corpus, database: str) -> NDArray[np.bool_]:
        """An example holds values, so one from a database that stays local serves it alone."""
        connections = list_connections(self._workspace)
        local = [c for c in connections if not c.allow_remote_models]
        names = [name for c in local for name in (c.name, c.address.label)]
        return ~corpus.on_database(*names) | corpus.on_database(database)


@lru_cache(maxsize=1)
def _lacking(corpus: Corpus, question: str) -> Corpus:
    key = question_key(question)
    kept = [example for example in corpus.examples if question_key(example.question) != key]
    return Corpus(kept, corpus.encoder) if len(kept) < len(corpus.examples) else corpus


def _file_version(path: Path) -> tuple[int, ...]:
    if not path.exists():
        return ()
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


@cache
def _starter(language: Language) -> list[Example]:
    return [
        Example(getattr(e, language), e.sql, "starter", e.schema, "sqlite")
        for e in starter_examples()
    ]
