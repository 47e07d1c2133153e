"""A comma with nothing after it, and two outputs with none between them."""

from collections.abc import Iterator

from hoisql.messages import tr
from hoisql.sql.keywords import CHANGES, QUERIES, RESERVED
from hoisql.sql.problems import Edit, Fix, Problem, error
from hoisql.sql.reading.query import Query

_ENDS_A_LIST = ("", ";", ",", ")", "FROM", "WHERE", "HAVING", "LIMIT")
_MAX_TRIES = 8


def find(query: Query) -> Iterator[Problem]:
    yield from list(_stray(query)) or _missing(query)


def _stray(query: Query) -> Iterator[Problem]:
    if query.dialect == "duckdb":  # It allows a last comma.
        return
    certain = query.outline.verb in QUERIES | CHANGES
    for at, token in enumerate(query.tokens if certain or query.malformed else ()):
        if token.key == "," and (query.key(at + 1) in _ENDS_A_LIST or query.key(at + 2) == "BY"):
            # At the very end, it is more likely that the rest is missing.
            fix = Fix(tr("checks.remove_comma"), (Edit(*token.span, ""),), bool(query.key(at + 1)))
            yield error("syntax", token.span, tr("checks.stray_comma"), fix)


def _missing(query: Query) -> Iterator[Problem]:
    if not query.malformed or query.tree is not None:
        return
    tokens = query.tokens
    gaps = [
        at
        for at in range(1, len(tokens))
        if tokens[at].kind == "word"
        and (tokens[at - 1].kind != "symbol" or tokens[at - 1].key == ")")
        and not {tokens[at - 1].key, tokens[at].key} & RESERVED
        and not query.catalog.table(tokens[at - 1].text)
    ]
    for at in gaps[:_MAX_TRIES]:
        edit = Edit(tokens[at - 1].end, tokens[at - 1].end, ",")
        if query.reads_after(edit):
            fix = Fix(tr("checks.add_comma"), (edit,))
            yield error("syntax", tokens[at].span, tr("checks.missing_comma"), fix)
            return
