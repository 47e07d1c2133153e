"""Running the user's statement, within its limits."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass

from hoisql.config.settings import LimitSettings
from hoisql.database.engines.link import Cursor, Link, Row
from hoisql.database.links import Links
from hoisql.tasks import Task

Batches = Iterator[Sequence[Row]]

_MAX_BATCH_ROWS = 5000
_BATCH_BYTES = 4_000_000


@dataclass(frozen=True)
class Result:
    columns: tuple[str, ...]
    rows: list[Row]
    truncated: bool
    """More rows exist than the row cap or the byte cap let through."""
    seconds: float


def read_capped(links: Links, sql: str, task: Task, limits: LimitSettings, max_rows: int) -> Result:
    rows: list[Row] = []
    size = 0
    with closing(links.open()) as link, link.guarded(task, limits.timeout_seconds, sql):
        started = time.perf_counter()
        cursor = link.start(sql)
        for batch in _batches(cursor, max_rows + 1):
            for row in batch:
                size += _size(row)
                if len(rows) == max_rows or size > limits.max_bytes:
                    return Result(cursor.columns, rows, True, time.perf_counter() - started)
                rows.append(row)
            task.check()
    return Result(cursor.columns, rows, False, time.perf_counter() - started)


@contextmanager
def read_all(
    links: Links, sql: str, task: Task, seconds: float
) -> Iterator[tuple[tuple[str, ...], Batches]]:
    """The time-out holds for each batch, so a long export goes on for as long as rows come."""

    def guarded(link: Link, batches: Batches) -> Batches:
        while True:
            with link.guarded(task, seconds, sql):
                batch = next(batches, None)
            if batch is None:
                return
            yield batch

    with closing(links.open(timed=False)) as link:
        with link.guarded(task, seconds, sql):
            cursor = link.start(sql)
        yield cursor.columns, guarded(link, _batches(cursor, _MAX_BATCH_ROWS))


def _batches(cursor: Cursor, most: int) -> Batches:
    """They start small and grow, so that huge rows never fill memory before they are noticed."""
    count = 1
    while batch := cursor.fetch(count):
        yield batch
        if len(batch) < count:
            return
        row_size = max(map(_size, batch[:: len(batch) // 8 + 1]))
        count = min(count * 16, most, _MAX_BATCH_ROWS, _BATCH_BYTES // (row_size + 1) + 1)


def _size(cells: Sequence[object]) -> int:
    size = 0
    for cell in cells:
        if isinstance(cell, str | bytes):
            size += len(cell)
        elif isinstance(cell, list | tuple | dict):
            size += len(repr(cell))
        else:
            size += 8
    return size
