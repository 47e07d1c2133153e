"""Files on disk that several processes share, and that a crash must never leave half written."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from hoisql.errors import HoiSQLError
from hoisql.paths import make_private

_LOCK_WAIT_SECONDS = 30
_DAMAGED = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


@contextmanager
def open_cache(path: Path, schema: str) -> Iterator[sqlite3.Connection]:
    """One transaction on a cache store, whose `schema` is `CREATE ... IF NOT EXISTS` statements.

    Caches are never migrated: a new layout takes a new file name, and a damaged file starts empty.
    """
    try:
        make_private(path.parent)
        with closing(_connect(path, schema)) as connection, connection:
            yield connection
    except (sqlite3.DatabaseError, OSError) as error:
        if _is_damage(error):
            path.unlink(missing_ok=True)
        raise HoiSQLError("files.cache_failed", folder=path.parent, reason=error) from error


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that takes the place of `path` if the block ends well. Raises OSError.

    Readers see the old content or the new one, whatever happens.
    """
    path = path.resolve()
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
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
    connection = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS)
    try:
        connection.executescript(schema)
    except sqlite3.DatabaseError as error:
        connection.close()
        if not _is_damage(error):
            raise
        path.unlink(missing_ok=True)
        return _connect(path, schema)
    return connection


def _is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", None) in _DAMAGED
