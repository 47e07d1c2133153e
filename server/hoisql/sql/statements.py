"""Splits a script into statements, however broken it is."""

import re
from dataclasses import dataclass
from functools import lru_cache

from hoisql.database.catalog import Dialect
from hoisql.sql.comments import QUESTION_MARK
from hoisql.sql.masking import mask

_CODE = re.compile(r"\S")
_LINE = re.compile(r"[^\r\n]*")
_CLIENT_COMMAND = re.compile(r"[\\.][a-z]|delimiter[ \t]+(?P<delimiter>\S+)", re.IGNORECASE)
_GAP = re.compile(
    r"[\r\n](?:(?<=\r)\n)?+"  # A set of characters first, which the engine skips to quickly.
    rf"[^\S\r\n]*+(?:(?P<blank>[\r\n]\s*)|(?={QUESTION_MARK.pattern}))"
)
_QUERY = re.compile(
    r"select\b|with\s+(?:recursive\s+)?[\w']+\s*(?:\([^()]*\)\s*)?as\b", re.IGNORECASE
)
_QUERY_PART = re.compile(r"[()]|\w+")
_AWAITS_QUERY = {"union", "intersect", "except", "all", "distinct", "name", "as"}
_ROUTINE = re.compile(
    r"create\s+(?:(?:or|replace|temp|temporary|constraint|definer\s*=\s*\S+)\s+)*"
    r"(?:trigger|procedure|function|event|(?P<rule>rule))\b",
    re.IGNORECASE,
)
_BLOCK_PART = re.compile(
    r";|(?<![.\w])(?:(?P<open>begin|case)|end\s+(?:if|loop|while|repeat)|(?P<close>end(?:\s+case)?))\b",
    re.IGNORECASE,
)
_RULE_PART = re.compile(r";|(?P<open>\()|(?P<close>\))")


@dataclass(frozen=True)
class Statement:
    start: int
    end: int
    text: str


def split_statements(text: str, dialect: Dialect) -> list[Statement]:
    """Each statement with its `;`, without the comments around it or commands such as `\\connect`.

    Where the `;` was left out, a statement ends only before what cannot belong to it: a question
    after a blank line, or a second query after a blank line or a question.

    >>> [s.text for s in split_statements("-- two\\nSELECT ';'; SELECT 2", "sqlite")]
    ["SELECT ';';", 'SELECT 2']
    """
    return list(_split(text, dialect))


@lru_cache(maxsize=8)  # After a keystroke, several features split the same text.
def _split(text: str, dialect: Dialect) -> tuple[Statement, ...]:
    code = mask(text, dialect).code
    spans: list[tuple[int, int]] = []
    position, delimiter = 0, ";"
    while first := _CODE.search(code, position):
        start = first.start()
        if command := _CLIENT_COMMAND.match(code, start):
            delimiter = command["delimiter"] or delimiter
            position = next(_LINE.finditer(text, start)).end()
        elif delimiter != ";":
            end = _find(code, delimiter, start)
            spans.append((start, end))
            position = end + len(delimiter)
        elif routine := _ROUTINE.match(code, start):
            position = _routine_end(code, start, _RULE_PART if routine["rule"] else _BLOCK_PART)
            spans.append((start, position))
        else:
            position = _find(code, ";", start) + 1
            spans += _paragraphs(text, code, start, position)
    trimmed = ((start, start + len(code[start:end].rstrip())) for start, end in spans)
    return tuple(Statement(a, b, text[a:b]) for a, b in trimmed if a < b and code[a] != ";")


def _find(code: str, delimiter: str, start: int) -> int:
    found = code.find(delimiter, start)
    return len(code) if found < 0 else found


def _routine_end(code: str, start: int, parts: re.Pattern[str]) -> int:
    """After the first `;` outside the body."""
    depth = 0
    for part in parts.finditer(code, start):
        if part[0] == ";" and depth <= 0:
            return part.end()
        depth += bool(part["open"]) - bool(part["close"])
    return len(code)


def _paragraphs(text: str, code: str, start: int, end: int) -> list[tuple[int, int]]:
    """The statements in a stretch that has no `;` before its end."""
    spans = []
    depth, selects, last, scanned = 0, False, "", start
    for gap in _GAP.finditer(text, start, end):
        if gap.start() < scanned:
            continue
        if not (following := _CODE.search(code, gap.start(), end)):
            break
        for part in _QUERY_PART.findall(code, scanned, gap.start()):
            last = part.lower()
            depth += (last == "(") - (last == ")")
            selects = selects or (last == "select" and depth <= 0)
        scanned = following.start()
        second_query = selects and depth <= 0 and _QUERY.match(code, scanned)
        question = gap["blank"] and QUESTION_MARK.search(text, gap.start(), scanned)
        if question or (second_query and last not in _AWAITS_QUERY):
            spans.append((start, gap.start()))
            start, depth, selects = scanned, 0, False
    return [*spans, (start, end)]
