"""Drops the output that only repeats a filter: a small model's commonest needless column."""

from contextlib import suppress

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from hoisql.database.catalog import Dialect
from hoisql.grounding.result import Grounding

_BESIDE = 12  # Characters from a column's mention to its value, as in `city is Huế`.


def without_echoes(sql: str, grounding: Grounding, dialect: Dialect) -> str:
    """
    >>> sql = "SELECT name, city FROM shop WHERE city = 'Huế'"
    >>> without_echoes(sql, Grounding("shops in Huế"), "sqlite")
    "SELECT name FROM shop WHERE city = 'Huế'"
    """
    with suppress(SqlglotError):
        query = sqlglot.parse_one(sql, read=dialect)
        if isinstance(query, exp.Select) and not _counts_positions(query):
            echoes = _fixed_columns(query) - _asked_for(query, grounding)
            kept = [output for output in query.selects if output not in echoes]
            if 0 < len(kept) < len(query.selects):
                return query.select(*kept, append=False).sql(dialect)
    return sql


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
