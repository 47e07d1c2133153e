"""A JOIN that nothing ties to the other tables, so that every row meets every other."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.messages import tr
from hoisql.sql.joins import join_graph
from hoisql.sql.mending.joining import key_condition
from hoisql.sql.problems import Edit, Fix, Problem, warning
from hoisql.sql.reading.parsing import is_written, span
from hoisql.sql.reading.query import Query
from hoisql.sql.reading.scopes import Scope, Source


def find(query: Query) -> Iterator[Problem]:
    for scope in query.names.scopes:
        for source in scope.sources:
            join = source.join
            if not (join and source.table) or _is_meant(query, join) or _is_tied(query, source):
                continue
            if fixes := [_put(query, join, key) for key in _keys(query, scope, source)]:
                message = tr("checks.loose_join", table=source.table.name)
                yield warning("wrong-join", span(source.node), message, *fixes)


def _is_meant(query: Query, join: exp.Join) -> bool:
    """Anything but no condition at all, or one that compares a column with itself."""
    if join.args.get("using") or join.method or join.kind == "CROSS":
        return True
    condition = join.args.get("on")
    if condition is None or not is_written(condition):
        return query.written(join).startswith(",")
    if not isinstance(condition, exp.EQ):
        return True
    left, right = query.names.of(condition.this), query.names.of(condition.expression)
    return not (
        left
        and right
        and left.column
        and left.column is right.column
        and left.source is right.source
    )


def _is_tied(query: Query, source: Source) -> bool:
    """The ON of a later join, or the WHERE, may do the work."""
    for reference in query.names.references:
        if reference.source is source and reference.clause in ("on", "where"):
            test = reference.node.find_ancestor(exp.Predicate)
            others = map(query.names.of, test.find_all(exp.Column) if test else ())
            if any(other and other.source not in (source, None) for other in others):
                return True
    return False


def _keys(query: Query, scope: Scope, source: Source) -> Iterator[str]:
    for other in scope.sources[: scope.sources.index(source)]:
        if source.table and other.table:
            labels = query.label(source), query.label(other)
            for key in join_graph(query.catalog).between(source.table.name, other.table.name):
                yield key_condition(query, key, source.table.name, *labels)


def _put(query: Query, join: exp.Join, condition: str) -> Fix:
    if (idle := join.args.get("on")) and is_written(idle):
        return query.change(span(idle), condition)
    text, end = f"{query.keywords('ON')} {condition}", span(join)[1]
    return Fix(tr("checks.add", text=text), (Edit(end, end, f" {text}"),))
