"""Joins a `Task` to the editor's progress display and its cancel button."""

import asyncio
import threading
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from hoisql.lsp.markup import inert
from hoisql.lsp.server import Server
from hoisql.tasks import Task

request_token: ContextVar[lsp.ProgressToken | None] = ContextVar("request_token", default=None)
"""The `workDoneToken` of the request that is being served, until some work takes it."""

_QUIET_SECONDS = 0.5
_REPORT_GAP_SECONDS = 0.1


@asynccontextmanager
async def progress(server: Server, title: str, *, quiet: bool = False) -> AsyncIterator[Task]:
    """Cancelling the request or the progress cancels the caller, and the task with it.

    Work that the user did not ask for is `quiet`: it shows only if it takes a while.
    """
    loop = asyncio.get_running_loop()
    display = _Display(server, title)
    token = request_token.get()
    request_token.set(None)
    if token is not None:
        display.begin(token)
    showing = asyncio.create_task(display.show(_QUIET_SECONDS if quiet else 0))

    def listen(message: str, fraction: float | None) -> None:
        loop.call_soon_threadsafe(display.update, message, fraction)

    task = Task(listen)
    try:
        yield task
    except asyncio.CancelledError:
        threading.Thread(target=task.cancel).start()  # It may wait on a database server.
        raise
    finally:
        showing.cancel()
        display.end()


class _Display:
    def __init__(self, server: Server, title: str) -> None:
        self._server = server
        self._progress = server.work_done_progress
        self._title = inert(title)
        self._owner = asyncio.current_task()
        self._token: lsp.ProgressToken | None = None
        self._latest = lsp.WorkDoneProgressReport()
        self._updated = asyncio.Event()

    def begin(self, token: lsp.ProgressToken) -> None:
        self._token = token
        self._progress.begin(token, lsp.WorkDoneProgressBegin(self._title, cancellable=True))
        self._progress.tokens[token].add_done_callback(self._cancel)

    def update(self, message: str, fraction: float | None) -> None:
        percentage = None if fraction is None else min(100, max(0, round(fraction * 100)))
        self._latest = lsp.WorkDoneProgressReport(message=inert(message), percentage=percentage)
        self._updated.set()

    def end(self) -> None:
        if self._token is not None:
            self._progress.end(self._token, lsp.WorkDoneProgressEnd())

    async def show(self, delay: float) -> None:
        if self._token is None and self._server.supports("window.work_done_progress"):
            await asyncio.sleep(delay)
            token = str(uuid.uuid4())
            with suppress(JsonRpcException):
                await self._progress.create_async(token)
                self.begin(token)
        while self._token is not None:
            await self._updated.wait()
            self._updated.clear()
            self._progress.report(self._token, self._latest)
            await asyncio.sleep(_REPORT_GAP_SECONDS)

    def _cancel(self, _: object) -> None:
        if self._owner:
            self._owner.cancel()
