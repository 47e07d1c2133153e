"""An aggregate where there are no groups yet: in WHERE, in GROUP BY, or in a plain ORDER BY."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.messages import tr
from hoisql.sql.conditions import aggregates, conjuncts, plain_columns
from hoisql.sql.grouping_edits import add_group_by, group_end, plain_outputs
from hoisql.sql.joining import line_break
from hoisql.sql.parsing import span
from hoisql.sql.problems import Edit, Fix, Problem, error
from hoisql.sql.query import Query, excerpt
from hoisql.sql.scopes import Scope


def find(query: Query) -> Iterator[Problem]:
    for scope in query.names.scopes:
        if isinstance(scope.node, exp.Select) and scope.node.args.get("from_"):
            yield from _in_where(query, scope)
            yield from _in_group(query, scope)
            yield from _in_order(query, scope)


def _own(query: Query, scope: Scope, node: exp.Expr | None) -> list[exp.Expr]:
    """One over an outer query's columns belongs to that query, and is allowed here."""

    def is_outer(aggregate: exp.Expr) -> bool:
        references = [query.names.of(column) for column in aggregate.find_all(exp.Column)]
        return any(r and r.source and r.source not in scope.sources for r in references)

    return [aggregate for aggregate in aggregates(node) if not is_outer(aggregate)]


def _in_where(query: Query, scope: Scope) -> Iterator[Problem]:
    for test in conjuncts(scope.node.args.get("where")):
        aliases = [c for c in plain_columns(test) if _is_aggregate_alias(query, scope, c)]
        for misused in (_own(query, scope, test) or aliases)[:1]:
            fixes = [*_as_subquery(query, scope, test, misused), _to_having(query, scope, test)]
            message = tr("checks.aggregate_in_where", name=excerpt(query.written(misused)))
            yield error("misused-aggregate", span(misused), message, *fixes)


def _is_aggregate_alias(query: Query, scope: Scope, column: exp.Column) -> bool:
    reference = query.names.of(column)
    unknown = reference is not None and not reference.sources and not column.table
    return (
        unknown
        and not query.verdict.blames(column.name)
        and bool(aggregates(scope.aliased(column.name)))
    )


def _as_subquery(query: Query, scope: Scope, test: exp.Expr, aggregate: exp.Expr) -> Iterator[Fix]:
    """`age > AVG(age)` compares each row with the whole table."""
    references = (query.names.of(column) for column in aggregate.find_all(exp.Column))
    source = next((reference.source for reference in references if reference), None)
    if source and plain_columns(test) and isinstance(aggregate, exp.AggFunc):
        template = query.keywords("(SELECT {} FROM {})")
        yield query.change(
            span(aggregate), template.format(query.written(aggregate), query.written(source.node))
        )


def _to_having(query: Query, scope: Scope, test: exp.Expr) -> Fix:
    select = scope.node
    where, having = select.args["where"], select.args.get("having")
    text = query.written(test)
    if having:
        start, end = span(having.this)
        text = f"({text})" if isinstance(test, exp.Or) else text
        loose = isinstance(having.this, exp.Or)
        added = [
            Edit(start, start, "(" * loose),
            Edit(end, end, f"{')' * loose} {query.keywords('AND')} {text}"),
        ]
    else:
        end = group_end(select)
        clause = f"{line_break(query, where)}{query.keywords('HAVING')} {text}"
        added = [
            *([] if select.args.get("group") else add_group_by(query, select)),
            Edit(end, end, clause),
        ]
    plain = not any(
        query.names.of(c) and not _is_aggregate_alias(query, scope, c) for c in plain_columns(test)
    )
    safe = bool(select.args.get("group")) and plain
    edits = (*_cut(query, where, test), *added)
    return Fix(tr("checks.move_to_having", condition=excerpt(text)), edits, safe)


def _cut(query: Query, where: exp.Expr, test: exp.Expr) -> list[Edit]:
    """Takes out a condition with its AND or its WHERE, and leaves the comments around it."""
    start, end = span(test)
    before = [token for token in query.tokens if token.end <= start]
    tests = conjuncts(where)
    if test is tests[0] and len(tests) > 1:
        word = next(token for token in query.tokens if token.start >= end)
        return [query.removal((start, end)), query.removal(word.span)]
    between = query.text[before[-2].end : before[-1].start]
    word_start = before[-1].start if between.strip() else before[-2].end
    return [Edit(word_start, before[-1].end, ""), query.removal((start, end))]


def _in_group(query: Query, scope: Scope) -> Iterator[Problem]:
    group = scope.node.args.get("group")
    for key in group.expressions if group else ():
        for misused in _own(query, scope, key)[:1]:
            outputs = ", ".join(plain_outputs(query, scope.node))
            fixes = [query.change(span(key), outputs)] if outputs else []
            message = tr("checks.aggregate_in_group", name=excerpt(query.written(misused)))
            yield error("misused-aggregate", span(misused), message, *fixes)


def _in_order(query: Query, scope: Scope) -> Iterator[Problem]:
    select = scope.node
    grouped = select.args.get("group") or any(map(aggregates, select.expressions))
    if grouped or not query.verdict.reason or "aggregate" not in query.verdict.reason.lower():
        return
    for misused in _own(query, scope, select.args.get("order"))[:1]:
        edits = add_group_by(query, select)
        fixes = [Fix(tr("checks.add", text=excerpt(edits[0].text)), tuple(edits))] if edits else []
        if isinstance(misused.this, exp.Column) and not isinstance(misused, exp.Count):
            fixes.append(query.change(span(misused), query.written(misused.this)))
        message = tr("checks.aggregate_without_group", name=excerpt(query.written(misused)))
        yield error("misused-aggregate", span(misused), message, *fixes)
