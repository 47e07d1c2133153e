"""What every source of suggestions is given, and what it gives back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from hoisql.database.catalog import Catalog
from hoisql.database.quoting import always_quoted, quote_name
from hoisql.index.values import ValueIndex
from hoisql.sql.completion.matching import Rank
from hoisql.sql.completion.typed import Typed
from hoisql.sql.sketch.pieces import walk
from hoisql.sql.sketch.place import Place

Kind = Literal["table", "column", "alias", "join", "value", "keyword", "function"]


class Suggestion(NamedTuple):
    rank: Rank
    kind: Kind
    label: str
    insert: str
    detail: str = ""


@dataclass(frozen=True)
class Request:
    text: str
    """The statement that `place` was read from."""
    typed: Typed
    place: Place
    catalog: Catalog
    index: ValueIndex

    @property
    def is_bare(self) -> bool:
        """What is typed has no quote and no qualifier, and so may be more than a name."""
        return not self.typed.quote and not self.place.piece.qualifier

    @cached_property
    def unresolved(self) -> dict[str, list[str]]:
        """By their qualifier, the selected columns that still wait for their table."""
        block, names = self.place.block, dict[str, list[str]]()
        for item in block.select_list():
            for piece in walk(item):
                is_known = (
                    block.relation(piece.qualifier)
                    if piece.qualifier
                    else block.fields_named(piece)
                )
                if piece.parts and piece.name != "*" and not is_known:
                    names.setdefault(piece.qualifier, []).append(piece.name)
        return names

    def quoted(self, name: str) -> str:
        """In quotes if it needs them, or if the user has opened some."""
        quote = always_quoted if self.typed.quote else quote_name
        return quote(name, self.catalog.dialect)

    def cased(self, keywords: str) -> str:
        """In lower case if that is how the statement begins."""
        return keywords.lower() if self._is_lower_case else keywords

    def fixed_words(self, kind: Kind, words: Iterable[str]) -> Iterator[Suggestion]:
        """Keywords and functions are well known, so only their beginnings find them."""
        typed = self.typed.text.upper()
        for word in words if self.is_bare else ():
            if word.startswith(typed):
                rank = Rank.EXACT if word == typed else Rank.START
                yield Suggestion(rank, kind, self.cased(word), self.cased(word))

    @cached_property
    def _is_lower_case(self) -> bool:
        return self.text.lstrip("( \t\r\n")[:1].islower()
