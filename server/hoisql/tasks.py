"""Progress and cancelling for long work."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from hoisql.errors import Cancelled

Listener = Callable[[str, float | None], None]


class Task:
    """Handed to long work, which reports through it and stops when another thread cancels it."""

    def __init__(self, listener: Listener | None = None) -> None:
        self._listener = listener
        self._cancelled = threading.Event()
        self._interrupts: list[Callable[[], object]] = []

    def report(self, message: str, fraction: float | None = None) -> None:
        """Say what is happening and, if known, how much of it is done. Raises if cancelled."""
        self.check()
        if self._listener:
            self._listener(message, fraction)

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def cancel(self) -> None:
        self._cancelled.set()
        for interrupt in self._interrupts.copy():
            interrupt()

    @contextmanager
    def on_cancel(self, interrupt: Callable[[], object]) -> Iterator[None]:
        """While inside, `cancel` also calls `interrupt`: the way to stop a blocking call."""
        self._interrupts.append(interrupt)
        try:
            self.check()
            yield
        finally:
            self._interrupts.remove(interrupt)
