"""Opening connections, and keeping one for a moment while small operations come in a burst."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from hoisql.config import secrets
from hoisql.config.definitions import Connection
from hoisql.database.catalog import Dialect
from hoisql.database.engines import link_class
from hoisql.database.engines.files import file_version
from hoisql.database.engines.link import Link
from hoisql.database.errors import LoginRefused, Unreachable

T = TypeVar("T")

_BATCH_GAP_SECONDS = 0.5
_MAX_PAUSE_SECONDS = 15
# Servers lock an account, or block a host, after a few wrong passwords, so this grows tenfold.
_FIRST_LOGIN_PAUSE_SECONDS = 30


class _Idle(NamedTuple):
    link: Link
    version: str | None
    until: float


class _Outage(NamedTuple):
    error: Unreachable
    circumstances: int
    since: float
    pause: float


class Links:
    """An idle link has no transaction open, and never ran a statement of the user's."""

    def __init__(self, connection: Connection, dialect: Dialect, seconds: float) -> None:
        self._connection = connection
        self._dialect = dialect
        self._seconds = seconds
        self._lock = threading.Lock()
        self._idle: _Idle | None = None
        self._closer: threading.Timer | None = None
        self._outage: _Outage | None = None
        self._batches = 0

    def open(self, *, timed: bool = True) -> Link:
        """A link for the caller alone, who closes it."""
        link = link_class(self._dialect)(self._connection, self._seconds if timed else None)
        self._outage = None
        return link

    def use(self, work: Callable[[Link], T]) -> T:
        version = file_version(self._connection)
        if link := self._take(version):
            try:
                return self._finish(link, version, work)
            except Unreachable as error:
                if error.key != "database.connection_lost":
                    raise
        return self._finish(self.open(), version, work)

    def use_unless_down(self, work: Callable[[Link], T]) -> T:
        """For work that nobody asked for: after a slow failure it fails at once for a while."""
        outage, started = self._outage, time.monotonic()
        if outage and outage.circumstances != self._circumstances():
            outage = None
        if outage and started < outage.since + outage.pause:
            raise outage.error.with_traceback(None)
        try:
            return self.use(work)
        except Unreachable as error:
            now = time.monotonic()
            pause = min(2 * (now - started), _MAX_PAUSE_SECONDS)
            if isinstance(error, LoginRefused):
                pause = max(_FIRST_LOGIN_PAUSE_SECONDS, 10 * outage.pause if outage else 0)
            self._outage = _Outage(error, self._circumstances(), now, pause)
            raise

    @contextmanager
    def batch(self) -> Iterator[None]:
        with self._lock:
            self._batches += 1
        try:
            yield
        finally:
            with self._lock:
                self._batches -= 1
                must_close = self._idle and not self._idle.link.linger_seconds
            if must_close:
                self.close()

    def close(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, None
        if idle:
            idle.link.close()

    def _circumstances(self) -> int:
        """A changed file or a new password is worth another try at once."""
        return hash((file_version(self._connection), secrets.password(self._connection)))

    def _take(self, version: str | None) -> Link | None:
        with self._lock:
            idle, self._idle = self._idle, None
        if idle and idle.version != version:
            idle.link.close()
            return None
        return idle.link if idle else None

    def _finish(self, link: Link, version: str | None, work: Callable[[Link], T]) -> T:
        try:
            result = work(link)
        except BaseException:
            link.close()
            raise
        with self._lock:
            seconds = link.linger_seconds or (_BATCH_GAP_SECONDS if self._batches else 0)
            if seconds and not self._idle:
                self._idle = _Idle(link, version, time.monotonic() + seconds)
                if not self._closer:
                    self._close_in(seconds)
                return result
        link.close()
        return result

    def _close_in(self, seconds: float) -> None:
        self._closer = threading.Timer(seconds, self._close_if_unused)
        self._closer.daemon = True
        self._closer.start()

    def _close_if_unused(self) -> None:
        with self._lock:
            self._closer = None
            if self._idle and (left := self._idle.until - time.monotonic()) > 0:
                self._close_in(left)
                return
        self.close()
