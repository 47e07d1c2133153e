"""Builds the index and the embeddings ahead of need, while questions keep working."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import TypeVar

from hoisql.api.session import Session
from hoisql.errors import HoiSQLError
from hoisql.lsp.arguments import InDocument
from hoisql.lsp.features.approval import approved_session
from hoisql.lsp.progress import progress
from hoisql.lsp.server import Server, in_thread
from hoisql.messages import tr
from hoisql.tasks import Task

T = TypeVar("T")

_PATIENCE_SECONDS = 10
_REST_AFTER_FAILURE_SECONDS = 60
_REST_AFTER_CANCEL_SECONDS = 3600
_REST_PER_SECOND_WORKED = 2  # A database that never stops changing must not fill a processor.


class Indexing:
    """The background work for one session."""

    def __init__(self, server: Server, session: Session) -> None:
        self.problem: str | None = None
        self._server = server
        self._session = session
        self._building: asyncio.Task[None] | None = None
        self._started = 0.0
        self._rest_until = 0.0
        self._is_quick = True
        self._warmed_for: str | None = None

    @property
    def busy(self) -> bool:
        return self._building is not None and not self._building.done()

    async def keep_fresh(self) -> None:
        if time.monotonic() >= self._rest_until:
            await self._start_if_due()

    async def catch_up(self, task: Task) -> None:
        """A question waits for a build that takes seconds, since its answer is better for it."""
        if not self._is_quick:
            return
        await self._start_if_due()
        patience = self._started + _PATIENCE_SECONDS - time.monotonic()
        if self._building and self.busy and patience > 0:
            task.report(_title(self._session))
            await asyncio.wait([self._building], timeout=patience)

    def warm_up(self, schema_version: str) -> None:
        """Loads the encoder and embeds the schema, so that the first hover is quick."""
        if self._warmed_for != schema_version:
            self._warmed_for = schema_version
            self._server.in_background(self._prepare())

    async def _start_if_due(self) -> None:
        if not self.busy and await in_thread(self._session.values.is_due) and not self.busy:
            self._started = time.monotonic()
            self._building = self._server.in_background(self._build())

    async def _build(self) -> None:
        try:
            async with progress(self._server, _title(self._session), quiet=True) as task:
                await self._server.indexer.run(self._session.index, task)
        except asyncio.CancelledError:
            self._rest(_REST_AFTER_CANCEL_SECONDS, is_quick=False)
            raise
        except HoiSQLError as error:
            self.problem = str(error)
            self._rest(_REST_AFTER_FAILURE_SECONDS, is_quick=False)
        else:
            self.problem, seconds = None, time.monotonic() - self._started
            self._rest(_REST_PER_SECOND_WORKED * seconds, is_quick=seconds < _PATIENCE_SECONDS)

    def _rest(self, seconds: float, *, is_quick: bool) -> None:
        self._rest_until, self._is_quick = time.monotonic() + seconds, is_quick
        self._server.changed.set()

    async def _prepare(self) -> None:
        with suppress(HoiSQLError):  # The first question meets the same failure, and reports it.
            async with progress(self._server, tr("editor.preparing"), quiet=True) as task:
                await self._server.models.run(self._session.prepare, task)


@lru_cache(maxsize=64)
def indexing_of(server: Server, session: Session) -> Indexing:
    return Indexing(server, session)


async def with_values(server: Server, session: Session, call: Callable[..., T], task: Task) -> T:
    """Runs work that looks up values in the models' worker."""
    await indexing_of(server, session).catch_up(task)
    return await server.models.run(call, task)


async def reindex(server: Server, where: InDocument) -> bool:
    session = await approved_session(server, server.connection_name(where.uri))
    async with progress(server, _title(session)) as task:
        await server.indexer.run(partial(session.index, force=True), task)
        await in_thread(session.database.refresh_catalog, force=True)
    server.changed.set()
    server.tell(tr("editor.indexed", name=session.database.name))
    return True


def _title(session: Session) -> str:
    return tr("editor.indexing", name=session.database.name)
