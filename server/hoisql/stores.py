"""Files on disk that several processes share, and that a crash must never leave half written."""

import glob
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from hoisql.errors import HoiSQLError
from hoisql.paths import make_private

_LOCK_WAIT_SECONDS = 30
_DRAFT = ".draft"
_DAMAGED = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
_UNWRITABLE = {
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR_FSYNC,
    sqlite3.SQLITE_IOERR_WRITE,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_READONLY_DIRECTORY,
}


@contextmanager
def open_cache(path: Path, schema: str) -> Iterator[sqlite3.Connection]:
    """One transaction on a cache store, whose `schema` is `CREATE ... IF NOT EXISTS` statements.

    Caches are never migrated: a new layout takes a new file name, and a damaged file starts empty.
    In a full or read-only folder, what is written is dropped and the work goes on.
    """
    try:
        with closing(_connect(path, schema)) as connection, connection:
            yield connection
    except sqlite3.DatabaseError as error:
        if _code(error) in _DAMAGED:
            with suppress(OSError):
                path.unlink()
        if _code(error) not in _UNWRITABLE:
            raise HoiSQLError("files.cache_failed", folder=path.parent, reason=error) from error


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def write_under_lock(path: Path, content: bytes) -> None:
    """For a user's own file. With its lock held, any draft is from a writer that was killed."""
    target = path.resolve()
    for abandoned in target.parent.glob(f".{glob.escape(target.name)}.*{_DRAFT}"):
        abandoned.unlink()
    target.touch()  # A new file gets the user's usual permissions.
    write_atomically(target, content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that takes the place of `path` if the block ends well. Raises OSError.

    Readers see the old content or the new one, whatever happens.
    """
    path = path.resolve()
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=_DRAFT)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield draft
            os.fsync(file)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _connect(path: Path, schema: str) -> sqlite3.Connection:
    """To a store in memory, if there can be none on disk."""
    with suppress(OSError, sqlite3.DatabaseError):
        make_private(path.parent)
        try:
            return _with_schema(path, schema)
        except sqlite3.DatabaseError as error:
            if _code(error) not in _DAMAGED:
                raise
        path.unlink(missing_ok=True)
        return _with_schema(path, schema)
    return _with_schema(":memory:", schema)


def _with_schema(path: Path | str, schema: str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS)
    try:
        connection.executescript(schema)
    except sqlite3.DatabaseError:
        connection.close()
        raise
    return connection


def _code(error: sqlite3.DatabaseError) -> int | None:
    return getattr(error, "sqlite_errorcode", None)  # Python's own errors have none.
