"""Vectors for a schema, built from those of its distinct words.

20,000 columns have a few thousand words between them, which take seconds to embed, not minutes.
"""

from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from hoisql.grounding.schema.arrays import Indices, Scores, directions, unit_rows
from hoisql.grounding.schema.names import Names
from hoisql.grounding.vocabulary import Term, vocabulary
from hoisql.text.encoder import Vectors

Embed = Callable[[Sequence[str]], Vectors]

_MAX_WORDS = 6000
_MAX_DESCRIPTIONS = 1500
_NAME_AMONG_COLUMNS = 0.6


class Meanings:
    def __init__(self, names: Names, column_tables: Indices, embed: Embed) -> None:
        # The words of names are numbered before those of descriptions, so they come first.
        readable = ((number, text) for term, number in names.terms.items() if (text := _text(term)))
        words = dict(islice(readable, _MAX_WORDS))
        tables_first = (
            names.namings[at].description for at in (*names.of_tables, *names.of_columns)
        )
        sentences = list(islice(dict.fromkeys(filter(None, tables_first)), _MAX_DESCRIPTIONS))
        texts = ["table", *words.values(), *sentences]
        self.texts = dict(zip(texts, embed(texts), strict=True))

        self.terms = np.zeros((len(names.terms), len(self.texts["table"])), np.float32)
        for number, text in words.items():
            self.terms[number] = self.texts[text]
        # Row 0 stands for no description.
        self._sentences = np.stack(
            [0 * self.texts["table"], *map(self.texts.__getitem__, sentences)]
        )
        rows = {sentence: row for row, sentence in enumerate(sentences, 1)}
        self._rows = np.array([rows.get(naming.description, 0) for naming in names.namings])
        owners = names.label_namings[names.labels.owners]
        spelled = directions(self.terms, names.labels.terms, names.shares, owners, len(self._rows))
        namings = unit_rows(spelled + self._sentences[self._rows])
        self.table_names = namings[names.of_tables]
        # A column that most tables have says little about any of them.
        count = len(names.of_tables)
        rarity = np.log1p(count / np.bincount(names.of_columns)[names.of_columns], dtype=np.float32)
        contents = directions(namings, names.of_columns, rarity, column_tables, count)
        self.tables = unit_rows(contents + _NAME_AMONG_COLUMNS * self.table_names)

    def descriptions_near(self, question: Vectors) -> Scores:
        """By naming: the cosine of its description, or 0."""
        cosines: Scores = (self._sentences @ question)[self._rows]
        return cosines


def _text(term: Term) -> str:
    """Empty for what the encoder cannot read: unknown Vietnamese without accents, or a code."""
    unreadable = term.vietnamese or len(term.spelling) < 3 or term.spelling.isdigit()
    return vocabulary().glosses.get(term) or ("" if unreadable else term.spelling)
