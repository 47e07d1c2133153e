"""Hides comments and quoted text, so that plain patterns can find the structure of a script."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from hoisql.database.catalog import Dialect

_BLOCK_EDGE = re.compile(r"/\*|\*/")
_NESTS_COMMENTS = {"postgres", "duckdb"}


@dataclass(frozen=True)
class Masked:
    code: str
    """As long as the text: comments are spaces, and quoted text is a run of `'`."""
    line_comments: tuple[tuple[int, int], ...]
    """The span of each `--` comment, without its line end."""


@lru_cache(maxsize=8)
def mask(text: str, dialect: Dialect) -> Masked:
    """
    >>> mask('SELECT ";" -- one;', "sqlite").code
    "SELECT '''        "
    """
    search = _hidden_parts(dialect).search
    pieces: list[str] = []
    comments: list[tuple[int, int]] = []
    position = 0
    while match := search(text, position):
        start, end = match.span()
        first, filler = text[start], " "
        if first == "-":
            comments.append((start, end))
        elif first == ";":
            start += 1
        elif first == "/" and end - start == len("/*"):
            end = _comment_end(text, end, nested=dialect in _NESTS_COMMENTS)
        elif first not in "#\ufeff" and not text.startswith("{#", start):
            filler = "'"
        pieces += text[position:start], filler * (end - start)
        position = end
    pieces.append(text[position:])
    return Masked("".join(pieces), tuple(comments))


@cache
def _hidden_parts(dialect: Dialect) -> re.Pattern[str]:
    # Each part opens with a plain character, which lets the engine skip quickly to the next one.
    parts = ["\ufeff", r"\{\{[^{}]*+\}\}", r"\{%[^{}]*%\}", r"\{#[^{}]*#\}"]
    if dialect == "mysql":
        parts += [
            r"--(?:(?<!\S--)|(?!\S))[^\r\n]*",  # `5--3` is arithmetic.
            r"#[^\r\n]*",
            r"/\*M?!.*?(?:\*/|\Z)",  # Looks like a comment, but runs.
        ]
    else:
        parts.append(r"--[^\r\n]*")
    if dialect in ("postgres", "duckdb"):
        parts += [
            r"\$(?<![\w$]\$)((?:[^\W\d]\w*+)?)\$.*?(?:\$\1\$|\Z)",
            r";(?<=stdin;|STDIN;)\r?\n.*?(?:(?<=\n)\\\.|\Z)",  # The rows of a COPY.
            _quoted("'", backslash=True, after=r"(?<=\W[eE]')"),
        ]
    if dialect == "sqlite":
        parts.append(r"\[[^\[\]\r\n]*+\]")
    parts += [_quoted(quote, backslash=dialect == "mysql") for quote in "'\""]
    return re.compile("|".join([*parts, _quoted("`", backslash=False), r"/\*"]), re.DOTALL)


def _quoted(quote: str, *, backslash: bool, after: str = "") -> str:
    """A quote that is still being typed ends with its line, and so spares the rest of the file.

    Text goes on over several lines only if its closing quote does not look like an opening one.
    """
    stop, escape = (rf"{quote}\\", rf"{quote * 2}|\\.") if backslash else (quote, quote * 2)
    one_line = rf"(?:[^{stop}\r\n]++|{escape})*+"
    many_lines = rf"(?:[^{stop}]++|{escape})*+"
    unclosed = r"[^\r\n]*?(?=;?(?:[\r\n]|\Z))"
    return rf"{quote}{after}(?:{one_line}{quote}|{many_lines}{quote}(?![\w%])|{unclosed})"


def _comment_end(text: str, position: int, *, nested: bool) -> int:
    if not nested:
        close = text.find("*/", position)
        return len(text) if close < 0 else close + 2
    depth = 1
    for edge in _BLOCK_EDGE.finditer(text, position):
        depth += 1 if edge[0] == "/*" else -1
        if not depth:
            return edge.end()
    return len(text)
