"""What the features share: the open documents, the sessions, the workers and the client."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from typing import Any, ParamSpec, TypeVar

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from hoisql.api.session import Session
from hoisql.errors import HoiSQLError
from hoisql.lsp.arguments import Outcome
from hoisql.lsp.document import Document
from hoisql.lsp.faults import explained
from hoisql.lsp.markup import inert
from hoisql.lsp.sessions import Sessions
from hoisql.lsp.transport import Transport, plain_converter
from hoisql.lsp.worker.host import Worker

P = ParamSpec("P")
T = TypeVar("T")

# Not the pool that reads stdin, and wide enough that a server which hangs starves nothing else.
_THREADS = ThreadPoolExecutor(max_workers=32)


async def in_thread(call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For all that reads a file, a database or an index: the event loop never waits."""
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_THREADS, partial(call, *args, **kwargs))


class Server(LanguageServer):
    sessions: Sessions
    """Set by `initialize`."""

    def __init__(self) -> None:
        super().__init__(
            "hoisql", version("hoisql"), protocol_cls=Transport, converter_factory=plain_converter
        )
        self.rich_client = False
        self.documents: dict[str, Document] = {}
        # Two workers, so that an index build never holds up a question.
        self.models = Worker(idle_seconds=600, niceness=2)
        self.indexer = Worker(idle_seconds=30, niceness=5)
        self.changed = asyncio.Event()
        """Set to have the connections looked at now rather than at the next round."""
        self.focused_uri: str | None = None
        self.ran_on: dict[str, Session] = {}
        """By connection name, for exporting a result whose database has no name of its own."""
        self.previews: dict[str, Callable[[], Awaitable[Outcome]]] = {}
        """What applies each revision that the user has been shown."""
        self._background: set[asyncio.Task[None]] = set()

    def supports(self, capability: str) -> Any:
        """Its value, by a dotted path. None if the client left out any part of that."""
        part: Any = self.client_capabilities
        for name in capability.split("."):
            part = getattr(part, name, None)
        return part

    def document(self, uri: str) -> Document:
        if uri not in self.documents:
            raise HoiSQLError("editor.not_open")
        return self.documents[uri]

    def connection_name(self, uri: str | None) -> str | None:
        document = self.documents.get(uri or "")
        return document.snapshot.connection_name if document else None

    async def session(self, document: Document) -> Session:
        """Never asks the user: raises ApprovalNeeded instead."""
        session = await in_thread(self.sessions.open, document.snapshot.connection_name)
        document.use_dialect(session.database.dialect)
        return session

    def tell(self, message: str, kind: lsp.MessageType = lsp.MessageType.Info) -> None:
        self.window_show_message(lsp.ShowMessageParams(kind, inert(message)))

    def in_background(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(self._finished)
        return task

    def stop_working(self) -> None:
        """The workers need no word: they end when their pipes close."""
        for task in self._background:
            task.cancel()

    def report_server_error(self, error: Exception, source: object) -> None:
        """pygls would show the error's own text. A request's error is already in its reply."""

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._background.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            message = str(explained(error))
            self.window_log_message(lsp.LogMessageParams(lsp.MessageType.Error, message))
