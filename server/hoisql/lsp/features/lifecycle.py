"""The start and the end of a session with an editor."""

from pathlib import Path

import msgspec
from lsprotocol import types as lsp
from pygls.uris import to_fs_path

from hoisql.lsp.arguments import Payload
from hoisql.lsp.features.upkeep import Upkeep
from hoisql.lsp.server import Server
from hoisql.lsp.sessions import Sessions
from hoisql.messages import language, tr


class Options(Payload, frozen=True):
    db: str | None = None
    language: str | None = None
    rich_client: bool = False


def initialize(server: Server, params: lsp.InitializeParams) -> None:
    try:
        options = msgspec.convert(params.initialization_options or {}, Options)
    except msgspec.ValidationError as error:
        options = Options()
        server.tell(tr("editor.bad_options", reason=error), lsp.MessageType.Error)
    folders = [folder.uri for folder in params.workspace_folders or ()]
    root = to_fs_path(next(iter(folders), server.workspace.root_uri or ""))
    workspace = Path(root) if root else Path.cwd()
    server.rich_client = options.rich_client
    locale = params.locale or language()  # Until now, that of the environment.
    server.sessions = Sessions(workspace, options.db or None, options.language or "auto", locale)


def initialized(server: Server, _: lsp.InitializedParams) -> None:
    server.in_background(Upkeep(server).run())


def shutdown(server: Server, _: None) -> None:
    server.stop_working()
