"""A keyword with a slip in it, and a GROUP or ORDER without its BY."""

from collections.abc import Iterator
from itertools import islice

from rapidfuzz.distance import OSA

from hoisql.messages import tr
from hoisql.sql.keywords import CHANGES, CLAUSES, RESERVED, STATEMENTS
from hoisql.sql.problems import Edit, Problem, error
from hoisql.sql.reading.query import Query

_KEYWORDS = (*CLAUSES, *sorted(CHANGES), "DISTINCT", "BETWEEN", "LIKE", "UNION", "INNER", "LEFT")
_SHORT_KEYWORDS = ("AND", "DESC", "ASC", "CASE", "WHEN", "THEN", "ELSE", "WITH", "BY", "ON")
_MISTAKEN = {"GROUPBY": "GROUP BY", "ORDERBY": "ORDER BY"}
_MAX_SUSPECTS = 6


def find(query: Query) -> Iterator[Problem]:
    for edit in _slips(query):
        place = edit.start, edit.end
        message = tr("checks.misspelt_keyword", keyword=edit.text)
        yield error("syntax", place, message, query.change(place, edit.text, safe=True))


def _slips(query: Query) -> list[Edit]:
    """An alias may look like a keyword, so a slip is one whose mending makes the text readable."""
    # `SELECT a, FORM t` reads well enough, as a column with an alias.
    reads_no_table = bool(query.verdict.reason) and "from" not in query.outline.words
    unreadable = query.verdict.unreachable and query.opening == "SELECT" and query.tree is None
    if not (query.malformed or reads_no_table or unreadable):
        return []
    suspects = list(islice(_suspects(query), _MAX_SUSPECTS))
    if query.tree is not None:
        suspects = [edit for edit in suspects if edit.text.upper() in ("FROM", *_MISTAKEN.values())]
    trials = [*([edit] for edit in suspects), suspects]
    return next((edits for edits in trials if edits and _mends(query, edits)), [])


def _mends(query: Query, edits: list[Edit]) -> bool:
    begins = query.outline.verb in STATEMENTS or edits[0].start == query.tokens[0].start
    return begins and query.reads_after(*edits)


def _suspects(query: Query) -> Iterator[Edit]:
    for at, token in enumerate(query.tokens):
        if token.kind != "word" or "." in (query.key(at - 1), query.key(at + 1)):
            continue
        keyword = _MISTAKEN.get(token.key)
        if token.key in ("GROUP", "ORDER") and OSA.distance(query.key(at + 1), "BY") > 1:
            keyword = f"{token.key} BY" if query.key(at - 1) != "WITHIN" else None
        elif token.key not in RESERVED | STATEMENTS and not _is_a_name(query, token.text):
            keyword = keyword or _intended(token.key)
        if keyword:
            yield Edit(*token.span, keyword.lower() if token.text.islower() else keyword)


def _is_a_name(query: Query, word: str) -> bool:
    return bool(query.catalog.table(word) or query.directory.with_column(word))


def _intended(word: str) -> str | None:
    slips = (keyword for keyword in _KEYWORDS if OSA.distance(word, keyword) == 1 and len(word) > 2)
    swaps = (keyword for keyword in _SHORT_KEYWORDS if sorted(word) == sorted(keyword))
    return next(slips, None) or next(swaps, None)
