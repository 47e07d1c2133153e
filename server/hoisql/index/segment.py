"""A segment: one immutable, memory-mapped file that holds some values and finds them by hash.

Values that share a search key share one *term*, so a value that is in a thousand columns takes
one place in a bucket. Terms are numbered shortest first, which is also the order in a bucket.
"""

import mmap
import os
import struct
from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hoisql.index.hashes import Hashes, KeyHasher, Numbers, expand_ranges
from hoisql.tasks import Task
from hoisql.text.folding import search_key

MAX_VALUES = 2**20

# An entry is a hash whose low bits are replaced by the number of a term.
_TERM_BITS = np.uint64(MAX_VALUES - 1)
_SECTION_ENDS = struct.Struct("8Q")
_TERMS_AT_ONCE = 2048  # Their working arrays stay in the processor's cache.
_SEPARATOR = b"\xff"  # Never part of UTF-8.


class Texts:
    """A list of strings that stays on disk."""

    def __init__(self, offsets: memoryview, content: memoryview) -> None:
        self._offsets = offsets.cast("I")
        self._content = content

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, number: int) -> str:
        encoded = self._content[self._offsets[number] : self._offsets[number + 1] - 1]
        return str(encoded, "utf-8", "surrogatepass")

    def between(self, start: int, stop: int) -> list[str]:
        encoded = self._content[self._offsets[start] : self._offsets[stop]].tobytes()
        return [text.decode("utf-8", "surrogatepass") for text in encoded.split(_SEPARATOR)[:-1]]

    def starting_with(self, prefix: str, numbers: NDArray[np.uint32]) -> NDArray[np.intp]:
        """The positions in `numbers` of the texts that begin with the prefix."""
        content = np.frombuffer(self._content, np.uint8)
        starts = np.frombuffer(self._offsets, np.uint32)[numbers]
        positions = np.arange(len(numbers))
        for step, byte in enumerate(_encode(prefix)):  # A separator ends every comparison.
            same = content[starts + step] == byte
            starts, positions = starts[same], positions[same]
        return positions

    @staticmethod
    def pack(texts: Sequence[str]) -> tuple[memoryview, memoryview]:
        content = _SEPARATOR.join([*map(_encode, texts), b""])
        ends = np.flatnonzero(np.frombuffer(content, np.uint8) == _SEPARATOR[0]) + 1
        return np.append(0, ends).astype(np.uint32).data, memoryview(content)


class Segment:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            view = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        bounds = (_SECTION_ENDS.size, *_SECTION_ENDS.unpack_from(view))
        sections = [view[start:end] for start, end in pairwise(bounds)]
        entries, posting_starts, postings, terms, key_offsets, value_offsets, keys, values = (
            sections
        )
        self._entries = np.frombuffer(entries, np.uint64)
        self._posting_starts = posting_starts.cast("I")
        self._postings = postings.cast("I")
        self._terms = np.frombuffer(terms, np.uint32)
        self.keys = Texts(key_offsets, keys)
        self.values = Texts(value_offsets, values)

    def buckets(self, hashes: Hashes, limits: Numbers) -> tuple[Numbers, Numbers]:
        """The terms filed under each hash, up to its limit, and which hash found each."""
        starts, lasts = self._entries.searchsorted(hashes & ~_TERM_BITS), hashes | _TERM_BITS
        # Most buckets are empty, and need no second search.
        filled = (self._entries.take(starts, mode="clip") <= lasts).nonzero()[0]
        starts = starts[filled]
        sizes = self._entries.searchsorted(lasts[filled], "right") - starts
        positions, found_by = expand_ranges(starts, np.minimum(sizes, limits[filled]))
        return (self._entries[positions] & _TERM_BITS).astype(np.intp), filled[found_by]

    def values_of(self, term: int) -> Sequence[int]:
        """The numbers of the values that have this term, in rising order."""
        return self._postings[self._posting_starts[term] : self._posting_starts[term + 1]]

    def terms_of(self, start: int, stop: int) -> NDArray[np.uint32]:
        return self._terms[start:stop]

    def holds(self, value: str, start: int, stop: int) -> bool:
        """Whether the value is in this range, which must be sorted."""
        position = bisect_left(self.values, value, start, stop)
        return position < stop and self.values[position] == value


def write_segment(path: Path, values: Sequence[str], task: Task) -> None:
    """Values keep their order, and are known by their position. Raises OSError."""
    value_keys = [search_key(value) for value in values]
    keys = sorted(dict.fromkeys(value_keys), key=len)
    numbers = dict(zip(keys, range(len(keys)), strict=True))
    terms = np.fromiter(map(numbers.__getitem__, value_keys), np.uint32, len(values))
    del value_keys, numbers
    key_offsets, key_content = Texts.pack(keys)
    value_offsets, value_content = Texts.pack(values)
    sections = [  # Widest first, so that each is aligned.
        _entries(keys, task).data,
        np.append(0, np.bincount(terms).cumsum()).astype(np.uint32).data,
        terms.argsort(kind="stable").astype(np.uint32).data,
        terms.data,
        key_offsets,
        value_offsets,
        key_content,
        value_content,
    ]
    ends = np.cumsum([section.nbytes for section in sections]) + _SECTION_ENDS.size
    with open(path, "xb", opener=partial(os.open, mode=0o600)) as file:
        file.write(_SECTION_ENDS.pack(*ends))
        file.writelines(sections)
        file.flush()
        os.fsync(file.fileno())


def _entries(keys: Sequence[str], task: Task) -> Hashes:
    batches = []
    for start in range(0, len(keys), _TERMS_AT_ONCE):
        task.check()
        filed = KeyHasher(keys[start : start + _TERMS_AT_ONCE]).filed_under()
        hashes, owners = map(np.concatenate, zip(*filed, strict=True))
        batches.append(hashes & ~_TERM_BITS | (owners + start).astype(np.uint64))
    entries: Hashes = np.concatenate(batches)
    entries.sort()
    return entries


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
