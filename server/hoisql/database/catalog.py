"""What a database contains, as plain data."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from hoisql.config.addresses import Dialect as Dialect

ColumnKind = Literal["text", "number", "date", "boolean", "other"]


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    kind: ColumnKind
    nullable: bool = True
    comment: str = ""
    enum_values: tuple[str, ...] = ()
    sensitive: bool = False
    """It looks like a credential or an identity number: its values are never indexed or shown."""


@dataclass(frozen=True)
class ForeignKey:
    columns: tuple[str, ...]
    target: str
    """The `Table.name` that it points to."""
    target_columns: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    name: str
    """Unique in its catalog: the bare name if the search path finds it, else `schema.name`."""
    schema: str
    bare_name: str
    columns: tuple[Column, ...]
    primary_key: tuple[str, ...] = ()
    foreign_keys: tuple[ForeignKey, ...] = ()
    is_view: bool = False
    comment: str = ""

    def column(self, name: str) -> Column | None:
        """By its exact name, or else in any letter case."""
        return self._columns.get(name) or self._columns.get(name.lower())

    @cached_property
    def _columns(self) -> dict[str, Column]:
        return {c.name.lower(): c for c in self.columns} | {c.name: c for c in self.columns}


@dataclass(frozen=True)
class Catalog:
    dialect: Dialect
    tables: tuple[Table, ...]
    fingerprint: str = ""
    """Changes whenever the schema does."""

    def table(self, name: str, schema: str = "") -> Table | None:
        """By `Table.name` or by schema and bare name: exactly, or else in any letter case."""
        key = f"{schema}.{name}" if schema else name
        return self._tables.get(key) or self._tables.get(key.lower())

    @cached_property
    def _tables(self) -> dict[str, Table]:
        exact = {f"{t.schema}.{t.bare_name}": t for t in self.tables}
        exact |= {t.name: t for t in self.tables}
        return {key.lower(): table for key, table in exact.items()} | exact
