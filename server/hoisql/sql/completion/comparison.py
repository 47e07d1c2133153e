"""The column that the text at the cursor is compared with, or assigned to."""

from typing import NamedTuple

from hoisql.sql.sketch.blocks import Field
from hoisql.sql.sketch.pieces import Piece, is_distinct_from, split_at_commas
from hoisql.sql.sketch.place import Place, Step

_EQUALITIES = frozenset({"=", "==", "<>", "!="})
_PATTERNS = frozenset({"LIKE", "ILIKE"})
_KEEP_THE_VALUE = frozenset({"LOWER", "UPPER", "TRIM", "COALESCE", "IFNULL", "CAST"})


class Comparison(NamedTuple):
    field: Field
    is_pattern: bool = False
    function: str = ""
    """What the column is wrapped in."""


def compared_field(place: Place) -> Comparison | None:
    here = place.here
    if here.key(-1) in _EQUALITIES | _PATTERNS:
        return _operand_before(place, Step(here.pieces, here.at - 1))
    if here.key(-1) == "FROM" and is_distinct_from(here.pieces[: here.at - 1]):
        return _operand_before(place, Step(here.pieces, here.at - 3 - (here.key(-3) == "NOT")))
    if here.key(-1) == "WHEN":
        return _subject_of_case(place)
    if len(place.steps) > 1 and (here.at == 0 or here.key(-1) == ","):
        group = place.steps[-2]
        if group.key(-1) == "IN":
            return _operand_before(place, Step(group.pieces, group.at - 1))
        if place.clause.key == "VALUES" and len(place.steps) == 2:
            return _inserted_field(place)
    return _named(place, here.piece(2)) if here.key(1) in _EQUALITIES else None


def _operand_before(place: Place, operator: Step) -> Comparison | None:
    back = -2 if operator.key(-1) == "NOT" else -1
    if operator.key(back - 1) in ("::", "COLLATE"):
        back -= 2
    operand, function = operator.piece(back), ""
    if operand and operand.inner and operator.key(back - 1) in _KEEP_THE_VALUE:
        operand, function = operand.inner[0], operator.key(back - 1)
    found = _named(place, operand)
    return found and Comparison(found.field, operator.key(0) in _PATTERNS, function)


def _subject_of_case(place: Place) -> Comparison | None:
    """In `CASE status WHEN`."""
    here, depth = place.here, 0
    for back in range(-1, -here.at - 1, -1):
        depth += (here.key(back) == "END") - (here.key(back) == "CASE")
        if depth < 0:
            return _named(place, here.piece(back + 1)) if here.key(back + 2) == "WHEN" else None
    return None


def _inserted_field(place: Place) -> Comparison | None:
    target = next(iter(place.block.relations), None)
    if target is None or target.clause is None:
        return None
    position = len(split_at_commas(place.here.pieces[: place.here.at]))
    listed = [
        target.field(item[0].name) for item in split_at_commas(target.clause.pieces[-1].inner)
    ]
    fields = listed or target.fields
    field = fields[position] if position < len(fields) else None
    return Comparison(field) if field else None


def _named(place: Place, piece: Piece | None) -> Comparison | None:
    fields = place.block.fields_named(piece) if piece and piece.parts else []
    return Comparison(fields[0]) if fields else None
