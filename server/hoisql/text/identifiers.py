"""The words in the name of a table or a column."""

import re
import unicodedata
from functools import lru_cache

from hoisql.text.folding import fold

_PIECES = re.compile(r"[^\W\d_]+|\d+")
_IRREGULAR = {"people": "person", "children": "child", "men": "man", "women": "woman"}


@lru_cache(maxsize=65536)
def name_words(name: str) -> tuple[str, ...]:
    """Folded, and split at separators, digits and changes of case.

    >>> name_words("MãKháchHàng"), name_words("XMLOrderIDs_2")
    (('ma', 'khach', 'hang'), ('xml', 'order', 'ids', '2'))
    """
    if name.isascii() and name.islower():  # As most are, and a schema has tens of thousands.
        return tuple(_PIECES.findall(name))
    pieces = _PIECES.findall(unicodedata.normalize("NFC", name))
    return tuple(fold(word) for piece in pieces for word in _split_at_capitals(piece))


@lru_cache(maxsize=65536)
def singular(word: str) -> str:
    """An English plural without its ending. No Vietnamese word ends in `s`.

    >>> [singular(word) for word in ("cities", "addresses", "status", "orders", "movies")]
    ['city', 'address', 'status', 'order', 'movie']
    """
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 3 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > 4 and not word.endswith(("ovies", "okies", "eries")):
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes", "tuses", "puses", "nuses", "roes")):
        return word[:-2]
    return word[:-1]


def _split_at_capitals(piece: str) -> list[str]:
    if piece.islower() or piece.isupper():
        return [piece]
    cuts = [0]
    for at in range(1, len(piece)):
        rest = piece[at + 1 : at + 3]
        ends_acronym = rest[:1].islower() and rest != "s"
        if piece[at].isupper() and (piece[at - 1].islower() or ends_acronym):
            cuts.append(at)
    return [piece[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]
