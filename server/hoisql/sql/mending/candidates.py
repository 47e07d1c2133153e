"""Ranks the columns that an unknown name may stand for, in the query's tables and near them."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from hoisql.database.catalog import Column, Table
from hoisql.sql.joins import join_graph
from hoisql.sql.mending.joining import Route, related, route
from hoisql.sql.naming.likeness import letters, likeness
from hoisql.sql.reading.conditions import compared_with
from hoisql.sql.reading.query import Query
from hoisql.sql.reading.scopes import Reference, Source

_ENOUGH = 0.42
_NEIGHBOURS = 24
_LITERALS = 3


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


def _in_the_query(query: Query, reference: Reference) -> Iterator[Candidate]:
    sources = reference.usable_sources
    if reference.qualifier and reference.qualifier not in sources:
        sources = [reference.qualifier, *sources]
    for source in sources:
        nearness = 1.0 if reference.qualifier in (None, source) else 0.93
        nearness += _qualifier_hint(reference, source.table)
        nearness -= _idleness(query, reference, source)
        for column in source.columns.values():
            score = _fit(query, reference, source.table, column) * nearness
            yield Candidate(score, column, source.table, source)


def _in_other_tables(query: Query, reference: Reference) -> Iterator[Candidate]:
    scope, name = reference.scope, reference.node.name
    if not isinstance(scope.node, exp.Select) or not scope.node.expressions:
        return
    also_unknown = {r.node.name for r in scope.references if not r.sources} - {name}
    # A wrong qualifier still tells where to look: next to its table.
    starts = sorted(reference.usable_sources, key=lambda source: source is not reference.qualifier)
    for table in _tables_in_reach(query, reference):
        fits = ((_fit(query, reference, table, c.name), c.name) for c in table.columns)
        fit, column = max(fits, default=(0.0, ""))
        if fit < _ENOUGH:
            continue
        way = route(query, starts, table)
        nearness = 0.6 if scope.sources else 0.9
        if way:
            nearness = 0.96 - 0.08 * len(way.steps) - 0.01 * way.multiplies
            nearness += 0.03 * (way.start is reference.qualifier)
            nearness += 0.015 * _only_links(query, way.start)
        nearness += 0.02 * sum(table.column(other) is not None for other in also_unknown)
        nearness += _qualifier_hint(reference, table) - _idleness(query, reference, None)
        yield Candidate(fit * nearness, column, table, None, way)


def _tables_in_reach(query: Query, reference: Reference) -> list[Table]:
    """Those a join or two away, the one that the qualifier names, and those with the column."""
    graph = join_graph(query.catalog)
    present = [source.table.name for source in reference.scope.sources if source.table]
    names = [join.other(name) for name in present for join in graph.neighbours(name)]
    names += [join.other(name) for name in names[:_NEIGHBOURS] for join in graph.neighbours(name)]
    names = [reference.node.table, *list(dict.fromkeys(names))[:_NEIGHBOURS]]
    tables = [*map(query.catalog.table, names), *query.directory.with_column(reference.node.name)]
    return list({t.name: t for t in tables if t and t.name not in present}.values())


def _only_links(query: Query, source: Source) -> bool:
    """The query takes nothing from it, so it was joined on the way to somewhere else."""
    return all(r.clause == "on" for r in query.names.references if r.source is source)


def _qualifier_hint(reference: Reference, table: Table | None) -> float:
    """An undefined qualifier is often the table's name or initial."""
    written = reference.node.table
    if reference.qualifier or not written or not table:
        return 0.0
    initial = letters(table.bare_name)[:1] == written[0].lower()
    return 0.25 * likeness(written, table.bare_name) + 0.03 * initial


def _idleness(query: Query, reference: Reference, source: Source | None) -> float:
    """A comparison should span two tables, and an ON should involve the table that it joins."""
    partner = next(map(query.names.of, compared_with(reference.node)), None)
    if partner is None:
        return 0.0
    theirs = partner.qualifier or partner.source
    if reference.clause != "on":
        return 0.05 * (source is not None and source is theirs)
    return 0.4 * (source is theirs or reference.usable_sources[-1] not in (source, theirs))


def _fit(query: Query, reference: Reference, table: Table | None, name: str) -> float:
    column = table.column(name) if table else None
    if table is None or column is None:
        return likeness(reference.node.name, name)
    score = _by_name(query, reference.node.name, table, column)
    if 0 < score < 1 and _already_an_output(query, reference, column):
        score -= 0.15
    others = compared_with(reference.node)[:_LITERALS]
    if not (score or others):
        return 0.0
    values = [value.strip("%") for value in map(query.string, others) if value]
    homes = (home for value in values for home in query.homes(value))
    if column.kind == "text" and any((h.table, h.column) == (table.name, name) for h in homes):
        return max(score, 0.4) + 0.2
    if any(related(query, table, name, query.names.of(other)) for other in others):
        return score + 0.1
    summed = isinstance(reference.node.parent, exp.Sum | exp.Avg)
    if column.kind == "text" and (summed or any(other.is_number for other in others)):
        return score - 0.12
    return score - 0.12 * (column.kind == "number" and any(v[:1].isalpha() for v in values))


def _by_name(query: Query, written: str, table: Table, column: Column) -> float:
    # `country` alone, of a table of countries, is their name.
    names_a_row = (
        likeness(written, table.bare_name) > 0.85
        and likeness("name", column.name, table.bare_name) > 0.8
    )
    return max(
        likeness(written, column.name, table.bare_name),
        0.9 * likeness(written, column.comment) if column.comment else 0.0,
        0.85 if names_a_row else 0.0,
        _through_a_key(query, written, table, column.name),
    )


def _through_a_key(query: Query, written: str, table: Table, column: str) -> float:
    """The other end of a key holds the same values under another name."""
    for join in join_graph(query.catalog).neighbours(table.name):
        ends = (join.columns, join.target_columns)
        own, theirs = ends if join.table == table.name else ends[::-1]
        if column in own and letters(theirs[own.index(column)]) == letters(written):
            # Each key of a table points to some `id`, which says little of which is meant.
            return 0.95 if join.target == table.name else 0.8
    return 0.0


def _already_an_output(query: Query, reference: Reference, column: Column) -> bool:
    select = reference.scope.node
    outputs = (query.names.of(output.unalias()) for output in select.expressions)
    return reference.node.parent is select and any(o and o.column is column for o in outputs)
