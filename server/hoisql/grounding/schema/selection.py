"""Chooses the tables and columns to show: the best, with what joins them, within a budget."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from hoisql.grounding.schema.ranking import Ranking
from hoisql.sql.joins import Join, JoinGraph

ColumnName = tuple[str, str]

_WORTH_BRIDGING = 0.3
_FIRST_COLUMN = 0.06


@dataclass(frozen=True)
class Selection:
    """All best first."""

    tables: list[str]
    columns: dict[ColumnName, float]
    """With the chance that the query needs each."""
    joins: list[Join]
    bridges: dict[str, tuple[str, str]]
    """The tables that are there to join two others, with those two."""


def select(
    ranking: Ranking,
    graph: JoinGraph,
    limit: int,
    required: Sequence[str] = (),
    floors: Mapping[ColumnName, float] | None = None,
) -> Selection:
    """Up to `limit` tables with all their columns. `floors` are the least chances of some."""
    ranked = ranking.tables()
    needed = [t for t in ranked[:limit] if ranking.chance(t) >= _WORTH_BRIDGING] or ranked[:1]
    tables, spine, bridges = connect(dict.fromkeys([*needed[:1], *required, *needed]), graph, limit)
    tables = list(dict.fromkeys([*tables, *ranked[:limit]]))[:limit]
    chances = ranking.columns(tables)
    chances |= {c: max(chances[c], floor) for c, floor in (floors or {}).items() if c in chances}
    for join in spine:
        chance = max(_WORTH_BRIDGING, min(map(ranking.chance, (join.table, join.target))))
        chances |= {key: max(chances[key], chance) for key in keys_of(join)}
    return _selection(tables, chances, spine, bridges, graph)


def connect(
    wanted: Iterable[str], graph: JoinGraph, limit: int
) -> tuple[list[str], list[Join], dict[str, tuple[str, str]]]:
    """The `wanted` tables in order, with the joins and bridge tables that lead to each."""
    tables: list[str] = []
    spine: list[Join] = []
    bridges: dict[str, tuple[str, str]] = {}
    for table in wanted:
        if table in tables or len(tables) == limit:
            continue
        path = graph.path(tables, table) if tables else None
        tables.append(table)
        ends = [end for join in path or () for end in (join.table, join.target)]
        between = [end for end in dict.fromkeys(ends) if end not in tables]
        if path and len(tables) + len(between) <= limit:
            origin = next(end for end in ends if end in tables)
            bridges |= dict.fromkeys(between, (origin, table))
            tables += between
            spine += path
    return tables, spine, bridges


def restrict(selection: Selection, columns: Collection[ColumnName]) -> Selection:
    """Without the other columns, and the tables and joins that are then left with none."""
    kept = {column: chance for column, chance in selection.columns.items() if column in columns}
    holders = {table for table, _ in kept}
    return Selection(
        [table for table in selection.tables if table in holders],
        kept,
        [join for join in selection.joins if all(key in kept for key in keys_of(join))],
        selection.bridges,
    )


def fit(selection: Selection, fits: Callable[[Selection], bool]) -> Selection:
    """Drops the least likely columns until it fits. A table's last column goes late."""
    if fits(selection):
        return selection
    priorities = dict(selection.columns)
    firsts = {table: (table, column) for table, column in reversed(selection.columns)}
    for place, table in enumerate(selection.tables):
        if first := firsts.get(table):
            priorities[first] = max(priorities[first], _FIRST_COLUMN + 1 / (1 + 8 * place) ** 2)
    order = sorted(priorities, key=lambda column: -priorities[column])

    def first_few(count: int) -> Selection:
        return restrict(selection, set(order[:count]))

    too_many = bisect_left(
        range(len(order)), True, lo=1, key=lambda count: not fits(first_few(count))
    )
    return first_few(max(too_many - 1, 1))


def keys_of(join: Join) -> list[ColumnName]:
    ends = (join.table, join.columns), (join.target, join.target_columns)
    return [(table, column) for table, columns in ends for column in columns]


def _selection(
    tables: list[str],
    chances: Mapping[ColumnName, float],
    spine: list[Join],
    bridges: dict[str, tuple[str, str]],
    graph: JoinGraph,
) -> Selection:
    places = {table: place for place, table in enumerate(tables)}
    among = [
        j
        for table in tables
        for j in graph.neighbours(table)
        if places.get(j.other(table), len(places)) <= places[table]
    ]
    columns = dict(sorted(chances.items(), key=lambda pair: -pair[1]))
    return Selection(tables, columns, list(dict.fromkeys([*spine, *among])), bridges)
