"""Shows an example in the dialect of the database that the question is about."""

import re
from dataclasses import replace
from functools import lru_cache

import sqlglot
from sqlglot import exp
from sqlglot.errors import ErrorLevel, SqlglotError

from hoisql.examples.example import Example

_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def in_dialect(example: Example, dialect: str | None) -> Example | None:
    """None if the query cannot be carried over."""
    if not dialect or example.dialect in ("", dialect):
        return example
    sql = _translate(example.sql, example.dialect, dialect)
    return replace(example, sql=sql, dialect=dialect) if sql else None


@lru_cache(maxsize=2048)
def _translate(sql: str, source: str, target: str) -> str | None:
    try:
        tree = sqlglot.parse_one(sql, read=source)
        if tree.find(exp.Anonymous) or any(
            date.args.get("zone") for date in tree.find_all(exp.Date)
        ):
            return None  # A function that only the source has, or SQLite's date modifiers.
        if source == "sqlite":
            _read_double_quotes_as_text(tree, sql)
        if "NULLS" not in sql.upper():
            _order_nulls_plainly(tree, target)
        if target == "postgres":
            _round_decimals(tree)
        if target == "trino":
            _type_dates(tree)
        return tree.sql(target, unsupported_level=ErrorLevel.RAISE, comments=False)
    except (SqlglotError, RecursionError):
        return None


def _read_double_quotes_as_text(tree: exp.Expr, sql: str) -> None:
    """SQLite lets `name = "Ann"` pass, and public sets are full of it."""
    for column in list(tree.find_all(exp.Column)):
        compared = isinstance(column.parent, exp.Predicate) and column.arg_key != "this"
        if compared and not column.table and f'"{column.name}"' in sql:
            column.replace(exp.Literal.string(column.name))


def _order_nulls_plainly(tree: exp.Expr, target: str) -> None:
    """Each engine's own order will do, unless it would put NULL at the top of a ranking."""
    for key in tree.find_all(exp.Ordered):
        descending = bool(key.args.get("desc"))
        if target in ("sqlite", "mysql"):
            key.set("nulls_first", not descending)
        else:
            never_null = isinstance(key.this, exp.Count)
            key.set("nulls_first", target == "postgres" and descending and never_null)


def _round_decimals(tree: exp.Expr) -> None:
    """PostgreSQL cannot round a float to a number of places."""
    for call in tree.find_all(exp.Round):
        if call.args.get("decimals"):
            call.set("this", exp.cast(call.this, "DECIMAL"))


def _type_dates(tree: exp.Expr) -> None:
    """Trino does not compare a date with text."""
    for literal in list(tree.find_all(exp.Literal)):
        if isinstance(literal.parent, exp.Predicate) and _ISO_DATE.fullmatch(literal.name):
            literal.replace(exp.cast(literal.copy(), "DATE"))
