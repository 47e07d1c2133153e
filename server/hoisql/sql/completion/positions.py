"""What kind of thing belongs at a place in a statement."""

from enum import Enum, auto

from hoisql.sql.keywords import CHANGES, SET_OPERATORS
from hoisql.sql.sketch.blocks import ends_a_value, table_position
from hoisql.sql.sketch.clauses import TABLE_CLAUSES
from hoisql.sql.sketch.pieces import key_at
from hoisql.sql.sketch.place import Place, Step

_NO_EXPRESSIONS = SET_OPERATORS | CHANGES | {"", "WITH", "LIMIT", "OFFSET", "USING"}
_BEFORE_A_QUERY = SET_OPERATORS | {"ALL", "AS", "MATERIALIZED"}
_WANT_A_KEYWORD = frozenset({"IS", "GROUP", "ORDER", "PARTITION", "NULLS"})
_END_A_PHRASE = frozenset({"ASC", "DESC", "?"})
JOIN_WORDS = frozenset({"LEFT", "RIGHT", "FULL", "INNER", "OUTER", "CROSS", "NATURAL"})


class Position(Enum):
    TABLE = auto()
    AFTER_TABLE = auto()
    COLUMN_LIST = auto()
    """Bare columns of one table, as after INSERT INTO, SET and USING."""
    OPERAND = auto()
    AFTER_OPERAND = auto()
    KEYWORD = auto()


def position_of(place: Place) -> Position | None:
    """None where the user is making up a name, or writing a number or a type."""
    clause, here = place.clause.key, place.here
    if here.key(-1) in (".", "::") or (here.key(-1) == "AS" and clause not in ("", "TABLE")):
        return None
    if place.is_table_name:
        is_new = clause == "TABLE" and key_at(place.block.clauses[0].pieces, 0) == "CREATE"
        return None if is_new else Position.TABLE
    if len(place.steps) > 1:
        return _within_parentheses(place)
    if clause == "SET" and here.key(-1) in ("SET", ","):
        return Position.COLUMN_LIST
    if clause in TABLE_CLAUSES or clause == "USING":
        return Position.AFTER_TABLE
    return Position.KEYWORD if clause in _NO_EXPRESSIONS else _within_an_expression(here)


def _within_parentheses(place: Place) -> Position | None:
    clause, group = place.clause.key, place.steps[0]
    if clause in ("INTO", "USING"):
        return Position.COLUMN_LIST
    is_derived_table = clause in TABLE_CLAUSES and group.at == table_position(place.clause)
    if is_derived_table or clause in _NO_EXPRESSIONS or clause == "TABLE":
        awaits_a_query = is_derived_table or group.at == 0 or group.key(-1) in _BEFORE_A_QUERY
        return Position.KEYWORD if awaits_a_query and place.here.at == 0 else None
    return _within_an_expression(place.here)


def _within_an_expression(here: Step) -> Position:
    if here.key(-1) in _WANT_A_KEYWORD or (here.key(-1) == "NOT" and here.key(-2) == "IS"):
        return Position.KEYWORD
    # What follows `tinh NOT` or `a.id LEFT` is settled by the word before.
    back = -2 if here.key(-1) == "NOT" else -1
    return Position.AFTER_OPERAND if _is_finished(here, back) else Position.OPERAND


def _is_finished(here: Step, back: int) -> bool:
    previous = here.piece(back)
    if previous is None or (previous is here.pieces[0] and previous.key == "RETURNING"):
        return False
    if previous.key == "*":  # All columns, unless it multiplies.
        return here.key(back - 1) in ("SELECT", "DISTINCT", "ALL", ",")
    if previous.key == "(" and here.key(back - 1) == "ON" and here.key(back - 2) == "DISTINCT":
        return False
    return ends_a_value(previous) or previous.key in _END_A_PHRASE | JOIN_WORDS
