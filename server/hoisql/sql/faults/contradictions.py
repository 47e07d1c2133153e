"""`city = 'A' AND city = 'B'`, which no row can meet."""

from collections.abc import Iterator
from itertools import pairwise

from sqlglot import exp

from hoisql.messages import tr
from hoisql.sql.problems import Edit, Fix, Problem, warning
from hoisql.sql.reading.conditions import conjuncts
from hoisql.sql.reading.parsing import is_written, span
from hoisql.sql.reading.query import Query
from hoisql.sql.reading.scopes import Scope
from hoisql.text.folding import fold


def find(query: Query) -> Iterator[Problem]:
    for scope in query.names.scopes:
        for first, second in pairwise(conjuncts(scope.node.args.get("where"))):
            if _exclude_each_other(query, first, second):
                place, column = (span(first)[0], span(second)[1]), query.written(first.this)
                values = ", ".join(query.written(test.expression) for test in (first, second))
                fixes = [query.change(place, f"{column} {query.keywords('IN')} ({values})")]
                if _lists_owners(query, scope):
                    fixes.insert(0, _intersect(query, scope.node, first, second))
                message = tr("checks.contradiction", column=column)
                yield warning("contradiction", place, message, *fixes)


def _exclude_each_other(query: Query, first: exp.Expr, second: exp.Expr) -> bool:
    if not (isinstance(first, exp.EQ) and isinstance(second, exp.EQ)):
        return False
    one, other = query.names.of(first.this), query.names.of(second.this)
    if not (one and other and one.column is other.column and one.source is other.source):
        return False
    sides = first.expression, second.expression
    if all(side.is_int for side in sides):
        return bool(sides[0].to_py() != sides[1].to_py())
    values = {fold(value).rstrip() for value in map(query.string, sides) if value is not None}
    return one.column is not None and one.column.kind == "text" and len(values) == 2


def _lists_owners(query: Query, scope: Scope) -> bool:
    """It lists things that have several of the tested rows, and so may have both values."""
    select = scope.node
    outputs = [query.names.of(output.unalias()) for output in select.expressions]
    if not is_written(select) or any(map(select.args.get, ("order", "limit", "with_"))):
        return False
    if len(scope.sources) > 1:
        return all(outputs)
    keys = scope.sources[0].table.foreign_keys if scope.sources[0].table else ()
    return all(o and o.column and any(o.column.name in k.columns for k in keys) for o in outputs)


def _intersect(query: Query, select: exp.Expr, first: exp.Expr, second: exp.Expr) -> Fix:
    (start, end), one, other = span(select), span(first), span(second)
    twin = query.text[start : one[0]] + query.text[other[0] : end]
    edits = Edit(one[1], other[1], ""), Edit(end, end, f" {query.keywords('INTERSECT')} {twin}")
    return Fix(tr("checks.intersect"), edits)
