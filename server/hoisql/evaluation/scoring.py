"""Compares one answer with the right one."""

from collections import Counter
from collections.abc import Hashable
from decimal import Decimal

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.normalize_identifiers import normalize_identifiers

from hoisql.database import Result
from hoisql.database.catalog import Dialect


def same_rows(result: Result, gold: Result) -> bool:
    """The same multiset of rows, with the columns in the same order."""
    left, right = (Counter(tuple(map(_cell, row)) for row in r.rows) for r in (result, gold))
    return left == right and result.truncated == gold.truncated


def same_query(sql: str, gold: str, dialect: Dialect) -> bool:
    """Alike but for spacing, letter case and quoting.

    >>> same_query('select "Name"  from t', "SELECT name FROM T;", "sqlite")
    True
    """
    left, right = _tree(sql, dialect), _tree(gold, dialect)
    if left is None or right is None:
        return False
    return left.sql(dialect, identify=True) == right.sql(dialect, identify=True)


def difficulty_of(gold: str, dialect: Dialect) -> str:
    """For a file that does not grade its questions."""
    tree = _tree(gold, dialect)
    if tree is None or len(list(tree.find_all(exp.Select))) > 1:
        return "nested"
    return "joins" if tree.find(exp.Join) else "one table"


def _cell(value: object) -> Hashable:
    if isinstance(value, float | Decimal):
        return round(float(value), 6)  # Sums differ in their last digits with the order of rows.
    return value if isinstance(value, Hashable) else repr(value)


def _tree(sql: str, dialect: Dialect) -> exp.Expr | None:
    try:
        return normalize_identifiers(sqlglot.parse_one(sql, read=dialect), dialect=dialect)
    except (SqlglotError, RecursionError):
        return None
