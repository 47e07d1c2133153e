"""A quote that is never closed, and an apostrophe that closes its string too early."""

import re
from collections.abc import Iterator

from hoisql.messages import tr
from hoisql.sql.keywords import RESERVED
from hoisql.sql.problems import Edit, Fix, Problem, error
from hoisql.sql.reading.query import Query
from hoisql.sql.tokens import Token

_REST_OF_STRING = re.compile(r"\w(?:[^'\r\n]|(?<=\w)'(?=\w))*'(?!\w)")
_NEXT_CLAUSE = re.compile(r"\s+(?:AND|OR|FROM|GROUP BY|ORDER BY|LIMIT|THEN)\b|\)+\s*$")


def find(query: Query) -> Iterator[Problem]:
    for at, token in enumerate(query.tokens):
        if token.kind != "quoted" or token.text[0] not in "'\"`":
            continue
        rest = _REST_OF_STRING.match(query.text, token.end) if token.text[0] == "'" else None
        if rest and query.key(at + 1) not in RESERVED - {"ALL"} and query.malformed:
            inside = query.text[token.end - 1 : rest.end() - 1]
            whole = token.text[:-1] + inside.replace("'", "''") + "'"
            place = token.start, rest.end()
            yield error(
                "syntax", place, tr("checks.apostrophe"), query.change(place, whole, safe=True)
            )
            return
        if not _is_closed(token) and not (query.verdict.reason and not query.verdict.is_syntax):
            yield error("syntax", token.span, tr("checks.unclosed_quote"), _closing(token))
            return


def _is_closed(token: Token) -> bool:
    # Neighbours such as 'a'"b" make one token, and a backslash may escape a quote.
    text = token.text
    return (
        len(text) > 1
        and text[-1] in "'\"`]"
        and ("\\" in text or text.count(text[-1]) % 2 == 0 or text[-1] == "]")
    )


def _closing(token: Token) -> Fix:
    clause = _NEXT_CLAUSE.search(token.text, 1)
    end = token.start + (clause.start() if clause else len(token.text))
    return Fix(tr("checks.close_quote"), (Edit(end, end, token.text[0]),))
