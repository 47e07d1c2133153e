"""`city = 'A' AND city = 'B'`, which no row can meet."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.messages import tr
from hoisql.sql.conditions import aggregates, conjuncts
from hoisql.sql.parsing import span
from hoisql.sql.problems import Edit, Fix, Problem, warning
from hoisql.sql.query import Query
from hoisql.sql.scopes import Scope
from hoisql.text.folding import fold


def find(query: Query) -> Iterator[Problem]:
    for scope in query.names.scopes:
        tests = conjuncts(scope.node.args.get("where"))
        for first, second in zip(tests, tests[1:], strict=False):
            if _exclude_each_other(query, first, second):
                place = span(first)[0], span(second)[1]
                values = ", ".join(query.written(test.expression) for test in (first, second))
                column = query.written(first.this)
                either = query.change(place, f"{column} {query.keywords('IN')} ({values})")
                fixes = [*_both(query, scope, first, second), either]
                yield warning(
                    "contradiction", place, tr("checks.contradiction", column=column), *fixes
                )


def _exclude_each_other(query: Query, first: exp.Expr, second: exp.Expr) -> bool:
    if not (isinstance(first, exp.EQ) and isinstance(second, exp.EQ)):
        return False
    one, other = query.names.of(first.this), query.names.of(second.this)
    if not (one and other and one.column) or (one.source, one.column) != (
        other.source,
        other.column,
    ):
        return False
    sides = first.expression, second.expression
    if all(side.is_number for side in sides):
        return sides[0].to_py() != sides[1].to_py()  # type: ignore[no-any-return]
    values = [query.string(side) for side in sides]
    return (
        one.column.kind == "text" and len({fold(v).rstrip() for v in values if v is not None}) == 2
    )


def _both(query: Query, scope: Scope, first: exp.Expr, second: exp.Expr) -> Iterator[Fix]:
    """What has a row with the one value and a row with the other."""
    select, tested = scope.node, query.names.of(first.this)
    outputs = [query.names.of(output.unalias()) for output in select.expressions]
    if "span" not in select.meta or any(select.args.get(k) for k in ("order", "limit", "with_")):
        return
    if any(map(aggregates, select.expressions)) or not tested or not all(outputs):
        return
    if (
        len(scope.sources) == 1
        and tested.table
        and not any(
            k.columns == (o.node.name,) for o in outputs if o for k in tested.table.foreign_keys
        )
    ):
        return  # Each row is a thing of its own, and cannot be both.
    (start, end), a, b = span(select), span(first), span(second)
    twin = query.text[start : a[0]] + query.text[b[0] : end]
    edits = Edit(a[1], b[1], ""), Edit(end, end, f" {query.keywords('INTERSECT')} {twin}")
    yield Fix(tr("checks.intersect"), edits)
