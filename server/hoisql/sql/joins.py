"""How tables join: by their declared foreign keys, and by the keys that their names imply."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from hoisql.database.catalog import Catalog
from hoisql.sql.implied_keys import implied_keys
from hoisql.sql.per_catalog import per_catalog

_MAX_STEPS = 4
_INFERRED_COST = 1.3


@dataclass(frozen=True)
class Join:
    """`table.columns` point to `target.target_columns`. Names are spelled as in the catalog."""

    table: str
    columns: tuple[str, ...]
    target: str
    target_columns: tuple[str, ...]
    declared: bool

    @property
    def keys(self) -> list[tuple[str, str]]:
        """The table and name of each column, at both ends."""
        ends = (self.table, self.columns), (self.target, self.target_columns)
        return [(table, column) for table, columns in ends for column in columns]

    def other(self, table: str) -> str:
        """The end that is not `table`."""
        return self.target if table == self.table else self.table


class JoinGraph:
    """Takes each table by its exact `Table.name`. Declared joins always come first."""

    def __init__(self, catalog: Catalog) -> None:
        self._joins: dict[str, list[Join]] = defaultdict(list)
        inferred = (
            Join(table, key.columns, key.target, key.target_columns, declared=False)
            for table, key in implied_keys(catalog)
        )
        for join in dict.fromkeys((*_declared(catalog), *inferred)):
            for end in {join.table, join.target}:
                self._joins[end].append(join)

    def neighbours(self, table: str) -> list[Join]:
        """The joins that start or end at `table`."""
        return self._joins.get(table, [])

    def between(self, one: str, another: str) -> list[Join]:
        """The direct joins, in either direction."""
        return [join for join in self.neighbours(one) if join.other(one) == another]

    def path(
        self,
        from_tables: Iterable[str],
        to_table: str,
        toll: Callable[[str], float] = lambda _: 0.0,
    ) -> list[Join] | None:
        """The shortest chain from any of `from_tables` to `to_table`, in the order of joining.

        `toll` is the price of passing through a table, where a join costs 1.
        """
        goals = set(from_tables)
        chains: dict[str, list[Join]] = {to_table: []}
        costs = {to_table: 0.0}
        queue = [(0.0, to_table)]
        while queue:
            cost, table = heapq.heappop(queue)
            if table in goals:
                return chains[table]
            if cost > costs[table] or len(chains[table]) == _MAX_STEPS:
                continue
            for join in self.neighbours(table):
                other = join.other(table)
                total = (
                    cost + _cost(join, table, chains[table]) + (other not in goals) * toll(other)
                )
                if total < costs.get(other, float("inf")):
                    costs[other], chains[other] = total, [join, *chains[table]]
                    heapq.heappush(queue, (total, other))
        return None


join_graph = per_catalog(JoinGraph)


def _cost(join: Join, table: str, chain: list[Join]) -> float:
    # Two tables that merely point to the same third one are seldom related through it.
    shared_parent = bool(chain) and chain[0].target == table == join.target
    return (1.0 if join.declared else _INFERRED_COST) + (0.9 if shared_parent else 0.0)


def _declared(catalog: Catalog) -> Iterator[Join]:
    for table in catalog.tables:
        for key in table.foreign_keys:
            if not (target := catalog.table(key.target)):
                continue
            names = key.target_columns or target.primary_key
            own = tuple(c.name for c in map(table.column, key.columns) if c)
            theirs = tuple(c.name for c in map(target.column, names) if c)
            # SQLite accepts keys to columns that do not exist.
            if len(own) == len(theirs) == len(key.columns):
                yield Join(table.name, own, target.name, theirs, declared=True)
