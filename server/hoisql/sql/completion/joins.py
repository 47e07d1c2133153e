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
_DISTANT_TABLES = 2
_ROUTES = 2
_TAKE_NO_CONDITION = frozenset({"CROSS", "NATURAL"})


def joined_tables(request: Request) -> Iterator[Suggestion]:
    """After JOIN: each table that a key leads to, with its condition."""
    if not (request.is_bare and _lacks_its_condition(request.place)):
        return
    near = Matcher(_unused_hops(request), lambda found: found[1].end.rpartition(".")[2])
    for rank, (side, hop) in islice(near.find(request.typed.text), _NEAR_TABLES):
        yield _suggestion(rank, route_sql(side, [hop], "JOIN", request))


def distant_tables(request: Request) -> Iterator[Suggestion]:
    """After JOIN, once few tables match: the joins that lead to them through other tables."""
    place = request.place
    if not (request.is_bare and request.typed.text and _lacks_its_condition(place)):
        return
    named = list(catalog_names(request.catalog).tables.find(request.typed.text))
    best = [(rank, table) for rank, table in named if rank == named[0][0]]
    # An inner join further on would drop the rows that a LEFT JOIN keeps.
    keyword = "LEFT JOIN" if _join_words(place) & {"LEFT", "FULL"} else "JOIN"
    for rank, table in best if len(best) <= _DISTANT_TABLES else ():
        for start, route in _routes(request, table.name):
            text = route_sql(start, route, keyword, request)
            yield Suggestion(rank, "join", " → ".join(hop.end for hop in route), text, text)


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
    joined = {side.table: side for side in sides(relations[-1:])}
    for known in reversed(sides(relations[:-1])):
        for hop in hops_of(known, request):
            if (new := joined.get(hop.end)) and can_take(new, hop.end_columns):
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


def _routes(request: Request, goal: str) -> Iterator[tuple[Side, list[Hop]]]:
    """The shortest, and one that sets out differently: the shortest is not always the one meant."""
    graph = join_graph(request.catalog)
    at_hand = {side.table for side in sides(request.place.relations)}
    first_hops = {hop.end: (s, hop) for s, hop in _unused_hops(request) if hop.end not in at_hand}
    for _ in range(_ROUTES if goal not in first_hops and goal not in at_hand else 0):
        if not (path := graph.path(first_hops, goal) if first_hops else None):
            return
        nearest = path[0].table if path[0].table in first_hops else path[0].target
        start, hop = first_hops.pop(nearest)
        route = [hop]
        for join in path:
            route.append(next(hops_from(route[-1].end, join)))
        if at_hand.isdisjoint(hop.end for hop in route):
            yield start, route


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
