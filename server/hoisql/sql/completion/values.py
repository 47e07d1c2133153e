"""The stored values of the column that the cursor is compared with."""

from collections.abc import Iterator

from hoisql.database.catalog import Column, Table
from hoisql.database.quoting import literal
from hoisql.sql.completion.comparison import Comparison, compared_field
from hoisql.sql.completion.matching import Matcher, Rank
from hoisql.sql.completion.request import Request, Suggestion

_LIMIT = 60


def values(request: Request) -> Iterator[Suggestion]:
    compared = compared_field(request.place)
    table, column = (compared.field.table, compared.field.column) if compared else (None, None)
    if not (compared and table and column) or column.sensitive or request.place.piece.qualifier:
        return
    typed = request.typed
    if not typed.quote and not _is_wanted_unasked(request, table, column):
        return
    listed = {request.text[piece.start : piece.end] for piece in request.place.here.pieces}
    is_in_a_list = len(request.place.steps) > 1 and request.place.steps[-2].key(-1) == "IN"
    # A bare word is a column's name sooner than a value that lacks its quotes.
    rank = Rank.START if typed.quote or not typed.text else Rank.LATER_WORD
    for value in _stored(request, table, column):
        insert = literal(_as_compared(value, compared, request), request.catalog.dialect)
        if not (is_in_a_list and insert in listed):
            yield Suggestion(rank, "value", value, insert, f"{table.name}.{column.name}")


def _is_wanted_unasked(request: Request, table: Table, column: Column) -> bool:
    """With no quote opened: never in the place of a join's key, nor a slice of a long list."""
    if request.place.clause.key == "ON":
        return False
    if request.typed.text or column.enum_values:
        return True
    profile = request.index.profile(table.name, column.name)
    return profile is not None and profile.is_category


def _stored(request: Request, table: Table, column: Column) -> list[str]:
    typed = request.typed.text.strip("%")
    if column.enum_values:
        return [value for _, value in Matcher(column.enum_values, str).find(typed)]
    return request.index.complete(table.name, column.name, typed, _LIMIT)


def _as_compared(value: str, compared: Comparison, request: Request) -> str:
    """The text that makes the comparison true for this stored value."""
    dialect, typed = request.catalog.dialect, request.typed.text
    if compared.function == "TRIM":
        value = value.strip(" ")
    elif compared.function in ("LOWER", "UPPER"):
        change = str.lower if compared.function == "LOWER" else str.upper
        # SQLite changes the case of ASCII letters only.
        value = "".join(change(c) if c.isascii() or dialect != "sqlite" else c for c in value)
    if not compared.is_pattern:
        return value
    if dialect in ("postgres", "mysql"):  # Their LIKE takes a backslash as an escape.
        value = value.replace("\\", "\\\\")
    # Any closing `%` is yet to be typed, and `%value` alone is seldom what is meant.
    if typed.startswith("%"):
        return f"%{value}%"
    return f"{value}%" if (typed + request.typed.rest).endswith("%") else value
