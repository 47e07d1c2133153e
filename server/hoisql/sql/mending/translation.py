"""Writes a call of another dialect's function in this one."""

import re

from sqlglot import ErrorLevel, exp
from sqlglot.errors import SqlglotError

from hoisql.database.catalog import Dialect
from hoisql.sql.reading.parsing import parse

_SOURCES = ("mysql", "postgres", "sqlite", "duckdb", "trino", "tsql")
_ATOM = re.compile(r"[\w.\"`']+|\w*\((?:[^()]|\([^()]*\))*\)")

# By name and number of arguments: what sqlglot leaves as it is. `{0!s}` is put in as written,
# and `{0}` in parentheses if it needs them.
_EVERYWHERE = {
    ("DIVIDE", 2): "(1.0 * {0} / {1})",
    ("MULTIPLY", 2): "({0} * {1})",
    ("SUBTRACT", 2): "({0} - {1})",
    ("ADD", 2): "({0} + {1})",
    ("ISNULL", 2): "COALESCE({0!s}, {1!s})",
    ("AVERAGE", 1): "AVG({0!s})",
    ("MEAN", 1): "AVG({0!s})",
    ("GETDATE", 0): "CURRENT_TIMESTAMP",
    ("NOW", 0): "CURRENT_TIMESTAMP",
    ("CURDATE", 0): "CURRENT_DATE",
    ("TODAY", 0): "CURRENT_DATE",
}
_DATE_PARTS = {"YEAR": "Y", "MONTH": "m", "DAY": "d", "HOUR": "H", "MINUTE": "M", "SECOND": "S"}
_BY_DIALECT = {
    "sqlite": {
        **{
            (part, 1): f"CAST(strftime('%{code}', {{0!s}}) AS INTEGER)"
            for part, code in _DATE_PARTS.items()
        },
        ("QUARTER", 1): "((CAST(strftime('%m', {0!s}) AS INTEGER) + 2) / 3)",
        ("DATEDIFF", 2): "CAST(julianday(date({0!s})) - julianday(date({1!s})) AS INTEGER)",
        ("LEFT", 2): "substr({0!s}, 1, {1!s})",
        ("RIGHT", 2): "substr({0!s}, -{1})",
    },
    "postgres": {(part, 1): f"EXTRACT({part} FROM {{0!s}})" for part in (*_DATE_PARTS, "QUARTER")},
}


class _Argument(str):
    def __format__(self, _: str) -> str:
        return str(self) if _ATOM.fullmatch(self) else f"({self!s})"


def translate_call(name: str, arguments: list[str], dialect: Dialect) -> str | None:
    """
    >>> translate_call("subtract", ["a", "b + 1"], "mysql")
    '(a - (b + 1))'
    >>> translate_call("NVL", ["a", "0"], "sqlite")
    'COALESCE(a, 0)'
    """
    key = name.upper(), len(arguments)
    if template := _BY_DIALECT.get(dialect, {}).get(key) or _EVERYWHERE.get(key):
        return template.format(*map(_Argument, arguments))
    for source in _SOURCES:
        call = parse(f"{name}({', '.join(arguments)})", source)
        if call is None or isinstance(call, exp.Anonymous):
            continue
        try:
            text = call.sql(dialect, unsupported_level=ErrorLevel.RAISE)
        except (SqlglotError, AttributeError):  # The latter for a call that lacks an argument.
            continue
        if not re.search(rf"\b{re.escape(name)}\(", text, re.IGNORECASE):
            return f"({text})" if isinstance(parse(text, dialect), exp.Binary) else text
    return None
