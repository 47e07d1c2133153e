"""A column that more than one of the query's tables has."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.messages import tr
from hoisql.sql.conditions import compared_with, equated
from hoisql.sql.joining import key_root
from hoisql.sql.parsing import span
from hoisql.sql.problems import Problem, error
from hoisql.sql.query import Query
from hoisql.sql.scopes import Reference, Source


def find(query: Query) -> Iterator[Problem]:
    for reference in query.names.references:
        node = reference.node
        if len(reference.sources) < 2 or not _is_rejected(query, reference):
            continue
        sources = sorted(reference.sources, key=lambda source: -_score(query, reference, source))
        same = _hold_the_same_value(query, reference)
        fixes = (
            query.change(
                span(node), f"{query.written(label)}.{query.written(node)}", safe=same and not at
            )
            for at, source in enumerate(sources)
            if (label := source.label)
        )
        tables = ", ".join(source.name for source in reference.sources)
        message = tr("checks.ambiguous_column", name=node.name, tables=tables)
        yield error("ambiguous-column", span(node), message, *fixes)


def _is_rejected(query: Query, reference: Reference) -> bool:
    """Engines differ on a name that is also an output, and on one in an early ON or in a SET."""
    scope, name = reference.scope.node, reference.node.name.lower()
    is_output = any(
        output.output_name.lower() == name or output.is_star for output in scope.expressions
    )
    unsure = reference.doubtful or reference.clause == "on" or not isinstance(scope, exp.Select)
    if unsure or (
        is_output and reference.clause in ("group", "having", "order", "distinct", "qualify")
    ):
        return "ambiguous" in query.verdict.reason.lower() and query.verdict.blames(name)
    return True


def _hold_the_same_value(query: Query, reference: Reference) -> bool:
    """Inner joins equate all of them, so that the choice changes nothing."""
    if reference.clause == "on" or any(s.join and s.join.side for s in reference.scope.sources):
        return False
    name = reference.node.name.lower()
    pairs = [
        {left.source, right.source}
        for left, right in equated(query, reference.scope)
        if left.node.name.lower() == right.node.name.lower() == name
    ]
    linked: set[Source | None] = {reference.sources[0]}
    for _ in reference.sources:
        linked.update(*(pair for pair in pairs if pair & linked))
    return None not in linked and linked.issuperset(reference.sources)


def _score(query: Query, reference: Reference, source: Source) -> float:
    """The table that the rest of the query is about, unless the comparison says otherwise."""
    name, scope = reference.node.name, reference.scope
    uses = [r for r in scope.references if r.source is source and r.clause != "on"]
    score = 0.5 * any(r.node.name.lower() == name.lower() for r in uses)
    score += (
        0.3 * any(r.clause == "group" for r in uses) - 0.01 * scope.sources.index(source)
        if source in scope.sources
        else 0
    )
    if isinstance(reference.node.parent, exp.Count) and source.join and source.join.side == "LEFT":
        score += 1
    for other in compared_with(reference.node)[:1]:
        score += _comparison_score(query, reference, source, other)
    return score


def _comparison_score(query: Query, reference: Reference, source: Source, other: exp.Expr) -> float:
    table = source.table
    column = table.column(reference.node.name) if table else None
    if partner := query.names.of(other):
        related = (
            table and column and partner.table and partner.column
            and key_root(query.catalog, table.name, column.name)
            == key_root(query.catalog, partner.table.name, partner.column.name)
        )  # fmt: skip
        return -2.0 if partner.source is source else float(bool(related))
    value = query.string(other)
    return 2.0 * bool(
        table and column and value and query.index.holds(table.name, column.name, value)
    )
