"""Shows an example in the dialect of the database that the question is about."""

from dataclasses import replace
from functools import lru_cache

from hoisql.examples.example import Example


def in_dialect(example: Example, dialect: str | None) -> Example | None:
    """None if the query cannot be carried over."""
    if not dialect or example.dialect in ("", dialect):
        return example
    sql = _translate(example.sql, example.dialect, dialect)
    return replace(example, sql=sql, dialect=dialect) if sql else None


@lru_cache(maxsize=2048)
def _translate(sql: str, source: str, target: str) -> str | None:
    import sqlglot
    from sqlglot.errors import ErrorLevel, SqlglotError

    try:
        return sqlglot.parse_one(sql, read=source).sql(target, unsupported_level=ErrorLevel.RAISE)
    except (SqlglotError, RecursionError):
        return None
