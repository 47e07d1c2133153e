"""Watches the connections in use: their configuration, their schema and their data."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from hoisql.api.session import Session
from hoisql.config.connections import ApprovalNeeded
from hoisql.errors import HoiSQLError
from hoisql.lsp.document import Document
from hoisql.lsp.features.diagnostics import refresh_diagnostics
from hoisql.lsp.features.examples import BrokenExamples
from hoisql.lsp.features.indexing import indexing_of
from hoisql.lsp.features.status import Status, model_status
from hoisql.lsp.server import Server, in_thread

# A round costs a few `stat` calls. `Database` itself limits how often a server is asked.
_ROUND_SECONDS = 2
_AFTER_DIAGNOSTICS_SECONDS = 0.5


@dataclass(frozen=True)
class _Sighting:
    """Diagnostics are published again whenever this changes."""

    status: Status
    session: Session | None = None
    index_version: Hashable = None


class Upkeep:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._visits: dict[str | None, asyncio.Task[None]] = {}
        self._sightings: dict[str | None, _Sighting] = {}
        self._announced: Status | None = None

    async def run(self) -> None:
        """Each connection has its own task, so that one which hangs holds up no other."""
        server, broken_examples = self._server, BrokenExamples(self._server)
        while True:
            server.changed.clear()
            names = {d.snapshot.connection_name for d in server.documents.values()}
            if server.rich_client:
                names.add(server.connection_name(server.focused_uri))
            for name in names:
                if name not in self._visits:
                    self._visits[name] = server.in_background(self._visit(name))
            self._announce()
            await broken_examples.publish()
            with suppress(TimeoutError):
                await asyncio.wait_for(server.changed.wait(), _ROUND_SECONDS)

    async def _visit(self, name: str | None) -> None:
        try:
            sighting = await in_thread(self._look, name)
            if sighting.session and not sighting.status.problem:
                sighting = await self._tend_index(name, sighting, sighting.session)
        finally:
            del self._visits[name]
        if sighting != self._sightings.get(name):
            self._sightings[name] = sighting
            for document in self._documents(name):
                refresh_diagnostics(self._server, document)
            if sighting.session and sighting.status.schema_version:
                self._server.in_background(_warm_completion(sighting.session))
        self._announce()

    def _look(self, name: str | None) -> _Sighting:
        try:
            session = self._server.sessions.open(name)
        except HoiSQLError as error:
            connection = error.name if isinstance(error, ApprovalNeeded) else None
            return _Sighting(Status(model_status(), connection, problem=str(error)))
        database, problem, schema_version, index_version = session.database, None, None, None
        try:
            schema_version = f"{database.connection.url} {session.catalog().fingerprint}"
            if database.refresh_catalog():
                return self._look(name)
            index_version = session.values.version
        except HoiSQLError as error:
            problem = str(error)
        index = session.values.state
        status = Status(
            model_status(), database.name, database.dialect, problem, index, schema_version
        )
        return _Sighting(status, session, index_version)

    async def _tend_index(self, name: str | None, seen: _Sighting, session: Session) -> _Sighting:
        indexing = indexing_of(self._server, session)
        with suppress(HoiSQLError):  # The next round says what is wrong.
            await indexing.keep_fresh()
        asked = any(q.marked for d in self._documents(name) for q in d.snapshot.questions)
        if asked and seen.status.index == "ready" and not indexing.busy:
            indexing.warm_up(seen.status.schema_version or "")
        index = "indexing" if indexing.busy else seen.status.index
        problem = None if index == "ready" else indexing.problem
        status = msgspec.structs.replace(seen.status, index=index, problem=problem)
        return _Sighting(status, session, seen.index_version)

    def _documents(self, name: str | None) -> list[Document]:
        return [d for d in self._server.documents.values() if d.snapshot.connection_name == name]

    def _announce(self) -> None:
        server = self._server
        seen = self._sightings.get(server.connection_name(server.focused_uri))
        if server.rich_client and seen and seen.status != self._announced:
            self._announced = seen.status
            server.protocol.notify("hoisql/status", msgspec.to_builtins(seen.status))


async def _warm_completion(session: Session) -> None:
    """The first completion on a catalog builds its tables of names and joins."""
    await asyncio.sleep(_AFTER_DIAGNOSTICS_SECONDS)
    for text in ("SELECT a", "SELECT * FROM a"):
        await in_thread(session.complete, text, len(text))
