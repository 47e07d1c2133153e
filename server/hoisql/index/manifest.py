"""The manifest: the one file that says which segments make up the index, and what they hold.

It is replaced atomically, after the segments that it names are whole. Whatever it does not name
is debris, and whatever differs from its description is damaged.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Literal, Self

from msgspec import DecodeError, Raw, Struct, msgpack

from hoisql.stores import write_atomically

Omission = Literal["sensitive", "view", "dates", "prose", "unreadable", "partial"]
"""Why some or all of a column's values are not in the index."""

Stamp = tuple[int, int, int]


class Piece(Struct, frozen=True, array_like=True, gc=False):
    """A sorted range of one segment's values."""

    segment: str
    start: int
    stop: int


class ColumnRecord(Struct, frozen=True, array_like=True, gc=False):
    table: str
    column: str
    version: str | None = None
    """Of the table's data, taken before the column was read."""
    read_at: float = 0
    read_seconds: float = 0
    omission: Omission | None = None
    pieces: tuple[Piece, ...] = ()
    samples: tuple[str, ...] = ()
    date_format: str | None = None

    @property
    def size(self) -> int:
        return sum(piece.stop - piece.start for piece in self.pieces)


class Layout(Struct, frozen=True, array_like=True):
    """Side by side: where each stretch of a segment starts, and the table that it belongs to."""

    starts: list[int]
    tables: list[str]


class Manifest(Struct, frozen=True):
    segments: dict[str, Stamp] = {}
    layouts: dict[str, Layout] = {}
    tables: dict[str, Raw] = {}
    """Their records, still encoded: most readers need only a few tables of thousands."""
    finished: bool = False
    """Every column has been read at least once."""

    @classmethod
    def of(cls, folder: Path, records: Iterable[ColumnRecord], finished: bool) -> Self:
        """With the segments as they now are in `folder`."""
        tables: dict[str, list[ColumnRecord]] = defaultdict(list)
        pieces: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for record in records:
            tables[record.table].append(record)
            for piece in record.pieces:
                pieces[piece.segment].append((piece.start, record.table))
        return cls(
            {name: written for name in pieces if (written := stamp(folder / name))},
            {name: _layout(starts) for name, starts in pieces.items()},
            {name: Raw(msgpack.encode(own)) for name, own in tables.items()},
            finished,
        )

    def records(self, table: str) -> list[ColumnRecord]:
        encoded = self.tables.get(table)
        return [] if encoded is None else msgpack.decode(encoded, type=list[ColumnRecord])


def manifest_path(folder: Path) -> Path:
    return folder / "manifest"


def stamp(path: Path) -> Stamp | None:
    """Changes when the file does. None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def read_manifest(folder: Path) -> Manifest:
    """A missing or damaged manifest describes an empty index."""
    try:
        content = manifest_path(folder).read_bytes()
        if content[:4] == _checksum(content[4:]):
            return msgpack.decode(content[4:], type=Manifest)
    except (OSError, DecodeError):
        pass
    return Manifest()


def write_manifest(folder: Path, manifest: Manifest) -> None:
    content = msgpack.encode(manifest)
    write_atomically(manifest_path(folder), _checksum(content) + content)


def _layout(pieces: list[tuple[int, str]]) -> Layout:
    firsts = [next(run) for _, run in groupby(sorted(pieces), key=lambda piece: piece[1])]
    return Layout([start for start, _ in firsts], [table for _, table in firsts])


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)
