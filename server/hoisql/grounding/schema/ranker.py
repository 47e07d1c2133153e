"""Takes a question to its ranking."""

from collections import ChainMap
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from hoisql.database.catalog import Catalog
from hoisql.grounding.descriptions import Descriptions
from hoisql.grounding.schema.index import SchemaIndex
from hoisql.grounding.schema.matching import match
from hoisql.grounding.schema.mentions import Mention, find_mentions
from hoisql.grounding.schema.ranking import Ranking, Weights
from hoisql.index.matches import ValueMatch
from hoisql.index.vectors import stored_vectors
from hoisql.tasks import Task
from hoisql.text.encoder import Encoder, Vectors

_MAX_MENTIONS = 120
_CONTEXT_CHARACTERS = 3000
SURE_VALUE = 0.85
_INSIDE_VALUE = 0.5


class SchemaRanker:
    def __init__(
        self,
        catalog: Catalog,
        descriptions: Descriptions,
        encoder: Encoder,
        cache_dir: Path,
        task: Task,
    ) -> None:
        self.schema = SchemaIndex(
            catalog, descriptions, lambda texts: stored_vectors(texts, encoder, cache_dir, task)
        )
        self._encoder = encoder

    def read_ahead(self, question: str, task: Task) -> None:
        """Embeds the question and its words together, since each pass has a high fixed cost."""
        glosses = self._new_glosses(find_mentions(question)[:_MAX_MENTIONS])
        self._encoder.encode_recurring([question, *glosses], task)

    def rank(
        self,
        question: str,
        *,
        context: Sequence[str] = (),
        values: Sequence[ValueMatch] = (),
        precedents: Collection[tuple[str, str]] = (),
        weights: Weights | None = None,
    ) -> Ranking:
        """The words of `context` count as the question's own, at offsets past its end."""
        mentions = [_doubt_inside(values, mention) for mention in find_mentions(question)]
        seen = {mention.term for mention in mentions}
        offset = len(question) + 1
        for text in context:
            for mention in find_mentions(text[:_CONTEXT_CHARACTERS]):
                if mention.term not in seen:
                    seen.add(mention.term)
                    mentions.append(
                        replace(mention, start=mention.start + offset, end=mention.end + offset)
                    )
            offset += len(text) + 1
        del mentions[_MAX_MENTIONS:]
        matches = match(mentions, self._vectors(mentions), self.schema)
        vector = self._encoder.encode_one(question)
        return Ranking(self.schema, vector, matches, values, precedents, weights)

    def _vectors(self, mentions: Sequence[Mention]) -> Vectors:
        new = self._new_glosses(mentions)
        known = ChainMap(
            dict(zip(new, self._encoder.encode_recurring(new), strict=True)),
            self.schema.meanings.texts,
        )
        vectors = np.zeros((len(mentions), self.schema.meanings.terms.shape[1]), np.float32)
        for row, mention in zip(vectors, mentions, strict=True):
            row[:] = known.get(mention.gloss, 0)
        return vectors

    def _new_glosses(self, mentions: Sequence[Mention]) -> list[str]:
        stored = self.schema.meanings.texts
        return sorted({m.gloss for m in mentions if m.gloss and m.gloss not in stored})


def _doubt_inside(values: Sequence[ValueMatch], mention: Mention) -> Mention:
    """The words of a stored value are seldom also the name of a column."""
    for value in values:
        if value.score >= SURE_VALUE and value.start <= mention.start and mention.end <= value.end:
            return replace(mention, weight=mention.weight * _INSIDE_VALUE)
    return mention
