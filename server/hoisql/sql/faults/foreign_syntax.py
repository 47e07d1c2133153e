"""Operators, quotes and habits of another dialect."""

import re
from collections.abc import Iterator

from sqlglot import exp

from hoisql.sql.mending.translation import translate_call
from hoisql.sql.problems import Problem, Span
from hoisql.sql.reading.parsing import span
from hoisql.sql.reading.query import Query
from hoisql.sql.tokens import closing

_PLAIN_TYPES = ("TEXT", "VARCHAR", "INT", "INTEGER", "BIGINT", "FLOAT", "REAL", "DOUBLE")
_ROUNDED_FLOAT = re.compile(r"round\((?:double precision|real), integer\)")


def find(query: Query) -> Iterator[Problem]:
    if not query.verdict.reason:
        return
    for at in range(len(query.tokens)):
        if found := _quoted_name(query, at) or _operator(query, at):
            yield query.foreign(found[0], query.change(*found, safe=True))
    if query.malformed and query.dialect not in ("postgres", "duckdb"):
        yield from _caseless_likes(query)
        yield from _casts(query)
    if _ROUNDED_FLOAT.search(query.verdict.reason):
        yield from _rounded_floats(query)


def _quoted_name(query: Query, at: int) -> tuple[Span, str] | None:
    token = query.tokens[at]
    if token.text.startswith("`") and query.dialect not in ("sqlite", "mysql"):
        return token.span, query.quoted(token.text.strip("`"))
    if token.key != "[" or not query.malformed or (end := query.text.find("]", token.end)) < 0:
        return None
    # Elsewhere a bracket may open a list or a subscript.
    before = [".", "FROM", "JOIN"]
    if query.dialect != "duckdb":
        before += ["SELECT", ",", "(", "WHERE", "BY", "ON", "AND", "OR", "AS"]
    if query.key(at - 1) in before and query.tokens[at + 1].kind == "word":
        return (token.start, end + 1), query.quoted(query.text[token.end : end])
    return None


def _operator(query: Query, at: int) -> tuple[Span, str] | None:
    tokens = query.tokens
    if tokens[at].key == "==" and query.dialect not in ("sqlite", "duckdb"):
        return tokens[at].span, "="
    if query.dialect == "sqlite" and (tokens[at].key, query.key(at + 3)) == ("EXTRACT", "FROM"):
        last = tokens[closing(tokens, at + 1) or -1]
        value = query.text[tokens[at + 3].end : last.start].strip()
        if text := translate_call(query.key(at + 2), [value], "sqlite"):
            return (tokens[at].start, last.end), text
    return None


def _caseless_likes(query: Query) -> Iterator[Problem]:
    for like in query.find_all(exp.ILike):
        (start, middle), (pattern, end) = span(like.this), span(like.expression)
        negation = "NOT " * ("NOT" in query.text[middle:pattern].upper())
        sides = query.text[start:middle], query.text[pattern:end]
        text = query.keywords(f"LOWER({{}}) {negation}LIKE LOWER({{}})").format(*sides)
        # SQLite's LOWER leaves letters with accents as they are.
        safe = query.dialect != "sqlite" or sides[1].isascii()
        yield query.foreign((start, end), query.change((start, end), text, safe=safe))


def _casts(query: Query) -> Iterator[Problem]:
    """A guess, since engines round and parse differently."""
    for cast in query.find_all(exp.Cast):
        value, operator, kind = query.written(cast).rpartition("::")
        if operator and kind.upper() in _PLAIN_TYPES and "::" not in value:
            target = cast.sql(query.dialect).rpartition(" AS ")[2].removesuffix(")")
            text = query.keywords("CAST({} AS {})").format(value, target)
            yield query.foreign(span(cast), query.change(span(cast), text))


def _rounded_floats(query: Query) -> Iterator[Problem]:
    """PostgreSQL rounds only NUMERIC to a number of decimals."""
    for call in query.find_all(exp.Round):
        if query.verdict.offset == span(call)[0]:
            exact = query.keywords("CAST({} AS NUMERIC)").format(query.written(call.this))
            yield query.foreign(span(call), query.change(span(call.this), exact, safe=True))
