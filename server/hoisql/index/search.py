"""Finds the stored values that resemble some phrases: buckets first, then edit distance."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from hoisql.database.catalog import Catalog
from hoisql.index.hashes import Hashes, KeyHasher, Numbers
from hoisql.index.likeness import ANY_WAY, Likeness, Looseness, key_likeness, spelling_agreement
from hoisql.index.manifest import ColumnRecord
from hoisql.index.matches import ValueMatch
from hoisql.index.segment import Segment
from hoisql.index.snapshot import ColumnName, Snapshot
from hoisql.text.folding import search_key

# Terms taken from one bucket. Buckets list the shortest first, and those are the closest.
_EQUAL_TERMS = 4
_NEAR_TERMS = 24
_INITIALS_TERMS = 100
_PART_TERMS = 8
_BAND_TERMS = 16
_BAND_CANDIDATES = 6
_COLUMNS_OF_A_VALUE = 100
_SCANNED_COLUMN = 1000


@dataclass(frozen=True)
class Phrase:
    text: str
    loosely: Looseness = ANY_WAY


class _Term(NamedTuple):
    likeness: Likeness
    key: str
    segment: str
    number: int


def search_phrases(
    snapshot: Snapshot,
    catalog: Catalog,
    phrases: Sequence[Phrase],
    terms: int,
    within: ColumnName | None = None,
) -> list[list[ValueMatch]]:
    """For each phrase, the values of its closest few `terms`, best first."""
    if not phrases:
        return []
    keys = [search_key(phrase.text) for phrase in phrases]
    found: list[list[_Term]] = [[] for _ in phrases]
    probes = _Probes(keys, [phrase.loosely for phrase in phrases])
    for name, segment in snapshot.segments.items():
        candidates = probes.candidates(segment)
        if within:
            candidates |= _terms_of_small_column(snapshot, within, name, len(keys))
        for asker, number in candidates:
            key = segment.keys[number]
            if keys[asker] and (likeness := key_likeness(keys[asker], key, phrases[asker].loosely)):
                found[asker].append(_Term(likeness, key, name, number))
    return [
        _matches(snapshot, catalog, phrase.text, close, terms, within) if close else []
        for phrase, close in zip(phrases, found, strict=True)
    ]


class _Probes:
    """The hashes to look under, computed once for all the segments."""

    def __init__(self, keys: Sequence[str], looseness: Sequence[Looseness]) -> None:
        hasher = KeyHasher(keys)
        kinds = (
            hasher.whole(),
            hasher.as_untitled(),
            hasher.shortened(),
            hasher.as_initials(),
            hasher.as_part(),
            hasher.bands(),
        )
        hashes, askers = map(np.concatenate, zip(*kinds, strict=True))
        kind = np.arange(len(kinds)).repeat([len(owners) for _, owners in kinds])
        limits = np.array([_bucket_limits(loosely) for loosely in looseness])[askers, kind]
        used = limits.nonzero()[0]
        used = used[hashes[used].argsort()]  # Searching in order touches less of the file.
        self._hashes: Hashes = hashes[used]
        self._askers: Numbers = askers[used]
        self._limits: Numbers = limits[used]
        self._is_band = kind[used] == len(kinds) - 1

    def candidates(self, segment: Segment) -> set[tuple[int, int]]:
        """Pairs of a phrase and a term that is worth comparing with it."""
        terms, probes = segment.buckets(self._hashes, self._limits)
        found = list(zip(self._askers[probes].tolist(), terms.tolist(), strict=True))
        is_band = self._is_band[probes]
        pairs = set(compress(found, (~is_band).tolist()))
        # A full bucket says only that many values share these letters, as after a common prefix.
        telling = is_band & (np.bincount(probes)[probes] < _BAND_TERMS)
        taken: dict[int, int] = defaultdict(int)
        for pair, _ in Counter(compress(found, telling.tolist())).most_common():
            if taken[pair[0]] < _BAND_CANDIDATES:
                taken[pair[0]] += 1
                pairs.add(pair)
        return pairs


@cache
def _bucket_limits(loosely: Looseness) -> tuple[int, ...]:
    """For each kind of hash, in the order in which `_Probes` lists them."""
    typos = "typo" in loosely
    return (
        _NEAR_TERMS if typos else _EQUAL_TERMS,
        _NEAR_TERMS,
        _NEAR_TERMS * typos,
        _INITIALS_TERMS * ("initials" in loosely),
        _PART_TERMS * ("part" in loosely),
        _BAND_TERMS * typos,
    )


def _terms_of_small_column(
    snapshot: Snapshot, name: ColumnName, segment: str, phrases: int
) -> set[tuple[int, int]]:
    """Other columns' values may fill the buckets, and a small column is quickly read whole."""
    record = snapshot.table(name[0]).get(name[1])
    if not record or record.size > _SCANNED_COLUMN:
        return set()
    return {
        (asker, term)
        for piece in record.pieces
        if piece.segment == segment
        for term in snapshot.segments[segment].terms_of(piece.start, piece.stop).tolist()
        for asker in range(phrases)
    }


def _matches(
    snapshot: Snapshot,
    catalog: Catalog,
    typed: str,
    close: list[_Term],
    wanted: int,
    within: ColumnName | None,
) -> list[ValueMatch]:
    matches: list[tuple[ValueMatch, int]] = []
    keys: set[str] = set()
    score = 1.0
    for term in sorted(close, key=lambda term: (-term.likeness[0], term.key)):
        if len(keys) >= wanted and term.likeness[0] < score:
            break
        score, kind = term.likeness
        for record, value in _visible(snapshot, catalog, term, within):
            keys.add(term.key)
            match = ValueMatch(
                record.table,
                record.column,
                value,
                round(score * spelling_agreement(typed, value), 3),
                mention=typed,
                end=len(typed),
                kind="exact" if value == typed else kind,
            )
            matches.append((match, record.size))
    # Among equals, the smaller column is the likelier: a province rather than a ward.
    matches.sort(key=lambda found: (-found[0].score, found[1]))
    return [match for match, _ in matches]


def _visible(
    snapshot: Snapshot, catalog: Catalog, term: _Term, within: ColumnName | None
) -> Iterator[tuple[ColumnRecord, str]]:
    columns: dict[str, int] = defaultdict(int)
    for record, value in snapshot.stored(term.segment, term.number):
        is_wanted = within is None or within == (record.table, record.column)
        if is_wanted and columns[value] < _COLUMNS_OF_A_VALUE and is_visible(record, catalog):
            columns[value] += 1
            yield record, value


def is_visible(record: ColumnRecord, catalog: Catalog) -> bool:
    """The index may be older than the catalog, which has the last word on what is shown."""
    table = catalog.table(record.table)
    column = table.column(record.column) if table else None
    return column is not None and not column.sensitive
