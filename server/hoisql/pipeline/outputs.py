"""Mends a small model's two habits with outputs: it repeats a filter, and omits a group's label."""

from contextlib import suppress

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from hoisql.database.catalog import Dialect
from hoisql.grounding.result import Grounding

_BESIDE = 12  # Characters from a column's mention to its value, as in `city is Huế`.


def with_useful_outputs(sql: str, grounding: Grounding, dialect: Dialect) -> str:
    """
    >>> asked = Grounding("shops")
    >>> with_useful_outputs("SELECT name, city FROM shop WHERE city = 'Huế'", asked, "sqlite")
    "SELECT name FROM shop WHERE city = 'Huế'"
    >>> with_useful_outputs("SELECT COUNT(*) FROM shop GROUP BY city", asked, "sqlite")
    'SELECT city, COUNT(*) FROM shop GROUP BY city'
    """
    with suppress(SqlglotError):
        query = sqlglot.parse_one(sql, read=dialect)
        if isinstance(query, exp.Select) and not _counts_positions(query):
            echoes = _fixed_columns(query) - _asked_for(query, grounding)
            kept = [output for output in query.selects if output not in echoes]
            outputs = [*_missing_labels(query), *kept]
            if kept and outputs != query.selects:
                return query.select(*outputs, append=False).sql(dialect)
    return sql


def _missing_labels(query: exp.Select) -> list[exp.Expr]:
    """A list of totals says nothing without them. With a LIMIT, the total itself may be wanted."""
    group = query.args.get("group")
    only_totals = all(output.find(exp.AggFunc) for output in query.selects)
    return list(group.expressions) if group and only_totals and not query.args.get("limit") else []


def _counts_positions(query: exp.Select) -> bool:
    """As `ORDER BY 2` does, which would then mean another column."""
    clauses = filter(None, map(query.args.get, ("group", "order")))
    return any(clause.find(exp.Literal) for clause in clauses)


def _fixed_columns(query: exp.Select) -> set[exp.Expr]:
    if not (where := query.args.get("where")):
        return set()
    tests = where.this.flatten() if isinstance(where.this, exp.And) else [where.this]
    return {test.left for test in tests if isinstance(test, exp.EQ) and test.right.is_string}


def _asked_for(query: exp.Select, grounding: Grounding) -> set[exp.Expr]:
    """The outputs that the question names other than to filter by."""
    named = {
        link.column.lower()
        for link in grounding.links
        if link.column and not any(0 <= v.start - link.end <= _BESIDE for v in grounding.values)
    }
    return {output for output in query.selects if output.name.lower() in named}
