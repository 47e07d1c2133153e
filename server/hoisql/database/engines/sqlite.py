"""SQLite. Opening it read-only is not enough, since ATTACH and VACUUM INTO still write files."""

import hashlib
import os
import re
import sqlite3
import threading
import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from hoisql.config.definitions import Connection
from hoisql.database.effects import is_reading_pragma
from hoisql.database.engines.files import existing_file
from hoisql.database.engines.link import LOCK_WAIT_SECONDS, Cursor, Link, Rejection, Row
from hoisql.database.engines.sqlite_schema import reflect_sqlite
from hoisql.database.errors import NotARead, Unreachable
from hoisql.database.readonly import first_word
from hoisql.database.reflection import Reflection
from hoisql.errors import Cancelled, HoiSQLError
from hoisql.tasks import Task

_STEPS_BETWEEN_CHECKS = 500_000
_READING = {
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
}
# Virtual tables (json_each, FTS5, R*Tree) compile these for themselves, and a read never runs them.
_COMPILED_BY_MODULES = {sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE}
_UNUSABLE = {
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_IOERR,
}
_SYNTAX = re.compile(r'near "(.*)": syntax error|unrecognized token: "(.*)"', re.DOTALL)


class SQLiteLink(Link):
    driver_errors = (sqlite3.Error, UnicodeError, MemoryError)
    linger_seconds = 1
    exact_text = "{} COLLATE BINARY"

    def __init__(self, connection: Connection, seconds: float | None) -> None:
        super().__init__(connection, seconds)
        path = existing_file(connection)
        try:
            self._db = sqlite3.connect(
                f"{path.as_uri()}?mode=ro&immutable={int(_is_sealed(path))}",
                uri=True,
                timeout=LOCK_WAIT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                cached_statements=0,
            )
        except sqlite3.Error as error:
            raise Unreachable("database.unusable_file", path=path, reason=error) from None
        self._db.text_factory = lambda data: data.decode(errors="replace")
        self._db.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        self._db.execute("PRAGMA query_only = ON")
        self._db.set_authorizer(_compiles_harmlessly)

    def rows(self, sql: str) -> list[Row]:
        return self._db.execute(sql).fetchall()

    def start(self, sql: str) -> Cursor:
        self._db.set_authorizer(_only_reads)
        cursor = self._db.execute(sql)
        return Cursor(tuple(column[0] for column in cursor.description or ()), cursor.fetchmany)

    def prepare(self, sql: str) -> None:
        is_explained = first_word(sql, "sqlite") == "explain"
        try:
            self._db.execute(sql if is_explained else f"EXPLAIN {sql}").close()
        except sqlite3.ProgrammingError as error:
            # Placeholders are counted only after the statement has compiled.
            if "bindings" not in str(error):
                raise NotARead("database.several_statements") from None

    def interrupt(self) -> None:
        self._db.interrupt()

    def close(self) -> None:
        self._db.close()

    def interpret(self, error: Exception, sql: str) -> Rejection | HoiSQLError:
        code = getattr(error, "sqlite_errorcode", 0)
        if code & 0xFF in {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED}:
            return Unreachable("database.locked", name=self.connection.name)
        if code in {sqlite3.SQLITE_AUTH, sqlite3.SQLITE_READONLY}:
            return NotARead("database.refused_by_engine")
        if code & 0xFF in {*_UNUSABLE, sqlite3.SQLITE_READONLY}:
            return Unreachable("database.unusable_file", path=self.connection.url, reason=error)
        reason = str(error) or "out of memory"
        return Rejection(reason, self._locate(reason, sql))

    def reflect(self) -> Reflection:
        return reflect_sqlite(self._db)

    def schema_version(self) -> str:
        # The schema's own counter would miss a file that was replaced by another.
        definitions = self.rows("SELECT sql FROM sqlite_master")
        return hashlib.sha256(repr(definitions).encode()).hexdigest()

    @contextmanager
    def watched(self, task: Task, seconds: float, late: threading.Event) -> Iterator[None]:
        """SQLite asks us whether to go on, which saves a thread and lets Ctrl+C through."""
        deadline = time.monotonic() + seconds

        def should_stop() -> bool:
            if time.monotonic() > deadline:
                late.set()
            return late.is_set() or task.cancelled

        self._db.set_progress_handler(should_stop, _STEPS_BETWEEN_CHECKS)
        try:
            with task.on_cancel(self.interrupt):
                yield
        except sqlite3.OperationalError as error:
            if str(error) == "interrupted" and not late.is_set():
                raise Cancelled from None
            raise
        finally:
            self._db.set_progress_handler(None, 0)

    def _locate(self, reason: str, sql: str) -> int | None:
        """SQLite names the token but not the place: find the shortest text that fails alike."""
        if reason == "incomplete input":
            return len(sql.rstrip())
        if not (match := _SYNTAX.fullmatch(reason)):
            return None
        token = match[1] or match[2]
        starts = [found.start() for found in re.finditer(re.escape(token), sql)]
        index = bisect_left(starts, True, key=lambda s: self._fails(sql[: s + len(token)], reason))
        return starts[index] if index < len(starts) else None

    def _fails(self, sql: str, reason: str) -> bool:
        try:
            self.prepare(sql)
        except sqlite3.Error as error:
            return str(error) == reason
        return False


def _is_sealed(path: Path) -> bool:
    """In a folder that we cannot write, a WAL database without a log opens only as immutable."""
    if os.access(path.parent, os.W_OK) or Path(f"{path}-wal").exists():
        return False
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, timeout=0)) as db:
            db.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorname in {"SQLITE_CANTOPEN", "SQLITE_READONLY_DIRECTORY"}
    return False


def _compiles_harmlessly(action: int, name: str | None, argument: str | None, *_: object) -> int:
    """Some pragmas act as soon as they are compiled."""
    if action == sqlite3.SQLITE_PRAGMA and not is_reading_pragma(name or "", argument is not None):
        return sqlite3.SQLITE_DENY
    return sqlite3.SQLITE_OK


def _only_reads(action: int, name: str | None, argument: str | None, *_: object) -> int:
    if action in {*_READING, *_COMPILED_BY_MODULES, sqlite3.SQLITE_PRAGMA}:
        return _compiles_harmlessly(action, name, argument)
    return sqlite3.SQLITE_DENY
