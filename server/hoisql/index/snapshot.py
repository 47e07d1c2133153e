"""The index as it stood at one moment. It never changes, so threads share it freely."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from hoisql.index.manifest import ColumnRecord, manifest_path, read_manifest, stamp
from hoisql.index.segment import Segment

ColumnName = tuple[str, str]


class Snapshot:
    """Leaves out the columns of a damaged segment, so that the next refresh reads them again."""

    def __init__(self, folder: Path) -> None:
        self._stamps = {manifest_path(folder): stamp(manifest_path(folder))}
        manifest = read_manifest(folder)
        self.segments: dict[str, Segment] = {}
        for name, written in manifest.segments.items():
            self._stamps[folder / name] = stamp(folder / name)
            if self._stamps[folder / name] == written:
                with suppress(OSError):  # Another process has just replaced it.
                    self.segments[name] = Segment(folder / name)
        intact = len(self.segments) == len(manifest.segments)
        self.columns = {
            (record.table, record.column): record
            for record in manifest.columns
            if intact or all(piece.segment in self.segments for piece in record.pieces)
        }
        self.finished = manifest.finished and intact
        self.identity = tuple(self._stamps.values())

    def is_current(self) -> bool:
        return all(stamp(path) == seen for path, seen in self._stamps.items())

    def values(self, record: ColumnRecord) -> list[str]:
        values: list[str] = []
        for piece in record.pieces:
            values += self.segments[piece.segment].values.between(piece.start, piece.stop)
        return values

    def holds(self, record: ColumnRecord, value: str) -> bool:
        return any(self.segments[p.segment].holds(value, p.start, p.stop) for p in record.pieces)

    def stored(self, segment: str, term: int) -> Iterator[tuple[ColumnRecord, str]]:
        """The values that have this term, less those that a later segment has replaced."""
        starts, pieces = self._layouts[segment]
        for number in self.segments[segment].values_of(term):
            position = bisect_right(starts, number) - 1
            if position >= 0 and number < pieces[position][1]:
                yield pieces[position][2], self.segments[segment].values[number]

    @cached_property
    def _layouts(self) -> dict[str, tuple[list[int], list[tuple[int, int, ColumnRecord]]]]:
        pieces: dict[str, list[tuple[int, int, ColumnRecord]]] = {n: [] for n in self.segments}
        for record in self.columns.values():
            for piece in record.pieces:
                pieces[piece.segment].append((piece.start, piece.stop, record))
        for layout in pieces.values():
            layout.sort()
        return {name: ([start for start, _, _ in found], found) for name, found in pieces.items()}
