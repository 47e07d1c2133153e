"""Writes changed columns into new segments, and publishes them. One process at a time."""

import time
import uuid
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from hoisql.index.manifest import ColumnRecord, Manifest, Piece, manifest_path, write_manifest
from hoisql.index.segment import write_segment
from hoisql.index.snapshot import ColumnName, Snapshot
from hoisql.messages import tr
from hoisql.paths import make_private
from hoisql.tasks import Task

SEGMENT_CHARACTERS = 8_000_000
"""Bounds the memory of a build. With the overhead, it also keeps a segment under its limit."""

_VALUE_OVERHEAD = 8
_FIRST_PUBLISH_SECONDS = 3
_SMALL_SEGMENT = 50_000
_SMALL_SEGMENTS_KEPT = 2


@contextmanager
def exclusive(folder: Path, task: Task) -> Iterator[None]:
    """Waits for any other writer. The system drops the lock of a process that is killed."""
    from filelock import FileLock, Timeout

    lock = FileLock(make_private(folder).with_suffix(".lock"))
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            task.report(tr("values.waiting"))
    try:
        yield
    finally:
        lock.release()


class IndexWriter:
    """Readers see a column's old values until all of its new ones are on disk. Raises OSError."""

    def __init__(self, folder: Path, wanted: Collection[ColumnName], task: Task) -> None:
        self._folder = folder
        self._task = task
        self._published = Snapshot(folder)
        self._started = time.monotonic()
        self._publish_after: float = _FIRST_PUBLISH_SECONDS
        self.records = {n: r for n, r in self._published.columns.items() if n in wanted}
        # What is now sensitive or excluded must leave the disk, and not only the manifest.
        self._tainted = {
            piece.segment
            for name, record in self._published.columns.items()
            if name not in wanted
            for piece in record.pieces
        }
        self._start_segment()

    def update(self, record: ColumnRecord, values: Sequence[str]) -> None:
        """Set a column's values. If it has only gained some, only those are written."""
        old = self.records.get((record.table, record.column))
        if old and old.pieces:
            added = set(values)
            kept = len(added) - old.size
            added.difference_update(self._published.values(old))
            if len(added) == kept:
                record, values = replace(record, pieces=old.pieces), list(added)
        self._append(record, sorted(values))
        if (elapsed := time.monotonic() - self._started) >= self._publish_after:
            self._publish_after = 2 * elapsed  # Each makes a segment, and segments slow a search.
            self._publish(self._published.finished)

    def finish(self) -> None:
        self._publish(finished=True)
        if wasteful := self._wasteful_segments():
            for record in list(self.records.values()):
                self._move_out(record, wasteful)
            self._publish(finished=True)

    def sweep(self) -> None:
        """Delete what the published manifest does not name."""
        for path in self._folder.iterdir():
            if path != manifest_path(self._folder) and path.name not in self._published.segments:
                with suppress(OSError):  # Windows keeps a file that a reader has mapped.
                    path.unlink()

    def _publish(self, finished: bool) -> None:
        self._close_segment()
        write_manifest(self._folder, Manifest.of(self._folder, self.records.values(), finished))
        self._published = Snapshot(self._folder)
        self.sweep()

    def _append(self, record: ColumnRecord, values: Sequence[str]) -> None:
        pieces = list(record.pieces)
        start = len(self._values)
        for value in values:
            if self._characters >= SEGMENT_CHARACTERS:
                pieces.append(Piece(self._segment, start, len(self._values)))
                self._close_segment()
                start = 0
            self._values.append(value)
            self._characters += len(value) + _VALUE_OVERHEAD
        pieces.append(Piece(self._segment, start, len(self._values)))
        filled = tuple(piece for piece in pieces if piece.stop > piece.start)
        self.records[record.table, record.column] = replace(record, pieces=filled)

    def _start_segment(self) -> None:
        self._segment = f"{uuid.uuid4().hex}.segment"
        self._values: list[str] = []
        self._characters = 0

    def _close_segment(self) -> None:
        if self._values:
            write_segment(self._folder / self._segment, self._values, self._task)
            self._start_segment()

    def _wasteful_segments(self) -> set[str]:
        """Those that are half dead, and the small ones once there are enough to slow a search."""
        live: Counter[str] = Counter()
        for record in self.records.values():
            for piece in record.pieces:
                live[piece.segment] += piece.stop - piece.start
        segments = self._published.segments
        wasteful = {name for name in live if live[name] * 2 <= len(segments[name].values)}
        small = {name for name in live if live[name] < _SMALL_SEGMENT}
        if len(small) > _SMALL_SEGMENTS_KEPT:
            wasteful |= small
        return wasteful | (self._tainted & live.keys())

    def _move_out(self, record: ColumnRecord, segments: set[str]) -> None:
        if moving := tuple(piece for piece in record.pieces if piece.segment in segments):
            staying = tuple(piece for piece in record.pieces if piece.segment not in segments)
            values = self._published.values(replace(record, pieces=moving))
            self._append(replace(record, pieces=staying), sorted(values))
