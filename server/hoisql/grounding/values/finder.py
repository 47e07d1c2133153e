"""Finds the stored values that a question mentions, with no language model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hoisql.database import Database
from hoisql.database.catalog import Catalog
from hoisql.grounding.values.meaning import MeaningMatcher, meaningful_spans
from hoisql.grounding.values.mentions import Mention, choose_mentions, placed, rank
from hoisql.grounding.values.plausibility import plausibility
from hoisql.grounding.values.spans import Question, Span
from hoisql.grounding.values.spellings import search_spans, with_abbreviation
from hoisql.index.matches import ValueMatch, fair_share
from hoisql.index.values import ValueIndex
from hoisql.tasks import Task
from hoisql.text.encoder import Encoder
from hoisql.text.folding import search_key
from hoisql.text.identifiers import name_words, singular

_TERMS = 5
_CONVINCING = 0.75
_UNNAMED = 0.99


class ValueFinder:
    def __init__(self, index: ValueIndex, database: Database, encoder: Encoder) -> None:
        self._index = index
        self._database = database
        self._meaning = MeaningMatcher(index, database, encoder)
        self._vocabulary: tuple[Catalog | None, frozenset[str]] = None, frozenset()

    def prepare(self, task: Task) -> None:
        """Embed the categories now, rather than at the first question that needs them."""
        self._meaning.prepare(task)

    def find(self, question: str, task: Task, keywords: Sequence[str] = ()) -> list[ValueMatch]:
        """Best first. `keywords` are phrases known to name values, in the question or not."""
        asked = Question(question, self._schema_words())
        spans = list(asked.spans())
        mentions = choose_mentions(asked, self._weigh(asked, spans))
        unexplained = [
            span for span in spans if not any(span.overlaps(mention.span) for mention in mentions)
        ]
        meant = self._meaning.match(question, meaningful_spans(asked, unexplained), task)
        mentions += choose_mentions(asked, meant, longest=False)
        for keyword in keywords:
            start = question.find(keyword)
            place = (start, start + len(keyword)) if start >= 0 else (0, 0)
            span = Span(*place, keyword, range(0), quoted=True)
            mentions += choose_mentions(asked, self._weigh(asked, [span]))
        return rank(mentions)

    def lookup(self, text: str, limit: int, task: Task) -> list[ValueMatch]:
        """The values that one phrase may mean. The encoder loads only if spelling finds none."""
        span = Span(0, len(text), text, range(0), quoted=True)
        found = [match for _, match in search_spans(self._index, [span], terms=limit)]
        if text.strip() and not any(match.score >= _CONVINCING for match in found):
            found += (match for _, match in self._meaning.match(text, [span], task))
        return fair_share(placed([Mention(span, found)]), limit, lambda m: search_key(m.value))

    def _weigh(self, asked: Question, spans: Sequence[Span]) -> Iterator[tuple[Span, ValueMatch]]:
        said = {singular(word.folded) for word in asked.words}
        for found in search_spans(self._index, spans, _TERMS):
            span, match = with_abbreviation(asked, *found)
            cued = span.cued or asked.is_labelled(span, name_words(match.column))
            size = self._index.size(match.table, match.column)
            score = match.score * plausibility(replace(span, cued=cued), match, size)
            # Of the columns that hold a value, prefer those that the question names.
            for name in match.table, match.column:
                if said.isdisjoint(map(singular, name_words(name))):
                    score *= _UNNAMED
            yield span, replace(match, score=round(score, 3))

    def _schema_words(self) -> frozenset[str]:
        catalog = self._database.catalog()
        if self._vocabulary[0] is not catalog:
            names = {column.name for table in catalog.tables for column in table.columns}
            names |= {table.bare_name for table in catalog.tables}
            words = frozenset(singular(word) for name in names for word in name_words(name))
            self._vocabulary = catalog, words
        return self._vocabulary[1]
