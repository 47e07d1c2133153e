"""Sentences before or after a query, as in a model's reply."""

import re
from collections.abc import Iterator
from itertools import islice

from hoisql.messages import tr
from hoisql.sql.keywords import COMPARISONS, RESERVED, STATEMENTS
from hoisql.sql.problems import Edit, Fix, Problem, Span, error
from hoisql.sql.reading.query import Query, excerpt
from hoisql.sql.tokens import Token

_QUERY_START = re.compile(
    r"(?:^[ \t]*|[:>][ \t]*)(?P<any>(?i:select\b|with\s+(?:recursive\s+)?\w+\s+as\s*\())"
    r"|\b(?P<capitals>SELECT\b)",
    re.MULTILINE,
)
_CLOSING_TAG = re.compile(r"\\end\b|</\w|<\||\[/\w|#{2,} |\*\*\w")
_LABEL = re.compile(r"[^\W\d]+(?: \w+)?:\s")
_AWAITS_MORE = (RESERVED | COMPARISONS | {","}) - {"DESC", "ASC", "NULL", "END"}
_SENTENCE_WORDS = 4
_MAX_CUTS = 5


def find(query: Query) -> Iterator[Problem]:
    if not query.malformed:
        return
    place = _after(query) if query.opening in STATEMENTS else _before(query)
    if place:
        start, end = place
        last_code = max((token.end for token in query.tokens if token.end <= start), default=0)
        cut = start if query.text[last_code:start].strip() else last_code  # A comment stays.
        fix = Fix(tr("checks.remove", text=excerpt(query.text[start:end])), (Edit(cut, end, ""),))
        yield error("prose", place, tr("checks.prose"), fix)


def _before(query: Query) -> Span | None:
    start = _QUERY_START.search(query.text)
    end = start.start(start.lastindex or 0) if start else len(query.text)
    tokens = [token for token in query.tokens if token.start < end]
    introduces = start is not None and query.text[:end].rstrip().endswith((":", ">"))
    closes = start is None and _CLOSING_TAG.match(query.text)
    return (0, end) if introduces or closes or _is_sentence(tokens) else None


def _after(query: Query) -> Span | None:
    """From the first place where the query is whole and what follows cannot be more of it."""
    tokens = query.tokens
    cuts = (at for at in range(2, len(tokens)) if tokens[at].depth <= 0 and _opens_prose(query, at))
    for at in islice(cuts, _MAX_CUTS):
        cut = Edit(tokens[at - 1].end, len(query.text), "")
        if (
            _CLOSING_TAG.match(query.text, tokens[at].start)
            or tokens[at].depth
            or query.reads_after(cut)
        ):
            return tokens[at].start, query.end
    return None


def _opens_prose(query: Query, at: int) -> bool:
    token, rest = query.tokens[at], query.tokens[at : at + 40]
    if _CLOSING_TAG.match(query.text, token.start):
        return True
    if token.key == "." and query.text[token.end : token.end + 1] in " \r\n":
        return not any(other.key in RESERVED | COMPARISONS for other in rest[1:3]) and (
            len(rest) <= 3 or _is_sentence(rest[1:])
        )
    gap = query.text[query.tokens[at - 1].end : token.start]
    if ("\n" not in gap and "  " not in gap) or token.kind != "word" or token.key in RESERVED:
        return False
    if query.key(at - 1) in _AWAITS_MORE:
        return False
    return bool(_LABEL.match(query.text, token.start)) or _is_sentence(rest)


def _is_sentence(tokens: list[Token]) -> bool:
    """It opens with more plain words in a row than SQL ever has."""
    opening = [token for token in tokens if token.key not in ("(", ",", "!")][:_SENTENCE_WORDS]
    if any(token.kind == "quoted" and " " in token.text for token in opening[1:2]):
        return tokens[0].end == tokens[1].start  # Here's, I've: the rest looks like a string.
    plain = [t for t in opening if t.kind == "word" and not (t.text in RESERVED or t.key == "FROM")]
    unreserved = sum(token.key not in RESERVED for token in plain)
    return len(plain) == _SENTENCE_WORDS and unreserved >= _SENTENCE_WORDS - 1
