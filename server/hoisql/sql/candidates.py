"""Ranks the columns that an unknown name may stand for, in the query's tables and near them."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from hoisql.database.catalog import Table
from hoisql.sql.conditions import compared_with
from hoisql.sql.joining import Route, key_root, route
from hoisql.sql.joins import join_graph
from hoisql.sql.likeness import letters, likeness
from hoisql.sql.query import Query
from hoisql.sql.scopes import Reference, Source

_ENOUGH = 0.42
_NEIGHBOURS = 24


@dataclass(frozen=True)
class Candidate:
    score: float
    column: str
    table: Table | None
    source: Source | None
    """None when the query lacks the table."""
    way: Route | None = None


def rank_columns(query: Query, reference: Reference) -> list[Candidate]:
    """Best first. The name counts most, then how near the table is, then how it is used."""
    found = [*_in_the_query(query, reference), *_in_other_tables(query, reference)]
    return sorted((c for c in found if c.score >= _ENOUGH), key=lambda c: -c.score)


def usable_sources(reference: Reference) -> list[Source]:
    """An ON sees only what has been joined so far."""
    sources = reference.scope.sources
    if reference.clause != "on":
        return sources
    join = reference.node.find_ancestor(exp.Join)
    return sources[: next((at + 1 for at, s in enumerate(sources) if s.join is join), None)]


def _in_the_query(query: Query, reference: Reference) -> Iterator[Candidate]:
    sources = usable_sources(reference)
    if reference.qualifier and reference.qualifier not in sources:
        sources = [reference.qualifier, *sources]
    partners = [query.names.of(other) for other in compared_with(reference.node)]
    for source in sources:
        nearness = 1.0 if reference.qualifier in (None, source) else 0.93
        nearness += _qualifier_hint(reference, source.table)
        if any(partner and source in (partner.qualifier, partner.source) for partner in partners):
            nearness -= 0.3 if reference.clause == "on" else 0.05
        for column in source.columns.values():
            score = _fit(query, reference, source.table, column) * nearness
            yield Candidate(score, column, source.table, source)


def _in_other_tables(query: Query, reference: Reference) -> Iterator[Candidate]:
    present = [source.table for source in reference.scope.sources if source.table]
    if not present or not isinstance(reference.scope.node, exp.Select):
        return
    graph = join_graph(query.catalog)
    names = [join.other(t.name) for t in present for join in graph.neighbours(t.name)]
    names += [join.other(n) for n in names[:_NEIGHBOURS] for join in graph.neighbours(n)]
    names = [reference.node.table, *list(dict.fromkeys(names))[:_NEIGHBOURS]]
    tables = [*map(query.catalog.table, names), *query.directory.with_column(reference.node.name)]
    unknown = {r.node.name for r in reference.scope.references if not r.sources}
    for table in {table.name: table for table in tables if table}.values():
        if any(table is other for other in present):
            continue
        fit, column = max(
            ((_fit(query, reference, table, c.name), c.name) for c in table.columns),
            default=(0.0, ""),
        )
        if fit < _ENOUGH:
            continue
        way = route(query, usable_sources(reference), table)
        nearness = 0.96 - 0.08 * len(way.steps) - 0.01 * way.multiplies if way else 0.6
        nearness += 0.02 * sum(1 for name in unknown - {reference.node.name} if table.column(name))
        nearness += _qualifier_hint(reference, table)
        yield Candidate(fit * nearness, column, table, None, way)


def _qualifier_hint(reference: Reference, table: Table | None) -> float:
    """An undefined qualifier is often the table's name or initials."""
    written = reference.node.table
    if reference.qualifier or not written or not table:
        return 0.0
    initial = letters(table.bare_name)[:1] == written[0].lower()
    return 0.25 * likeness(written, table.bare_name) + 0.03 * initial


def _fit(query: Query, reference: Reference, table: Table | None, name: str) -> float:
    written = reference.node.name
    column = table.column(name) if table else None
    if table is None or column is None:
        return likeness(written, name)
    score = likeness(written, name, table.bare_name)
    if score < 1:
        described = 0.9 * likeness(written, column.comment) if column.comment else 0.0
        score = max(score, described, _through_a_key(query, written, table, name))
        score -= 0.15 * (score > 0 and _already_an_output(query, reference, table, name))
    others = compared_with(reference.node)
    for other in others[:3]:
        if (value := query.string(other)) and column.kind == "text":
            if _holds(query, table, name, value):
                return max(score, 0.4) + 0.2
        elif (partner := query.names.of(other)) and partner.table and partner.column:
            roots = ((table.name, name), (partner.table.name, partner.column.name))
            if len({key_root(query.catalog, *root) for root in roots}) == 1:
                return score + 0.1
    numeric = isinstance(reference.node.parent, exp.Sum | exp.Avg) or any(
        o.is_number for o in others
    )
    worded = any((query.string(other) or "")[:1].isalpha() for other in others[:3])
    mistyped = (numeric and column.kind == "text") or (worded and column.kind == "number")
    return score - 0.12 * mistyped


def _holds(query: Query, table: Table, column: str, value: str) -> bool:
    homes = query.homes(value.strip("%"))
    return any((match.table, match.column) == (table.name, column) for match in homes)


def _through_a_key(query: Query, written: str, table: Table, column: str) -> float:
    """The other end of a key holds the same values under another name."""
    for join in join_graph(query.catalog).neighbours(table.name):
        ends = (join.columns, join.target_columns)
        own, theirs = ends if join.table == table.name else ends[::-1]
        if column in own and letters(theirs[own.index(column)]) == letters(written):
            # Each key of a table points to some `id`, which says little of which is meant.
            return 0.95 if join.target == table.name else 0.8
    return 0.0


def _already_an_output(query: Query, reference: Reference, table: Table, column: str) -> bool:
    outputs = reference.scope.node.expressions
    if reference.node.parent is not reference.scope.node:
        return False
    others = filter(None, (query.names.of(output.unalias()) for output in outputs))
    return any(o.table is table and o.column and o.column.name == column for o in others)
