"""A column that more than one of the query's tables has."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.messages import tr
from hoisql.sql.mending.joining import related
from hoisql.sql.problems import Problem, error
from hoisql.sql.reading.conditions import compared_with, equated
from hoisql.sql.reading.parsing import span
from hoisql.sql.reading.query import Query
from hoisql.sql.reading.scopes import Reference, Source

_SEE_OUTPUTS = ("group", "having", "qualify", "order", "distinct")


def find(query: Query) -> Iterator[Problem]:
    for reference in query.names.references:
        if len(reference.sources) < 2 or not _is_rejected(query, reference):
            continue
        place, name = span(reference.node), query.written(reference.node)
        named = [source for source in reference.sources if source.label]
        ranked = sorted(named, key=lambda source: -_score(query, reference, source))
        same = _hold_the_same_value(query, reference)
        fixes = (
            query.change(place, f"{query.label(source)}.{name}", safe=same and source is ranked[0])
            for source in ranked
        )
        tables = ", ".join(source.name for source in named)
        message = tr("checks.ambiguous_column", name=name, tables=tables)
        yield error("ambiguous-column", place, message, *fixes)


def _is_rejected(query: Query, reference: Reference) -> bool:
    """Engines differ on a name that is also an output, and on one in an early ON or in a SET."""
    select, name = reference.scope.node, reference.node.name.lower()
    is_output = any(o.output_name.lower() == name or o.is_star for o in select.expressions)
    unsure = reference.doubtful or reference.clause == "on" or not isinstance(select, exp.Select)
    if unsure or (is_output and reference.clause in _SEE_OUTPUTS):
        return "ambiguous" in query.verdict.reason.lower() and query.blames(reference.node)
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
    """The table that the rest of the query is about, unless a comparison says otherwise."""
    node, table = reference.node, source.table
    uses = [r for r in reference.scope.references if r.source is source and r.clause != "on"]
    score = 0.5 * any(use.node.name.lower() == node.name.lower() for use in uses)
    score += 0.3 * any(use.clause == "group" for use in uses)
    if source.join and source.join.side == "LEFT" and isinstance(node.parent, exp.Count):
        score += 1
    column = table.column(node.name) if table else None
    for other in compared_with(node)[:1]:
        partner, value = query.names.of(other), query.string(other)
        if partner and partner.source is source:
            score -= 2
        elif table and column and value:
            score += 2 * bool(query.holds(table, column.name, value))
        elif table and column:
            score += related(query, table, column.name, partner)
    return score
