"""Lists code actions. That never calls a model: an action that needs one is a command."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from lsprotocol import types as lsp

from hoisql.errors import HoiSQLError
from hoisql.lsp.arguments import Command, Named, Place
from hoisql.lsp.differences import differences
from hoisql.lsp.document import Document, Findings
from hoisql.lsp.editing import workspace_edit
from hoisql.lsp.features.diagnostics import NO_ROWS, RUN_FAILED, diagnostic, examine
from hoisql.lsp.features.fixes import ListedFix, WholeDocument
from hoisql.lsp.server import Server, in_thread
from hoisql.lsp.snapshot import Snapshot
from hoisql.messages import tr
from hoisql.sql.comments import Question
from hoisql.sql.problems import WRONG_ENTITIES, Edit, Problem
from hoisql.sql.statements import Statement

QUICK_FIX = lsp.CodeActionKind.QuickFix.value
REWRITE = lsp.CodeActionKind.RefactorRewrite.value
FIX_ALL = "source.fixAll.hoisql"
KINDS = [QUICK_FIX, REWRITE, FIX_ALL]

_WORTH_REVISING = {*WRONG_ENTITIES, RUN_FAILED, NO_ROWS}


async def code_actions(
    server: Server, params: lsp.CodeActionParams
) -> Sequence[lsp.CodeAction | lsp.Command]:
    document, only = server.document(params.text_document.uri), params.context.only

    def wanted(kind: str | None) -> bool:
        return not only or any(f"{kind}.".startswith(f"{prefix}.") for prefix in only)

    actions = []
    if wanted(QUICK_FIX) or wanted(REWRITE):
        actions += await _at_cursor(server, document, params)
    if only and wanted(FIX_ALL) and not document.snapshot.too_long:
        with suppress(HoiSQLError):  # Saving a file is no time to complain about its database.
            actions += await _fix_all(server, document)
    actions = [action for action in actions if wanted(action.kind)]
    return actions if _takes_literals(server) else [a.command for a in actions if a.command]


async def _at_cursor(
    server: Server, document: Document, params: lsp.CodeActionParams
) -> list[lsp.CodeAction]:
    snapshot = document.snapshot
    start, end = snapshot.positions.span(params.range)
    question = snapshot.question_in(start, end)
    actions = list(_for_question(snapshot, question)) if question else []
    if (
        question
        and end <= question.end
        and start >= question.start
        and not params.context.diagnostics
    ):
        return actions  # Asking a question never waits for a check.
    findings = document.findings or await examine(server, document)
    if findings.snapshot.version != snapshot.version:
        return actions
    actions += _for_problems(server, findings, start, end)
    if server.rich_client and not question and (statement := snapshot.statement_at(start)):
        refine = Command.ASK_TO_REFINE.call(tr("editor.refine"), _place(snapshot, statement))
        actions.append(_action(refine, REWRITE))
    return actions


def _for_question(snapshot: Snapshot, question: Question) -> Iterator[lsp.CodeAction]:
    place = _place(snapshot, question)
    yield _action(Command.GENERATE.call(tr("editor.generate"), place))
    if snapshot.answer_to(question):
        yield _action(Command.SAVE_EXAMPLE.call(tr("editor.save_example"), place))


def _for_problems(
    server: Server, findings: Findings, start: int, end: int
) -> Iterator[lsp.CodeAction]:
    snapshot = findings.snapshot
    statement = snapshot.statement_at(start)
    touched = [p for p in findings.problems if p.start <= end and start <= p.end]
    if findings.unapproved:
        title = tr("editor.approve", name=findings.unapproved)
        yield _action(Command.APPROVE.call(title, Named(findings.unapproved)))
    # Anywhere in a statement, its problems are near enough.
    nearby = [
        p for p in findings.problems if statement and statement.start <= p.start <= statement.end
    ]
    problems = touched or nearby
    for problem in problems:
        for fix in problem.fixes:
            action = _edit_action(server, snapshot, fix.title, QUICK_FIX, fix.edits)
            action.diagnostics = [diagnostic(snapshot, problem)]
            action.is_preferred = fix.safe or None
            yield action
    yield from _revisions(server, snapshot, problems)
    if problems and sum(any(fix.safe for fix in p.fixes) for p in findings.problems) > 1:
        yield _action(Command.FIX_ALL.call(tr("editor.fix_all"), WholeDocument(snapshot.uri)))


def _revisions(
    server: Server, snapshot: Snapshot, problems: list[Problem]
) -> Iterator[lsp.CodeAction]:
    serious = [p for p in problems if p.severity == "error" or p.code in _WORTH_REVISING]
    if not serious or not (statement := snapshot.statement_before(serious[0].start)):
        return
    place = _place(snapshot, statement)
    action = _action(Command.REVISE.call(tr("editor.revise"), place))
    action.diagnostics = [diagnostic(snapshot, p) for p in serious if p.start <= statement.end]
    yield action
    if server.rich_client:
        yield _action(Command.PREVIEW_REVISION.call(tr("editor.preview_revision"), place))


async def _fix_all(server: Server, document: Document) -> list[lsp.CodeAction]:
    session = await server.session(document)
    snapshot = document.snapshot
    edits = differences(snapshot.text, await in_thread(session.fix, snapshot.text, guess=False))
    return [_edit_action(server, snapshot, tr("editor.fix_all"), FIX_ALL, edits)] if edits else []


def _edit_action(
    server: Server, snapshot: Snapshot, title: str, kind: str, edits: Sequence[Edit]
) -> lsp.CodeAction:
    if _takes_literals(server):
        return lsp.CodeAction(title, kind, edit=workspace_edit(server, snapshot, edits))
    fix = ListedFix(snapshot.uri, snapshot.version, tuple(edits))
    return _action(Command.APPLY_FIX.call(title, fix), kind)


def _action(command: lsp.Command, kind: str = QUICK_FIX) -> lsp.CodeAction:
    return lsp.CodeAction(command.title, kind, command=command)


def _takes_literals(server: Server) -> bool:
    return bool(server.supports("text_document.code_action.code_action_literal_support"))


def _place(snapshot: Snapshot, part: Question | Statement) -> Place:
    return Place(snapshot.uri, snapshot.positions.position(part.start))
