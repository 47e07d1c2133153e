"""Tables, CTEs and schemas."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from hoisql.database.catalog import Table
from hoisql.database.quoting import quote_name, table_path
from hoisql.sql.completion.aliases import awaited_alias
from hoisql.sql.completion.matching import Matcher, Rank
from hoisql.sql.completion.names import catalog_names
from hoisql.sql.completion.request import Request, Suggestion
from hoisql.sql.joins import join_graph

_DETAIL_COLUMNS = 6


def tables(request: Request) -> Iterator[Suggestion]:
    names, typed = catalog_names(request.catalog), request.typed.text
    if schema := request.place.piece.qualifier.lower():
        inside = (t for name, ts in names.schemas.items() if name.lower() == schema for t in ts)
        for rank, table in Matcher(inside, _bare_name).find(typed):
            insert = request.quoted(table.bare_name)
            yield Suggestion(rank, "table", table.bare_name, insert, _detail(table))
        return
    for rank, cte in Matcher(request.place.block.ctes.values(), lambda r: r.name).find(typed):
        written = cte.label.token.text if cte.label else cte.name
        yield Suggestion(rank, "table", cte.name, written, "CTE")
    for matcher in Matcher(_likely_tables(request), _bare_name), names.tables:
        yield from (_suggestion(rank, table, request) for rank, table in matcher.find(typed))
    if len(names.schemas) > 1:
        for rank, name in Matcher(names.schemas, str).find(typed):
            yield Suggestion(rank, "table", name, request.quoted(name), "SCHEMA")


def _likely_tables(request: Request) -> list[Table]:
    """Those that have the columns already selected, then those that join the tables at hand."""
    block, catalog = request.place.block, request.catalog
    names = catalog_names(catalog)
    selected = dict.fromkeys(chain.from_iterable(request.unresolved.values()))
    votes = Counter(table.name for name in selected for table in names.owners.get(name, ()))
    at_hand = [relation.table.name for relation in block.relations if relation.table]
    joining = [
        join.other(name) for name in at_hand for join in join_graph(catalog).neighbours(name)
    ]
    likely = dict.fromkeys([*(name for name, _ in votes.most_common()), *joining])
    return [table for name in likely if (table := catalog.table(name))]


def _suggestion(rank: Rank, table: Table, request: Request) -> Suggestion:
    insert = ".".join(map(request.quoted, table_path(table)))
    if request.place.here.piece(1) is None and (alias := awaited_alias(request, table)):
        insert += f" {quote_name(alias, request.catalog.dialect)}"
    return Suggestion(rank, "table", table.name, insert, _detail(table))


def _detail(table: Table) -> str:
    names = [column.name for column in table.columns[:_DETAIL_COLUMNS]]
    return table.comment or ", ".join(names + ["…"] * (len(table.columns) > len(names)))


def _bare_name(table: Table) -> str:
    return table.bare_name
