"""Brings the index up to date with the database, column by column."""

import time
from functools import lru_cache
from pathlib import Path

from hoisql.database import Database
from hoisql.database.catalog import Catalog
from hoisql.errors import HoiSQLError
from hoisql.index.manifest import ColumnRecord
from hoisql.index.reading import INDEX_VALUES, candidate_columns, due_at, read_column
from hoisql.index.report import ColumnReport, IndexReport
from hoisql.index.snapshot import ColumnName, Snapshot
from hoisql.index.writer import IndexWriter, exclusive
from hoisql.messages import tr
from hoisql.tasks import Task


class RefreshPlan:
    """The work that one state of the schema and the data calls for."""

    def __init__(
        self, database: Database, catalog: Catalog, versions: dict[str, str | None]
    ) -> None:
        self._database = database
        self.catalog = catalog
        self.versions = versions
        self._candidates = list(candidate_columns(catalog))
        self._wanted = {(t.name, c.name): (t, c) for t, c, why in self._candidates if why is None}
        # Every question asks for both, and they go over every column.
        self.due_at = lru_cache(maxsize=1)(self._due_at)
        self.report = lru_cache(maxsize=1)(self._report)

    def run(self, folder: Path, task: Task, force: bool) -> int:
        """Returns the number of columns read."""
        try:
            with exclusive(folder, task), self._database.batch():
                writer = IndexWriter(folder, self._wanted, task)
                try:
                    return self._write(writer, task, force)
                finally:
                    writer.sweep()
        except OSError as error:
            raise HoiSQLError("files.cache_failed", folder=folder, reason=error) from error

    def _due_at(self, snapshot: Snapshot) -> float:
        """When the index next needs work, if the database stays as it is."""
        if not snapshot.finished or snapshot.columns.keys() != self._wanted.keys():
            return 0
        return min(map(self._column_due_at, snapshot.columns.values()), default=float("inf"))

    def _report(self, snapshot: Snapshot) -> IndexReport:
        columns = []
        for table, column, omission in self._candidates:
            record = snapshot.columns.get((table.name, column.name))
            if column.kind == "text":
                size, why = (record.size, record.omission) if record else (0, omission)
                columns.append(ColumnReport(table.name, column.name, size, why))
        return IndexReport(
            indexed=tuple(column for column in columns if column.values or not column.omission),
            left_out=tuple(column for column in columns if column.omission),
            values=sum(column.values for column in columns),
            columns_read=0,
        )

    def _write(self, writer: IndexWriter, task: Task, force: bool) -> int:
        due = [name for name in self._wanted if force or self._is_due(name, writer)]
        room = INDEX_VALUES - sum(record.size for record in writer.records.values())
        for done, name in enumerate(due):
            table, column = self._wanted[name]
            if not done or table.name != due[done - 1][0]:
                task.report(tr("values.reading", table=table.name), done / len(due))
            room += writer.records[name].size if name in writer.records else 0
            version = self.versions.get(table.name)
            record, values = read_column(self._database, table, column, version, room, task)
            writer.update(record, values)
            room -= len(values)
        writer.finish()
        return len(due)

    def _is_due(self, name: ColumnName, writer: IndexWriter) -> bool:
        record = writer.records.get(name)
        return record is None or self._column_due_at(record) <= time.time()

    def _column_due_at(self, record: ColumnRecord) -> float:
        is_server = self.catalog.dialect not in ("sqlite", "duckdb")
        return due_at(record, self.versions.get(record.table), is_server)
