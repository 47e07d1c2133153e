"""SQL cut into tokens exactly where the engine would cut it.

sqlglot's tokenizer is forgiving: it takes `{# … #}` for a comment and `1e1INTO` for a name. What
decides whether a statement may run must see every word that the engine sees.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple, cast

from hoisql.database.catalog import Dialect

Kind = Literal["word", "quoted", "string", "number", "mark"]


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int

    @property
    def word(self) -> str:
        """In lower case if it could be a keyword, and otherwise empty."""
        return self.text.lower() if self.kind == "word" else ""


def _doubled(quote: str) -> str:
    return rf"{quote}(?:[^{quote}]++|{quote}{quote})*+(?:{quote}|\Z)"


def _escaped(quote: str) -> str:
    return rf"{quote}(?:[^{quote}\\]++|\\.?|{quote}{quote})*+(?:{quote}|\Z)"


_LETTER = r"A-Za-z_\x80-\U0010ffff"
_BLOCK = r"/\*.*?(?:\*/|\Z)"
_DOLLARS = rf"\$(?P<tag>(?:[{_LETTER}][{_LETTER}0-9]*+)?)\$.*?(?:\$(?P=tag)\$|\Z)"
_ESCAPED = _escaped("'")
# A string that goes on after a line break keeps the escapes of its first part.
_E_STRING = (
    rf"[eE]{_ESCAPED}(?:(?=[ \t\f\v]*+(?:--|[\r\n]))(?:[ \t\f\v\r\n]|--[^\r\n]*+)++{_ESCAPED})*"
)
_POSTGRES = {
    "comment": r"--[^\r\n]*",
    "nested": r"/\*",
    "string": "|".join([_E_STRING, _doubled("'"), _DOLLARS]),
    "quoted": _doubled('"'),
}
_RULES: dict[Dialect, dict[str, str]] = {
    "sqlite": {
        "comment": rf"--[^\n]*|{_BLOCK}",
        "string": _doubled("'"),
        "quoted": "|".join([_doubled('"'), _doubled("`"), r"\[[^\]]*+\]?"]),
    },
    "postgres": _POSTGRES,
    "duckdb": _POSTGRES,
    "mysql": {
        "comment": rf"(?:#|--(?=[\x00-\x20\x7f]|\Z))[^\n]*|(?!/\*M?!){_BLOCK}",
        "string": _ESCAPED,
        "quoted": "|".join([_escaped('"'), _doubled("`")]),
    },
    "trino": {
        "comment": rf"--[^\r\n]*|{_BLOCK}",
        "string": _doubled("'"),
        "quoted": _doubled('"'),
    },
}
_COMMON = {
    "number": r"[0-9]+(?:\.[0-9]*)?(?:[eE][-+]?[0-9]+)?|\\N",
    "word": rf"(?!\ufeff)[{_LETTER}][{_LETTER}0-9$]*",
    "mark": r"/\*M?!|:=|[^\s\ufeff]",
}
_COMMENT_EDGE = re.compile(r"/\*|\*/")


def tokenize(sql: str, dialect: Dialect) -> Iterator[Token]:
    """Leaves comments out. MySQL's `/*!`, which only looks like one, is a mark.

    >>> [token.text for token in tokenize("SELECT 'a;b' /* c */ FROM t;", "sqlite")]
    ['SELECT', "'a;b'", 'FROM', 't', ';']
    """
    search = _pattern(dialect).search
    position = 0
    while match := search(sql, position):
        position = match.end()
        if match.lastgroup == "nested":
            position = _end_of_nested_comment(sql, position)
        elif match.lastgroup != "comment":
            yield Token(cast(Kind, match.lastgroup), match[0], match.start(), position)


@cache
def _pattern(dialect: Dialect) -> re.Pattern[str]:
    rules = _RULES[dialect] | _COMMON
    return re.compile("|".join(f"(?P<{kind}>{rule})" for kind, rule in rules.items()), re.DOTALL)


def _end_of_nested_comment(sql: str, position: int) -> int:
    depth = 1
    for edge in _COMMENT_EDGE.finditer(sql, position):
        depth += 1 if edge[0] == "/*" else -1
        if depth == 0:
            return edge.end()
    return len(sql)
