"""Applies fixes that need no model."""

from hoisql.errors import HoiSQLError
from hoisql.lsp.arguments import Payload
from hoisql.lsp.differences import differences
from hoisql.lsp.editing import edit_document
from hoisql.lsp.features.approval import document_session
from hoisql.lsp.features.diagnostics import require_checkable
from hoisql.lsp.server import Server, in_thread
from hoisql.lsp.snapshot import Snapshot
from hoisql.messages import tr
from hoisql.sql.problems import Edit


class WholeDocument(Payload, frozen=True):
    uri: str


class Fixed(Payload, frozen=True):
    fixes: int


class ListedFix(Payload, frozen=True):
    """For a client whose code actions can only be commands."""

    uri: str
    version: int
    edits: tuple[Edit, ...]


async def fix_all(server: Server, target: WholeDocument) -> Fixed:
    document = server.document(target.uri)
    session = await document_session(server, document)
    snapshot = document.snapshot
    require_checkable(snapshot)
    repaired = await in_thread(session.repair, snapshot.text, guess=False)
    if not repaired.applied:
        server.tell(tr("editor.nothing_to_fix"))
    edits = tuple(differences(snapshot.text, repaired.text))
    await apply_fix(server, ListedFix(target.uri, snapshot.version, edits))
    return Fixed(len(repaired.applied))


async def apply_fix(server: Server, fix: ListedFix) -> None:
    def plan(snapshot: Snapshot) -> tuple[Edit, ...]:
        if snapshot.version != fix.version:
            raise HoiSQLError("editor.statement_changed")
        return fix.edits

    await edit_document(server, server.document(fix.uri), tr("editor.fix"), plan)
