"""Another dialect's way to limit rows: TOP, FETCH FIRST, and `LIMIT 20, 10`."""

from collections.abc import Iterator

from hoisql.sql.keywords import SET_OPERATORS
from hoisql.sql.problems import Edit, Fix, Problem
from hoisql.sql.reading.query import Query


def find(query: Query) -> Iterator[Problem]:
    for at, token in enumerate(query.tokens):
        if token.key == "TOP" and query.key(at - 1) in ("SELECT", "DISTINCT"):
            yield from _top(query, at)
        elif token.key == "FETCH" and query.malformed and query.dialect in ("sqlite", "mysql"):
            yield from _fetch(query, at)
        elif token.key == "LIMIT" and query.key(at + 2) == "," and _is_number(query, at + 3):
            yield from _two_numbers(query, at)


def _top(query: Query, at: int) -> Iterator[Problem]:
    tokens = query.tokens
    bracketed = query.key(at + 1) == "(" and query.key(at + 3) == ")"
    last = at + (3 if bracketed else 1)
    if not _is_number(query, at + 1 + bracketed) or last + 1 == len(tokens):
        return
    if bracketed and not query.malformed:  # It may be a call of the user's own function.
        return
    place = tokens[at].start, tokens[last].end
    end = query.level_end(at)
    level = {token.key for token in tokens if token.depth == tokens[at].depth and token.end <= end}
    if level & {"LIMIT", *SET_OPERATORS} or query.key(last + 1) in ("PERCENT", "WITH"):
        yield query.foreign(place)
        return
    limit = f"{query.keywords('LIMIT')} {query.key(at + 1 + bracketed)}"
    title = query.change(place, limit).title
    edits = query.removal(place), Edit(end, end, f" {limit}")
    yield query.foreign(place, Fix(title, edits, safe=True))


def _fetch(query: Query, at: int) -> Iterator[Problem]:
    if query.key(at + 4) != "ONLY" or not _is_number(query, at + 2):
        return
    skips = query.key(at - 3) == "OFFSET"
    place = query.tokens[at - 3 * skips].start, query.tokens[at + 4].end
    limit = f"LIMIT {query.key(at + 2)}" + (f" OFFSET {query.key(at - 2)}" if skips else "")
    yield query.foreign(place, query.change(place, query.keywords(limit), safe=True))


def _two_numbers(query: Query, at: int) -> Iterator[Problem]:
    if query.dialect in ("sqlite", "mysql") or not _is_number(query, at + 1):
        return
    parts = [f"LIMIT {query.key(at + 3)}", f"OFFSET {query.key(at + 1)}"]
    limit = " ".join(reversed(parts) if query.dialect == "trino" else parts)
    place = query.tokens[at].start, query.tokens[at + 3].end
    yield query.foreign(place, query.change(place, query.keywords(limit), safe=True))


def _is_number(query: Query, at: int) -> bool:
    return query.key(at).isdecimal()
