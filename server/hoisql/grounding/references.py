"""The tables and columns that a query uses."""

import re
from itertools import pairwise

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.scope import Scope, traverse_scope

from hoisql.database.catalog import Catalog, Table

_NAME = re.compile(r"""'[^']*'|--.*|"([^"]+)"|`([^`]+)`|\[([^\]]+)\]|([\w$]+)""")


def references(sql: str, catalog: Catalog) -> set[tuple[str, str]]:
    """Pairs of table and column, as the catalog spells them. A table alone has the empty column."""
    try:
        scopes = traverse_scope(sqlglot.parse_one(sql, read=catalog.dialect))
    except (SqlglotError, RecursionError):
        return set()
    found = set()
    for scope in scopes:
        found |= {(table.name, "") for table in _tables(scope, catalog).values()}
        for column in scope.find_all(exp.Column):
            found |= _resolve(column, scope, catalog)
    return found


def names_in(sql: str, catalog: Catalog) -> set[tuple[str, str]]:
    """Like `references`, from the words alone, so the query may be broken."""
    names = [name for found in _NAME.findall(sql) if (name := "".join(found))]
    tables = {
        table.name: table
        for before, name in pairwise(["", *names])
        if (table := catalog.table(name, before) or catalog.table(name))
    }
    columns = {(t.name, c.name) for t in tables.values() for n in set(names) if (c := t.column(n))}
    return columns | {(name, "") for name in tables}


def _tables(scope: Scope, catalog: Catalog) -> dict[str, Table]:
    return {
        alias.lower(): table
        for alias, source in scope.sources.items()
        if isinstance(source, exp.Table) and (table := catalog.table(source.name, source.db))
    }


def _resolve(column: exp.Column, scope: Scope | None, catalog: Catalog) -> set[tuple[str, str]]:
    while scope:
        for alias, table in _tables(scope, catalog).items():
            if column.table.lower() in ("", alias) and (found := table.column(column.name)):
                return {(table.name, found.name)}
        scope = scope.parent
    return set()
