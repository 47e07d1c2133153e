"""Writes a GROUP BY for a query that has none."""

from sqlglot import exp

from hoisql.sql.conditions import aggregates, plain_columns
from hoisql.sql.joining import line_break
from hoisql.sql.parsing import span
from hoisql.sql.problems import Edit
from hoisql.sql.query import Query


def plain_outputs(query: Query, select: exp.Expr) -> list[str]:
    """The outputs that vary from row to row, as written."""
    outputs = (output.unalias() for output in select.expressions if not output.is_star)
    return [query.written(o) for o in outputs if plain_columns(o) and not aggregates(o)]


def group_end(select: exp.Expr) -> int:
    """Where the GROUP BY ends, or would go."""
    clauses = [select.args.get(name) for name in ("from_", "where", "group")]
    return max(span(clause)[1] for clause in (*clauses, *select.args.get("joins", ())) if clause)


def add_group_by(query: Query, select: exp.Expr) -> list[Edit]:
    """By the plain outputs. No edit if there are none."""
    keys = ", ".join(plain_outputs(query, select))
    gap, end = line_break(query, select.args["from_"]), group_end(select)
    return [Edit(end, end, f"{gap}{query.keywords('GROUP BY')} {keys}")] if keys else []
