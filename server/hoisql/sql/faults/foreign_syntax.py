"""Operators and quotes of another dialect."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.messages import tr
from hoisql.sql.parsing import span
from hoisql.sql.problems import Fix, Problem, Span, error
from hoisql.sql.query import Query, excerpt
from hoisql.sql.tokens import closing
from hoisql.sql.translation import translate_call

_PLAIN_TYPES = ("TEXT", "VARCHAR", "INT", "INTEGER", "BIGINT", "FLOAT", "REAL", "DOUBLE")


def find(query: Query) -> Iterator[Problem]:
    if not query.verdict.reason:
        return
    for place, fix in (*_tokens(query), *_nodes(query)):
        message = tr("checks.other_dialect", text=excerpt(query.text[place[0] : place[1]]))
        yield error("other-dialect", place, message, fix)


def _tokens(query: Query) -> Iterator[tuple[Span, Fix]]:
    standard_quotes = query.dialect in ("postgres", "duckdb", "trino")
    for at, token in enumerate(query.tokens):
        place, text = token.span, None
        if token.text.startswith("`") and standard_quotes:
            text = query.quoted(token.text.strip("`"))
        elif token.key == "[" and query.malformed and _opens_a_name(query, at):
            end = query.text.find("]", token.end)
            place, text = (token.start, end + 1), query.quoted(query.text[token.end : end])
        elif token.key == "==" and query.dialect not in ("sqlite", "duckdb"):
            text = "="
        elif token.key == "EXTRACT" and query.dialect == "sqlite" and query.key(at + 3) == "FROM":
            last = query.tokens[closing(query.tokens, at + 1) or -1]
            place, value = (
                (token.start, last.end),
                query.text[query.tokens[at + 3].end : last.start],
            )
            text = translate_call(query.key(at + 2), [value.strip()], "sqlite")
        if text:
            yield place, query.change(place, text, safe=True)


def _opens_a_name(query: Query, at: int) -> bool:
    """Where there are no arrays, or after a dot or FROM, a bracket can only quote a name."""
    after = query.key(at - 1) in (".", "FROM", "JOIN") or query.dialect == "mysql"
    listed = query.dialect == "postgres" and query.key(at - 1) in (
        "SELECT",
        ",",
        "WHERE",
        "BY",
        "ON",
    )
    named = at + 1 < len(query.tokens) and query.tokens[at + 1].kind == "word"
    return (after or listed) and named and "]" in query.text[query.tokens[at].end :]


def _nodes(query: Query) -> Iterator[tuple[Span, Fix]]:
    if not query.malformed or query.dialect in ("postgres", "duckdb"):
        return
    for like in query.find_all(exp.ILike):
        left, right = query.written(like.this), query.written(like.expression)
        place = span(like.this)[0], span(like.expression)[1]
        operator = (
            "NOT LIKE"
            if "NOT" in query.text[span(like.this)[1] : span(like.expression)[0]].upper()
            else "LIKE"
        )
        text = query.keywords(f"LOWER({{}}) {operator} LOWER({{}})").format(left, right)
        # SQLite's LOWER leaves letters with accents as they are.
        yield place, query.change(place, text, safe=query.dialect != "sqlite" or right.isascii())
    for cast in query.find_all(exp.Cast):
        value, operator, kind = query.written(cast).rpartition("::")
        if operator and kind.upper() in _PLAIN_TYPES and "::" not in value:
            target = cast.to.sql(query.dialect)
            if query.dialect == "mysql":
                target = cast.sql("mysql").rpartition(" AS ")[2].removesuffix(")")
            text = query.keywords("CAST({} AS {})").format(value, target)
            yield span(cast), query.change(span(cast), text)
