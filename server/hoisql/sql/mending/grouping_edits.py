"""Writes the edits that give a query a GROUP BY or a HAVING."""

from sqlglot import exp

from hoisql.sql.problems import Edit
from hoisql.sql.reading.conditions import aggregates, conjuncts, plain_columns
from hoisql.sql.reading.parsing import span
from hoisql.sql.reading.query import Query


def plain_outputs(query: Query, select: exp.Expr) -> list[str]:
    """The outputs that vary from row to row, as written."""
    outputs = (output.unalias() for output in select.expressions if not output.is_star)
    return [query.written(o) for o in outputs if plain_columns(o) and not aggregates(o)]


def add_group_by(query: Query, select: exp.Expr, keys: list[str]) -> list[Edit]:
    return [_add_clause(query, select, "GROUP BY", ", ".join(keys))] if keys else []


def move_to_having(query: Query, select: exp.Expr, test: exp.Expr) -> tuple[Edit, ...]:
    """`test` is one of the conditions that AND joins in the WHERE."""
    edits, text = _cut(query, select.args["where"], test), query.written(test)
    if having := select.args.get("having"):
        start, end = span(having.this)
        text = f"({text})" if isinstance(test, exp.Or) else text
        opening, closing = "()" if isinstance(having.this, exp.Or) else ("", "")
        added = f"{closing} {query.keywords('AND')} {text}"
        return *edits, Edit(start, start, opening), Edit(end, end, added)
    if not select.args.get("group"):
        edits += add_group_by(query, select, plain_outputs(query, select))
    return *edits, _add_clause(query, select, "HAVING", text)


def _add_clause(query: Query, select: exp.Expr, keyword: str, text: str) -> Edit:
    """After the GROUP BY, or where one would go."""
    clauses = [*map(select.args.get, ("from_", "where", "group")), *select.args.get("joins", ())]
    end = max(span(clause)[1] for clause in clauses if clause)
    gap = query.gap_before(select.args["from_"])
    return Edit(end, end, f"{gap}{query.keywords(keyword)} {text}")


def _cut(query: Query, where: exp.Expr, test: exp.Expr) -> list[Edit]:
    """Takes out a condition with its AND or its WHERE, and leaves the comments around it."""
    start, end = span(test)
    tests = conjuncts(where)
    if test is tests[0] and len(tests) > 1:
        word = next(token for token in query.tokens if token.start >= end)
        return [query.removal((start, end)), query.removal(word.span)]
    *_, previous, word = (token for token in query.tokens if token.end <= start)
    commented = query.text[previous.end : word.start].strip()
    return [
        Edit(word.start if commented else previous.end, word.end, ""),
        query.removal((start, end)),
    ]
