"""Finds categories by what they mean: `đồ uống` for `Beverages`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from hoisql.database import Database
from hoisql.database.catalog import Catalog
from hoisql.grounding.values.mentions import LEAST_SCORE
from hoisql.grounding.values.spans import Question, Span
from hoisql.index.matches import ValueMatch
from hoisql.index.snapshot import ColumnName
from hoisql.index.values import ValueIndex
from hoisql.index.vectors import stored_vectors
from hoisql.tasks import Task
from hoisql.text.encoder import Encoder, Vectors
from hoisql.text.identifiers import name_words

MAX_CATEGORIES = 3000

_MAX_NAMES = 1000
_SPANS = 12
_SPAN_WORDS = 4
_SHORTLIST = 0.15
_NEAR = 0.8
_FAIRLY_NEAR = 0.7
_SYLLABLE_DOUBT = 0.08
_TIE = 0.03
_CLEAR_LEAD = 0.2
# The encoder puts every word that it does not know near these, and so near each other.
_MEANINGLESS = ("a", "ừ", "x", "thì", "the", "ấy", "um", "gì", "z", "mà", "it", "là")


@dataclass(frozen=True)
class _Categories:
    values: list[str]
    columns: dict[str, list[ColumnName]]
    vectors: Vectors
    names: Vectors
    """Of tables and columns: "sân bay" means the table `airport`, not 'Logan Airport'."""
    blank: Vectors


class MeaningMatcher:
    def __init__(self, index: ValueIndex, database: Database, encoder: Encoder) -> None:
        self._index = index
        self._database = database
        self._encoder = encoder
        self._prepared: tuple[object, _Categories | None] = None, None

    def prepare(self, task: Task) -> _Categories | None:
        snapshot = self._index.snapshot
        if self._prepared[0] is not snapshot:
            self._prepared = snapshot, self._embed_categories(task)
        return self._prepared[1]

    def match(
        self, text: str, spans: Sequence[Span], task: Task
    ) -> Iterator[tuple[Span, ValueMatch]]:
        """The spans are embedded only if the whole text is at least a little like a category."""
        if not spans or not (categories := self.prepare(task)):
            return
        self._encoder.load(task)
        whole = _without(categories.blank, self._encoder.encode_one(text)[None])[0]
        shortlist = np.flatnonzero(categories.vectors @ whole > _SHORTLIST)
        if not len(shortlist):
            return
        phrases = [span.text.lower() for span in spans]
        vectors = _without(
            categories.blank, np.stack(self._encoder.encode_recurring(phrases, task))
        )
        as_names = (vectors @ categories.names.T).max(axis=1)
        as_values = vectors @ categories.vectors[shortlist].T
        for span, cosines, as_name in zip(spans, as_values, as_names, strict=True):
            for position, score in _convincing(span, cosines, float(as_name)):
                value = categories.values[shortlist[position]]
                for table, column in categories.columns[value]:
                    yield span, ValueMatch(table, column, value, round(score, 3), kind="translated")

    def _embed_categories(self, task: Task) -> _Categories | None:
        columns: dict[str, list[ColumnName]] = defaultdict(list)
        for name, values in self._index.categories():
            if len(columns) >= MAX_CATEGORIES:
                break
            for value in filter(_is_wording, values):
                columns[value].append(name)
        if not columns:
            return None
        wordings = [value.replace("_", " ").lower() for value in columns]
        texts = [*_MEANINGLESS, *wordings, *_schema_names(self._database.catalog())]
        vectors = stored_vectors(texts, self._encoder, self._database.cache_dir, task)
        blank = vectors[: len(_MEANINGLESS)].mean(axis=0)
        blank /= np.linalg.norm(blank)
        of_values, of_names = np.split(
            _without(blank, vectors[len(_MEANINGLESS) :]), [len(columns)]
        )
        return _Categories(list(columns), columns, of_values, of_names, blank)


def meaningful_spans(question: Question, spans: Sequence[Span]) -> list[Span]:
    """The few that are worth the encoder's time. It cannot read Vietnamese without accents."""
    if question.language == "vi" and question.text.isascii():
        return []
    usable = [
        span
        for span in spans
        if len(span.words) <= _SPAN_WORDS
        and not (span.ragged or span.schema or span.cut or span.grammar)
        and _is_wording(span.text)
    ]
    # A value tends to end its noun phrase, as in "giáo sư ngành sinh học".
    starts = {span.words.start for span in usable}
    usual = 2 if question.language == "vi" else 1  # The length of most words, in syllables.

    def unlikeliness(span: Span) -> float:
        oddness = abs(len(span.words) - usual - 0.1)
        return oddness + 1.5 * (span.words.stop in starts) - span.marked - span.cued

    return sorted(usable, key=unlikeliness)[:_SPANS]


def _convincing(span: Span, cosines: Vectors, as_name: float) -> Iterator[tuple[int, float]]:
    """The nearest categories, scored, if they are near, or fairly near and well ahead."""
    best = cosines >= cosines.max() - _TIE
    runner_up = float(cosines[~best].max(initial=as_name))
    for position in np.flatnonzero(best & (cosines > as_name)).tolist():
        cosine = float(cosines[position])
        if cosine > _NEAR + _SYLLABLE_DOUBT * span.syllable:
            yield position, cosine - 0.15
        elif cosine > _FAIRLY_NEAR and cosine - runner_up > _CLEAR_LEAD and not span.syllable:
            yield position, LEAST_SCORE + 0.03


def _schema_names(catalog: Catalog) -> Iterator[str]:
    names = [table.bare_name for table in catalog.tables]
    names += (column.name for table in catalog.tables for column in table.columns)
    return islice(dict.fromkeys(" ".join(name_words(name)) for name in names), _MAX_NAMES)


def _is_wording(text: str) -> bool:
    """Codes, numbers and addresses have no meaning that the encoder knows."""
    return len(text) > 2 and not any(c.isdigit() or c in "@,." for c in text)


def _without(direction: Vectors, vectors: Vectors) -> Vectors:
    rest = vectors - np.outer(vectors @ direction, direction)
    unit: Vectors = rest / np.linalg.norm(rest, axis=1, keepdims=True)
    return unit
