"""What kind of thing belongs at a place in a statement."""

from enum import Enum, auto

from hoisql.sql.keywords import CHANGES, SET_OPERATORS
from hoisql.sql.sketch.blocks import ends_a_value
from hoisql.sql.sketch.clauses import TABLE_CLAUSES
from hoisql.sql.sketch.place import Place, Step

_NO_EXPRESSIONS = SET_OPERATORS | CHANGES | {"", "WITH", "LIMIT", "OFFSET", "USING"}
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
    """None where the user is making up a name."""
    clause, here = place.clause.key, place.here
    nested = len(place.steps) > 1
    if place.is_table_name:
        return Position.TABLE
    if here.key(-1) == "AS" and clause not in ("", "TABLE"):
        return None
    if (nested and clause in ("INTO", "USING")) or (
        clause == "SET" and not nested and here.key(-1) in ("SET", ",")
    ):
        return Position.COLUMN_LIST
    if clause in TABLE_CLAUSES or clause == "USING":
        if not nested:
            return Position.AFTER_TABLE
        if place.steps[0].at == 1 or clause == "TABLE":
            return Position.KEYWORD
    elif clause in _NO_EXPRESSIONS:
        return Position.KEYWORD
    return _within_an_expression(here)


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
