"""Builds the index and the embeddings ahead of need, while questions keep working."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from hoisql.api.session import Session
from hoisql.errors import HoiSQLError
from hoisql.lsp.arguments import InDocument
from hoisql.lsp.features.approval import approved_session
from hoisql.lsp.progress import progress
from hoisql.lsp.server import Server, in_thread
from hoisql.messages import tr

_REST_AFTER_FAILURE_SECONDS = 60
_REST_AFTER_CANCEL_SECONDS = 3600
_REST_PER_SECOND_WORKED = 2


class Indexing:
    """The background work for one session."""

    def __init__(self, server: Server, session: Session) -> None:
        self.problem: str | None = None
        self._server = server
        self._session = session
        self._building: asyncio.Task[None] | None = None
        self._resting_until = 0.0
        self._warmed_for: str | None = None

    @property
    def busy(self) -> bool:
        return self._building is not None and not self._building.done()

    async def keep_fresh(self) -> None:
        if self.busy or time.monotonic() < self._resting_until:
            return
        if await in_thread(self._session.values.is_due) and not self.busy:
            self._building = self._server.in_background(self._build())

    def warm_up(self, schema_version: str) -> None:
        """Loads the encoder and embeds the schema, so that the first hover is quick."""
        if not self.busy and self._warmed_for != schema_version:
            self._warmed_for = schema_version
            self._server.in_background(self._prepare())

    async def _build(self) -> None:
        started, rest = time.monotonic(), float(_REST_AFTER_CANCEL_SECONDS)
        try:
            async with progress(self._server, _title(self._session), quiet=True) as task:
                await self._server.indexer.run(self._session.index, task)
            # A database that never stops changing must not keep a processor busy.
            self.problem, rest = None, _REST_PER_SECOND_WORKED * (time.monotonic() - started)
        except HoiSQLError as error:
            self.problem, rest = str(error), _REST_AFTER_FAILURE_SECONDS
        finally:
            self._resting_until = time.monotonic() + min(rest, _REST_AFTER_CANCEL_SECONDS)
            self._server.changed.set()

    async def _prepare(self) -> None:
        with suppress(HoiSQLError):  # The first question meets the same failure, and reports it.
            async with progress(self._server, tr("editor.preparing"), quiet=True) as task:
                await self._server.models.run(self._session.prepare, task)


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
