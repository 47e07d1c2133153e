"""`> ALL (...)` and `= ANY (...)`, which SQLite lacks."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.sql.keywords import COMPARISONS
from hoisql.sql.problems import Edit, Fix, Problem, Span
from hoisql.sql.reading.conditions import aggregates
from hoisql.sql.reading.parsing import span
from hoisql.sql.reading.query import Query

_AS_MEMBERSHIP = {("=", "ANY"): "IN", ("<>", "ALL"): "NOT IN", ("!=", "ALL"): "NOT IN"}


def find(query: Query) -> Iterator[Problem]:
    if query.dialect != "sqlite":
        return
    for at, token in enumerate(query.tokens):
        operator, word = query.key(at - 1), token.key.replace("SOME", "ANY")
        if word in ("ALL", "ANY") and operator in COMPARISONS and query.key(at + 2) == "SELECT":
            place = query.tokens[at - 1].start, token.end
            if membership := _AS_MEMBERSHIP.get((operator, word)):
                fix = query.change(place, query.keywords(membership), safe=True)
                yield query.foreign(place, fix)
            else:
                yield query.foreign(place, *_extreme(query, at, place))


def _extreme(query: Query, at: int, place: Span) -> Iterator[Fix]:
    """A guess, since the two differ on an empty list and on NULLs."""
    operator, token, start = query.key(at - 1), query.tokens[at], query.tokens[at + 2].start
    select = next((s for s in query.find_all(exp.Select) if span(s)[0] == start), None)
    if select is None or len(select.expressions) != 1 or operator not in ("<", "<=", ">", ">="):
        return
    name = query.keywords("MAX" if (operator[0] == ">") == (token.key == "ALL") else "MIN")
    output = select.expressions[0]
    first, last = span(output.unalias())
    edits = [Edit(first, first, f"{name}("), Edit(last, last, ")")]
    if aggregates(output) or select.args.get("group") or select.args.get("limit"):
        end, label = span(select)[1], output.alias or "value"
        outer = query.keywords("SELECT {}({}) FROM (").format(name, label)
        naming = [] if output.alias else [Edit(last, last, f" {query.keywords('AS')} {label}")]
        edits = [Edit(start, start, outer), *naming, Edit(end, end, ")")]
    title = query.change(place, f"{operator} {name}").title
    yield Fix(title, (query.removal(token.span), *edits))
