"""Which columns are worth indexing, when to read one again, and how much of it to take."""

import time
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from hoisql.database import ColumnValues, Database
from hoisql.database.catalog import Catalog, Column, Table
from hoisql.database.errors import QueryError
from hoisql.index.manifest import ColumnRecord, Omission
from hoisql.index.profiles import are_dates, date_format
from hoisql.tasks import Task

INDEX_VALUES = 5_000_000
COLUMN_VALUES = 2_000_000
VALUE_LENGTH = 200

_PROSE_LENGTH = 120
_FIRST_LOOK = 20
_ALWAYS_ROOM = 200  # Even a full index takes the categories of the remaining columns.
_SAMPLES = 3
_DATES_READ = 20_000
_REST_FACTOR = 50
_UNVERSIONED_REST_SECONDS = 600


def candidate_columns(catalog: Catalog) -> Iterator[tuple[Table, Column, Omission | None]]:
    """The columns that may hold text, each with the reason not to read it, if there is one."""
    schemas_with_tables = {table.schema for table in catalog.tables if not table.is_view}
    for table in catalog.tables:
        # A view repeats its tables' values, unless views are all that the user has been given.
        repeats = table.is_view and table.schema in schemas_with_tables
        for column in table.columns:
            # SQLite has no date type, so its dates are text in a format that must be learned.
            if column.kind == "text" or (column.kind == "date" and catalog.dialect == "sqlite"):
                yield (
                    table,
                    column,
                    "sensitive" if column.sensitive else "view" if repeats else None,
                )


def due_at(record: ColumnRecord, version: str | None, is_server: bool) -> float:
    """When to read the column again. A server spends at most a fiftieth of its time on that."""
    rest = record.read_seconds * _REST_FACTOR
    if version is not None and version != record.version:
        return record.read_at + rest if is_server else 0
    if version is None or record.omission == "unreadable":
        return record.read_at + max(rest, _UNVERSIONED_REST_SECONDS if is_server else 0)
    return float("inf")


def read_column(
    database: Database, table: Table, column: Column, version: str | None, room: int, task: Task
) -> tuple[ColumnRecord, list[str]]:
    """The record and the values to index, given room for so many more in the index."""
    started = time.monotonic()
    record = ColumnRecord(table.name, column.name, version)
    try:
        record, values = _read(database, table, column, record, room, task)
    except QueryError:
        record, values = replace(record, omission="unreadable"), []
    return replace(record, read_at=time.time(), read_seconds=time.monotonic() - started), values


def _read(
    database: Database, table: Table, column: Column, record: ColumnRecord, room: int, task: Task
) -> tuple[ColumnRecord, list[str]]:
    found = database.distinct_values(table, column, _FIRST_LOOK, task)
    if column.kind == "date" or are_dates(found.values):
        if are_dates(found.values) and not (found.complete or date_format(found.values)):
            found = database.distinct_values(table, column, _DATES_READ, task)  # For a 13th day.
        layout = date_format(found.values)
        return replace(record, omission="dates", samples=_samples(found), date_format=layout), []
    if sum(map(len, found.values)) > _PROSE_LENGTH * len(found.values):
        return replace(record, omission="prose"), []
    if not found.complete:
        limit = min(max(room, _ALWAYS_ROOM), COLUMN_VALUES)
        found = database.distinct_values(table, column, limit, task)
    values = [value for value in found.values if len(value) <= VALUE_LENGTH]
    is_whole = found.complete and len(values) == len(found.values)
    return replace(
        record, omission=None if is_whole else "partial", samples=_samples(found)
    ), values


def _samples(found: ColumnValues) -> tuple[str, ...]:
    return tuple(
        islice((value for value in found.values if 0 < len(value) <= VALUE_LENGTH), _SAMPLES)
    )
