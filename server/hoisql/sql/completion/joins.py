"""Whole joins along the keys, with their ON conditions."""

from collections.abc import Iterator
from itertools import islice, takewhile

from hoisql.sql.completion.hops import (
    Hop,
    Side,
    can_take,
    condition_sql,
    hops_from,
    hops_of,
    route_sql,
    sides,
)
from hoisql.sql.completion.matching import Matcher, Rank
from hoisql.sql.completion.names import catalog_names
from hoisql.sql.completion.positions import JOIN_WORDS
from hoisql.sql.completion.request import Request, Suggestion
from hoisql.sql.joins import join_graph
from hoisql.sql.sketch.place import Place

_NEAR_TABLES = 40
_DISTANT_TABLES = 3
_TAKE_NO_CONDITION = frozenset({"CROSS", "NATURAL"})


def joined_tables(request: Request) -> Iterator[Suggestion]:
    """After JOIN: a table with its condition, by way of others if no key leads straight there."""
    if not (request.is_bare and _lacks_its_condition(request.place)):
        return
    near = Matcher(_unused_hops(request), lambda found: found[1].end.rpartition(".")[2])
    for rank, (side, hop) in islice(near.find(request.typed.text), _NEAR_TABLES):
        yield _suggestion(rank, route_sql(side, [hop], "JOIN", request))
    if request.typed.text:
        yield from _distant_tables(request)


def whole_joins(request: Request) -> Iterator[Suggestion]:
    """Where JOIN is being typed: the keyword, a table and its condition."""
    place, typed = request.place, request.typed.text.upper()
    if place.clause.key not in ("FROM", "JOIN", "ON", "USING") or not _ends_its_clause(place):
        return
    is_typed = request.is_bare and len(typed) > 1 and "JOIN".startswith(typed)
    if is_typed and place.here.key(-1) not in _TAKE_NO_CONDITION:
        for side, hop in islice(_unused_hops(request), _NEAR_TABLES):
            joined = route_sql(side, [hop], "JOIN", request)
            yield _suggestion(Rank.START, f"{request.cased('JOIN')} {joined}")


def conditions(request: Request) -> Iterator[Suggestion]:
    """For the table just joined, before or after its ON."""
    place, typed = request.place, request.typed.text
    if not request.is_bare:
        return
    if place.clause.key == "ON" and place.here.at == 1 and _ends_its_clause(place):
        for rank, text in Matcher(_conditions(request), str).find(typed):
            yield _suggestion(rank, text)
    elif typed.upper() in ("", "ON") and _lacks_its_condition(place):
        for text in _conditions(request):
            yield _suggestion(Rank.EXACT, f"{request.cased('ON')} {text}")


def _conditions(request: Request) -> Iterator[str]:
    relations = request.place.relations
    for known in reversed(sides(relations[:-1])):
        for hop in hops_of(known, request):
            for new in sides(relations[-1:]):
                if new.table == hop.end and can_take(new, hop.end_columns):
                    yield condition_sql(known, hop, new, request)


def _unused_hops(request: Request) -> Iterator[tuple[Side, Hop]]:
    """A table at hand is offered again only in another role, such as a manager or a destination."""
    graph, relations = join_graph(request.catalog), request.place.relations
    at_hand = {relation.table.name for relation in relations if relation.table}
    for side in reversed(sides(relations)):
        for hop in hops_of(side, request):
            is_new = hop.end not in at_hand or hop.end == hop.start
            if is_new or len(graph.between(hop.start, hop.end)) > 1:
                yield side, hop


def _distant_tables(request: Request) -> Iterator[Suggestion]:
    place, graph = request.place, join_graph(request.catalog)
    at_hand = {side.table: side for side in sides([r for r in place.relations if r.table])}
    # An inner join further on would drop the rows that a LEFT JOIN keeps.
    keyword = "LEFT JOIN" if _join_words(place) & {"LEFT", "FULL"} else "JOIN"
    named = catalog_names(request.catalog).tables.find(request.typed.text)
    for rank, table in islice(named, _DISTANT_TABLES):
        path = graph.path(at_hand, table.name) if at_hand else None
        if path and len(path) > 1:
            start = at_hand.get(path[0].table) or at_hand[path[0].target]
            route: list[Hop] = []
            for join in path:
                route.append(next(hops_from(route[-1].end if route else start.table, join)))
            text = route_sql(start, route, keyword, request)
            label = " → ".join(hop.end for hop in route)
            yield Suggestion(rank, "join", label, text, text)


def _lacks_its_condition(place: Place) -> bool:
    clauses = place.block.clauses
    following = clauses[clauses.index(place.clause) + 1 :]
    if place.clause.key != "JOIN" or (following and following[0].key in ("ON", "USING")):
        return False
    return _ends_its_clause(place) and not _join_words(place) & _TAKE_NO_CONDITION


def _ends_its_clause(place: Place) -> bool:
    here = place.here
    return len(place.steps) == 1 and (here.piece(1) is None or here.key(1) in JOIN_WORDS)


def _join_words(place: Place) -> set[str]:
    """Those before this clause's JOIN."""
    before = place.block.clauses[place.block.clauses.index(place.clause) - 1]
    return set(takewhile(JOIN_WORDS.__contains__, (p.key for p in reversed(before.pieces))))


def _suggestion(rank: Rank, text: str) -> Suggestion:
    return Suggestion(rank, "join", text, text)
