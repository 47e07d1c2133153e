"""An aggregate where there are no groups yet: in WHERE, in GROUP BY, or in a plain ORDER BY."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.messages import tr
from hoisql.sql.mending.grouping_edits import add_group_by, move_to_having, plain_outputs
from hoisql.sql.problems import Fix, Problem, error
from hoisql.sql.reading.conditions import aggregates, conjuncts, plain_columns
from hoisql.sql.reading.parsing import span
from hoisql.sql.reading.query import Query, excerpt
from hoisql.sql.reading.scopes import Scope


def find(query: Query) -> Iterator[Problem]:
    for scope in query.names.scopes:
        if isinstance(scope.node, exp.Select) and scope.sources:
            yield from _in_where(query, scope)
            yield from _in_group(query, scope)
            yield from _in_order(query, scope)


def _own(query: Query, scope: Scope, node: exp.Expr | None) -> list[exp.Expr]:
    """One over an outer query's columns belongs to that query, and is allowed here."""

    def is_outer(aggregate: exp.Expr) -> bool:
        references = map(query.names.of, aggregate.find_all(exp.Column))
        return any(r and r.source and r.source not in scope.sources for r in references)

    return [aggregate for aggregate in aggregates(node) if not is_outer(aggregate)]


def _in_where(query: Query, scope: Scope) -> Iterator[Problem]:
    for test in conjuncts(scope.node.args.get("where")):
        unknown = (r for r in map(query.names.of, plain_columns(test)) if r and not r.sources)
        aliases = [r.node for r in unknown if aggregates(r.output) and not query.blames(r.node)]
        for misused in (*_own(query, scope, test), *aliases)[:1]:
            on_rows = any(r and r.sources for r in map(query.names.of, plain_columns(test)))
            title = tr("checks.move_to_having", condition=excerpt(query.written(test)))
            safe = bool(scope.node.args.get("group")) and not on_rows
            fixes = [*(_as_subquery(query, misused) if on_rows else ())]
            fixes.append(Fix(title, move_to_having(query, scope.node, test), safe))
            message = tr("checks.aggregate_in_where", name=excerpt(query.written(misused)))
            yield error("misused-aggregate", span(misused), message, *fixes)


def _as_subquery(query: Query, aggregate: exp.Expr) -> Iterator[Fix]:
    """`age > AVG(age)` compares each row with the whole table."""
    references = filter(None, map(query.names.of, aggregate.find_all(exp.Column)))
    if source := next((reference.source for reference in references), None):
        parts = query.written(aggregate), query.written(source.node)
        yield query.change(span(aggregate), query.keywords("(SELECT {} FROM {})").format(*parts))


def _in_group(query: Query, scope: Scope) -> Iterator[Problem]:
    group = scope.node.args.get("group")
    for key in group.expressions if group else ():
        for misused in _own(query, scope, key)[:1]:
            outputs = ", ".join(plain_outputs(query, scope.node))
            fixes = [query.change(span(key), outputs)] if outputs else []
            message = tr("checks.aggregate_in_group", name=excerpt(query.written(misused)))
            yield error("misused-aggregate", span(misused), message, *fixes)


def _in_order(query: Query, scope: Scope) -> Iterator[Problem]:
    select, reason = scope.node, query.verdict.reason.lower()
    if select.args.get("group") or any(map(aggregates, select.expressions)):
        return
    if "aggregate" not in reason and "group by" not in reason:
        return
    for misused in _own(query, scope, select.args.get("order"))[:1]:
        fixes = []
        if keys := plain_outputs(query, select):
            title = tr("checks.group_by", name=excerpt(", ".join(keys)))
            fixes.append(Fix(title, tuple(add_group_by(query, select, keys))))
        if isinstance(misused.this, exp.Column) and not isinstance(misused, exp.Count):
            fixes.append(query.change(span(misused), query.written(misused.this)))
        message = tr("checks.aggregate_without_group", name=excerpt(query.written(misused)))
        yield error("misused-aggregate", span(misused), message, *fixes)
