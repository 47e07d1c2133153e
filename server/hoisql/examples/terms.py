"""Terms as numbers, and a search by shared words that accents make no difference to."""

import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hoisql.text.folding import fold

Codes = NDArray[np.uint32]

_WORD = re.compile(r"[^\W_]+")


def encode_terms(terms: Iterable[str]) -> Codes:
    """Sorted and distinct, and the same in every process."""
    return np.array(sorted({zlib.crc32(term.encode()) for term in terms}), np.uint32)


def positions_in(known: Codes, codes: Codes) -> NDArray[np.intp]:
    """Where those of `codes` that are known stand in the sorted `known`."""
    starts = known.searchsorted(codes)
    return starts[known.searchsorted(codes, "right") > starts]


@dataclass(frozen=True)
class WordIndex:
    """TF-IDF over folded words and pairs of words. The encoder reads unaccented text poorly."""

    terms: Codes
    """Sorted, and repeated for each text that has the term."""
    rows: NDArray[np.int32]
    norms: NDArray[np.float64]

    @classmethod
    def build(cls, texts: Sequence[str]) -> "WordIndex":
        each = [_terms(text) for text in texts]
        terms = np.concatenate(each)
        rows = np.repeat(np.arange(len(texts), dtype=np.int32), [len(own) for own in each])
        _, which, counts = np.unique(terms, return_inverse=True, return_counts=True)
        squares = np.bincount(rows, _rarity(counts, len(texts))[which] ** 2, len(texts))
        order = np.argsort(terms, kind="stable")
        return cls(terms[order], rows[order], np.sqrt(squares).clip(min=1e-9))

    def similarity(self, text: str) -> NDArray[np.float64]:
        """The cosine to each text."""
        terms = _terms(text)
        starts, ends = self.terms.searchsorted(terms), self.terms.searchsorted(terms, "right")
        squares = _rarity(ends - starts, len(self.norms)) ** 2
        shared = np.zeros(len(self.norms))
        for start, end, square in zip(starts, ends, squares, strict=True):
            shared[self.rows[start:end]] += square
        return shared / self.norms / max(float(np.sqrt(squares.sum())), 1e-9)


def _terms(text: str) -> Codes:
    words = _WORD.findall(fold(text))
    return encode_terms([*words, *map(" ".join, pairwise(words))])


def _rarity(counts: NDArray[np.intp], total: int) -> NDArray[np.float64]:
    return 1 + np.log((1 + total) / (1 + counts))
