"""Chooses the tables and columns to show: the best, with what joins them, within a budget."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field

from hoisql.grounding.schema.ranking import Ranking
from hoisql.index.snapshot import ColumnName
from hoisql.sql.joins import Join, JoinGraph, join_graph

LIKELY = 0.3
_NEEDED = 0.5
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
    is_whole: bool = False


@dataclass
class JoinTree:
    tables: list[str] = field(default_factory=list)
    joins: list[Join] = field(default_factory=list)
    bridges: dict[str, tuple[str, str]] = field(default_factory=dict)


def select(
    ranking: Ranking, limit: int, required: Sequence[str] = (), needed: ColumnName | None = None
) -> Selection:
    """Up to `limit` tables with all their columns. `needed` is a column that no word names."""
    graph, ranked = join_graph(ranking.schema.catalog), ranking.tables(limit)
    likely = [table for table in ranked if ranking.chance(table) >= LIKELY]
    wanted = [*(required or ranked[:1]), *likely, *(needed[:1] if needed else ())]
    tree = connect(wanted, graph, limit, ranking.chance)
    tables = list(dict.fromkeys([*tree.tables, *ranked]))[:limit]

    chances = ranking.columns(tables)
    for join in tree.joins:
        chance = max(LIKELY, min(ranking.chance(join.table), ranking.chance(join.target)))
        chances |= {key: max(chances[key], chance) for key in join.keys}
    if needed in chances:
        chances[needed] = max(chances[needed], _NEEDED)
    columns = dict(sorted(chances.items(), key=lambda pair: -pair[1]))
    among = (
        join
        for at, table in enumerate(tables, 1)
        for join in graph.neighbours(table)
        if join.other(table) in tables[:at]
    )
    return Selection(tables, columns, list(dict.fromkeys([*tree.joins, *among])), tree.bridges)


def connect(
    wanted: Iterable[str], graph: JoinGraph, limit: int, chance: Callable[[str], float]
) -> JoinTree:
    """The `wanted` tables in order, each followed by the bridge tables that lead to it."""
    tree, waiting = JoinTree(), list(dict.fromkeys(wanted))[:limit]
    while waiting:
        table = waiting.pop(0)
        path = (
            graph.path(tree.tables, table, lambda name: 1 - chance(name)) if tree.tables else None
        )
        ends = dict.fromkeys(end for join in path or () for end in (join.table, join.target))
        between = [end for end in ends if end != table and end not in tree.tables]
        if path and len({*tree.tables, table, *between, *waiting}) <= limit:
            origin = next(end for end in ends if end in tree.tables)
            tree.bridges |= {name: (origin, table) for name in between if name not in waiting}
            tree.joins += path
            tree.tables += [table, *between]
            waiting = [name for name in waiting if name not in between]
        else:
            tree.tables.append(table)
    return tree


def restrict(selection: Selection, columns: Collection[ColumnName]) -> Selection:
    """Without the other columns, and the tables and joins that are then left with none."""
    kept = {column: chance for column, chance in selection.columns.items() if column in columns}
    holders = {table for table, _ in kept}
    return Selection(
        [table for table in selection.tables if table in holders],
        kept,
        [join for join in selection.joins if all(key in kept for key in join.keys)],
        selection.bridges,
    )


def fit(selection: Selection, fits: Callable[[Selection], bool]) -> Selection:
    """Drops the least likely columns until it fits. A table's last column goes late."""
    if fits(selection):
        return selection
    priorities = dict(selection.columns)
    firsts = first_columns(selection)
    for place, table in enumerate(selection.tables):
        if first := firsts.get(table):
            priorities[first] = max(priorities[first], _FIRST_COLUMN + 1 / (1 + 8 * place) ** 2)
    order = sorted(priorities, key=lambda column: -priorities[column])

    def first_few(count: int) -> Selection:
        return restrict(selection, set(order[:count]))

    too_many = bisect_left(range(len(order)), True, 1, key=lambda n: not fits(first_few(n)))
    return first_few(max(too_many - 1, 1))


def first_columns(selection: Selection) -> dict[str, ColumnName]:
    """The likeliest column of each table."""
    return {table: (table, column) for table, column in reversed(selection.columns)}
