"""Cuts the pieces of a query at the keywords that begin its clauses."""

from collections.abc import Sequence
from dataclasses import dataclass

from hoisql.sql.keywords import CHANGES, SET_OPERATORS
from hoisql.sql.sketch.pieces import CURSOR, Piece, is_distinct_from, key_at

TABLE_CLAUSES = frozenset({"FROM", "JOIN", "INTO", "UPDATE", "TABLE"})
"""Each names one table. A comma between two tables begins a FROM of its own."""

_ALWAYS = SET_OPERATORS | {
    *("SELECT", "JOIN", "WHERE", "HAVING", "QUALIFY", "WINDOW", "LIMIT", "OFFSET"),
    *("INTO", "SET", "RETURNING"),
}
_BEFORE_A_TABLE = frozenset({"DESCRIBE", "DESC", "TRUNCATE", "SUMMARIZE", "TABLE"})


@dataclass(eq=False)
class Clause:
    key: str
    """Its keyword, or empty for what comes before the first one."""
    pieces: list[Piece]
    """The keyword is the first. The LEFT of a LEFT JOIN ends the clause before."""


def split_blocks(pieces: Sequence[Piece]) -> list[list[Clause]]:
    """The clauses of each SELECT of a compound query, or of an INSERT and then of its SELECT."""
    blocks = [[Clause("", [])]]
    pending = list(reversed(pieces))
    while pending:
        piece, last = pending.pop(), blocks[-1][-1]
        if last.key in TABLE_CLAUSES and len(last.pieces) == 1 and _groups_joins(piece):
            pending += reversed(piece.inner)
            continue
        key = _clause_begun_by(piece, last, pending[-1] if pending else None)
        if key in SET_OPERATORS or (key == "SELECT" and _has_had_its_select(blocks[-1])):
            blocks.append([])
        if key:
            blocks[-1].append(Clause(key, [piece]))
        else:
            last.pieces.append(piece)
    return blocks


def _groups_joins(piece: Piece) -> bool:
    return not piece.is_query and any(inner.key == "JOIN" for inner in piece.inner)


def _has_had_its_select(block: list[Clause]) -> bool:
    return any(clause.key in ("SELECT", "INTO", "TABLE") for clause in block)


def _clause_begun_by(piece: Piece, last: Clause, following: Piece | None) -> str:
    at_start = last.key == "WITH" or (last.key == "" and key_at(last.pieces, 0) in ("", "EXPLAIN"))
    match piece.key:
        case "FROM" if not is_distinct_from(last.pieces):
            return "FROM"
        case "," if last.key in ("FROM", "JOIN", "ON", "USING", "UPDATE"):
            return "FROM"
        case "GROUP" | "ORDER" if following and (following.key == "BY" or following.name == CURSOR):
            return piece.key
        case "USING" if last.key in TABLE_CLAUSES:
            return "USING" if last.key == "JOIN" else "FROM"  # DELETE and MERGE name a table so.
        case "ON" if last.key in TABLE_CLAUSES:
            return "ON"
        case "WITH" | "VALUES" if last.key in ("", "INTO", "TABLE"):
            return piece.key
        case key if key in _BEFORE_A_TABLE and last.key == "" and not _names_table(following):
            return "TABLE"
        case key if key in _ALWAYS or (key in CHANGES and at_start):
            return key
    return ""


def _names_table(piece: Piece | None) -> bool:
    return piece is not None and piece.key == "TABLE"
