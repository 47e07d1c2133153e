"""A side of a UNION, INTERSECT or EXCEPT that is sorted or bracketed where it may not be."""

from collections.abc import Iterator

from hoisql.messages import tr
from hoisql.sql.keywords import SET_OPERATORS
from hoisql.sql.problems import Edit, Fix, Problem, error
from hoisql.sql.reading.query import Query
from hoisql.sql.tokens import Token


def find(query: Query) -> Iterator[Problem]:
    if not query.malformed:
        return
    for sides in _set_operations(query):
        edits = [edit for side in sides for edit in _nesting(query, side, sides)]
        if edits:
            operator = next(t for t in query.tokens if t.start >= sides[0][-1].end)
            fix = Fix(tr("checks.nest_operands"), tuple(edits))
            yield error(
                "syntax", operator.span, tr("checks.set_operand", operator=operator.key), fix
            )


def _set_operations(query: Query) -> Iterator[list[list[Token]]]:
    """The tokens of each side."""
    tokens = query.tokens
    starts: dict[int, list[int]] = {0: [0]}
    for at, token in enumerate([*tokens, Token(0, 0, ";", "symbol", ";", 0)]):
        if token.key == "(":
            starts[token.depth + 1] = [at + 1]
        elif token.key in SET_OPERATORS and query.key(at - 1) != "*":
            starts.get(token.depth, []).extend((at, at + 1 + (query.key(at + 1) == "ALL")))
        elif token.key in ");" and (edges := starts.pop(token.depth + (token.key == ")"), None)):
            sides = [tokens[a:b] for a, b in zip(edges[::2], [*edges[1::2], at], strict=True)]
            if len(sides) > 1 and all(side and side[0].key in ("SELECT", "(") for side in sides):
                yield sides


def _nesting(query: Query, side: list[Token], sides: list[list[Token]]) -> list[Edit]:
    start, end = side[0].start, side[-1].end
    opening = query.keywords("SELECT * FROM ") if query.dialect == "sqlite" else ""
    if side[0].key == "(":
        return [Edit(start, start, opening)] if opening else []
    # A final ORDER BY is the whole result's, unless the other sides have theirs too.
    if _is_sorted(side) and any(map(_is_sorted, sides[:-1])):
        return [Edit(start, start, f"{opening}("), Edit(end, end, ")")]
    return []


def _is_sorted(side: list[Token]) -> bool:
    return any(t.key in ("ORDER", "LIMIT") and t.depth == side[0].depth for t in side)
