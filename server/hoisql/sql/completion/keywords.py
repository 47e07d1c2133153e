"""The keywords that may come next."""

from collections.abc import Iterator

from hoisql.database.catalog import Dialect
from hoisql.sql.completion.positions import Position, position_of
from hoisql.sql.completion.request import Request, Suggestion
from hoisql.sql.keywords import SET_OPERATORS
from hoisql.sql.sketch.place import Place

_QUERY = ("SELECT", "WITH")
_STATEMENT = (*_QUERY, "INSERT INTO", "UPDATE", "DELETE FROM", "EXPLAIN")
_JOINS = ("JOIN", "LEFT JOIN", "INNER JOIN", "RIGHT JOIN", "FULL JOIN", "CROSS JOIN")
_COMPOUNDS = ("UNION", "UNION ALL", "INTERSECT", "EXCEPT")
_LATER = ("WHERE", "GROUP BY", "HAVING", "ORDER BY", "LIMIT", *_COMPOUNDS)
_TESTS = ("IN", "LIKE", "ILIKE", "BETWEEN")
_CONDITION = ("AND", "OR", "IS NULL", "IS NOT NULL", *_TESTS, "NOT IN", "NOT LIKE")
_IN_A_WINDOW = ("ORDER BY", "DESC", "ASC", "ROWS BETWEEN", "PRECEDING", "FOLLOWING", "AND")
_OPERAND = ("CASE", "NOT", "NULL", "EXISTS", "TRUE", "FALSE")

_AFTER_WORD = {
    **dict.fromkeys(("GROUP", "ORDER", "PARTITION"), ("BY",)),
    **dict.fromkeys(("INNER", "OUTER", "CROSS", "NATURAL"), ("JOIN",)),
    **dict.fromkeys(("LEFT", "RIGHT", "FULL"), ("JOIN", "OUTER JOIN")),
    **dict.fromkeys(SET_OPERATORS, ("SELECT", "ALL")),
    **dict.fromkeys(("LIMIT", "OFFSET"), ()),
    "IS": ("NULL", "NOT NULL", "TRUE", "FALSE"),
    "NULLS": ("FIRST", "LAST"),
    "INSERT": ("INTO",),
    "DELETE": ("FROM",),
    "WITH": ("RECURSIVE",),
}
_AFTER_CLAUSE = {
    "SELECT": ("FROM", "AS", "OVER"),
    "FROM": (_LATER[0], *_JOINS, *_LATER[1:], "AS"),
    "JOIN": ("ON", "USING", "AS", *_JOINS, *_LATER),
    "ON": (_LATER[0], *_JOINS, *_CONDITION, *_LATER[1:]),
    "USING": (_LATER[0], *_JOINS, *_LATER[1:]),
    "WHERE": (*_CONDITION, *_LATER[1:]),
    "GROUP": _LATER[2:],
    "HAVING": (*_CONDITION, *_LATER[3:]),
    "ORDER": ("DESC", "ASC", "LIMIT", "NULLS FIRST", "NULLS LAST"),
    "LIMIT": ("OFFSET",),
    "INTO": ("VALUES", "SELECT"),
    "UPDATE": ("SET",),
    "SET": ("WHERE",),
}
_MISSING: dict[Dialect, tuple[str, ...]] = {
    "sqlite": ("ILIKE",),
    "mysql": ("ILIKE", "FULL JOIN", "NULLS FIRST", "NULLS LAST"),
    "trino": ("ILIKE",),
}


def keywords(request: Request) -> Iterator[Suggestion]:
    place = request.place
    position = position_of(place)
    # One letter after a table is an alias far more often than the start of a keyword.
    if position is Position.AFTER_TABLE and place.here.at == 2 and len(request.typed.text) == 1:
        return
    missing = _MISSING.get(request.catalog.dialect, ())
    words = _before_operand(place) if position is Position.OPERAND else _following(place)
    yield from request.fixed_words("keyword", (word for word in words if word not in missing))


def _before_operand(place: Place) -> tuple[str, ...]:
    here = place.here
    if here.at == 0:
        owner = place.steps[-2].key(-1)
        if owner == "OVER":
            return "PARTITION BY", "ORDER BY"
        return ("DISTINCT", *_OPERAND) if owner == "COUNT" else ("SELECT", *_OPERAND)
    first = {"SELECT": ("DISTINCT",), "CASE": ("WHEN",)}.get(here.key(-1), ())
    return *first, *_OPERAND


def _following(place: Place) -> tuple[str, ...]:
    here, clause = place.here, place.clause.key
    nested = len(place.steps) > 1
    if here.key(-1) in _AFTER_WORD:
        return _AFTER_WORD[here.key(-1)]
    if here.key(-1) == "NOT":
        return ("NULL", "TRUE", "FALSE") if here.key(-2) == "IS" else _TESTS
    before = [piece.key for piece in here.pieces[: here.at]]
    if before.count("CASE") > before.count("END"):
        return "THEN", "WHEN", "ELSE", "END", *_CONDITION
    if not before or before[-1] in ("AS", "EXPLAIN", "ALL"):
        return _QUERY if nested or before else _STATEMENT
    if nested:
        return _IN_A_WINDOW if place.steps[-2].key(-1) == "OVER" else (*_CONDITION, "OVER", "AS")
    if clause == "WITH":
        return ("SELECT",) if "AS" in before[-3:] else ("AS",) * (before[-1] != ",")
    return _AFTER_CLAUSE.get(clause, ())
