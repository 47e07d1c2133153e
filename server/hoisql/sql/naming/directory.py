"""Finds tables by something other than their exact name, without reading the whole catalog."""

import re
from collections import defaultdict
from functools import cached_property

from rapidfuzz import process

from hoisql.database.catalog import Catalog, Table
from hoisql.sql.naming.likeness import letters
from hoisql.sql.naming.synonyms import meanings

_SHORTLIST = 20


class Directory:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog

    @cached_property
    def home_schemas(self) -> frozenset[str]:
        """Those whose tables go by their bare names, in lower case."""
        return frozenset(t.schema.lower() for t in self.catalog.tables if t.name == t.bare_name)

    @cached_property
    def schemas(self) -> frozenset[str]:
        return frozenset(table.schema.lower() for table in self.catalog.tables)

    def with_column(self, name: str) -> list[Table]:
        return self._by_column.get(name.lower(), [])[:_SHORTLIST]

    def starting_with(self, word: str) -> list[Table]:
        """Those whose name is `word`, or begins with it and goes on after a space or a sign."""
        return self._by_first_word.get(word, [])

    def named_like(self, name: str) -> list[Table]:
        """A shortlist: those spelled most alike, and some that share a word with `name`."""
        nearest = process.extract(letters(name), self._spellings, limit=_SHORTLIST)
        tables = [self.catalog.tables[at] for _, _, at in nearest]
        return tables + [t for word in meanings(name) for t in self._by_word[word][:_SHORTLIST]]

    @cached_property
    def _spellings(self) -> list[str]:
        return [letters(table.bare_name) for table in self.catalog.tables]

    @cached_property
    def _by_column(self) -> dict[str, list[Table]]:
        tables = defaultdict(list)
        for table in self.catalog.tables:
            for column in table.columns:
                tables[column.name.lower()].append(table)
        return tables

    @cached_property
    def _by_first_word(self) -> dict[str, list[Table]]:
        tables = defaultdict(list)
        for table in self.catalog.tables:
            tables[re.split(r"\W", table.bare_name.lower())[0]].append(table)
        return tables

    @cached_property
    def _by_word(self) -> dict[str, list[Table]]:
        tables = defaultdict(list)
        for table in sorted(self.catalog.tables, key=lambda table: len(table.bare_name)):
            for word in meanings(table.bare_name):
                tables[word].append(table)
        return tables
