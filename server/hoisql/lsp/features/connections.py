"""Lists, adds and selects connections."""

from contextlib import suppress

from hoisql.config.connections import ApprovalNeeded
from hoisql.config.definitions import SAMPLE
from hoisql.database import setup
from hoisql.errors import HoiSQLError
from hoisql.lsp.arguments import Named, Payload
from hoisql.lsp.features.approval import approved_session
from hoisql.lsp.progress import progress
from hoisql.lsp.server import Server, in_thread
from hoisql.lsp.sessions import Sessions
from hoisql.messages import tr


class Listed(Payload, frozen=True):
    name: str
    target: str
    selected: bool


class NewConnection(Payload, frozen=True):
    name: str
    target: str
    password: str | None = None


class Sample(Payload, frozen=True):
    connection: str
    text: str


async def connections(server: Server, _: Payload) -> list[Listed]:
    return await in_thread(_listed, server.sessions)


async def add_connection(server: Server, new: NewConnection) -> Listed:
    workspace = server.sessions.workspace
    async with progress(server, tr("editor.connecting", name=new.name)):
        await in_thread(setup.add_connection, new.name, new.target, new.password or None, workspace)
    server.sessions.forget()
    return await select_connection(server, Named(new.name))


async def select_connection(server: Server, chosen: Named) -> Listed:
    known = await in_thread(_listed, server.sessions)
    if not any(listed.selected and listed.name == chosen.name for listed in known):
        await approved_session(server, chosen.name)
        server.sessions.default = chosen.name
    connection = (await approved_session(server, None)).database.connection
    server.changed.set()
    return Listed(connection.name, connection.url, selected=True)


async def sample(server: Server, _: Payload) -> Sample:
    await select_connection(server, Named(SAMPLE))
    return Sample(SAMPLE, tr("editor.sample_script", name=SAMPLE))


def _listed(sessions: Sessions) -> list[Listed]:
    urls = {connection.name: connection.url for connection in sessions.named()}
    selected = None
    with suppress(HoiSQLError):
        try:
            default = sessions.connection(None)  # A path or a URL is in no list.
            selected, urls[default.name] = default.name, default.url
        except ApprovalNeeded as needed:
            selected = needed.name
    return [Listed(name, url, name == selected) for name, url in urls.items()]
