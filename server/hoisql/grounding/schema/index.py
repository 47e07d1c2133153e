"""A schema as arrays, built once so that a question takes milliseconds."""

import numpy as np

from hoisql.database.catalog import Catalog
from hoisql.grounding.descriptions import Descriptions
from hoisql.grounding.schema.arrays import Indices
from hoisql.grounding.schema.meanings import Embed, Meanings
from hoisql.grounding.schema.names import Names
from hoisql.grounding.vocabulary import terms_for
from hoisql.sql.implied_keys import family
from hoisql.sql.joins import join_graph


class SchemaIndex:
    """Tables and columns are numbered in the catalog's order."""

    def __init__(self, catalog: Catalog, descriptions: Descriptions, embed: Embed) -> None:
        tables = catalog.tables
        self.catalog = catalog
        self.descriptions = descriptions
        self.table_numbers = {table.name: at for at, table in enumerate(tables)}
        self.columns = [(table.name, column.name) for table in tables for column in table.columns]
        self.column_numbers = {column: at for at, column in enumerate(self.columns)}
        self.widths: Indices = np.array([len(table.columns) for table in tables], np.intp)
        self.column_tables: Indices = np.repeat(np.arange(len(tables)), self.widths)
        self.families: Indices = np.unique(list(map(family, tables)), return_inverse=True)[1]

        self.names = Names(catalog, descriptions)
        self.meanings = Meanings(self.names, self.column_tables, embed)
        self.is_title = self.names.having(terms_for("name", "title"))[self.names.of_columns]
        self.is_year = self.names.having(terms_for("year", "birth year"))[self.names.of_columns]
        self._list_joins()

    def naming(self, table: str, column: str | None = None) -> int:
        if column is None:
            return int(self.names.of_tables[self.table_numbers[table]])
        return int(self.names.of_columns[self.column_numbers[table, column]])

    def _list_joins(self) -> None:
        graph = join_graph(self.catalog)
        joins = {join for table in self.table_numbers for join in graph.neighbours(table)}
        ends = sorted(
            (self.column_numbers[key], self.table_numbers[join.other(key[0])])
            for join in joins
            for key in join.keys
            if join.table != join.target
        )
        self.keys, self.key_partners = np.array(ends, np.intp).reshape(-1, 2).T
        """Side by side: a column, and a table that it joins to."""
        pairs = np.stack([self.column_tables[self.keys], self.key_partners])
        self.edges: Indices = np.unique(pairs, axis=1)
        """Two rows, of the tables at either end. Each join is there in both directions."""
        self.degrees = np.bincount(self.edges[0], minlength=len(self.widths))
        self.subjects = self.column_tables.copy()
        """By column: the table that it points to, or else its own."""
        for join in sorted(joins, key=lambda join: (join.declared, join.target)):
            for column in join.columns:
                self.subjects[self.column_numbers[join.table, column]] = self.table_numbers[
                    join.target
                ]
