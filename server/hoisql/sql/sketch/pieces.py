"""Tokens gathered into dotted names and parenthesised groups."""

import string
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hoisql.config.limits import MAX_NESTING
from hoisql.database.catalog import Dialect
from hoisql.sql.keywords import CLAUSES, RESERVED, SET_OPERATORS
from hoisql.sql.tokens import Token

CURSOR = "_hoisql_cursor_"
"""Stands in for what is being typed, which so far may look like a keyword or an open string."""

NAME_QUOTES: dict[Dialect, str] = {
    "sqlite": '"`[',
    "postgres": '"',
    "duckdb": '"',
    "trino": '"',
    "mysql": "`",
}
_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_QUERY_STARTS = frozenset({"SELECT", "WITH", "VALUES", "FROM"})
_ENDS_A_CALL = frozenset(CLAUSES) - {"SELECT", "ORDER", "LIMIT"} | SET_OPERATORS
_CALLS_WITH_CLAUSES = frozenset(
    {"EXTRACT", "SUBSTRING", "TRIM", "OVERLAY", "FILTER", "PIVOT", "UNPIVOT", "FROM", "JOIN", "("}
)


class Part(NamedTuple):
    name: str
    """Without quotes, and in the letter case that the engine looks for."""
    token: Token


@dataclass(eq=False, slots=True)
class Piece:
    start: int
    end: int
    key: str
    """A word in capitals or a symbol, `(` for a group, and empty for anything quoted or dotted."""
    parts: list[Part] = field(default_factory=list)
    """Those of a name. It has none if it is a reserved word, a literal or a symbol."""
    inner: list["Piece"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.parts[-1].name if self.parts else ""

    @property
    def qualifier(self) -> str:
        return self.parts[-2].name if len(self.parts) > 1 else ""

    @property
    def is_query(self) -> bool:
        """A group that holds one."""
        first = self.inner[:2]
        if first and first[0].inner:
            return first[0].is_query and (len(first) == 1 or first[1].key in SET_OPERATORS)
        return bool(first) and first[0].key in _QUERY_STARTS


def nest(tokens: Sequence[Token], dialect: Dialect) -> list[Piece]:
    """Empty if the parentheses are nested deeper than `MAX_NESTING`."""
    groups = [Piece(0, 0, "(")]
    for piece in _join_names(tokens, dialect):
        while piece.key in _ENDS_A_CALL and len(groups) > 1 and _was_left_open(*groups[-2:]):
            groups.pop()
        for group in groups:
            group.end = piece.end
        if piece.key != ")":
            groups[-1].inner.append(piece)
        elif len(groups) > 1:
            groups.pop()
        if piece.key == "(":
            groups.append(piece)
            if len(groups) > MAX_NESTING:
                return []
    return groups[0].inner


def key_at(pieces: Sequence[Piece], at: int) -> str:
    return pieces[at].key if 0 <= at < len(pieces) else ""


def split_at_commas(pieces: Sequence[Piece]) -> list[list[Piece]]:
    items: list[list[Piece]] = [[]]
    for piece in pieces:
        if piece.key == ",":
            items.append([])
        else:
            items[-1].append(piece)
    return [item for item in items if item]


def walk(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """Also into groups, but not into subqueries."""
    for piece in pieces:
        yield piece
        if not piece.is_query:
            yield from walk(piece.inner)


def is_distinct_from(before: Sequence[Piece]) -> bool:
    """Whether a FROM after these pieces would be part of `IS [NOT] DISTINCT FROM`."""
    return [piece.key for piece in before[-2:]] in (["IS", "DISTINCT"], ["NOT", "DISTINCT"])


def _was_left_open(parent: Piece, group: Piece) -> bool:
    """Asked when a clause begins inside it, as in `SELECT COUNT( FROM t`."""
    if group.is_query or (not group.inner and key_at(parent.inner, len(parent.inner) - 2) == "AS"):
        return False
    owner = parent.inner[-2] if len(parent.inner) > 1 else parent
    return owner.key not in _CALLS_WITH_CLAUSES and not is_distinct_from(group.inner)


def _join_names(tokens: Sequence[Token], dialect: Dialect) -> list[Piece]:
    pieces: list[Piece] = []
    for token in tokens:
        is_word = token.kind == "word"
        is_name = is_word or (token.kind == "quoted" and token.text[0] in NAME_QUOTES[dialect])
        dot = pieces[-1] if len(pieces) > 1 and pieces[-1].key == "." else None
        # A dot with a space after it is unfinished, as in `SELECT k. FROM t`.
        if dot and dot.end == token.start and pieces[-2].parts and (is_name or token.key == "*"):
            path = pieces[-2]
            path.parts.append(_part(token, dialect))
            path.end, path.key = token.end, ""
            pieces.pop()
        else:
            key = token.key if is_word or token.kind == "symbol" else ""
            parts = [_part(token, dialect)] if is_name and key not in RESERVED else []
            pieces.append(Piece(token.start, token.end, key, parts))
    return pieces


def _part(token: Token, dialect: Dialect) -> Part:
    if token.kind == "quoted":
        quote = token.text[0].replace("[", "]")
        return Part(token.text[1:].removesuffix(quote).replace(quote * 2, quote), token)
    return Part(token.text.translate(_ASCII_LOWER) if dialect == "postgres" else token.text, token)
