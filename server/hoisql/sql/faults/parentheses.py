"""Parentheses that do not pair up, and a subquery that lacks them."""

from collections.abc import Iterator

from hoisql.messages import tr
from hoisql.sql.keywords import CLAUSES, COMPARISONS, SET_OPERATORS
from hoisql.sql.problems import Edit, Fix, Problem, error
from hoisql.sql.reading.query import Query


def find(query: Query) -> Iterator[Problem]:
    unclosed: list[int] = []
    for at, token in enumerate(query.tokens):
        if token.key == "(":
            unclosed.append(at)
        elif token.key == ")" and unclosed:
            unclosed.pop()
        elif token.key == ")":
            fix = Fix(tr("checks.remove", text=")"), (Edit(*token.span, ""),))
            yield error("syntax", token.span, tr("checks.unopened_parenthesis"), fix)
            return
        elif token.key == "SELECT" and query.key(at - 1) in COMPARISONS:
            end = query.level_end(at)
            edits = Edit(token.start, token.start, "("), Edit(end, end, ")")
            fix = Fix(tr("checks.add_parentheses"), edits)
            yield error("syntax", token.span, tr("checks.bare_subquery"), fix)
            return
    if unclosed:
        end = _natural_end(query, unclosed[-1])
        count = len(unclosed) if end == query.end else 1
        fix = Fix(tr("checks.close_parenthesis"), (Edit(end, end, ")" * count),))
        place = query.tokens[unclosed[-1]].span
        yield error("syntax", place, tr("checks.unclosed_parenthesis"), fix)


def _natural_end(query: Query, opening: int) -> int:
    """A subquery may go on to the end. Anything else stops before the next clause."""
    tokens = query.tokens
    if query.key(opening + 1) not in ("SELECT", "WITH"):
        depth = tokens[opening].depth + 1
        for at in range(opening + 2, len(tokens)):
            if tokens[at].depth == depth and tokens[at].key in (*CLAUSES, *SET_OPERATORS):
                return tokens[at - 1].end
    return query.end
