"""A join that runs, but on columns that contradict the declared keys, or on nothing."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.database.catalog import Table
from hoisql.messages import tr
from hoisql.sql.conditions import equated
from hoisql.sql.joining import key_condition, key_root, rejoin, route
from hoisql.sql.joins import join_graph
from hoisql.sql.parsing import span
from hoisql.sql.problems import Edit, Fix, Problem, warning
from hoisql.sql.query import Query
from hoisql.sql.scopes import Reference, Scope


def find(query: Query) -> Iterator[Problem]:
    for scope in query.names.scopes:
        if len(scope.sources) < 2:
            continue
        pairs = equated(query, scope)
        keyed = [{a.source, b.source} for a, b in pairs if _related(query, a, b)]
        for left, right in pairs:
            test = left.node.parent
            if not (test and left.source and right.source) or {left.source, right.source} in keyed:
                continue
            if _contradicts(query, left, right):
                fixes = rejoin(query, scope, test, left.source, right.source)
                fields = {"left": query.written(left.node), "right": query.written(right.node)}
                yield warning("wrong-join", span(test), tr("checks.wrong_join", **fields), *fixes)
        yield from _without_condition(query, scope)


def _root(query: Query, reference: Reference) -> tuple[str, str] | None:
    table, column = reference.table, reference.column
    return key_root(query.catalog, table.name, column.name) if table and column else None


def _related(query: Query, left: Reference, right: Reference) -> bool:
    return _root(query, left) == _root(query, right)


def _contradicts(query: Query, left: Reference, right: Reference) -> bool:
    """Both are keys, of different things, and the schema declares another way between the two."""
    one, other = left.table, right.table
    if not (one and other and left.column and right.column and left.source) or one is other:
        return False
    way = route(query, [left.source], other)
    if way is None or len(way.steps) > 2 or not all(join.declared for join, _ in way.steps):
        return False
    kinds = {left.column.kind, right.column.kind}
    keys = _is_key(one, left.column.name), _is_key(other, right.column.name)
    if left.column.name.lower() == right.column.name.lower() != "id" and len(way.steps) > 1:
        return False  # Two tables may well share a key that nobody declared.
    return all(keys) or (any(keys) and kinds == {"text", "number"} and len(way.steps) == 1)


def _is_key(table: Table, column: str) -> bool:
    return table.primary_key == (column,) or any(
        column in key.columns for key in table.foreign_keys
    )


def _without_condition(query: Query, scope: Scope) -> Iterator[Problem]:
    """`JOIN b` with no ON, when nothing else ties `b` to the rest."""
    for at, source in enumerate(scope.sources):
        join = source.join
        if not (join and source.table and source.label) or join.args.get("using") or join.method:
            continue
        condition = join.args.get("on")
        if (
            join.kind == "CROSS"
            or (condition and "span" in condition.meta)
            or query.written(join)[0] == ","
        ):
            continue
        if condition and not isinstance(condition, exp.Boolean):
            continue
        # The ON of a later join, or the WHERE, may do the work.
        if any(
            r.source is source and r.clause in ("on", "where") and _meets_a_column(r)
            for r in query.names.references
        ):
            continue
        fixes = []
        for other in scope.sources[:at]:
            keys = (
                join_graph(query.catalog).between(source.table.name, other.table.name)
                if other.table
                else []
            )
            for key in keys:
                labels = query.written(source.label), query.written(other.label or other.node)
                text = f"{query.keywords('ON')} {key_condition(query, key, source.table.name, *labels)}"
                end = span(source.node)[1]
                fixes.append(Fix(tr("checks.add", text=text), (Edit(end, end, f" {text}"),)))
        if fixes:
            message = tr("checks.join_without_condition", table=source.table.name)
            yield warning("wrong-join", span(source.node), message, *fixes)


def _meets_a_column(reference: Reference) -> bool:
    test = reference.node.find_ancestor(exp.Predicate)
    return test is not None and len(list(test.find_all(exp.Column))) > 1
