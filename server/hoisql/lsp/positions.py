"""The one place where string offsets become LSP positions, and back."""

from bisect import bisect_right
from functools import cached_property

from lsprotocol import types as lsp

from hoisql.sql.problems import Edit
from hoisql.text.lines import line_starts

_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    """Of one text, in the encoding that the client chose.

    >>> Positions("-- 😀\\nđi", "utf-16").position(4)
    0:5
    >>> Positions("-- 😀\\nđi", "utf-8").offset(lsp.Position(1, 2))
    6
    """

    def __init__(self, text: str, encoding: str) -> None:
        self._text = text
        self._codec, self._unit_bytes = _UNITS[encoding]

    def position(self, offset: int) -> lsp.Position:
        line = bisect_right(self._line_starts, offset) - 1
        return lsp.Position(line, self._width(self._text[self._line_starts[line] : offset]))

    def range(self, start: int, end: int) -> lsp.Range:
        return lsp.Range(self.position(start), self.position(end))

    def text_edit(self, edit: Edit) -> lsp.TextEdit:
        return lsp.TextEdit(self.range(edit.start, edit.end), edit.text)

    def offset(self, position: lsp.Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self._line_starts):
            return len(self._text)
        start, end, *_ = *self._line_starts[position.line : position.line + 2], len(self._text)
        line = self._text[start:end].rstrip("\r\n")
        lengths = range(1, len(line) + 1)
        return start + bisect_right(
            lengths, position.character, key=lambda n: self._width(line[:n])
        )

    def span(self, range_: lsp.Range) -> tuple[int, int]:
        first, second = self.offset(range_.start), self.offset(range_.end)
        return min(first, second), max(first, second)

    def _width(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit_bytes

    @cached_property
    def _line_starts(self) -> list[int]:
        return line_starts(self._text)
