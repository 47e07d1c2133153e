"""Has the model mend or refine a statement, at once or after the user has seen the difference."""

import uuid
from dataclasses import dataclass
from functools import partial

from hoisql.api.inputs import checked_question
from hoisql.errors import HoiSQLError
from hoisql.lsp.anchors import present_position
from hoisql.lsp.arguments import Outcome, Payload, Place
from hoisql.lsp.differences import differences
from hoisql.lsp.document import Document, Mark
from hoisql.lsp.editing import as_written, bare_statement, edit_document
from hoisql.lsp.features.approval import document_session
from hoisql.lsp.features.indexing import with_values
from hoisql.lsp.progress import progress
from hoisql.lsp.server import Server
from hoisql.lsp.snapshot import Snapshot
from hoisql.messages import tr
from hoisql.sql.comments import Question
from hoisql.sql.problems import Edit, apply_edits

_PREVIEWS_KEPT = 20


class Change(Place, frozen=True):
    instruction: str | None = None


class Preview(Payload, frozen=True):
    id: str
    summary: str
    before: str
    after: str


class PreviewId(Payload, frozen=True):
    id: str


@dataclass(frozen=True)
class _Revision:
    document: Document
    statement: Mark
    outcome: Outcome

    def edits(self, snapshot: Snapshot) -> list[Edit]:
        old = self.statement.original
        start = self.statement.unedited_start(snapshot.text)
        now = None if start is None else snapshot.statement_before(start)
        if now is None or (now.start, now.text) != (start, old):
            raise HoiSQLError("editor.statement_changed")
        return differences(old, as_written(self.outcome.sql, snapshot), offset=now.start)

    async def apply(self, server: Server) -> Outcome:
        await edit_document(server, self.document, tr("editor.revise"), self.edits)
        server.tell(self.outcome.summary)
        return self.outcome


async def revise(server: Server, change: Change) -> Outcome:
    revision = await _revision(server, change)
    return await revision.apply(server)


async def refine(server: Server, change: Change) -> Outcome:
    if not (change.instruction or "").strip():
        raise HoiSQLError("editor.no_instruction")
    return await revise(server, change)


async def preview(server: Server, change: Change) -> Preview:
    revision = await _revision(server, change)
    snapshot = revision.document.snapshot
    after = apply_edits(snapshot.text, revision.edits(snapshot))
    key = uuid.uuid4().hex
    server.previews[key] = partial(revision.apply, server)
    for old in list(server.previews)[:-_PREVIEWS_KEPT]:
        del server.previews[old]
    return Preview(key, revision.outcome.summary, snapshot.text, after)


async def apply_preview(server: Server, chosen: PreviewId) -> Outcome:
    if chosen.id not in server.previews:
        raise HoiSQLError("editor.preview_gone")
    return await server.previews.pop(chosen.id)()


async def _revision(server: Server, change: Change) -> _Revision:
    document = server.document(change.uri)
    snapshot = document.snapshot
    statement = snapshot.chosen_statement(present_position(snapshot, change))
    mark, question = document.mark(statement.start, statement.end), snapshot.question_of(statement)
    session = await document_session(server, document)
    call = partial(
        session.revise,
        statement.text,
        instruction=(change.instruction or "").strip() or None,
        question=_as_context(question),
    )
    async with progress(server, tr("editor.revising")) as task:
        answer = await with_values(server, session, call, task)
    sql = bare_statement(answer.sql, snapshot) + (";" if statement.text.endswith(";") else "")
    return _Revision(document, mark, Outcome(sql, answer.summary))


def _as_context(comment: Question | None) -> str | None:
    """A rule of `=` signs or a licence above the statement is no reason to refuse."""
    try:
        return checked_question(comment.text) if comment else None
    except HoiSQLError:
        return None
