"""Saves a question and its SQL as one of the team's examples, and points out broken ones."""

from lsprotocol import types as lsp

from hoisql.errors import HoiSQLError
from hoisql.examples.saved import read_saved, saved_file
from hoisql.lsp.arguments import Payload, Place
from hoisql.lsp.features.approval import document_session
from hoisql.lsp.server import Server, in_thread
from hoisql.messages import tr


class Saved(Payload, frozen=True):
    uri: str
    line: int


async def save_example(server: Server, place: Place) -> Saved:
    document = server.document(place.uri)
    question = document.snapshot.chosen_question(place.position)
    statement = document.snapshot.answer_to(question)
    if statement is None:
        raise HoiSQLError("editor.no_answer")
    session = await document_session(server, document)
    path, line, updated = await in_thread(session.save_example, question.text, statement.text)
    where = f"{path.name}:{line}"
    server.tell(
        tr("editor.example_updated", place=where)
        if updated
        else tr("editor.example_saved", place=where)
    )
    server.changed.set()
    return Saved(path.as_uri(), line)


class BrokenExamples:
    """Shows each line of the saved examples that cannot be read as a diagnostic on that file."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._path = saved_file(server.sessions.workspace)
        self._modified: int | None = None
        self._shown: list[lsp.Diagnostic] = []

    async def publish(self) -> None:
        found = await in_thread(self._find)
        if found != self._shown:
            self._shown = found
            params = lsp.PublishDiagnosticsParams(self._path.as_uri(), found)
            self._server.text_document_publish_diagnostics(params)

    def _find(self) -> list[lsp.Diagnostic]:
        try:
            modified = self._path.stat().st_mtime_ns
            if modified == self._modified:
                return self._shown
            self._modified = modified
            _, broken = read_saved(self._server.sessions.workspace)
        except OSError:
            return []
        except HoiSQLError as error:
            return [_on_line(1, str(error))]
        return [_on_line(fault.line, fault.message) for fault in broken]


def _on_line(number: int, message: str) -> lsp.Diagnostic:
    line = lsp.Range(lsp.Position(number - 1, 0), lsp.Position(number, 0))
    return lsp.Diagnostic(line, message, lsp.DiagnosticSeverity.Warning, source="hoisql")
