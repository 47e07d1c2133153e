"""The schema text of the prompt. It follows the catalog's order, so a model can cache it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from hoisql.database.catalog import Catalog, Column, Dialect, Table
from hoisql.database.quoting import literal, quote_name, table_sql
from hoisql.grounding.result import Grounding
from hoisql.index.profiles import ColumnProfile
from hoisql.index.values import ValueIndex
from hoisql.sql.joins import Join
from hoisql.sql.per_catalog import per_catalog

_MAX_CATEGORIES = 8
_CATEGORY_CHARACTERS = 100
_DESCRIPTION_CHARACTERS = 160
_TOKEN = re.compile(r"[A-Z]?[a-z]{1,4}|[A-Z]{1,3}|[^ ]")


def render_schema(grounding: Grounding, catalog: Catalog, index: ValueIndex) -> str:
    """A `CREATE TABLE` statement for each kept table, with its kept columns."""
    return SchemaWriter(catalog, index).write(grounding)


def count_tokens(text: str) -> int:
    """An estimate that errs on the high side, since each model cuts text in its own way."""
    return len(_TOKEN.findall(text)) + len(text.encode(errors="replace")) - len(text)


class SchemaWriter:
    """Looks at each column once, however many drafts it takes to fit a budget."""

    def __init__(self, catalog: Catalog, index: ValueIndex) -> None:
        self._catalog = catalog
        self._index = index
        self._tables: dict[str, dict[str, tuple[str, str]]] = {}

    def write(self, grounding: Grounding) -> str:
        kept: dict[str, set[str]] = defaultdict(set)
        for table, column in grounding.columns:
            kept[table].add(column)
        joins: dict[str, list[Join]] = defaultdict(list)
        for join in sorted(grounding.joins, key=lambda join: (join.columns, join.target)):
            joins[join.table].append(join)
        places = _places(self._catalog)
        tables = (self._catalog.tables[at] for at in sorted(places[n] for n in kept if n in places))
        return "\n".join(
            self._statement(t, kept[t.name], joins[t.name], grounding.descriptions.get(t.name, {}))
            for t in tables
        )

    def _statement(
        self, table: Table, kept: set[str], joins: list[Join], descriptions: Mapping[str, str]
    ) -> str:
        dialect = self._catalog.dialect
        references = {join.columns: f" {_reference(join, self._catalog)}" for join in joins}
        lines = []
        for name, (definition, remark) in self._columns(table).items():
            if name in kept:
                if description := descriptions.get(name):
                    remark = "; ".join(filter(None, (_clipped(description), remark)))
                lines.append((definition + references.get((name,), ""), remark))
        lines += [
            (f"FOREIGN KEY ({_listed(columns, dialect)}){reference}", "")
            for columns, reference in references.items()
            if len(columns) > 1
        ]
        body = [
            f"  {code}{',' if at < len(lines) else ''}{_comment(remark)}"
            for at, (code, remark) in enumerate(lines, 1)
        ]
        about = _comment(_clipped(descriptions.get("", "")))
        return "\n".join([f"CREATE TABLE {table_sql(table, dialect)} ({about}", *body, ");"])

    def _columns(self, table: Table) -> dict[str, tuple[str, str]]:
        """By name, the definition and the contents of each."""
        if table.name not in self._tables:
            dialect, profiles = self._catalog.dialect, self._index.profiles(table)
            self._tables[table.name] = {
                c.name: (_definition(table, c, dialect), _contents(profiles.get(c.name), dialect))
                for c in table.columns
            }
        return self._tables[table.name]


@per_catalog
def _places(catalog: Catalog) -> dict[str, int]:
    return {table.name: at for at, table in enumerate(catalog.tables)}


def _definition(table: Table, column: Column, dialect: Dialect) -> str:
    key = " PRIMARY KEY" if table.primary_key == (column.name,) else ""
    return f"{quote_name(column.name, dialect)} {column.type}".rstrip() + key


def _reference(join: Join, catalog: Catalog) -> str:
    target = catalog.table(join.target)
    name = table_sql(target, catalog.dialect) if target else join.target
    return f"REFERENCES {name}({_listed(join.target_columns, catalog.dialect)})"


def _listed(names: Iterable[str], dialect: Dialect) -> str:
    return ", ".join(quote_name(name, dialect) for name in names)


def _contents(profile: ColumnProfile | None, dialect: Dialect) -> str:
    """How a column writes dates, or its values if they are a few categories."""
    if profile is None:  # As for a sensitive column.
        return ""
    if profile.date_format:
        return profile.date_format
    values = ", ".join(literal(value, dialect) for value in profile.samples)
    is_small = profile.distinct <= _MAX_CATEGORIES and len(values) <= _CATEGORY_CHARACTERS
    return values if profile.is_category and is_small else ""


def _clipped(text: str) -> str:
    if len(text) <= _DESCRIPTION_CHARACTERS:
        return text
    return text[:_DESCRIPTION_CHARACTERS].rsplit(" ", 1)[0] + "..."


def _comment(text: str) -> str:
    """On one line, so that nothing in it can pass for SQL."""
    return f" -- {' '.join(text.splitlines())}" if text else ""
