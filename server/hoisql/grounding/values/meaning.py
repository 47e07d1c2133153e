"""Finds categories by what they mean: `đồ uống` for `Beverages`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from hoisql.grounding.values.spans import Question, Span
from hoisql.index.matches import ValueMatch
from hoisql.index.values import ValueIndex
from hoisql.index.vectors import stored_vectors
from hoisql.tasks import Task
from hoisql.text.encoder import Encoder, Vectors

MAX_CATEGORIES = 3000

_SPANS = 12
_SPAN_WORDS = 4
_SHORTLIST = 0.15
_LEAST_COSINE = 0.75
# The encoder puts every word that it does not know near these, and so near each other.
_MEANINGLESS = ("a", "ừ", "x", "thì", "the", "ấy", "um", "gì", "z", "mà", "it", "là")


@dataclass(frozen=True)
class _Categories:
    values: list[str]
    columns: dict[str, list[tuple[str, str]]]
    vectors: Vectors
    blank: Vectors


class MeaningMatcher:
    def __init__(self, index: ValueIndex, encoder: Encoder, folder: Path) -> None:
        self._index = index
        self._encoder = encoder
        self._folder = folder
        self._prepared: tuple[object, _Categories | None] = None, None

    def prepare(self, task: Task) -> _Categories | None:
        snapshot = self._index.snapshot
        if self._prepared[0] is not snapshot:
            self._prepared = snapshot, self._embed_categories(task)
        return self._prepared[1]

    def match(
        self, text: str, spans: Sequence[Span], task: Task
    ) -> Iterator[tuple[Span, ValueMatch]]:
        if not spans or not (categories := self.prepare(task)):
            return
        self._encoder.load(task)
        whole = _without(categories.blank, self._encoder.encode_one(text)[None])[0]
        shortlist = np.flatnonzero(categories.vectors @ whole > _SHORTLIST)
        if not len(shortlist):
            return
        vectors = _without(categories.blank, self._encoder.encode([s.text for s in spans], task))
        for span, cosines in zip(spans, vectors @ categories.vectors[shortlist].T, strict=True):
            for position in np.flatnonzero(cosines > max(_LEAST_COSINE, cosines.max() - 0.03)):
                value = categories.values[shortlist[position]]
                score = 0.62 + (float(cosines[position]) - _LEAST_COSINE)
                for table, column in categories.columns[value]:
                    yield span, ValueMatch(table, column, value, round(score, 3), kind="translated")

    def _embed_categories(self, task: Task) -> _Categories | None:
        columns: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for name, values in self._index.categories():
            if len(columns) >= MAX_CATEGORIES:
                break
            for value in filter(_is_wording, values):
                columns[value].append(name)
        if not columns:
            return None
        texts = [*_MEANINGLESS, *(value.replace("_", " ").lower() for value in columns)]
        vectors = stored_vectors(texts, self._encoder, self._folder, task)
        blank = vectors[: len(_MEANINGLESS)].mean(axis=0)
        blank /= np.linalg.norm(blank)
        return _Categories(
            list(columns), columns, _without(blank, vectors[len(_MEANINGLESS) :]), blank
        )


def meaningful_spans(question: Question, spans: Sequence[Span]) -> list[Span]:
    """The few that are worth the encoder's time. It cannot read Vietnamese without accents."""
    if question.language == "vi" and question.text.isascii():
        return []
    usable = [
        span
        for span in spans
        if len(span.words) <= _SPAN_WORDS
        and not (span.ragged or span.schema or span.cut)
        and _is_wording(span.text)
        and not any(question.span(range(at, at + 1)).ordinary for at in span.words)
    ]
    usual = 2 if question.language == "vi" else 1  # The length of most words, in syllables.
    return sorted(usable, key=lambda s: (not s.marked, abs(len(s.words) - usual - 0.1)))[:_SPANS]


def _is_wording(text: str) -> bool:
    """Codes, numbers and addresses have no meaning that the encoder knows."""
    return len(text) > 2 and not any(c.isdigit() or c in "@,." for c in text)


def _without(direction: Vectors, vectors: Vectors) -> Vectors:
    rest = vectors - np.outer(vectors @ direction, direction)
    unit: Vectors = rest / np.linalg.norm(rest, axis=1, keepdims=True)
    return unit
