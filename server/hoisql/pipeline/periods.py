"""Puts back the period that a small model left out of its query."""

from contextlib import suppress

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from hoisql.database.catalog import Dialect
from hoisql.grounding.result import Grounding
from hoisql.messages import tr
from hoisql.pipeline.hints import is_condition, meanings


def with_period(sql: str, grounding: Grounding, dialect: Dialect) -> tuple[str, list[str]]:
    """With the title of the repair. Only where the condition has one place to go."""
    periods = [pair for pair in meanings(grounding).items() if is_condition(pair[1])]
    if len(periods) != 1:
        return sql, []
    [(words, meaning)] = periods
    with suppress(SqlglotError):
        query, condition = (sqlglot.parse_one(text, read=dialect) for text in (sql, meaning))
        is_dated = any(
            column.name.lower() in sql.lower() for column in condition.find_all(exp.Column)
        )
        is_flat = len(list(query.find_all(exp.Select))) == 1
        is_outer = any(join.side for join in query.find_all(exp.Join))
        if isinstance(query, exp.Select) and is_flat and not (is_dated or is_outer):
            return query.where(condition).sql(dialect), [tr("pipeline.added_period", words=words)]
    return sql, []
