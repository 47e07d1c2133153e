"""The hashes under which a search key is filed, and those under which it is looked for.

Every hash is computed for many keys at once, in NumPy. Each kind serves one way of typing:

- the whole key without its spaces, and the same less one letter: equal, or one edit apart;
- MinHash bands over letter trigrams: several edits apart, or the words in another order;
- the key without its title, such as `Quận`;
- runs of up to three words: a part of a value;
- the first letters of the words: initials.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from hoisql.text.titles import without_title

Hashes = NDArray[np.uint64]
Numbers = NDArray[np.intp]
Owned = tuple[Hashes, Numbers]
"""Hashes, and for each the number of the key that it came from."""

_RUN_WORDS = 3
TYPO_LETTERS = 4
"""The shortest key in which a typo can be told from another word."""
INITIALS_OF = ((0, 2), (1, 4), (2, 5))
"""Words skipped, and fewest words: a whole key, or a name of three words after a title."""

# MinHash is weak on short keys, and on keys that share most of their text with many others.
# Dropping each letter in turn finds one edit in those for certain.
_DROPPED_LETTERS = 48
_MINHASH_LETTERS = 8
_BANDS = 12
_ABBREVIATED = re.compile(r"[^aeiouy\x80-\U0010ffff]+")
_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, 2**64)
# Multiplying by one of these odd numbers mixes a hash's high bits, and keeps the kinds apart.
_WHOLE, _UNTITLED, _RUN, _INITIALS, _BAND = (
    np.uint64(pow(0xBF58476D1CE4E5B9, power, 2**64)) for power in range(1, 6)
)
_IS_VOWEL = np.array([not _ABBREVIATED.fullmatch(chr(code)) for code in range(129)])
_PERMUTATIONS = np.array([pow(_BASE, n + 2, 2**64) >> 32 | 1 for n in range(2 * _BANDS)], np.uint32)


class KeyHasher:
    """Hashes a batch of search keys."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys = keys
        text = "\n".join([*keys, ""]).encode("utf-32-le", "surrogatepass")
        codes = np.frombuffer(text, np.uint32)
        is_gap = (codes == ord(" ")) | (codes == ord("\n"))
        gaps = is_gap.nonzero()[0]
        self._letters = _Polynomial(codes[~is_gap])
        self._is_digit = self._letters.codes - np.uint32(ord("0")) < 10
        self._word_bounds = _after_zero(gaps - np.arange(len(gaps)))
        self._first_words = _after_zero((codes[gaps] == ord("\n")).nonzero()[0] + 1)
        bounds = self._word_bounds[self._first_words]
        self._starts, self._ends = bounds[:-1], bounds[1:]
        self._numbers = np.arange(len(keys))
        self._whole = self._letters.hash(self._starts, self._ends)

    def filed_under(self) -> list[Owned]:
        spellings = [self.whole(), self.shortened(), self.bands(), self._untitled()]
        return spellings + self._runs() + self._initials()

    def whole(self) -> Owned:
        return self._whole * _WHOLE, self._numbers

    def as_untitled(self) -> Owned:
        """Finds the keys that are these keys with a title."""
        return self._whole * _UNTITLED, self._numbers

    def as_initials(self) -> Owned:
        """Finds the keys whose initials these keys are."""
        return self._whole * _INITIALS, self._numbers

    def as_part(self) -> Owned:
        """Finds the keys that contain the first, or the last, words of these keys."""
        first, end = self._first_words[:-1], self._first_words[1:]
        long = (end - first > _RUN_WORDS).nonzero()[0]
        starts = np.concatenate((first, end[long] - _RUN_WORDS))
        ends = np.concatenate((np.minimum(end, first + _RUN_WORDS), end[long]))
        hashes = self._letters.hash(self._word_bounds[starts], self._word_bounds[ends])
        return hashes * _RUN, np.concatenate((self._numbers, long))

    def shortened(self) -> Owned:
        """Without one of the last letters. Digits stay: another number is another value."""
        lengths = self._ends - self._starts
        counts = np.minimum(lengths, _DROPPED_LETTERS) * (lengths >= TYPO_LETTERS)
        dropped, owners = expand_ranges(self._ends - counts, counts)
        is_letter = ~self._is_digit[dropped]
        dropped, owners = dropped[is_letter], owners[is_letter]
        hashes = self._letters.hash_without(self._starts[owners], self._ends[owners], dropped)
        return hashes * _WHOLE, owners

    def bands(self) -> Owned:
        """Locality-sensitive hashes: two rows of the key's MinHash signature in each."""
        owners = (self._ends - self._starts >= _MINHASH_LETTERS).nonzero()[0]
        if not len(owners):
            return self._whole[:0], owners
        counts = self._ends[owners] - self._starts[owners] - 2
        positions, _ = expand_ranges(self._starts[owners], counts)
        grams = self._letters.hash(positions, positions + 3) * _BAND >> np.uint64(32)
        permuted = _PERMUTATIONS[:, None] * grams.astype(np.uint32)
        rows = np.minimum.reduceat(permuted, counts.cumsum() - counts, axis=1).astype(np.uint64)
        bands = rows[:_BANDS] << np.uint64(32) | rows[_BANDS:]
        return bands.T.ravel() * _BAND, owners.repeat(_BANDS)

    def _untitled(self) -> Owned:
        several = (np.diff(self._first_words) > 1).nonzero()[0].tolist()
        bare = {n: name for n in several if (name := without_title(self._keys[n])) != self._keys[n]}
        hashes, _ = KeyHasher(list(bare.values())).as_untitled()
        return hashes, np.array(list(bare), np.intp)

    def _runs(self) -> list[Owned]:
        words = np.diff(self._first_words)
        runs = []
        for size in range(1, _RUN_WORDS + 1):
            counts = (words - size + 1) * (words > size)
            first, owners = expand_ranges(self._first_words[:-1], counts)
            hashes = self._letters.hash(self._word_bounds[first], self._word_bounds[first + size])
            runs.append((hashes * _RUN, owners))
        return runs

    def _initials(self) -> list[Owned]:
        """As `initials` spells them."""
        codes = self._letters.codes
        vowels = np.diff(
            _after_zero((_IS_VOWEL.take(codes, mode="clip")).cumsum())[self._word_bounds]
        )
        kept = np.append(self._is_digit | (vowels == 0).repeat(np.diff(self._word_bounds)), False)
        kept[self._word_bounds] = True
        initials = _Polynomial(codes[kept[:-1]])
        before = _after_zero(kept.cumsum())
        words = np.diff(self._first_words)
        found = []
        for skipped, fewest in INITIALS_OF:
            owners = (words >= fewest).nonzero()[0]
            starts = self._word_bounds[self._first_words[owners] + skipped]
            hashes = initials.hash(before[starts], before[self._ends[owners]])
            found.append((hashes * _INITIALS, owners))
        return found


def initials(words: Sequence[str]) -> str:
    """The first letter of each folded word. Digits stay, and so does a word without a vowel.

    >>> initials(["phuong", "12"]), initials(["tp", "ho", "chi", "minh"])
    ('p12', 'tphcm')
    """
    return "".join(map(_initial, words))


@lru_cache(maxsize=4096)
def _initial(word: str) -> str:
    if _ABBREVIATED.fullmatch(word):
        return word
    return word[:1] + "".join(letter for letter in word[1:] if "0" <= letter <= "9")


def expand_ranges(starts: Numbers, counts: Numbers) -> tuple[Numbers, Numbers]:
    """Every number of the ranges, and which range each belongs to.

    >>> expand_ranges(np.array([10, 20]), np.array([2, 1]))
    (array([10, 11, 20]), array([0, 0, 1]))
    """
    ranges = np.arange(len(counts)).repeat(counts)
    return np.arange(len(ranges)) + (starts - counts.cumsum() + counts)[ranges], ranges


class _Polynomial:
    """A rolling hash: after one pass over the text, any stretch of it is hashed in one step."""

    def __init__(self, codes: NDArray[np.uint32]) -> None:
        self.codes = codes
        self._sums = np.zeros(len(codes) + 1, np.uint64)
        powers, self._shifts = _powers(len(codes).bit_length())
        (codes * powers[: len(codes)]).cumsum(out=self._sums[1:])

    def hash(self, starts: Numbers, ends: Numbers) -> Hashes:
        hashes: Hashes = (self._sums[ends] - self._sums[starts]) * self._shifts[starts]
        return hashes

    def hash_without(self, starts: Numbers, ends: Numbers, dropped: Numbers) -> Hashes:
        heads = self._sums[dropped] - self._sums[starts]
        tails = (self._sums[ends] - self._sums[dropped + 1]) * np.uint64(_INVERSE)
        hashes: Hashes = (heads + tails) * self._shifts[starts]
        return hashes


@cache
def _powers(bits: int) -> tuple[Hashes, Hashes]:
    """The first `2**bits` powers of the base, and of its inverse."""
    powers, inverses = (np.full(2**bits, base, np.uint64).cumprod() for base in (_BASE, _INVERSE))
    return powers, inverses


def _after_zero(numbers: Numbers) -> Numbers:
    padded = np.zeros(len(numbers) + 1, np.intp)
    padded[1:] = numbers
    return padded
