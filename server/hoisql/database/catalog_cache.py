"""The catalog, kept in memory and on disk, and read again only when the schema has changed."""

import hashlib
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from hoisql.config.definitions import Connection
from hoisql.database import reflection, sensitive
from hoisql.database.catalog import Catalog, Dialect
from hoisql.database.engines.files import file_version
from hoisql.database.engines.link import Link
from hoisql.database.errors import QueryError, Unreachable
from hoisql.database.links import Links
from hoisql.paths import make_private
from hoisql.tasks import Task

SERVER_POLL_SECONDS = 15
_REFLECTION_SECONDS = 300
# However slow a server is, our checks take no more than this share of its time.
_MAX_LOAD = 0.01


@dataclass(frozen=True)
class _Entry:
    schema_version: str
    catalog: Catalog


class CatalogCache:
    def __init__(
        self, connection: Connection, dialect: Dialect, links: Links, folder: Path
    ) -> None:
        self._connection = connection
        self._dialect = dialect
        self._links = links
        self._path = folder / f"catalog-{_rules_version()}.msgpack"
        self._lock = threading.Lock()
        self._entry: _Entry | None = None
        self._file_version: str | None = None
        self._next_poll = 0.0

    def current(self) -> Catalog:
        if self._entry is None:
            with self._lock:
                if self._entry is None:
                    self._load()
        assert self._entry
        return self._entry.catalog

    def refresh(self, force: bool) -> bool:
        before = self.current().fingerprint
        # Whoever holds the lock is already at it, and unless forced we need not wait.
        if (force or self._is_due()) and self._lock.acquire(blocking=force):
            try:
                self._update(self._entry, force)
            finally:
                self._lock.release()
        return self.current().fingerprint != before

    def doubt(self) -> None:
        """The next `refresh` asks the server, however lately it was asked."""
        self._next_poll = 0

    def _load(self) -> None:
        stored = None
        with suppress(OSError, msgspec.DecodeError):
            stored = msgspec.msgpack.decode(self._path.read_bytes(), type=_Entry)
        if stored is None or file_version(self._connection) is not None:
            self._update(stored, force=False)
        else:
            self._entry = stored

    def _is_due(self) -> bool:
        version = file_version(self._connection)
        return (
            time.monotonic() >= self._next_poll
            if version is None
            else version != self._file_version
        )

    def _update(self, known: _Entry | None, force: bool) -> None:
        """With a catalog at hand, a database that is away is an error only when forced."""
        version, started = file_version(self._connection), time.monotonic()
        use = self._links.use if force else self._links.use_unless_down
        try:
            self._entry = use(lambda link: self._read(link, None if force else known))
        except (Unreachable, QueryError):
            if force or known is None:
                raise
            self._entry = known
            return
        self._file_version = version
        cost = time.monotonic() - started if self._entry is known else 0
        self._next_poll = time.monotonic() + max(SERVER_POLL_SECONDS, cost / _MAX_LOAD)
        if self._entry is not known:
            self._store()

    def _store(self) -> None:
        from hoisql.stores import write_atomically  # Slow to import, and rarely needed.

        with suppress(OSError):  # Without a cache we are only slower.
            make_private(self._path.parent.parent)
            make_private(self._path.parent)
            write_atomically(self._path, msgspec.msgpack.encode(self._entry))

    def _read(self, link: Link, known: _Entry | None) -> _Entry:
        with link.guarded(Task(), _REFLECTION_SECONDS):
            version = link.schema_version()
            if known and known.schema_version == version:
                return known
            reflected = link.reflect()
        catalog = reflection.build_catalog(reflected, self._connection, self._dialect)
        if self._entry and self._entry.catalog.fingerprint == catalog.fingerprint:
            catalog = self._entry.catalog  # Others cache by its identity.
        return _Entry(version, catalog)


def _rules_version() -> str:
    """A catalog stored under older rules could show a column that is now known to be sensitive."""
    sources = (Path(module.__file__ or "").read_bytes() for module in (reflection, sensitive))
    return hashlib.sha256(b"".join(sources)).hexdigest()[:8]
