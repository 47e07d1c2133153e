"""A join that runs, but on columns that contradict the declared keys."""

from collections.abc import Iterator

from hoisql.database.catalog import Table
from hoisql.messages import tr
from hoisql.sql.mending.joining import rejoin, related, route
from hoisql.sql.problems import Problem, warning
from hoisql.sql.reading.conditions import equated
from hoisql.sql.reading.parsing import span
from hoisql.sql.reading.query import Query
from hoisql.sql.reading.scopes import Reference


def find(query: Query) -> Iterator[Problem]:
    for scope in query.names.scopes:
        pairs = equated(query, scope) if len(scope.sources) > 1 else []
        by_key = [
            {left.source, right.source}
            for left, right in pairs
            if left.table and left.column and related(query, left.table, left.column.name, right)
        ]
        for left, right in pairs:
            test = left.node.parent
            if not (test and left.source and right.source) or {left.source, right.source} in by_key:
                continue
            if _contradicts(query, left, right):
                fixes = rejoin(query, scope, test, left.source, right.source)
                sides = {"left": query.written(left.node), "right": query.written(right.node)}
                yield warning("wrong-join", span(test), tr("checks.wrong_join", **sides), *fixes)


def _contradicts(query: Query, left: Reference, right: Reference) -> bool:
    """Both are keys, of different things, and the schema declares another way between the two."""
    one, other = left.table, right.table
    if not (one and other and left.column and right.column and left.source) or one is other:
        return False
    keys = _is_key(one, left.column.name), _is_key(other, right.column.name)
    way = route(query, [left.source], other) if any(keys) else None
    if way is None or len(way.steps) > 2 or not all(join.declared for join, _ in way.steps):
        return False
    if len(way.steps) == 1:
        return all(keys) or {left.column.kind, right.column.kind} == {"text", "number"}
    # Two tables may well share a key that nobody declared.
    return all(keys) and not left.column.name.lower() == right.column.name.lower() != "id"


def _is_key(table: Table, column: str) -> bool:
    foreign = any(column in key.columns for key in table.foreign_keys)
    return foreign or table.primary_key == (column,)
