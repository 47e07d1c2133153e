"""An aggregate of an aggregate, such as `MAX(COUNT(*))`, which takes two queries."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.messages import tr
from hoisql.sql.problems import Edit, Fix, Problem, error
from hoisql.sql.reading.conditions import aggregates
from hoisql.sql.reading.parsing import is_written, span
from hoisql.sql.reading.query import Query, excerpt


def find(query: Query) -> Iterator[Problem]:
    for select in query.find_all(exp.Select):
        clauses = (*select.expressions, select.args.get("having"), select.args.get("order"))
        for outer in (aggregate for clause in clauses for aggregate in aggregates(clause)):
            if isinstance(outer.this, exp.Expr) and aggregates(outer.this):
                message = tr("checks.nested_aggregate", name=excerpt(query.written(outer)))
                yield error(
                    "misused-aggregate", span(outer), message, *_fixes(query, select, outer)
                )


def _fixes(query: Query, select: exp.Select, outer: exp.Expr) -> Iterator[Fix]:
    inner = query.written(outer.this)
    output = select.expressions[0]
    if outer.find_ancestor(exp.Order, exp.Select) is select.args.get("order"):
        yield query.change(span(outer), inner)
    elif len(select.expressions) == 1 and output.unalias() is outer and is_written(select):
        (start, end), (first, last) = span(select), span(output)
        name = query.written(output).replace(inner, "value", 1)
        opening, alias = query.keywords("SELECT {} FROM (").format(name), query.keywords("AS")
        edits = (
            Edit(start, start, opening),
            Edit(first, last, f"{inner} {alias} value"),
            Edit(end, end, f") {alias} grouped"),
        )
        yield Fix(tr("checks.aggregate_in_two_steps", name=excerpt(inner)), edits)
