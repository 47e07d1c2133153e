"""The worker's side: a thread for each job, and an end as soon as the server's pipe closes."""

import os
import pickle
import sys
import threading
from contextlib import suppress
from typing import BinaryIO, NoReturn

from hoisql.errors import Cancelled
from hoisql.lsp.faults import explained
from hoisql.lsp.streams import take_stdio
from hoisql.lsp.worker.frames import HEADER, Kind, frame
from hoisql.messages import set_language
from hoisql.tasks import Task


class _Jobs:
    def __init__(self, outgoing: BinaryIO) -> None:
        self._outgoing = outgoing
        self._sending = threading.Lock()
        self._unpacking = threading.Lock()
        self._tasks: dict[int, Task] = {}

    def start(self, job: int, language: str, call: bytes) -> None:
        set_language(language)
        self._tasks[job] = Task(lambda *report: self._send("progress", job, report))
        threading.Thread(target=self._run, args=(job, call)).start()

    def cancel(self, job: int) -> None:
        if task := self._tasks.get(job):
            threading.Thread(target=task.cancel).start()  # It may wait on a database server.

    def _run(self, job: int, packed: bytes) -> None:
        try:
            with self._unpacking:  # So that two first jobs share one session.
                call = pickle.loads(packed)
            self._send("done", job, call(task=self._tasks[job]))
        except Cancelled as cancelled:
            self._send("failed", job, cancelled)
        except BaseException as error:  # A panic in a Rust library is no `Exception`.
            self._send("failed", job, explained(error))
        finally:
            del self._tasks[job]

    def _send(self, kind: Kind, job: int, content: object) -> None:
        with self._sending, suppress(BrokenPipeError):
            self._outgoing.write(frame(kind, job, content))
            self._outgoing.flush()


def main() -> NoReturn:
    incoming, outgoing = take_stdio()
    jobs = _Jobs(outgoing)
    try:
        while header := incoming.read(HEADER.size):
            kind, job, content = pickle.loads(incoming.read(*HEADER.unpack(header)))
            if kind == "start":
                jobs.start(job, *content)
            else:
                jobs.cancel(job)
    finally:
        os._exit(0)  # Also when the server was killed. No job is waited for.


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    main()
