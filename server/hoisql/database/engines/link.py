"""What every engine provides: one open connection that can only read."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, ClassVar, NamedTuple

from hoisql.config.definitions import Connection
from hoisql.database.errors import QueryError, TimedOut
from hoisql.database.redaction import redact
from hoisql.database.reflection import Reflection, TableId
from hoisql.errors import HoiSQLError
from hoisql.tasks import Task

Row = tuple[Any, ...]

CONNECT_SECONDS = 10
LOCK_WAIT_SECONDS = 2
_INTERRUPT_AGAIN_SECONDS = 0.2


class Cursor(NamedTuple):
    columns: tuple[str, ...]
    fetch: Callable[[int], Sequence[Row]]


class Rejection(NamedTuple):
    """The engine's complaint about a statement, as opposed to trouble with the connection."""

    reason: str
    offset: int | None = None


class Link(ABC):
    """Used by one thread at a time. Only `interrupt` may be called from another."""

    driver_errors: ClassVar[tuple[type[Exception], ...]]
    linger_seconds: ClassVar[float] = 3
    """How long it may stay open and idle, to serve the next of a burst of small operations."""
    exact_text: ClassVar[str]
    """Makes `{}` text that equals only itself, whatever its collation."""

    def __init__(self, connection: Connection, seconds: float | None) -> None:
        """Connects. After `seconds` a server ends a statement itself, even if we have died."""
        self.connection = connection

    @abstractmethod
    def rows(self, sql: str) -> Sequence[Row]:
        """Run a statement of our own."""

    @abstractmethod
    def start(self, sql: str) -> Cursor:
        """Run the user's statement, under all the guards that the engine has."""

    @abstractmethod
    def prepare(self, sql: str) -> None:
        """Have the engine compile the statement, and run none of it."""

    @abstractmethod
    def interrupt(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def interpret(self, error: Exception, sql: str) -> Rejection | HoiSQLError:
        """What one of `driver_errors` means."""

    @abstractmethod
    def reflect(self) -> Reflection: ...

    @abstractmethod
    def schema_version(self) -> str:
        """Far cheaper than `reflect`, and changes whenever its result would."""

    def data_versions(self) -> dict[TableId, str]:
        """For the tables about whose changes a server keeps statistics."""
        return {}

    def validate(self, sql: str) -> QueryError | None:
        try:
            self.prepare(sql)
        except self.driver_errors as error:
            meaning = self.interpret(error, sql)
            if not isinstance(meaning, Rejection):
                raise meaning from None
            # Nothing ran, so the reason can quote no cell.
            return QueryError(meaning.reason, meaning.reason, meaning.offset)
        return None

    @contextmanager
    def guarded(self, task: Task, seconds: float, sql: str = "") -> Iterator[None]:
        """Work inside stops when cancelled or late, and fails only with our own errors."""
        late = threading.Event()
        try:
            with self.watched(task, seconds, late):
                yield
        except self.driver_errors as error:
            if not (late.is_set() or task.cancelled):
                meaning = self.interpret(error, sql)
                if isinstance(meaning, Rejection):
                    meaning = QueryError(meaning.reason, redact(meaning.reason, sql))
                raise meaning from None
        # An interrupted statement may also just end early, as MySQL's SLEEP does.
        task.check()
        if late.is_set():
            raise TimedOut(seconds)

    @contextmanager
    def watched(self, task: Task, seconds: float, late: threading.Event) -> Iterator[None]:
        woken, done = threading.Event(), threading.Event()

        def watch() -> None:
            if not woken.wait(seconds):
                late.set()
            # Repeated, since an interrupt that arrives before the statement does is lost.
            while not done.is_set():
                with suppress(HoiSQLError, *self.driver_errors):
                    self.interrupt()
                done.wait(_INTERRUPT_AGAIN_SECONDS)

        watcher = threading.Thread(target=watch, name="hoisql-watchdog", daemon=True)
        watcher.start()
        try:
            with task.on_cancel(woken.set):
                yield
        finally:
            done.set()
            woken.set()
            watcher.join()


def offset_at(sql: str, line: int, column: int) -> int:
    """Both count from 1."""
    return sum(len(text) + 1 for text in sql.split("\n")[: line - 1]) + column - 1
