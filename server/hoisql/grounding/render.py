"""The schema text of the prompt. It follows the catalog's order, so a model can cache it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from hoisql.database.catalog import Catalog, Column, Dialect, Table
from hoisql.database.quoting import literal, quote_name, table_sql
from hoisql.grounding.result import Grounding
from hoisql.index.values import ValueIndex
from hoisql.sql.joins import Join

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
        self._columns: dict[tuple[str, str], tuple[str, str]] = {}

    def write(self, grounding: Grounding) -> str:
        kept: dict[str, set[str]] = defaultdict(set)
        for table, column in grounding.columns:
            kept[table].add(column)
        joins: dict[str, list[Join]] = defaultdict(list)
        for join in sorted(grounding.joins, key=lambda join: (join.columns, join.target)):
            joins[join.table].append(join)
        return "\n".join(
            self._statement(t, kept[t.name], joins[t.name], grounding.descriptions.get(t.name, {}))
            for t in self._catalog.tables
            if t.name in kept
        )

    def _statement(
        self, table: Table, kept: set[str], joins: list[Join], descriptions: Mapping[str, str]
    ) -> str:
        dialect = self._catalog.dialect
        references = {join.columns: f" {_reference(join, self._catalog)}" for join in joins}
        lines = []
        for column in table.columns:
            if column.name in kept:
                definition, contents = self._column(table, column)
                remarks = filter(None, (_clipped(descriptions.get(column.name, "")), contents))
                lines.append((definition + references.get((column.name,), ""), "; ".join(remarks)))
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

    def _column(self, table: Table, column: Column) -> tuple[str, str]:
        """Its definition and its contents."""
        if (name := (table.name, column.name)) not in self._columns:
            dialect = self._catalog.dialect
            key = " PRIMARY KEY" if table.primary_key == (column.name,) else ""
            definition = f"{quote_name(column.name, dialect)} {column.type}".rstrip() + key
            self._columns[name] = definition, _contents(table, column, self._index, dialect)
        return self._columns[name]


def _reference(join: Join, catalog: Catalog) -> str:
    target = catalog.table(join.target)
    name = table_sql(target, catalog.dialect) if target else join.target
    return f"REFERENCES {name}({_listed(join.target_columns, catalog.dialect)})"


def _listed(names: Iterable[str], dialect: Dialect) -> str:
    return ", ".join(quote_name(name, dialect) for name in names)


def _contents(table: Table, column: Column, index: ValueIndex, dialect: Dialect) -> str:
    """How it writes dates, or its values if they are a few categories."""
    if column.sensitive or not (profile := index.profile(table.name, column.name)):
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
