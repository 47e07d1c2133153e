"""A name with spaces or signs in it, or a reserved word, written without its quotes."""

import re
from collections.abc import Iterator

from hoisql.messages import tr
from hoisql.sql.keywords import COMPARISONS, RESERVED
from hoisql.sql.problems import Problem, error
from hoisql.sql.reading.query import Query

_BEFORE_A_NAME = frozenset(
    {".", ",", "(", "SELECT", "FROM", "JOIN", "WHERE", "BY", "ON", "AND", "OR", *COMPARISONS}
)
_AFTER_A_NAME = frozenset({"", ";", ".", ",", ")", "FROM", "AS", "IS", "DESC", "ASC", *COMPARISONS})


def find(query: Query) -> Iterator[Problem]:
    if not query.verdict.reason:
        return
    names = sorted(_needing_quotes(query), key=len, reverse=True)
    done = 0
    for at, token in enumerate(query.tokens if names else ()):
        if token.start < done or token.kind == "quoted" or query.key(at - 1) not in _BEFORE_A_NAME:
            continue
        for name in names:
            if end := _end_of(query, at, name):
                done, place = end, (token.start, end)
                fix = query.change(
                    place, query.quoted(name), safe=not re.fullmatch(r"\w+[-/+*]\w+", name)
                )
                yield error("unquoted-name", place, tr("checks.unquoted_name", name=name), fix)
                break


def _needing_quotes(query: Query) -> set[str]:
    """Of the tables that the statement seems to mention, and of their columns."""
    words = query.outline.words
    tables = {t.name: t for word in words for t in query.directory.starting_with(word)}.values()
    names = {name for t in tables for name in (t.bare_name, *(c.name for c in t.columns))}
    odd = (name for name in names if not name.isidentifier() or query.verdict.is_syntax)
    return {name for name in odd if query.quoted(name.lower()) != name.lower()}


def _end_of(query: Query, at: int, name: str) -> int | None:
    start = query.tokens[at].start
    end = start + len(name)
    if query.text[start:end].lower() != name.lower() or re.match(r"\w", query.text[end : end + 1]):
        return None
    if not name.isidentifier():
        return end
    if not name.isascii():
        return None
    # A keyword is taken for a name only where the keyword itself could not stand.
    is_table = query.key(at - 1) in ("FROM", "JOIN") and query.key(at + 1) not in ("BY", "(")
    can_stand = name.upper() in RESERVED - {
        "ORDER",
        "GROUP",
        "FROM",
        "DESC",
        "END",
        "LIMIT",
        "VALUES",
    }
    return end if not can_stand and (is_table or query.key(at + 1) in _AFTER_A_NAME) else None
