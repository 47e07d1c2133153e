"""Changes a document through the client, as it is by the time the work is done."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from hoisql.errors import HoiSQLError
from hoisql.lsp.document import Document
from hoisql.lsp.server import Server
from hoisql.lsp.snapshot import Snapshot
from hoisql.sql.problems import Edit
from hoisql.sql.statements import split_statements

_ATTEMPTS = 5
_SYNC_SECONDS = 0.5


def workspace_edit(server: Server, snapshot: Snapshot, edits: Sequence[Edit]) -> lsp.WorkspaceEdit:
    """Tied to the snapshot's version, if the client can refuse an edit that came too late."""
    text_edits = [snapshot.positions.text_edit(edit) for edit in edits]
    if not server.supports("workspace.workspace_edit.document_changes"):
        return lsp.WorkspaceEdit(changes={snapshot.uri: text_edits})
    target = lsp.OptionalVersionedTextDocumentIdentifier(snapshot.uri, snapshot.version)
    return lsp.WorkspaceEdit(document_changes=[lsp.TextDocumentEdit(target, text_edits)])


async def edit_document(
    server: Server, document: Document, label: str, plan: Callable[[Snapshot], Sequence[Edit]]
) -> None:
    """Applies what `plan` makes of the latest text, and plans again if typing got there first."""
    async with document.editing:
        await _catch_up(document)
        for _ in range(_ATTEMPTS):
            if not document.is_open:
                raise HoiSQLError("editor.not_open")
            snapshot = document.snapshot
            edits = [e for e in plan(snapshot) if e.text != snapshot.text[e.start : e.end]]
            if not edits:
                return
            document.synced.clear()
            if await _apply(server, workspace_edit(server, snapshot, edits), label):
                return
            await _catch_up(document)
            if document.snapshot.version == snapshot.version:
                break
    raise HoiSQLError("editor.edit_refused")


def bare_statement(sql: str, snapshot: Snapshot) -> str:
    """Without its `;`, and without comments around it, which would be read as questions."""
    statements = split_statements(sql, snapshot.dialect)
    return sql[statements[0].start : statements[-1].end].removesuffix(";")


def as_written(sql: str, snapshot: Snapshot) -> str:
    return sql.replace("\r\n", "\n").replace("\n", snapshot.line_end)


async def _apply(server: Server, edit: lsp.WorkspaceEdit, label: str) -> bool:
    try:
        result = await server.workspace_apply_edit_async(lsp.ApplyWorkspaceEditParams(edit, label))
    except JsonRpcException:
        return False
    return result.applied


async def _catch_up(document: Document) -> None:
    """A client may confirm an edit first, and report the changed text a moment later."""
    with suppress(TimeoutError):
        await asyncio.wait_for(document.synced.wait(), _SYNC_SECONDS)
    document.synced.set()
