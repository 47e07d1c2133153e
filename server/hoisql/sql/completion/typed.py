"""The word or quoted text that the cursor is in."""

import re
from dataclasses import dataclass

from hoisql.database.catalog import Dialect
from hoisql.sql.keywords import RESERVED
from hoisql.sql.masking import mask
from hoisql.sql.sketch.pieces import NAME_QUOTES

_WORD = re.compile(r"[\w$\u0300-\u036f]*")
_HIDDEN = re.compile("'+")
_LINE = re.compile(r"[^\r\n]*")
_CLOSED = re.compile(r"""(['"`])(?:(?!\1).|\1\1)*+\1|\[.*\]""", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)")
_STRING_PREFIX = re.compile(r"(?<!\w)[NnEe]\Z")
_PARAMETER_MARKS = (":", "@", "%(")


@dataclass(frozen=True)
class Typed:
    start: int
    end: int
    text: str = ""
    """What stands before the cursor, without its opening quote."""
    quote: str = ""
    is_string: bool = False
    rest: str = ""
    """What stands between the cursor and the closing quote."""


def read_typed(text: str, offset: int, dialect: Dialect) -> Typed | None:
    """None where nothing can be completed, as in a comment, a number or a parameter."""
    code = mask(text, dialect).code
    if code.endswith("'", 0, offset):
        return _in_quotes(text, code, offset, dialect)
    before, after = _matched(_WORD, code[:offset][::-1])[::-1], _matched(_WORD, code[offset:])
    start = offset - len(before)
    if before[:1].isdigit() or before[:1] == "$" or code.endswith(_PARAMETER_MARKS, 0, start):
        return None
    # A letter written here would be hidden if this were a comment, even at its very end.
    if not before and not mask(text[:offset] + "x", dialect).code.endswith("x"):
        return None
    # The rest of a name is replaced, but not a word that the user is writing in front of.
    is_one_name = (before or code.endswith(".", 0, start)) and after.upper() not in RESERVED
    return Typed(start, offset + len(after) if is_one_name else offset, before)


def _in_quotes(text: str, code: str, offset: int, dialect: Dialect) -> Typed | None:
    start = len(code[:offset].rstrip("'"))
    quote, written = text[start], text[start + 1 : offset]
    line_end = start + len(_matched(_LINE, text[start:]))
    if quote not in "'\"`[" or offset > line_end:
        return None
    spans = [found.span() for found in _HIDDEN.finditer(code, start, line_end)]
    closed = [_is_closed(text[a:b], dialect) for a, b in spans if text[a] == quote]
    if closed[0] and offset == spans[0][1]:
        return None
    # A quote just opened pairs up with a later one, and leaves the last one on its line open.
    end = spans[0][1] if all(closed) else offset
    is_string = quote not in NAME_QUOTES[dialect]
    if is_string and _STRING_PREFIX.search(code, max(start - 1, 0), start):
        start -= 1
    if is_string and dialect == "mysql":
        written = _ESCAPE.sub(r"\1", written)
    return Typed(
        start, end, written.replace(quote * 2, quote), quote, is_string, text[offset:end][:-1]
    )


def _is_closed(quoted: str, dialect: Dialect) -> bool:
    return bool(_CLOSED.fullmatch(_ESCAPE.sub("", quoted) if dialect == "mysql" else quoted))


def _matched(pattern: re.Pattern[str], text: str) -> str:
    return next(pattern.finditer(text))[0]
