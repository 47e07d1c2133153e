"""Publishes the problems of a document, without ever running its SQL."""

import asyncio
from contextlib import suppress

from lsprotocol import types as lsp

from hoisql.config.connections import ApprovalNeeded
from hoisql.config.limits import MAX_CHECKED_DOCUMENT
from hoisql.errors import HoiSQLError
from hoisql.lsp.document import Document, Findings
from hoisql.lsp.server import Server, in_thread
from hoisql.lsp.snapshot import Snapshot
from hoisql.messages import tr
from hoisql.sql.problems import Problem
from hoisql.sql.statements import Statement

RUN_FAILED = "run-failed"
NO_ROWS = "no-rows"

_TYPING_PAUSE_SECONDS = 0.25
_MAX_SHOWN = 1000
_HEADS = (25, 200, 1600)  # In statements. The first fills a screen.
_SHARE_OF_A_HEAD = 0.25
_NOTICES = {NO_ROWS, "config.no_connection", "editor.too_long"}
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}


def refresh_diagnostics(server: Server, document: Document) -> None:
    """At once, unless the user is typing. A document is never checked twice at a time."""
    document.stale, document.findings = True, None
    if document.checking is None or document.checking.done():
        document.checking = server.in_background(_publish_until_fresh(server, document))


def note_run(
    server: Server, document: Document, sql: str, *, failure: str | None, empty: bool
) -> None:
    """What running a statement showed stays on it until it is edited or run again."""
    document.run_problems.pop(sql, None)
    first_line = len(sql.partition("\n")[0].rstrip())
    if failure:
        document.run_problems[sql] = Problem(0, first_line, "error", failure, code=RUN_FAILED)
    elif empty:
        message = tr("editor.no_rows")
        document.run_problems[sql] = Problem(0, first_line, "warning", message, code=NO_ROWS)
    refresh_diagnostics(server, document)


async def examine(server: Server, document: Document) -> Findings:
    try:
        session = await server.session(document)
        snapshot = document.snapshot
        require_checkable(snapshot)
        problems = await in_thread(session.check, snapshot.text)
    except HoiSQLError as error:
        unapproved = error.name if isinstance(error, ApprovalNeeded) else None
        return Findings(document.snapshot, _unusable(document.snapshot, error), unapproved)
    if document.run_problems:
        problems = problems + [
            ran.shifted(statement.start)
            for statement in snapshot.statements
            if (ran := document.run_problems.get(statement.text))
            and not _has_error(statement, problems)
        ]
    return Findings(snapshot, problems)


def require_checkable(snapshot: Snapshot) -> None:
    if snapshot.too_long:
        raise HoiSQLError("editor.too_long", limit=MAX_CHECKED_DOCUMENT)


def diagnostic(snapshot: Snapshot, problem: Problem) -> lsp.Diagnostic:
    is_notice = problem.code in _NOTICES
    return lsp.Diagnostic(
        range=snapshot.positions.range(problem.start, problem.end),
        message=problem.message,
        severity=lsp.DiagnosticSeverity.Information if is_notice else _SEVERITIES[problem.severity],
        code=problem.code or None,
        source="hoisql",
    )


async def _publish_until_fresh(server: Server, document: Document) -> None:
    if not document.reported:
        with suppress(HoiSQLError):  # The whole check meets it too, and says so.
            await _publish_heads(server, document)
    while document.stale:
        document.stale = False
        if document.typing:
            await asyncio.sleep(_TYPING_PAUSE_SECONDS)
            if document.stale:
                continue
            document.typing = False
        findings = await examine(server, document)
        document.findings = None if document.stale else findings
        _publish(server, document, findings)


async def _publish_heads(server: Server, document: Document) -> None:
    """A long file takes seconds at first, so its top goes ahead. No statement is analysed twice."""
    session = await server.session(document)
    for count in _HEADS:
        snapshot = document.snapshot
        if snapshot.too_long or count > _SHARE_OF_A_HEAD * len(snapshot.statements):
            return
        head = snapshot.text[: snapshot.statements[count].start]
        if problems := await in_thread(session.check, head):
            _publish(server, document, Findings(snapshot, problems))


def _publish(server: Server, document: Document, findings: Findings) -> None:
    snapshot = findings.snapshot
    if snapshot.version == document.snapshot.version:
        document.reported = True
        diagnostics = [diagnostic(snapshot, p) for p in findings.problems[:_MAX_SHOWN]]
        server.text_document_publish_diagnostics(
            lsp.PublishDiagnosticsParams(snapshot.uri, diagnostics, snapshot.version)
        )


def _has_error(statement: Statement, problems: list[Problem]) -> bool:
    return any(
        p.severity == "error" and statement.start <= p.start < statement.end for p in problems
    )


def _unusable(snapshot: Snapshot, error: HoiSQLError) -> list[Problem]:
    """Why nothing can be checked. With no database at all, a plain SQL file is left in peace."""
    if place := snapshot.directive or next((q for q in snapshot.questions if q.marked), None):
        return [Problem(place.start, place.end, "warning", str(error), code=error.key)]
    if error.key == "config.no_connection":
        return []
    first_line = snapshot.text.partition("\n")[0].rstrip()
    return [Problem(0, len(first_line), "warning", str(error), code=error.key)]
