"""Streams a whole result to a file, past the row cap."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from hoisql.database import Database
from hoisql.errors import HoiSQLError
from hoisql.messages import tr
from hoisql.results.formats import WRITERS
from hoisql.stores import replacing
from hoisql.tasks import Task


def export_result(database: Database, sql: str, path: Path, task: Task) -> int:
    """The number of rows written. After a failure or a cancel, `path` is as it was."""
    write = WRITERS.get(path.suffix.lower())
    if write is None:
        raise HoiSQLError("results.unknown_format", path=path, known=", ".join(WRITERS))
    count = 0
    with database.stream(sql, task) as (columns, batches):

        def rows() -> Iterator[Sequence[object]]:
            nonlocal count
            for batch in batches:
                yield from batch
                count += len(batch)
                task.report(tr("results.exporting", count=count))

        try:
            with replacing(path) as draft:
                write(draft, columns, rows())
        except OSError as error:
            raise HoiSQLError("results.cannot_write", path=path, reason=error.strerror) from error
    return count
