"""Follows the documents that the editor has open."""

from lsprotocol import types as lsp

from hoisql.lsp.arguments import InDocument
from hoisql.lsp.document import Document
from hoisql.lsp.features.diagnostics import refresh_diagnostics
from hoisql.lsp.server import Server
from hoisql.lsp.snapshot import Snapshot


def did_open(server: Server, params: lsp.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    encoding = server.workspace.position_encoding or lsp.PositionEncodingKind.Utf16
    _forget(server, item.uri)
    document = Document(Snapshot(item.uri, item.version, item.text, encoding))
    server.documents[item.uri] = document
    refresh_diagnostics(server, document)
    server.changed.set()


def did_change(server: Server, params: lsp.DidChangeTextDocumentParams) -> None:
    if document := server.documents.get(params.text_document.uri):
        document.change(params.text_document.version, params.content_changes)
        refresh_diagnostics(server, document)


def did_close(server: Server, params: lsp.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    _forget(server, uri)
    server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))


def focus(server: Server, focused: InDocument) -> None:
    server.focused_uri = focused.uri
    server.changed.set()


def _forget(server: Server, uri: str) -> None:
    if document := server.documents.pop(uri, None):
        document.is_open = False
        if document.checking:
            document.checking.cancel()
