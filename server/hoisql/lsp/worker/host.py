"""The server's side of a worker: started on demand, stopped when idle, killed when stuck."""

import asyncio
import itertools
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from hoisql.errors import Cancelled, HoiSQLError
from hoisql.lsp.worker.frames import HEADER, frame, pack_call
from hoisql.messages import language
from hoisql.tasks import Task

T = TypeVar("T")


class _Stopped(Exception):
    """The process was stopped on purpose, and not because of this job."""


class Worker:
    """A cancelled job gets `grace_seconds` to stop by itself, which keeps the models loaded."""

    def __init__(self, *, idle_seconds: float, niceness: int, grace_seconds: float = 10) -> None:
        self._idle_seconds = idle_seconds
        self._niceness = niceness
        self._grace_seconds = grace_seconds
        self._process: _Process | None = None
        self._starting = asyncio.Lock()

    async def run(self, call: Callable[..., T], task: Task) -> T:
        """`call(task=...)` in the worker, reporting to `task`. The call may be made twice."""
        packed = pack_call(call)
        while True:
            async with self._starting:
                if self._process is None or self._process.ended:
                    child = await self._start()
                    self._process = _Process(child, self._idle_seconds, self._grace_seconds)
            with suppress(_Stopped):
                result: T = await self._process.run(packed, task)
                return result

    async def stop(self) -> None:
        """Frees its memory now. Jobs that are still wanted start again in a new process."""
        if process := self._process:
            process.stop()
            await asyncio.shield(process.listening)

    async def _start(self) -> asyncio.subprocess.Process:
        # -P: a Python file in the user's folder must never be imported.
        command = [sys.executable, "-P", "-m", "hoisql.lsp.worker", str(self._niceness)]
        pipe = asyncio.subprocess.PIPE
        return await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)


class _Process:
    def __init__(
        self, child: asyncio.subprocess.Process, idle_seconds: float, grace_seconds: float
    ) -> None:
        assert child.stdin
        assert child.stdout
        self.ended = False
        self._child = child
        self._outgoing = child.stdin
        self._idle_seconds = idle_seconds
        self._grace_seconds = grace_seconds
        self._numbers = itertools.count()
        self._jobs: dict[int, tuple[asyncio.Future[Any], Task]] = {}
        self._idle_timer: asyncio.TimerHandle | None = None
        self._loop = asyncio.get_running_loop()
        self.listening = asyncio.create_task(self._listen(child.stdout))

    async def run(self, packed: bytes, task: Task) -> Any:
        if self._idle_timer:
            self._idle_timer.cancel()
        job, outcome = next(self._numbers), self._loop.create_future()
        self._jobs[job] = outcome, task
        self._outgoing.write(frame("start", job, (language(), packed)))
        try:
            return await outcome
        except asyncio.CancelledError:
            if not self.ended:
                self._outgoing.write(frame("cancel", job))
                self._loop.call_later(self._grace_seconds, self._stop_if_running, job)
            raise

    def stop(self) -> None:
        self._end(_Stopped())

    def _stop_if_running(self, job: int) -> None:
        if job in self._jobs:
            self.stop()

    async def _listen(self, incoming: asyncio.StreamReader) -> None:
        try:
            with suppress(asyncio.IncompleteReadError):
                while True:
                    (size,) = HEADER.unpack(await incoming.readexactly(HEADER.size))
                    self._receive(*pickle.loads(await incoming.readexactly(size)))
        finally:
            self._end(HoiSQLError("editor.worker_died"))
            await self._child.wait()

    def _receive(self, kind: str, job: int, content: Any) -> None:
        if job not in self._jobs:
            return
        outcome, task = self._jobs[job]
        if kind == "progress":
            with suppress(Cancelled):
                task.report(*content)
            return
        del self._jobs[job]
        if not outcome.done():
            (outcome.set_result if kind == "done" else outcome.set_exception)(content)
        if not self._jobs:
            self._idle_timer = self._loop.call_later(self._idle_seconds, self.stop)

    def _end(self, reason: Exception) -> None:
        self.ended = True
        self._outgoing.close()
        with suppress(ProcessLookupError):
            self._child.kill()
        for outcome, _ in self._jobs.values():
            if not outcome.done():
                outcome.set_exception(reason)
        self._jobs.clear()
