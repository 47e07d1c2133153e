"""A function that this engine does not have: another dialect's, an invented one, or a slip."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing as closed
from functools import cache

from rapidfuzz.distance import OSA
from sqlglot import exp

from hoisql.messages import tr
from hoisql.sql.keywords import RESERVED
from hoisql.sql.mending.translation import translate_call
from hoisql.sql.problems import Fix, Problem, error
from hoisql.sql.reading.parsing import is_written, span
from hoisql.sql.reading.query import Query
from hoisql.sql.tokens import closing

_NOT_FUNCTIONS = RESERVED - {"LEFT", "RIGHT"}
_COMMON = (
    *("COUNT", "SUM", "AVG", "MIN", "MAX", "ROUND", "COALESCE", "NULLIF"),
    *("LOWER", "UPPER", "LENGTH", "SUBSTR", "TRIM", "REPLACE"),
)
# Others differ between engines in their arguments, or in what they make of a NULL.
_SAME_MEANING = ("YEAR", "MONTH", "DAY", "NVL", "IFNULL", "ISNULL", "NOW", "GETDATE", "CURDATE")


def find(query: Query) -> Iterator[Problem]:
    if not query.verdict.reason:
        return
    calls = {span(call)[0] for call in query.find_all(exp.Func) if is_written(call)}
    for at, token in enumerate(query.tokens):
        is_call = token.start in calls and token.kind == "word" and query.key(at + 1) == "("
        if is_call and token.key not in _NOT_FUNCTIONS and _is_unknown(query, token.text):
            fixes = list(_fixes(query, at))
            message = tr("checks.unknown_function", name=token.text)
            if query.dialect == "postgres" and not fixes:  # Only its arguments may be wrong.
                message = tr("checks.rejected", reason=query.verdict.reason)
            yield error("unknown-function", token.span, message, *fixes)


def _is_unknown(query: Query, name: str) -> bool:
    if query.dialect == "sqlite":
        return name.lower() not in _sqlite_functions() and not query.earlier.hides(name)
    about_functions = "function" in query.verdict.reason.lower()
    return about_functions and query.verdict.blames(name) and name.upper() not in _COMMON


@cache
def _sqlite_functions() -> frozenset[str]:
    """SQLite stops at the first, but is part of this process and can list them all."""
    with closed(sqlite3.connect(":memory:")) as memory:
        listed = memory.execute(
            "SELECT name FROM pragma_function_list UNION SELECT name FROM pragma_module_list"
        )
        return frozenset(name for (name,) in listed) | {"json_each", "json_tree"}


def _fixes(query: Query, at: int) -> Iterator[Fix]:
    tokens, name = query.tokens, query.tokens[at]
    last = closing(tokens, at + 1)
    if last is None:
        return
    commas = [t for t in tokens[at + 2 : last] if t.key == "," and t.depth == name.depth + 1]
    edges = zip([tokens[at + 1], *commas], [*commas, tokens[last]], strict=True)
    arguments = [text for a, b in edges if (text := query.text[a.end : b.start].strip())]
    commented = any("--" in argument for argument in arguments)
    if not commented and (call := translate_call(name.text, arguments, query.dialect)):
        yield query.change((name.start, tokens[last].end), call, safe=name.key in _SAME_MEANING)
        return
    slips = [common for common in _COMMON if OSA.distance(name.key, common) == 1]
    for common in slips:
        text = common.lower() if name.text.islower() else common
        yield query.change(name.span, text, safe=len(slips) == 1 and len(common) > 3)
