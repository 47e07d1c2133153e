"""The word or quoted text that the cursor is in."""

import re
from dataclasses import dataclass

from hoisql.database.catalog import Dialect
from hoisql.sql.masking import mask
from hoisql.sql.sketch.pieces import NAME_QUOTES
from hoisql.sql.tokens import Token, tokenize

_CLOSED = re.compile(r"""(['"`])(?:\\.|(?!\1).|\1\1)*\1|\[.*\]""", re.DOTALL)
_STRING_PREFIXES = ("N", "E")
_PARAMETER_MARKS = (":", "@", "$", "%(")


@dataclass(frozen=True)
class Typed:
    start: int
    end: int
    text: str = ""
    """What stands before the cursor, without its opening quote."""
    quote: str = ""
    is_string: bool = False


def read_typed(text: str, offset: int, dialect: Dialect) -> Typed | None:
    """None where nothing can be completed, as in a comment, a number or a parameter."""
    tokens = tokenize(text, dialect)
    at = next((at for at, token in enumerate(tokens) if token.end >= offset > token.start), None)
    token = None if at is None else tokens[at]
    if at is not None and token and token.kind == "quoted":
        return _in_quotes(text, offset, tokens, at, dialect)
    if token is None or token.kind == "symbol":
        start, end = offset, offset
        end = next((t.end for t in tokens if t.start == offset and t.kind == "word"), offset)
    elif token.kind == "word" and not token.text[0].isdigit():
        start, end = token.span
    else:
        return None
    # A letter written here would be hidden if this were a comment, even at its very end.
    is_code = (
        token or mask(f"{text[:offset]}x{text[offset:]}", dialect).code[offset : offset + 1] == "x"
    )
    if not is_code or text.endswith(_PARAMETER_MARKS, 0, start):
        return None
    return Typed(start, end, text[start:offset])


def _in_quotes(
    text: str, offset: int, tokens: list[Token], at: int, dialect: Dialect
) -> Typed | None:
    token = tokens[at]
    quote, written = token.text[0], text[token.start + 1 : offset]
    if quote not in "'\"`[" or not _on_one_line(written):
        return None
    # A quote just opened pairs up with a later one, and leaves the last one on its line open.
    on_its_line = (t for t in tokens[at:] if _on_one_line(text[offset : t.start]))
    quoted = (t.text for t in on_its_line if t.text[0] == quote)
    is_closed = _on_one_line(token.text) and all(map(_CLOSED.fullmatch, quoted))
    if offset == token.end and _CLOSED.fullmatch(token.text):
        return None
    is_string = quote not in NAME_QUOTES[dialect]
    before = tokens[at - 1] if at else token
    has_prefix = is_string and before.end == token.start and before.key in _STRING_PREFIXES
    if dialect == "mysql" and is_string:
        written = re.sub(r"\\(.)", r"\1", written)
    start, end = before.start if has_prefix else token.start, token.end if is_closed else offset
    return Typed(start, end, written.replace(quote * 2, quote), quote, is_string)


def _on_one_line(text: str) -> bool:
    return "\n" not in text and "\r" not in text
