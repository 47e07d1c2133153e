"""Writes the edits that join a table into a query along its keys."""

from dataclasses import dataclass

from sqlglot import exp

from hoisql.database.catalog import Table
from hoisql.database.quoting import table_sql
from hoisql.messages import tr
from hoisql.sql.joins import Join, JoinGraph, join_graph
from hoisql.sql.problems import Edit, Fix
from hoisql.sql.reading.parsing import span
from hoisql.sql.reading.query import Query
from hoisql.sql.reading.scopes import Reference, Scope, Source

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
    """Of two equally short ways, the one from the earlier source."""
    starts = {source.table.name: source for source in reversed(sources) if source.table}
    graph = join_graph(query.catalog)
    direct = (graph.between(start, table.name)[:1] for start in reversed(starts))
    joins = next((j for j in direct if j and j[0].declared), None) or graph.path(starts, table.name)
    if not joins or table.name in starts:
        return None
    here = first = joins[0].table if joins[0].table in starts else joins[0].target
    steps = []
    for join in joins:
        here = join.other(here)
        steps.append((join, query.catalog.table(here) or table))
    return Route(starts[first], steps)


def related(query: Query, table: Table, column: str, other: Reference | None) -> bool:
    """Keys lead from the two columns to the same one, so they hold the same kind of thing."""
    if not (other and other.table and other.column):
        return False
    graph = join_graph(query.catalog)
    return _root(graph, table.name, column) == _root(graph, other.table.name, other.column.name)


def _root(graph: JoinGraph, table: str, column: str) -> tuple[str, str]:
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
    query: Query,
    scope: Scope,
    way: Route,
    before: exp.Expr | None = None,
    alias: str = "",
    optional: bool = False,
) -> tuple[list[Edit], str]:
    """The edits, and what the last table goes by. The query's other names keep their meaning."""
    optional = optional or bool(way.start.join and way.start.join.side in ("LEFT", "FULL"))
    verb = query.keywords("LEFT JOIN" if optional else "JOIN")
    label = query.label(way.start)
    parts = [scope.node.args["from_"], *scope.node.args.get("joins", ())]
    gap = query.gap_before(parts[-1])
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


def rejoin(query: Query, scope: Scope, test: exp.Expr, one: Source, other: Source) -> list[Fix]:
    """Ways to replace a join's condition by the key, through a linking table if need be."""
    if one is other or not {one, other} <= set(scope.sources) or "from_" not in scope.node.args:
        return []
    old, new = sorted((one, other), key=scope.sources.index)
    if not (old.table and new.table and new.join):
        return []
    table, label, place = new.table.name, query.label(new), span(test)
    if direct := join_graph(query.catalog).between(old.table.name, table):
        keys = (key_condition(query, join, table, label, query.label(old)) for join in direct)
        return [query.change(place, key) for key in keys]
    way = route(query, scope.sources[: scope.sources.index(new)], new.table)
    if way is None:
        return []
    *links, (last, _) = way.steps
    if not links:
        return [
            query.change(place, key_condition(query, last, table, label, query.label(way.start)))
        ]
    if any(source.table is link for source in scope.sources for _, link in links):
        return []
    edits, link = add_joins(query, scope, Route(way.start, links), before=new.join)
    edits = [edit for edit in edits if not place[0] <= edit.start < place[1]]
    edits.append(Edit(*place, key_condition(query, last, table, label, link)))
    return [Fix(tr("checks.join_through", table=table, link=link), tuple(edits))]


def _shielding(query: Query, scope: Scope, added: list[Table]) -> list[Edit]:
    """Qualifies the names that the new tables have too, and keeps `*` to the columns it had."""
    edits = []
    for reference in query.names.references:
        node, source = reference.node, reference.source
        if node.table or not (source and source.label and source in scope.visible):
            continue
        if scope in reference.scope.outwards() and any(t.column(node.name) for t in added):
            edits.append(Edit(*span(node), f"{query.label(source)}.{query.written(node)}"))
    everything = ", ".join(f"{query.label(s)}.*" for s in scope.sources if s.label)
    stars = (output for output in scope.node.expressions if isinstance(output, exp.Star))
    return edits + [Edit(*span(star), everything) for star in stars]
