"""What a schema's tables and columns are called, as numbered terms."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from hoisql.database.catalog import Catalog
from hoisql.grounding.descriptions import Described, Descriptions
from hoisql.grounding.schema.arrays import Indices, Postings, Scores
from hoisql.grounding.schema.labels import Label, NameReader, table_words
from hoisql.grounding.schema.mentions import content_terms
from hoisql.grounding.vocabulary import Term, stem, vocabulary
from hoisql.sql.implied_keys import family
from hoisql.text.identifiers import name_words

_DESCRIPTION_CHARACTERS = 300
_NAME_LIKE_WORDS = 5
_MINOR_TERM = 0.4


@dataclass(frozen=True)
class Naming:
    """The ways to read a name, and its description. Many columns share one."""

    labels: tuple[Label, ...]
    description: str


class Names:
    def __init__(self, catalog: Catalog, descriptions: Descriptions) -> None:
        self._reader = NameReader(catalog)
        self.terms: dict[Term, int] = {}
        numbers: dict[Naming, int] = {}
        of_tables, of_columns, of_families = [], [], []
        for table in catalog.tables:
            about, vietnamese = descriptions.get(table.name, {}), self._reader.is_vietnamese(table)
            naming = self._naming(table_words(table), about.get(""), vietnamese)
            of_tables.append(numbers.setdefault(naming, len(numbers)))
            for column in table.columns:
                naming = self._naming(name_words(column.name), about.get(column.name), vietnamese)
                of_columns.append(numbers.setdefault(naming, len(numbers)))
            labels = self._reader.labels(name_words(family(table)), vietnamese)
            of_families.append(self._numbers(term for label in labels for term in label))

        self.namings = list(numbers)
        self.of_tables: Indices = np.array(of_tables, np.intp)
        self.of_columns: Indices = np.array(of_columns, np.intp)
        self.families = Postings.of(of_families)
        """Owned by tables. A schema's name says what its tables are about, but names none."""
        self._list_labels()
        self._list_descriptions()
        self.spellings = [term.spelling for term in self.terms]
        self.stems: dict[str, list[int]] = defaultdict(list)
        for term, number in self.terms.items():
            if not term.vietnamese:
                self.stems[stem(term.spelling)].append(number)

    def having(self, terms: Iterable[Term]) -> Scores:
        """By naming: 1 if its name has any of `terms`."""
        numbers = [self.terms[term] for term in terms if term in self.terms]
        found = np.zeros(len(self.namings), np.float32)
        found[self.label_namings[self.labels.owners[np.isin(self.labels.terms, numbers)]]] = 1
        return found

    def _naming(self, words: tuple[str, ...], about: Described | None, vietnamese: bool) -> Naming:
        labels = self._reader.labels(words, vietnamese)
        if not about:
            return Naming(labels, "")
        other = about.readable_name or about.text
        if len(other.split()) <= _NAME_LIKE_WORDS:
            labels += self._reader.labels(name_words(other), vietnamese or not other.isascii())
        return Naming(tuple(dict.fromkeys(labels)), about.text[:_DESCRIPTION_CHARACTERS])

    def _list_labels(self) -> None:
        labels = [label for naming in self.namings for label in naming.labels]
        self.labels = Postings.of([self._numbers(label) for label in labels])
        sizes = [len(naming.labels) for naming in self.namings]
        self.label_namings: Indices = np.repeat(np.arange(len(sizes)), sizes)
        weights = np.array([_weight(term) for label in labels for term in label], np.float32)
        totals = np.bincount(self.labels.owners, weights).astype(np.float32)
        self.shares: Scores = weights / totals[self.labels.owners]
        """Beside `labels`: how much of its label each term is."""
        known = self.having(term for term in self.terms if term in vocabulary().glosses)
        self.readable_share = float(known.mean())

    def _list_descriptions(self) -> None:
        texts = dict.fromkeys(naming.description for naming in self.namings)
        terms = {text: self._numbers(content_terms(text)) for text in texts}
        self.descriptions = Postings.of([terms[naming.description] for naming in self.namings])

    def _numbers(self, terms: Iterable[Term]) -> list[int]:
        return [self.terms.setdefault(term, len(self.terms)) for term in terms]


def _weight(term: Term) -> float:
    return _MINOR_TERM if term.spelling.isdigit() or len(term.spelling) == 1 else 1.0
