"""A schema's names and descriptions as arrays, built once so that a question takes milliseconds.

Only distinct words are embedded, not every column: 20,000 columns have a few thousand of them.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from hoisql.database.catalog import Catalog
from hoisql.grounding.descriptions import Described, Descriptions
from hoisql.grounding.schema.labels import Label, NameReader
from hoisql.grounding.schema.mentions import find_mentions
from hoisql.grounding.vocabulary import Term, stem, vocabulary
from hoisql.sql.implied_keys import family
from hoisql.sql.joins import join_graph
from hoisql.text.encoder import Vectors
from hoisql.text.identifiers import name_words

Indices = NDArray[np.intp]
Scores = NDArray[np.float32]

_MAX_EMBEDDED_TERMS = 6000
_MAX_EMBEDDED_DESCRIPTIONS = 1500
_DESCRIPTION_CHARACTERS = 300
_NAME_LIKE_WORDS = 5
_TITLES = {Term(word, False) for word in ("name", "title", "forename", "surname")} | {
    Term(word, True) for word in ("ten", "hoten", "hovaten", "tieude")
}


@dataclass(frozen=True)
class Naming:
    """What a table or a column is called. Many columns share one."""

    labels: tuple[Label, ...]
    description: str


@dataclass(frozen=True)
class Postings:
    """Pairs of a term and what it occurs in, side by side."""

    terms: Indices
    owners: Indices

    @classmethod
    def of(cls, lists: Sequence[Sequence[int]]) -> "Postings":
        terms = np.array([term for terms in lists for term in terms], np.intp)
        return cls(terms, np.repeat(np.arange(len(lists)), [len(terms) for terms in lists]))


class SchemaIndex:
    """Tables and columns are numbered in the catalog's order."""

    def __init__(
        self,
        catalog: Catalog,
        descriptions: Descriptions,
        embed: Callable[[Sequence[str]], Vectors],
    ) -> None:
        self.catalog = catalog
        self.table_numbers = {table.name: at for at, table in enumerate(catalog.tables)}
        self.columns = [(t.name, column.name) for t in catalog.tables for column in t.columns]
        self.column_numbers = {column: at for at, column in enumerate(self.columns)}
        self.widths: Indices = np.array([len(table.columns) for table in catalog.tables], np.intp)
        self.column_tables: Indices = np.repeat(np.arange(len(self.widths)), self.widths)
        self._read_names(descriptions)
        self._list_terms()
        self._embed(embed)
        self._link_tables()

    def _read_names(self, descriptions: Descriptions) -> None:
        reader = NameReader(self.catalog)
        numbers: dict[Naming, int] = {}

        def number(words: tuple[str, ...], described: Described | None, vietnamese: bool) -> int:
            labels = reader.labels(words, vietnamese)
            text = described.text[:_DESCRIPTION_CHARACTERS] if described else ""
            if (
                described
                and 0 < len((name := described.readable_name or text).split()) <= _NAME_LIKE_WORDS
            ):
                labels += reader.labels(name_words(name), vietnamese or not name.isascii())
            return numbers.setdefault(Naming(labels, text), len(numbers))

        tables = [
            (t, descriptions.get(t.name, {}), reader.is_vietnamese(t)) for t in self.catalog.tables
        ]
        self.table_namings: Indices = np.array(
            [number(reader.table_words(t), about.get(""), vi) for t, about, vi in tables], np.intp
        )
        self.column_namings: Indices = np.array(
            [
                number(name_words(c.name), about.get(c.name), vi)
                for t, about, vi in tables
                for c in t.columns
            ],
            np.intp,
        )
        self.namings = list(numbers)
        # A schema's name says what its tables are about, but names none of them.
        self._family_labels = [reader.labels(name_words(family(t)), vi) for t, _, vi in tables]

    def _list_terms(self) -> None:
        self.terms: dict[Term, int] = {}

        def numbers(terms: Sequence[Term]) -> list[int]:
            return [self.terms.setdefault(term, len(self.terms)) for term in terms]

        labels = [(at, label) for at, n in enumerate(self.namings) for label in n.labels]
        self.label_namings: Indices = np.array([at for at, _ in labels], np.intp)
        self.labels = Postings.of([numbers(label) for _, label in labels])
        self.family_words = Postings.of([numbers(sum(ls, ())) for ls in self._family_labels])
        self.known_share = float(np.mean([t in vocabulary().glosses for t in self.terms] or [0]))
        texts = dict.fromkeys(naming.description for naming in self.namings)
        words = {
            text: numbers([m.term for m in find_mentions(text) if m.weight > 0.5]) for text in texts
        }
        self.described = Postings.of([words[naming.description] for naming in self.namings])
        weights = np.array([term_weight(term) for term in self.terms], np.float32)[
            self.labels.terms
        ]
        self.label_shares: Scores = weights / np.bincount(self.labels.owners, weights)[
            self.labels.owners
        ].astype(np.float32)
        self.stems: dict[str, list[int]] = {}
        for term, at in self.terms.items():
            if not term.vietnamese:
                self.stems.setdefault(stem(term.spelling), []).append(at)
        self.spellings = [term.spelling for term in self.terms]

    def _embed(self, embed: Callable[[Sequence[str]], Vectors]) -> None:
        uses = Counter(self.described.terms.tolist()) + Counter(
            dict.fromkeys(self.labels.terms.tolist(), 10**6)
        )
        readable = [(at, gloss) for term, at in self.terms.items() if (gloss := _gloss(term))]
        readable = sorted(readable, key=lambda pair: -uses[pair[0]])[:_MAX_EMBEDDED_TERMS]
        texts = dict.fromkeys(naming.description for naming in self.namings if naming.description)
        rows = {
            text: at
            for at, text in enumerate(islice(texts, _MAX_EMBEDDED_DESCRIPTIONS), len(readable))
        }
        vectors = embed([*(gloss for _, gloss in readable), *rows])
        self.word_vectors = {gloss: vectors[row] for row, (_, gloss) in enumerate(readable)}
        self.term_vectors = np.zeros((len(self.terms), vectors.shape[1]), np.float32)
        self.term_vectors[[at for at, _ in readable]] = vectors[: len(readable)]

        shares = self.term_vectors[self.labels.terms] * self.label_shares[:, None]
        namings = unit_rows(
            _sum_rows(shares, self.label_namings[self.labels.owners], len(self.namings))
        )
        for at, naming in enumerate(self.namings):
            if naming.description in rows:
                namings[at] += vectors[rows[naming.description]]
        self.naming_vectors = unit_rows(namings)
        uses_of_naming = np.bincount(self.column_namings, minlength=len(self.namings))
        rarity = np.log1p(len(self.catalog.tables) / np.maximum(uses_of_naming, 1)).astype(
            np.float32
        )
        columns = (self.naming_vectors * rarity[:, None])[self.column_namings]
        contents = unit_rows(_sum_rows(columns, self.column_tables, len(self.catalog.tables)))
        self.table_name_vectors = self.naming_vectors[self.table_namings]
        self.table_vectors = unit_rows(contents + 0.6 * self.table_name_vectors)

    def _link_tables(self) -> None:
        graph = join_graph(self.catalog)
        joins = {join for table in self.catalog.tables for join in graph.neighbours(table.name)}
        pairs = {(self.table_numbers[j.table], self.table_numbers[j.target]) for j in joins}
        pairs = {pair for a, b in pairs if a != b for pair in ((a, b), (b, a))}
        self.edges: Indices = np.array(sorted(pairs), np.intp).reshape(-1, 2).T
        """Two rows, of the tables at either end. Each join is there in both directions."""
        self.degrees = np.bincount(self.edges[0], minlength=len(self.catalog.tables))
        families: dict[str, int] = {}
        self.families: Indices = np.array(
            [families.setdefault(family(t), len(families)) for t in self.catalog.tables], np.intp
        )
        ends = [
            (self.column_numbers[table, column], self.table_numbers[join.other(table)])
            for join in joins
            for table, columns in ((join.table, join.columns), (join.target, join.target_columns))
            for column in columns
        ]
        self.key_columns, self.key_partners = np.array(ends, np.intp).reshape(-1, 2).T
        titled = [any(_TITLES.intersection(label) for label in n.labels) for n in self.namings]
        self.is_title = np.array(titled, np.bool_)[self.column_namings]
        keys = {(t.name, name) for t in self.catalog.tables for name in t.primary_key}
        self.is_primary = np.array([column in keys for column in self.columns], np.bool_)


def term_weight(term: Term) -> float:
    """A name's share that is lost when the question leaves this term out."""
    return 0.4 if term.spelling.isdigit() or len(term.spelling) == 1 else 1.0


def unit_rows(vectors: Vectors) -> Vectors:
    unit: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return unit


def _gloss(term: Term) -> str:
    unreadable = term.vietnamese or len(term.spelling) < 3 or term.spelling.isdigit()
    return vocabulary().glosses.get(term) or ("" if unreadable else term.spelling)


def _sum_rows(rows: Vectors, owners: Indices, count: int) -> Vectors:
    """`owners` is in order."""
    sums = np.zeros((count, rows.shape[1]), np.float32)
    present, starts = np.unique(owners, return_index=True)
    sums[present] = np.add.reduceat(rows, starts)
    return sums
