"""Asks the user, once, before a connection that the workspace defines is contacted."""

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from hoisql.api.session import Session
from hoisql.config.connections import ApprovalNeeded, approve_connection
from hoisql.errors import Cancelled
from hoisql.lsp.arguments import Named
from hoisql.lsp.document import Document
from hoisql.lsp.markup import inert
from hoisql.lsp.server import Server, in_thread
from hoisql.messages import tr


async def approve(server: Server, connection: Named) -> bool:
    try:
        await approved_session(server, connection.name)
    except Cancelled:
        return False
    return True


async def approved_session(server: Server, name: str | None) -> Session:
    """For work that the user asked for. Declining cancels that work."""
    try:
        return await in_thread(server.sessions.open, name)
    except ApprovalNeeded as needed:
        if not await _agrees(server, needed):
            raise Cancelled from None
        await in_thread(approve_connection, needed.name, server.sessions.workspace, needed.target)
    server.changed.set()
    return await in_thread(server.sessions.open, name)


async def document_session(server: Server, document: Document) -> Session:
    session = await approved_session(server, document.snapshot.connection_name)
    document.use_dialect(session.database.dialect)
    return session


async def _agrees(server: Server, needed: ApprovalNeeded) -> bool:
    question = inert(tr("editor.approve_question", name=needed.name, target=needed.target))
    yes, no = (
        lsp.MessageActionItem(tr("editor.connect")),
        lsp.MessageActionItem(tr("editor.not_now")),
    )
    params = lsp.ShowMessageRequestParams(lsp.MessageType.Warning, question, [yes, no])
    try:
        choice = await server.window_show_message_request_async(params)
    except JsonRpcException:
        raise needed from None  # This client cannot ask. The error says how else to approve.
    return choice is not None and choice.title == yes.title
