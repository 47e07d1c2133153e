"""The names of a whole catalog, ready for matching."""

from collections import defaultdict
from functools import cached_property

from hoisql.database.catalog import Catalog, Table
from hoisql.sql.completion.matching import Matcher, initials
from hoisql.sql.per_catalog import per_catalog


class CatalogNames:
    def __init__(self, catalog: Catalog) -> None:
        self._tables = sorted(catalog.tables, key=lambda t: (t.name != t.bare_name, t.name.lower()))

    @cached_property
    def tables(self) -> Matcher[Table]:
        """Those that need no schema come first."""
        return Matcher(self._tables, lambda table: table.bare_name)

    @cached_property
    def columns(self) -> Matcher[str]:
        return Matcher(sorted(self.owners, key=len), str)

    @cached_property
    def owners(self) -> dict[str, list[Table]]:
        """The tables that have a column, by its name."""
        owners = defaultdict(list)
        for table in self._tables:
            for column in table.columns:
                owners[column.name].append(table)
        return dict(owners)

    @cached_property
    def schemas(self) -> dict[str, list[Table]]:
        schemas = defaultdict(list)
        for table in self._tables:
            schemas[table.schema].append(table)
        return dict(schemas)

    def abbreviated(self, alias: str) -> list[Table]:
        """The tables that an alias may stand for: `kh` and `k` for `khach_hang`."""
        alias = alias.lower()
        found = [table for table in self._tables if initials(table.bare_name).startswith(alias)]
        return sorted(found, key=lambda table: initials(table.bare_name) != alias)


catalog_names = per_catalog(CatalogNames)
