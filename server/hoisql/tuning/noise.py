"""The schema of a training prompt: what the right query needs, and some that only looks needed."""

from dataclasses import dataclass, replace

from hoisql.database.catalog import Catalog
from hoisql.grounding.references import references
from hoisql.grounding.result import Grounding
from hoisql.sql.joins import join_graph


@dataclass(frozen=True)
class Noise:
    tables: int
    columns: int
    """For each table."""


def with_noise(grounding: Grounding, sql: str, catalog: Catalog, noise: Noise) -> Grounding:
    """The wrong names are those that grounding ranked best, so they are the ones that mislead."""
    needed = references(sql, catalog)
    right_tables = {table for table, _ in needed}
    wrong_tables = [table for table in grounding.tables if table not in right_tables]
    kept = {*right_tables, *wrong_tables[: noise.tables]}
    tables = [t for t in dict.fromkeys([*grounding.tables, *sorted(kept)]) if t in kept]

    nearby = dict.fromkeys(join for t in tables for join in join_graph(catalog).neighbours(t))
    joins = [join for join in nearby if {join.table, join.target} <= kept]
    columns = {pair for pair in needed if pair[1]} | {key for join in joins for key in join.keys}
    for table in filter(None, map(catalog.table, tables)):
        ranked = [pair for pair in grounding.columns if pair[0] == table.name]
        ranked += [(table.name, column.name) for column in table.columns]
        wrong = [pair for pair in dict.fromkeys(ranked) if pair not in columns]
        is_bare = columns.isdisjoint(ranked)
        columns.update(wrong[: max(noise.columns, is_bare)])

    shown = columns | {(table, None) for table in tables}
    return replace(
        grounding,
        tables=tables,
        columns=sorted(columns),
        joins=joins,
        values=[value for value in grounding.values if (value.table, value.column) in shown],
        links=[link for link in grounding.links if (link.table, link.column) in shown],
    )
