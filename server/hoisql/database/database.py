"""One database, as the rest of HoiSQL sees it."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from hoisql.config.definitions import Connection
from hoisql.config.settings import LimitSettings
from hoisql.database.catalog import Catalog, Column, Table
from hoisql.database.catalog_cache import SERVER_POLL_SECONDS, CatalogCache
from hoisql.database.distinct import ColumnValues, distinct_values
from hoisql.database.engines.files import file_version
from hoisql.database.engines.link import Link
from hoisql.database.errors import NotARead, QueryError, TimedOut, Unreachable
from hoisql.database.links import Links
from hoisql.database.reading import Batches, Result, read_all, read_capped
from hoisql.database.readonly import checked_read, one_statement, statement_text
from hoisql.database.reflection import TableId
from hoisql.paths import cache_dir, make_private
from hoisql.tasks import Task


class Database:
    """Thread-safe. It opens nothing until used, and holds no lock between operations."""

    def __init__(self, connection: Connection, limits: LimitSettings | None = None) -> None:
        self.connection = connection
        self.name = connection.name
        self.dialect = connection.address.dialect
        self.limits = limits or LimitSettings()
        # What may be seen is part of the name, so a new exclusion never meets an old index.
        seen = repr((connection.url, connection.include, connection.exclude, connection.sensitive))
        self._folder = cache_dir() / "databases" / hashlib.sha256(seen.encode()).hexdigest()[:20]
        self._links = Links(connection, self.dialect, self.limits.timeout_seconds)
        self._catalog = CatalogCache(connection, self.dialect, self._links, self._folder)
        self._statistics: dict[TableId, str] = {}
        self._next_statistics = 0.0

    @cached_property
    def cache_dir(self) -> Path:
        with suppress(OSError):  # Whoever writes there reports the failure.
            make_private(self._folder.parent)
            make_private(self._folder)
        return self._folder

    def catalog(self) -> Catalog:
        """From memory, else from disk, else reflected. `refresh_catalog` keeps it current."""
        return self._catalog.current()

    def refresh_catalog(self, force: bool = False) -> bool:
        """Whether it changed. Unless forced this is cheap, rare on a server, and quiet offline."""
        if force:
            self._next_statistics = 0
        return self._catalog.refresh(force)

    def run(self, sql: str, task: Task | None = None, max_rows: int | None = None) -> Result:
        """Run one statement that only reads."""
        cap = self.limits.max_rows if max_rows is None else min(max_rows, self.limits.max_rows)
        with self._checked(sql) as statement:
            return read_capped(self._links, statement, task or Task(), self.limits, max(cap, 0))

    @contextmanager
    def stream(self, sql: str, task: Task) -> Iterator[tuple[tuple[str, ...], Batches]]:
        """Like `run`, but gives the column names and every row, in batches."""
        with (
            self._checked(sql) as statement,
            read_all(self._links, statement, task, self.limits.timeout_seconds) as result,
        ):
            yield result

    def validate(self, sql: str) -> QueryError | None:
        """The engine's objection, or None if it accepts the statement. Nothing is executed.

        Raises NotARead or Unreachable when the engine cannot be asked. The objection is a
        TimedOut when compiling was given up.
        """
        statement = statement_text(sql, one_statement(sql, self.dialect))
        return self._links.use_unless_down(lambda link: link.validate(statement))

    def distinct_values(self, table: Table, column: Column, limit: int, task: Task) -> ColumnValues:
        seconds = self.limits.timeout_seconds
        return distinct_values(self._links, self.dialect, table, column, limit, task, seconds)

    def data_versions(self) -> dict[str, str | None]:
        """For each table, a token that changes when its rows may have. None if there is none."""
        tables = self.catalog().tables
        if (version := file_version(self.connection)) is not None:
            return dict.fromkeys([table.name for table in tables], version)
        if time.monotonic() >= self._next_statistics:
            self._next_statistics = time.monotonic() + SERVER_POLL_SECONDS
            with suppress(Unreachable, QueryError):
                self._statistics = self._links.use_unless_down(self._read_statistics)
        return {t.name: self._statistics.get((t.schema, t.bare_name)) for t in tables}

    def batch(self) -> AbstractContextManager[None]:
        """Put around many small calls, so that they share a connection even on DuckDB."""
        return self._links.batch()

    def close(self) -> None:
        self._links.close()

    def _read_statistics(self, link: Link) -> dict[TableId, str]:
        with link.guarded(Task(), self.limits.timeout_seconds):
            return link.data_versions()

    @contextmanager
    def _checked(self, sql: str) -> Iterator[str]:
        statement = checked_read(sql, self.dialect)
        try:
            yield statement
        except TimedOut:
            raise
        except QueryError:
            # If it does not even compile, that error has a position and can quote no cell.
            with suppress(NotARead, Unreachable):
                objection = self.validate(statement)
                if objection and not isinstance(objection, TimedOut):
                    self._catalog.doubt()  # It may name what a migration has just changed.
                    raise objection from None
            raise
