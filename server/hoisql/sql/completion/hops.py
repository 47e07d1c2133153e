"""The keys that lead from the tables at hand to others, and how to write them as SQL."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from hoisql.database.catalog import Table
from hoisql.database.quoting import quote_name, table_sql
from hoisql.sql.completion.aliases import awaited_alias, new_alias
from hoisql.sql.completion.request import Request
from hoisql.sql.joins import Join, join_graph
from hoisql.sql.sketch.blocks import Relation


@dataclass(frozen=True)
class Side:
    """A stored table as the query sees it, which may be through a CTE or a subquery."""

    table: str
    label: str
    """As SQL."""
    names: Mapping[str, str]
    """What the query calls each of the columns that it can see."""


@dataclass(frozen=True)
class Hop:
    start: str
    start_columns: tuple[str, ...]
    end: str
    end_columns: tuple[str, ...]


def sides(relations: Sequence[Relation]) -> list[Side]:
    found: list[Side] = []
    for relation in relations:
        tables: dict[str, dict[str, str]] = {}
        for field in relation.fields:
            if field.table and field.column:
                tables.setdefault(field.table.name, {})[field.column.name] = field.name
        if relation.label:
            found += (Side(name, relation.label.token.text, seen) for name, seen in tables.items())
    return found


def hops_from(table: str, join: Join) -> Iterator[Hop]:
    """Two if the table points to itself."""
    if join.table == table:
        yield Hop(table, join.columns, join.target, join.target_columns)
    if join.target == table:
        yield Hop(table, join.target_columns, join.table, join.columns)


def hops_of(side: Side, request: Request) -> Iterator[Hop]:
    for join in join_graph(request.catalog).neighbours(side.table):
        yield from (hop for hop in hops_from(side.table, join) if can_take(side, hop.start_columns))


def can_take(side: Side, columns: Sequence[str]) -> bool:
    return all(column in side.names for column in columns)


def condition_sql(start: Side, hop: Hop, end: Side, request: Request) -> str:
    def written(side: Side, column: str) -> str:
        return f"{side.label}.{quote_name(side.names[column], request.catalog.dialect)}"

    pairs = zip(hop.end_columns, hop.start_columns, strict=True)
    equalities = (f"{written(end, new)} = {written(start, known)}" for new, known in pairs)
    return request.cased(" AND ").join(equalities)


def route_sql(start: Side, route: Sequence[Hop], keyword: str, request: Request) -> str:
    """What follows the first JOIN. Each further one is written as `keyword`."""
    visible = [r for block in request.place.block.outwards() for r in block.relations]
    taken = {relation.name.lower() for relation in visible}
    uses_aliases = any(r.table and r.name.lower() != r.table.bare_name.lower() for r in visible)
    clauses = []
    for hop in route:
        if table := request.catalog.table(hop.end):
            source, end = _bring_in(table, taken, uses_aliases, request)
            clauses.append(
                f"{source} {request.cased('ON')} {condition_sql(start, hop, end, request)}"
            )
            start = end
    return f" {request.cased(keyword)} ".join(clauses)


def _bring_in(table: Table, taken: set[str], aliased: bool, request: Request) -> tuple[str, Side]:
    dialect = request.catalog.dialect
    source, label = table_sql(table, dialect), quote_name(table.bare_name, dialect)
    if aliased or table.bare_name.lower() in taken or awaited_alias(request, table):
        label = new_alias(request, table, taken)
        source += f" {label}"
    taken.add(label.lower())
    return source, Side(table.name, label, {column.name: column.name for column in table.columns})
