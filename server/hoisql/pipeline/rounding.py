"""Puts back the rounding that a small model left out of its query."""

import re

from sqlglot import exp

from hoisql.database.catalog import Dialect
from hoisql.sql.reading.parsing import parse
from hoisql.text.folding import fold

_DECIMALS = re.compile(
    r"\b(?:round(?:ed)?|lam tron)\b\D{0,30}(\d) (?:decimal|(?:chu )?so (?:thap phan|le|sau dau))"
)


def with_rounding(sql: str, question: str, dialect: Dialect) -> str:
    """Rounds the sums, means and ratios that it outputs.

    >>> with_rounding("SELECT shop, AVG(price) AS mean FROM sale", "làm tròn 2 số lẻ", "sqlite")
    'SELECT shop, ROUND(AVG(price), 2) AS mean FROM sale'
    """
    asked = _DECIMALS.findall(fold(question))
    if len(asked) != 1 or "round" in sql.lower():
        return sql
    if not isinstance(query := parse(sql, dialect), exp.Select):
        return sql
    amounts = [output.unalias() for output in query.selects if _is_amount(output.unalias())]
    for amount in amounts:
        amount.replace(exp.func("ROUND", amount.copy(), asked[0]))
    return query.sql(dialect) if amounts else sql


def _is_amount(output: exp.Expr) -> bool:
    return isinstance(output, exp.Sum | exp.Avg | exp.Div | exp.Mul)
