"""`= NULL`, which is never true."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.messages import tr
from hoisql.sql.problems import Problem, warning
from hoisql.sql.reading.parsing import span
from hoisql.sql.reading.query import Query


def find(query: Query) -> Iterator[Problem]:
    if "null" not in query.outline.words:
        return
    for test in query.find_all(exp.EQ, exp.NEQ):
        left, right = test.this, test.expression
        if isinstance(left, exp.Null) == isinstance(right, exp.Null) or _is_assignment(test):
            continue
        operator = query.keywords("IS NULL" if isinstance(test, exp.EQ) else "IS NOT NULL")
        value = query.written(right if isinstance(left, exp.Null) else left)
        place = span(left)[0], span(right)[1]
        commented = any(mark in query.text[place[0] : place[1]] for mark in ("--", "/*"))
        fix = query.change(place, f"{value} {operator}", safe=not commented)
        yield warning(
            "null-comparison", place, tr("checks.null_comparison", operator=operator), fix
        )


def _is_assignment(test: exp.Expr) -> bool:
    return test.arg_key == "expressions" and not isinstance(test.parent, exp.Select | exp.Func)
