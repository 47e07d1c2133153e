"""Writes hovers, in which a name, a value or a question is always shown as plain text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from lsprotocol import types as lsp

from hoisql.messages import tr

_SPECIAL = re.compile(
    r"[\\`*\[\]<>|&~#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=/)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)",
    re.IGNORECASE,
)
_MAX_LENGTH = 1000


@dataclass(frozen=True)
class Markup:
    """
    >>> markup = Markup(markdown=True)
    >>> print(markup.text("[a](b) *c* ho_ten"), markup.code("x`y"))
    \\[a\\](b) \\*c\\* ho_ten `` x`y ``
    """

    markdown: bool

    def text(self, text: str) -> str:
        return _SPECIAL.sub(r"\\\g<0>", _one_line(text)) if self.markdown else _one_line(text)

    def strong(self, text: str) -> str:
        return f"**{self.text(text)}**" if self.markdown else self.text(text)

    def quiet(self, text: str) -> str:
        return f"*{self.text(text)}*" if self.markdown and text else self.text(text)

    def code(self, text: str) -> str:
        text = _one_line(text) or "''"
        if not self.markdown:
            return text
        fence = "`" * (1 + max(map(len, re.findall("`*", text))))
        return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"

    def codes(self, texts: Iterable[str]) -> str:
        return ", ".join(map(self.code, texts))

    def link(self, text: str, uri: str) -> str:
        return f"[{self.text(text)}]({uri})" if self.markdown else self.text(text)

    def titled(self, title: str, content: str) -> str:
        return content and f"{self.strong(title)}: {content}"

    def lines(self, lines: Iterable[str]) -> str:
        return ("  \n" if self.markdown else "\n").join(filter(None, lines))

    def content(self, blocks: Iterable[str]) -> lsp.MarkupContent:
        kind = lsp.MarkupKind.Markdown if self.markdown else lsp.MarkupKind.PlainText
        return lsp.MarkupContent(kind, "\n\n".join(filter(None, blocks)))


def shortened(items: list[str], at_most: int) -> list[str]:
    if len(items) <= at_most + 1:
        return items
    return [*items[:at_most], tr("explanation.more", count=len(items) - at_most)]


def inert(message: str) -> str:
    """A notification is plain text, except that editors turn `[text](target)` into a link."""
    return message.replace("](", "]\u200b(")


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _MAX_LENGTH else line[:_MAX_LENGTH] + "…"
