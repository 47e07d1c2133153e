"""Writes the edits that join a table into a query along its keys."""

import re
from dataclasses import dataclass

from sqlglot import exp

from hoisql.database.catalog import Catalog, Table
from hoisql.database.quoting import table_sql
from hoisql.messages import tr
from hoisql.sql.joins import Join, join_graph
from hoisql.sql.parsing import span
from hoisql.sql.problems import Edit, Fix
from hoisql.sql.query import Query
from hoisql.sql.scopes import Scope, Source

_LINE_BREAK = re.compile(r"\r?\n[ \t]*\Z")
_MAX_HOPS = 8


@dataclass(frozen=True)
class Route:
    """From a source that the query has, to a table that it lacks."""

    start: Source
    steps: list[tuple[Join, Table]]

    @property
    def multiplies(self) -> bool:
        """One row of the query may meet several of the table's."""
        return any(j.table == t.name and j.columns != t.primary_key for j, t in self.steps)


def route(query: Query, sources: list[Source], table: Table) -> Route | None:
    starts = {source.table.name: source for source in reversed(sources) if source.table}
    joins = join_graph(query.catalog).path(starts, table.name)
    if not joins:
        return None
    here = first = joins[0].table if joins[0].table in starts else joins[0].target
    steps = []
    for join in joins:
        here = join.other(here)
        steps.append((join, query.catalog.table(here) or table))
    return Route(starts[first], steps)


def key_root(catalog: Catalog, table: str, column: str) -> tuple[str, str]:
    """The column at the end of the keys that lead from this one. Related columns share it."""
    graph = join_graph(catalog)
    for _ in range(_MAX_HOPS):
        keys = (j for j in graph.neighbours(table) if j.table == table and column in j.columns)
        if (key := next(keys, None)) is None:
            break
        table, column = key.target, key.target_columns[key.columns.index(column)]
    return table, column


def key_condition(query: Query, join: Join, table: str, label: str, other_label: str) -> str:
    """`label` stands for `table`, which is one end of `join`."""
    own, other = join.columns, join.target_columns
    if join.table != table:
        own, other = other, own
    return query.keywords(" AND ").join(
        f"{other_label}.{query.quoted(theirs)} = {label}.{query.quoted(ours)}"
        for ours, theirs in zip(own, other, strict=True)
    )


def add_joins(
    query: Query, scope: Scope, way: Route, before: exp.Expr | None = None, alias: str = ""
) -> tuple[list[Edit], str]:
    """The edits, and what the last table goes by. The query's other names keep their meaning."""
    optional = way.start.join and way.start.join.side in ("LEFT", "FULL")
    verb = query.keywords("LEFT JOIN" if optional else "JOIN")
    label = query.written(way.start.label or way.start.node)
    parts = [scope.node.args["from_"], *scope.node.args.get("joins", ())]
    gap = line_break(query, parts[-1])
    text = ""
    for join, table in way.steps:
        named = alias if table is way.steps[-1][1] else ""
        previous, label = label, named or query.quoted(table.bare_name)
        condition = key_condition(query, join, table.name, label, previous)
        source = f"{table_sql(table, query.dialect)} {named}".rstrip()
        text += f"{gap}{verb} {source} {query.keywords('ON')} {condition}"
    earlier = [span(part)[1] for part in parts if before is None or span(part) < span(before)]
    added = [table for _, table in way.steps]
    return [Edit(max(earlier), max(earlier), text), *_shielding(query, scope, added)], label


def line_break(query: Query, clause: exp.Expr) -> str:
    """What goes before a new clause to lay it out like this one."""
    start = span(clause)[0]
    found = _LINE_BREAK.search(query.text, max(0, start - 200), start)
    return found[0] if found else " "


def rejoin(query: Query, scope: Scope, test: exp.Expr, one: Source, other: Source) -> list[Fix]:
    """Ways to replace a join's condition by the key, through a linking table if need be."""
    if not (one in scope.sources and other in scope.sources and scope.node.args.get("from_")):
        return []
    old, new = sorted((one, other), key=scope.sources.index)
    if not (old.table and old.label and new.table and new.label and new.join):
        return []
    table, label = new.table.name, query.written(new.label)
    earlier = scope.sources[: scope.sources.index(new)]
    direct = join_graph(query.catalog).between(old.table.name, table)
    if direct:
        conditions = (
            key_condition(query, j, table, label, query.written(old.label)) for j in direct
        )
        return [query.change(span(test), condition) for condition in conditions]
    way = route(query, earlier, new.table)
    if way is None:
        return []
    *links, (last, _) = way.steps
    if any(source.table is link for source in scope.sources for _, link in links):
        return []
    if not links:
        start = query.written(way.start.label or way.start.node)
        return [query.change(span(test), key_condition(query, last, table, label, start))]
    edits, link = add_joins(query, scope, Route(way.start, links), before=new.join)
    condition = Edit(*span(test), key_condition(query, last, table, label, link))
    start, end = span(test)
    kept = [edit for edit in edits if not start <= edit.start < end]
    return [Fix(tr("checks.join_through", table=table, link=link), (*kept, condition))]


def _shielding(query: Query, scope: Scope, added: list[Table]) -> list[Edit]:
    """Qualifies the names that the new tables have too, and keeps `*` to the columns it had."""
    edits = []
    for reference in query.names.references:
        node, source = reference.node, reference.source
        if node.table or not (source and source.label) or scope not in reference.scope.outwards():
            continue
        if any(table.column(node.name) for table in added):
            edits.append(Edit(*span(node), f"{query.written(source.label)}.{query.written(node)}"))
    everything = ", ".join(f"{query.written(s.label)}.*" for s in scope.sources if s.label)
    stars = (output for output in scope.node.expressions if isinstance(output, exp.Star))
    return edits + [Edit(*span(star), everything) for star in stars]
