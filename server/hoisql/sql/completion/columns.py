"""The columns in scope, and the aliases that lead to them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hoisql.sql.completion.comparison import compared_field
from hoisql.sql.completion.functions import AGGREGATES
from hoisql.sql.completion.matching import Matcher
from hoisql.sql.completion.names import catalog_names
from hoisql.sql.completion.request import Request, Suggestion
from hoisql.sql.joins import join_graph
from hoisql.sql.sketch.blocks import Field, Relation, alias_of, stored_fields
from hoisql.sql.sketch.pieces import walk

_GUESSED_TABLES = 3
_SEES_OUTPUTS = {
    "ORDER": ("sqlite", "postgres", "mysql", "duckdb", "trino"),
    "GROUP": ("sqlite", "postgres", "mysql", "duckdb"),
    "HAVING": ("sqlite", "mysql", "duckdb"),
    "QUALIFY": ("duckdb",),
}


class _Offer(NamedTuple):
    field: Field
    prefix: str = ""
    """The qualifier to write before it, with its dot."""


def columns(request: Request) -> Iterator[Suggestion]:
    place = request.place
    if place.clause.key == "VALUES" and not place.piece.qualifier:
        return
    if qualifier := place.piece.qualifier:
        yield from _offer(request, map(_Offer, _fields_behind(qualifier, request)))
    else:
        yield from _unqualified(request)
    awaits_from = place.clause.key == "SELECT" and not place.relations
    if awaits_from and not (qualifier and place.block.relation(qualifier)):
        yield from _anywhere(request)


def listed_columns(request: Request) -> Iterator[Suggestion]:
    place = request.place
    if place.piece.qualifier:
        return columns(request)
    if place.clause.key == "USING":
        *earlier, joined = place.relations or [Relation(None, ())]
        fields = [f for f in joined.fields if any(other.field(f.name) for other in earlier)]
    else:
        fields = list(place.relations[0].fields) if place.relations else []
    here = place.here
    listed = {
        piece.name.lower()
        for at, piece in enumerate(here.pieces)
        if at == 0 or here.pieces[at - 1].key in ("SET", ",")
    }
    return _offer(request, (_Offer(f) for f in fields if f.name.lower() not in listed))


def _unqualified(request: Request) -> Iterator[Suggestion]:
    own = request.place.relations
    _, *outer_blocks = request.place.block.outwards()
    outer = [relation for block in outer_blocks for relation in block.relations]
    offers = [*_outputs(request), *_in_scope(own, len(own) > 1), *_in_scope(outer, qualify=True)]
    yield from _offer(request, offers)
    for rank, relation in Matcher(own + outer, lambda r: r.name).find(request.typed.text):
        if relation.label:
            detail = relation.table.name if relation.table else ""
            yield Suggestion(rank, "alias", relation.name, relation.label.token.text, detail)


def _fields_behind(qualifier: str, request: Request) -> list[Field]:
    """Before FROM is written, the qualifier itself tells which table is meant."""
    block, catalog = request.place.block, request.catalog
    if relation := block.relation(qualifier) or block.ctes.get(qualifier.lower()):
        return list(relation.fields)
    if block.relations:
        return []
    table = catalog.table(qualifier)
    guesses = [table] if table else catalog_names(catalog).abbreviated(qualifier)[:_GUESSED_TABLES]
    return [field for guess in guesses for field in stored_fields(guess)]


def _outputs(request: Request) -> Iterator[_Offer]:
    """What the select list has is what one most often groups and sorts by."""
    block, clause = request.place.block, request.place.clause.key
    if clause not in _SEES_OUTPUTS:
        return
    aliased = request.catalog.dialect in _SEES_OUTPUTS[clause] and len(request.place.steps) == 1
    outputs = block.outputs()
    for item in block.select_list():
        if clause == "GROUP" and any(piece.key in AGGREGATES for piece in walk(item)):
            continue
        if len(item) == 1 and (fields := block.fields_named(item[0])):
            yield _Offer(fields[0], "".join(f"{part.token.text}." for part in item[0].parts[:-1]))
        elif aliased and (alias := alias_of(item)) and (field := outputs.field(alias.name)):
            yield _Offer(field)


def _in_scope(relations: list[Relation], qualify: bool) -> Iterator[_Offer]:
    for relation in relations:
        prefix = f"{relation.label.token.text}." if qualify and relation.label else ""
        yield from (_Offer(field, prefix) for field in relation.fields)


def _anywhere(request: Request) -> Iterator[Suggestion]:
    """Before FROM is written, any table's column may be meant."""
    names = catalog_names(request.catalog)
    for rank, name in names.columns.find(request.typed.text) if request.typed.text else ():
        owners = names.owners[name]
        detail = ", ".join(table.name for table in owners[:_GUESSED_TABLES])
        more = ", …" if len(owners) > _GUESSED_TABLES else ""
        yield Suggestion(rank, "column", name, request.quoted(name), detail + more)


def _offer(request: Request, offers: Iterable[_Offer]) -> Iterator[Suggestion]:
    keys = _keys_wanted(request)
    ordered = sorted(offers, key=lambda offer: _stored_as(offer.field) not in keys)
    for rank, (field, prefix) in Matcher(ordered, lambda o: o.field.name).find(request.typed.text):
        insert = prefix + request.quoted(field.name)
        yield Suggestion(rank, "column", prefix + field.name, insert, _detail(field))


def _keys_wanted(request: Request) -> set[tuple[str, str]]:
    """After `=`, the other end of a key. Elsewhere in ON, the keys between the joined tables."""
    place = request.place
    compared = compared_field(place)
    if compared is None and place.clause.key != "ON":
        return set()
    graph = join_graph(request.catalog)
    tables = [relation.table.name for relation in place.relations if relation.table]
    if compared and compared.field.table:
        joins = graph.neighbours(compared.field.table.name)
    else:
        joins = [join for table in tables[:-1] for join in graph.between(tables[-1], table)]
    pairs = [
        {(join.table, own), (join.target, theirs)}
        for join in joins
        for own, theirs in zip(join.columns, join.target_columns, strict=True)
    ]
    if compared is None:
        return set().union(*pairs)
    known = _stored_as(compared.field)
    return {end for pair in pairs if known in pair for end in pair if end != known}


def _stored_as(field: Field) -> tuple[str, str] | None:
    return (field.table.name, field.column.name) if field.table and field.column else None


def _detail(field: Field) -> str:
    if field.table is None or field.column is None:
        return ""
    return " · ".join(filter(None, (field.column.type, field.table.name, field.column.comment)))
