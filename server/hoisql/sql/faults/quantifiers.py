"""`> ALL (...)` and `= ANY (...)`, which SQLite lacks."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.messages import tr
from hoisql.sql.conditions import aggregates
from hoisql.sql.parsing import span
from hoisql.sql.problems import Edit, Fix, Problem, Span, error
from hoisql.sql.query import Query

_AS_MEMBERSHIP = {("=", "ANY"): "IN", ("<>", "ALL"): "NOT IN", ("!=", "ALL"): "NOT IN"}


def find(query: Query) -> Iterator[Problem]:
    if query.dialect != "sqlite":
        return
    for at, token in enumerate(query.tokens):
        operator, word = query.key(at - 1), token.key.replace("SOME", "ANY")
        if (
            word in ("ALL", "ANY")
            and operator[:1] in tuple("<>=!")
            and query.key(at + 2) == "SELECT"
        ):
            place = query.tokens[at - 1].start, token.end
            message = tr("checks.other_dialect", text=f"{operator} {token.key}")
            if membership := _AS_MEMBERSHIP.get((operator, word)):
                fix = query.change(place, query.keywords(membership), safe=True)
                yield error("other-dialect", place, message, fix)
            else:
                yield error("other-dialect", place, message, *_extreme(query, at, place))


def _extreme(query: Query, at: int, place: Span) -> Iterator[Fix]:
    """A guess, since the two differ on an empty list and on NULLs."""
    operator, token, start = query.key(at - 1), query.tokens[at], query.tokens[at + 2].start
    select = next((s for s in query.find_all(exp.Select) if span(s)[0] == start), None)
    if (
        select is None
        or len(select.expressions) != 1
        or operator[0] not in "<>"
        or operator == "<>"
    ):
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
    title = tr("checks.change", old=query.text[place[0] : place[1]], new=f"{operator} {name}")
    yield Fix(title, (query.removal(token.span), *edits))
