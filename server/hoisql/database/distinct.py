"""The distinct values of a column, computed by the engine within a budget."""

from dataclasses import dataclass

from hoisql.database.catalog import Column, Dialect, Table
from hoisql.database.engines.link import Link
from hoisql.database.errors import TimedOut
from hoisql.database.links import Links
from hoisql.database.quoting import always_quoted, table_path
from hoisql.database.sensitive import looks_like_a_secret
from hoisql.errors import HoiSQLError
from hoisql.tasks import Task

_MAX_SCANNED_ROWS = 5_000_000
_SAMPLE_ROWS = 20_000
_ROWS_PER_VALUE = 1000
_MAX_CHARACTERS = 500
_TOO_LONG = "(too long to index)"


@dataclass(frozen=True)
class ColumnValues:
    values: list[str]
    """The most frequent first."""
    complete: bool
    """The column holds nothing else, apart from NULL."""


def distinct_values(
    links: Links,
    dialect: Dialect,
    table: Table,
    column: Column,
    limit: int,
    task: Task,
    seconds: float,
) -> ColumnValues:
    if column.sensitive:
        raise HoiSQLError("database.sensitive_column", table=table.name, column=column.name)
    if column.kind != "text" and dialect != "sqlite":  # Only SQLite keeps text under any type.
        return ColumnValues([], complete=False)

    def read(link: Link, scanned: int) -> ColumnValues:
        sql = _query(link, dialect, table, column, scanned + 1, limit + 1)
        with link.guarded(task, seconds, sql):
            rows = link.rows(sql)
        found = [value for value, _ in rows if value is not None]
        values = [value for value in found[:limit] if _is_usable(value)]
        saw_all = len(rows) <= limit + 1 and sum(count for _, count in rows) <= scanned
        return ColumnValues(values, saw_all and len(values) == len(found))

    budget = min(_MAX_SCANNED_ROWS, max(_SAMPLE_ROWS, limit * _ROWS_PER_VALUE))
    try:
        return links.use(lambda link: read(link, budget))
    except TimedOut:
        if budget == _SAMPLE_ROWS:
            raise
        return links.use(lambda link: read(link, _SAMPLE_ROWS))


def _query(
    link: Link, dialect: Dialect, table: Table, column: Column, rows: int, values: int
) -> str:
    source = ".".join(always_quoted(part, dialect) for part in table_path(table))
    # Qualified, since SQLite takes a bare quoted name for a string once its column is dropped.
    text = link.exact_text.format(f"t.{always_quoted(column.name, dialect)}")
    short = f"CASE WHEN length(v) > {_MAX_CHARACTERS} THEN '{_TOO_LONG}' ELSE v END"
    return (
        f"SELECT {short}, COUNT(*) FROM (SELECT {text} AS v FROM {source} t LIMIT {rows}) scanned "
        f"GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {values + 1}"
    )


def _is_usable(value: object) -> bool:
    return isinstance(value, str) and value != _TOO_LONG and not looks_like_a_secret(value)
