"""The links above questions and queries."""

import re

from lsprotocol import types as lsp

from hoisql.lsp.arguments import Command, Place
from hoisql.lsp.server import Server
from hoisql.messages import tr

# A glance that spares parsing every statement. What may run is decided when it is run.
_LOOKS_LIKE_A_READ = re.compile(r"\(|(?:select|with|values|from|table|show|explain)\b", re.I)


async def code_lenses(server: Server, params: lsp.CodeLensParams) -> list[lsp.CodeLens]:
    snapshot = server.document(params.text_document.uri).snapshot

    def lens(offset: int, command: Command, title: str) -> lsp.CodeLens:
        position = snapshot.positions.position(offset)
        call = command.call(title, Place(snapshot.uri, position))
        return lsp.CodeLens(lsp.Range(position, position), call)

    generate = tr("editor.generate")
    lenses = [lens(q.start, Command.GENERATE, generate) for q in snapshot.questions if q.marked]
    if server.rich_client and not snapshot.too_long:
        links = (Command.RUN, tr("editor.run")), (Command.ASK_TO_REFINE, tr("editor.refine"))
        reads = [s for s in snapshot.statements if _LOOKS_LIKE_A_READ.match(s.text)]
        lenses += [lens(statement.start, *link) for statement in reads for link in links]
    return lenses
