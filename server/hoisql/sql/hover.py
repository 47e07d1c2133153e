"""Describes the table or column under the pointer."""

from collections.abc import Iterator
from dataclasses import dataclass

from hoisql.config.limits import MAX_COMPLETED_STATEMENT
from hoisql.database.catalog import Catalog, Column, Table
from hoisql.index.values import ValueIndex
from hoisql.sql.joins import Join, join_graph
from hoisql.sql.problems import Span
from hoisql.sql.sketch.blocks import Field, Relation, alias_of, stored_fields
from hoisql.sql.sketch.clauses import TABLE_CLAUSES
from hoisql.sql.sketch.pieces import Part
from hoisql.sql.sketch.place import Place, locate

_VALUES = 8
_KEYS = 12
_NOT_A_COLUMN = (":", "::", "@", "$")  # Before a parameter or a type.


@dataclass(frozen=True)
class Description:
    start: int
    end: int
    title: str
    type: str = ""
    """A column's type as declared, or TABLE, VIEW or CTE. Empty for anything computed."""
    comment: str = ""
    """The database's own, or the expression of a computed column."""
    keys: tuple[str, ...] = ()
    """Such as `PRIMARY KEY (id)` and `orders.customer_id → customers.id`."""
    values: tuple[str, ...] = ()
    more_values: bool = False
    columns: tuple[tuple[str, str], ...] = ()
    """The name and type of each column of a table."""


def describe(text: str, offset: int, catalog: Catalog, index: ValueIndex) -> Description | None:
    """`text` is one statement, which may be broken. None unless the name has one meaning."""
    place = locate(text, offset, catalog) if len(text) <= MAX_COMPLETED_STATEMENT else None
    parts = place.piece.parts if place else []
    part = next((part for part in parts if part.token.start <= offset < part.token.end), None)
    if place is None or part is None:
        return None
    if relation := _relation_named(place, part, catalog):
        return _describe_relation(part.token.span, relation, place, catalog)
    field = _field_named(place) if part is parts[-1] else None
    if field and field.table and field.column:
        return _describe_column(part.token.span, field.table, field.column, catalog, index)
    if field and field.expression:
        return Description(*part.token.span, field.name, comment=text[slice(*field.expression)])
    return None


def _relation_named(place: Place, part: Part, catalog: Catalog) -> Relation | None:
    piece, block = place.piece, place.block
    if place.clause.key == "WITH":
        return block.ctes.get(part.name.lower()) if len(place.steps) == 1 else None
    if place.clause.key in TABLE_CLAUSES and len(place.steps) == 1:
        own = next((found for found in block.relations if found.clause is place.clause), None)
        if own and (own.label == part or (place.is_table_name and part is piece.parts[-1])):
            return own
    if part not in piece.parts[-2:-1] or place.is_table_name:
        return None
    if relation := block.relation(part.name):
        return relation
    table = catalog.table(part.name)
    return Relation(part, stored_fields(table), table) if table else None


def _field_named(place: Place) -> Field | None:
    piece, block, clause = place.piece, place.block, place.clause.key
    if place.is_table_name or place.here.key(1) == "(" or place.here.key(-1) in _NOT_A_COLUMN:
        return None
    output = None if piece.qualifier else block.outputs().field(piece.name)
    if any(alias_of(item) is piece for item in block.select_list()):
        return output
    if output and clause == "ORDER":
        return output
    if fields := block.fields_named(piece):
        is_merged = any(other.key == "USING" for other in block.clauses)
        return fields[0] if len(fields) == 1 or is_merged else None
    return output if clause != "SELECT" else None


def _describe_relation(
    span: Span, relation: Relation, place: Place, catalog: Catalog
) -> Description | None:
    columns = tuple((f.name, f.column.type if f.column else "") for f in relation.fields)
    if table := relation.table:
        kind = "VIEW" if table.is_view else "TABLE"
        keys = tuple(_keys(table, None, catalog))[:_KEYS]
        return Description(*span, table.name, kind, table.comment, keys, columns=columns)
    if not columns:
        return None
    cte = next((c for c in place.block.ctes.values() if c.fields is relation.fields), None)
    return Description(*span, (cte or relation).name, "CTE" if cte else "", columns=columns)


def _describe_column(
    span: Span, table: Table, column: Column, catalog: Catalog, index: ValueIndex
) -> Description:
    values, count = _values(table, column, index)
    return Description(
        *span,
        title=f"{table.name}.{column.name}",
        type=column.type if column.nullable else f"{column.type} NOT NULL".strip(),
        comment=column.comment,
        keys=tuple(_keys(table, column, catalog))[:_KEYS],
        values=values,
        more_values=count > len(values),
    )


def _values(table: Table, column: Column, index: ValueIndex) -> tuple[tuple[str, ...], int]:
    """A few of them, and how many there are at least."""
    if column.sensitive:
        return (), 0
    if profile := index.profile(table.name, column.name):
        return profile.samples[:_VALUES], profile.distinct + (not profile.complete)
    return column.enum_values[:_VALUES], len(column.enum_values)


def _keys(table: Table, column: Column | None, catalog: Catalog) -> Iterator[str]:
    """The declared ones that involve the column, or any column. Those pointing here come last."""

    def involves(owner: str, names: tuple[str, ...]) -> bool:
        return owner == table.name and bool(names) and (column is None or column.name in names)

    if involves(table.name, table.primary_key):
        yield f"PRIMARY KEY ({', '.join(table.primary_key)})"
    joins = [join for join in join_graph(catalog).neighbours(table.name) if join.declared]
    outgoing = [join for join in joins if involves(join.table, join.columns)]
    incoming = [join for join in joins if involves(join.target, join.target_columns)]
    yield from map(_arrow, dict.fromkeys(outgoing + incoming))


def _arrow(join: Join) -> str:
    def end(table: str, columns: tuple[str, ...]) -> str:
        return f"{table}.{columns[0]}" if len(columns) == 1 else f"{table} ({', '.join(columns)})"

    return f"{end(join.table, join.columns)} → {end(join.target, join.target_columns)}"
