"""Finds names by what is typed, whatever its accents, letter case or separators."""

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from hoisql.text.identifiers import name_words

LIMIT = 200
_SHORTEST_INSIDE = 3

T = TypeVar("T")


class Rank(IntEnum):
    """How `khach_hang` is found: by `khachhang`, `kha`, `hang`, `kh` and `ach`."""

    EXACT = 0
    START = 1
    LATER_WORD = 2
    INITIALS = 3
    INSIDE = 4


class _Spelling(NamedTuple):
    letters: str
    spaced: str
    initials: str


class Matcher(Generic[T]):
    def __init__(self, items: Iterable[T], name: Callable[[T], str]) -> None:
        self._entries = [(*_spell(name(item)), item) for item in items]

    def find(self, typed: str) -> Iterator[tuple[Rank, T]]:
        """At most `LIMIT`, best first and otherwise in the order given.

        >>> [name for _, name in Matcher(["don_hang", "HàngHóa", "kho"], str).find("hang")]
        ['HàngHóa', 'don_hang']
        """
        return islice(self._find(_spell(typed)), LIMIT)

    def _find(self, typed: _Spelling) -> Iterator[tuple[Rank, T]]:
        key = typed.letters
        if not key:
            yield from ((Rank.START, item) for *_, item in self._entries)
            return
        rest = [entry for entry in self._entries if key in entry[0] or key in entry[2]]
        yield from ((Rank.EXACT, item) for letters, _, _, item in rest if letters == key)
        yield from ((Rank.START, e[3]) for e in rest if e[0].startswith(key) and e[0] != key)
        weaker: dict[Rank, list[T]] = {Rank.INITIALS: [], Rank.INSIDE: []}
        for letters, spaced, initials, item in rest:
            if letters.startswith(key):
                continue
            if typed.spaced in spaced:
                yield Rank.LATER_WORD, item
            elif initials.startswith(key):
                weaker[Rank.INITIALS].append(item)
            elif len(key) >= _SHORTEST_INSIDE and key in letters:
                weaker[Rank.INSIDE].append(item)
        yield from ((rank, item) for rank, items in weaker.items() for item in items)


def initials(name: str) -> str:
    return _spell(name).initials


@lru_cache(maxsize=65536)
def _spell(name: str) -> _Spelling:
    words = name_words(name)
    return _Spelling("".join(words), " " + " ".join(words), "".join(word[0] for word in words))
