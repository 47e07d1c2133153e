"""Reduces a query to its keywords. Any dialect will do, and so will broken SQL."""

import re

from hoisql.sql.masking import mask

Outline = tuple[str, ...]

_PART = re.compile(
    r"(?<![\w.])(?:"
    r"(?:COUNT|SUM|AVG|MIN|MAX)(?=\s*\()|(?:GROUP|ORDER)\s+BY|IS\s+(?:NOT\s+)?NULL"
    r"|(?:NOT\s+)?(?:IN|I?LIKE|BETWEEN|EXISTS)|LEFT(?=\s+(?:OUTER|JOIN))|FETCH(?=\s+(?:FIRST|NEXT))"
    r"|WITH|SELECT|DISTINCT|JOIN|ON|WHERE|HAVING|LIMIT|DESC|UNION|INTERSECT|EXCEPT|OVER|CASE|OR"
    r")\b|<>|[<>!]?=|(?<![->])[<>](?![<>])|/"
)
_SYNONYMS = {"<>": "!=", "ILIKE": "LIKE", "NOT ILIKE": "NOT LIKE", "FETCH": "LIMIT"}
_JOIN_CONDITION = {"=", "!=", "<", "<=", ">", ">=", "OR", "BETWEEN"}
_DETAILS = {"DISTINCT", "DESC", "OR", "LEFT", "/"}


def outline(sql: str) -> Outline:
    """Clauses, aggregates and operators in their order. Joins depend on the schema, so they go.

    >>> outline("SELECT a, count(*) FROM t JOIN u ON t.x = u.x WHERE b <> 'in' ORDER BY 2 DESC")
    ('SELECT', 'COUNT', 'WHERE', '!=', 'ORDER BY', 'DESC')
    """
    parts = []
    in_join = False
    for found in _PART.findall(mask(sql, "sqlite").code.upper()):
        part = " ".join(found.split())
        part = _SYNONYMS.get(part, part)
        in_join = part in ("JOIN", "ON") or (in_join and part in _JOIN_CONDITION)
        if not in_join:
            parts.append(part)
    return tuple(parts)


def shape(parts: Outline) -> Outline:
    """An outline without the details that a model changes with ease.

    >>> shape(outline("SELECT DISTINCT a FROM t ORDER BY a DESC"))
    ('SELECT', 'ORDER BY')
    """
    return tuple(part for part in parts if part not in _DETAILS)
