"""The tokens of a statement that may be too broken to parse."""

import re
from typing import NamedTuple

from hoisql.database.catalog import Dialect
from hoisql.sql.masking import mask
from hoisql.sql.problems import Span

_TOKEN = re.compile(
    r"(?P<quoted>'+)|(?P<number>\d+(?:\.\d+)?(?!\w))|(?P<word>\w[\w$\u0300-\u036f]*)"
    r"|(?P<symbol><>|[<>!=]=|::|\|\||\S)"
)


class Token(NamedTuple):
    start: int
    end: int
    text: str
    kind: str
    """`word`, `number`, `symbol`, or `quoted` for a string or a quoted name."""
    key: str
    """The text in capitals."""
    depth: int
    """How many parentheses are open around it. A parenthesis stands outside itself."""

    @property
    def span(self) -> Span:
        return self.start, self.end


def tokenize(text: str, dialect: Dialect) -> list[Token]:
    """
    >>> [(token.key, token.depth) for token in tokenize("max('(') -- x", "sqlite")]
    [('MAX', 0), ('(', 0), ("'('", 1), (')', 0)]
    """
    tokens = []
    depth = 0
    for found in _TOKEN.finditer(mask(text, dialect).code):
        start, end = found.span()
        written = text[start:end]
        depth -= written == ")"
        tokens.append(Token(start, end, written, found.lastgroup or "", written.upper(), depth))
        depth += written == "("
    return tokens


def closing(tokens: list[Token], opening: int) -> int | None:
    """The position of the parenthesis that closes the one at `opening`."""
    depth = tokens[opening].depth
    return next((at for at in range(opening + 1, len(tokens)) if tokens[at].depth <= depth), None)
