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
        self._manifest = manifest
        self._tables: dict[str, dict[str, ColumnRecord]] = {}
        self.finished = manifest.finished and len(self.segments) == len(manifest.segments)
        self.identity = tuple(self._stamps.values())

    @cached_property
    def columns(self) -> dict[ColumnName, ColumnRecord]:
        tables = self._manifest.tables
        return {(t, name): record for t in tables for name, record in self.table(t).items()}

    @property
    def is_empty(self) -> bool:
        return not any(map(self.table, self._manifest.tables))

    def table(self, name: str) -> dict[str, ColumnRecord]:
        """Its records, by column."""
        if name not in self._tables:
            self._tables[name] = {
                record.column: record
                for record in self._manifest.records(name)
                if all(piece.segment in self.segments for piece in record.pieces)
            }
        return self._tables[name]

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
        layout = self._manifest.layouts[segment]
        for number in self.segments[segment].values_of(term):
            table = layout.tables[bisect_right(layout.starts, number) - 1]
            for record in self.table(table).values():
                for piece in record.pieces:
                    if piece.start <= number < piece.stop and piece.segment == segment:
                        yield record, self.segments[segment].values[number]
