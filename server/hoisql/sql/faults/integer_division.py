"""One count divided by another, on an engine that drops the fraction."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.messages import tr
from hoisql.sql.problems import Edit, Fix, Problem, warning
from hoisql.sql.reading.parsing import span
from hoisql.sql.reading.query import Query


def find(query: Query) -> Iterator[Problem]:
    if query.dialect in ("mysql", "duckdb") or "count" not in query.outline.words:
        return
    for division in query.find_all(exp.Div):
        if _is_count(division.this) and _is_count(division.expression):
            start = span(division.this)[0]
            fix = Fix(tr("checks.keep_fraction"), (Edit(start, start, "1.0 * "),))
            yield warning("integer-division", span(division), tr("checks.integer_division"), fix)


def _is_count(node: exp.Expr) -> bool:
    """COUNT, a sum of ones and zeros, a multiple of either, or a subquery that gives one."""
    node = node.unnest()
    if isinstance(node, exp.Select):
        return len(node.expressions) == 1 and _is_count(node.expressions[0].unalias())
    if isinstance(node, exp.Mul):
        sides = node.this, node.expression
        return any(side.is_int for side in sides) and any(map(_is_count, sides))
    if isinstance(node, exp.Sum) and isinstance(case := node.this, exp.Case):
        results = [branch.args["true"] for branch in case.args["ifs"]] + [case.args.get("default")]
        return all(result is None or result.is_int for result in results)
    is_tally = isinstance(node, exp.Sum) and isinstance(node.this, exp.Predicate)
    return is_tally or (isinstance(node, exp.Count | exp.Filter) and bool(node.find(exp.Count)))
