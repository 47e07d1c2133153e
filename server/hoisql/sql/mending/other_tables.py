"""The ways to reach a column of a table that the query lacks."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.database.catalog import Table
from hoisql.database.quoting import table_sql
from hoisql.messages import tr
from hoisql.sql.mending.candidates import Candidate
from hoisql.sql.mending.joining import Route, add_joins, key_condition
from hoisql.sql.problems import Edit, Fix
from hoisql.sql.reading.conditions import aggregates, compared_with
from hoisql.sql.reading.parsing import name_span, span
from hoisql.sql.reading.query import Query
from hoisql.sql.reading.scopes import Reference

Scored = tuple[float, Fix]

_BOUNDS = (exp.GT, exp.GTE, exp.LT, exp.LTE)
_NUDGE = 0.005  # Orders the ways to one column without passing another column.


def bring_in(
    query: Query, reference: Reference, candidate: Candidate, table: Table
) -> Iterator[Scored]:
    score, way, column = candidate.score, candidate.way, query.quoted(candidate.column)
    if not reference.scope.sources:
        yield score, _add_from(query, reference, table, column)
    if swap := _swap(query, reference, table, column):
        better = way is None or len(way.steps) > 1 or _reads_its_table_again(query, reference)
        yield score + (2 * _NUDGE if better else -2 * _NUDGE), swap
    if way is None:
        return
    if exists := _test_in_subquery(query, reference, way, column):
        yield score + (_NUDGE if _asks_about_any_row(query, reference) else -_NUDGE), exists
    before = reference.node.find_ancestor(exp.Join) if reference.clause == "on" else None
    if before is None or way.start.join is not before:
        alias = _alias_for(query, reference, table)
        edits, label = add_joins(
            query, reference.scope, way, before, alias, _seeks_no_partner(reference)
        )
        title = tr("checks.join_table", table=table.name, column=candidate.column)
        yield score, Fix(title, (*edits, Edit(*span(reference.node), f"{label}.{column}")))


def _seeks_no_partner(reference: Reference) -> bool:
    """`IS NULL` is to find the rows that have none, which an inner join would drop."""
    test = reference.node.parent
    is_null = isinstance(test, exp.Is) and isinstance(test.expression, exp.Null)
    return bool(
        test and is_null and not (test.args.get("negate") or isinstance(test.parent, exp.Not))
    )


def _alias_for(query: Query, reference: Reference, table: Table) -> str:
    """A qualifier that names nothing yet can name the new table."""
    node = reference.node
    if reference.qualifier or node.table.lower() in ("", table.bare_name.lower()):
        return ""
    return query.written(node.args["table"])


def _add_from(query: Query, reference: Reference, table: Table, column: str) -> Fix:
    source = f"{table_sql(table, query.dialect)} {_alias_for(query, reference, table)}"
    clause = f"{query.keywords('FROM')} {source.rstrip()}"
    end = span(reference.scope.node.expressions[-1])[1]
    edits = Edit(*span(reference.node.this), column), Edit(end, end, f" {clause}")
    return Fix(tr("checks.add", text=clause), edits)


def _swap(query: Query, reference: Reference, table: Table, column: str) -> Fix | None:
    """Reads the other table instead, if that has all that the query takes from its only one."""
    scope, node = reference.scope, reference.node
    if len(scope.sources) != 1 or any(output.is_star for output in scope.node.expressions):
        return None
    (source,) = scope.sources
    used = [r for r in query.names.references if source in (r.source, r.qualifier)]
    if not source.table or not all(table.column(r.node.name) for r in used if r.sources):
        return None
    named_outright = not source.node.alias and any(r.node.table for r in used)
    if named_outright or (node.table and not reference.qualifier):
        return None
    name = table_sql(table, query.dialect)
    return query.change(name_span(source.node), name, Edit(*span(node.this), column))


def _reads_its_table_again(query: Query, reference: Reference) -> bool:
    """`FROM a WHERE id NOT IN (SELECT id FROM a)` was surely meant to start from another table."""
    scope = reference.scope
    nested = (inner for inner in query.names.scopes if inner.outer is scope)
    return any(s.table is scope.sources[0].table for inner in nested for s in inner.sources)


def _test_in_subquery(query: Query, reference: Reference, way: Route, column: str) -> Fix | None:
    """EXISTS on a child table, which neither repeats a row nor mixes up two tests."""
    (join, child), *further = way.steps
    name = reference.node.name.lower()
    uses = [r for r in reference.scope.references if not r.sources and r.node.name.lower() == name]
    tests = [_as_test(query, use) for use in uses]
    if further or not way.multiplies or None in tests:
        return None
    if len(uses) > 1 and any(isinstance(use.node.parent, _BOUNDS) for use in uses):
        return None  # The two ends of a range are about one and the same child.
    label = query.quoted(child.bare_name)
    link = key_condition(query, join, child.name, label, query.label(way.start))
    edits = []
    for whole, negated, comparison in filter(None, tests):
        template = query.keywords("NOT " * negated + "EXISTS (SELECT 1 FROM {} WHERE {} AND {})")
        parts = table_sql(child, query.dialect), link, f"{label}.{column} {comparison}"
        edits.append(Edit(*span(whole), template.format(*parts)))
    return Fix(tr("checks.test_in_subquery", table=child.name, column=column), tuple(edits))


def _as_test(query: Query, reference: Reference) -> tuple[exp.Expr, bool, str] | None:
    """A WHERE's test against literals: its node, whether it is negated, and the rest of it."""
    test, others = reference.node.parent, compared_with(reference.node)
    if not (test and others and reference.node is test.this and reference.clause == "where"):
        return None
    if test.args.get("negate") or not all(o.is_number or query.string(o) for o in others):
        return None
    whole = test.parent if isinstance(test.parent, exp.Not) else test
    values = ", ".join(map(query.written, others))
    if isinstance(test, exp.In):
        return whole, whole is not test, f"{query.keywords('IN')} ({values})"
    if isinstance(test, exp.NEQ):
        return whole, whole is test, f"= {values}"
    operator = query.text[span(test.this)[1] : span(test.expression)[0]].split()[-1:]
    return (whole, whole is not test, f"{operator[0]} {values}") if operator else None


def _asks_about_any_row(query: Query, reference: Reference) -> bool:
    """A join would repeat what is summed, or pass a row on the word of its other children."""
    scope = reference.scope
    unknown = [r for r in scope.references if not r.sources and query.string(r.node) is None]
    others = (r for r in unknown if r.node.name.lower() != reference.node.name.lower())
    if any(r.clause == "where" for r in others):
        return False  # The two tests may be about one and the same child.
    test = _as_test(query, reference)
    totals = (total for output in scope.node.expressions for total in aggregates(output))
    repeats_matter = any(isinstance(total, exp.Sum | exp.Avg) for total in totals)
    return bool(test and test[1]) or repeats_matter or len(unknown) > 1
