"""The links above questions and queries."""

import re
from collections.abc import Iterator, Sequence

from lsprotocol import types as lsp

from hoisql.lsp.anchors import anchors
from hoisql.lsp.arguments import Command, Place
from hoisql.lsp.server import Server
from hoisql.lsp.snapshot import Snapshot
from hoisql.messages import tr
from hoisql.sql.comments import Question
from hoisql.sql.statements import Statement

# A glance that spares parsing every statement. What may run is decided when it is run.
_LOOKS_LIKE_A_READ = re.compile(r"\(|(?:select|with|values|from|table|show|explain)\b", re.I)


async def code_lenses(server: Server, params: lsp.CodeLensParams) -> list[lsp.CodeLens]:
    snapshot = server.document(params.text_document.uri).snapshot
    marked = [question for question in snapshot.questions if question.marked]
    lenses = [*_lenses(snapshot, marked, {Command.GENERATE: tr("editor.generate")})]
    if server.rich_client and not snapshot.too_long:
        links = {Command.RUN: tr("editor.run"), Command.ASK_TO_REFINE: tr("editor.refine")}
        reads = [s for s in snapshot.statements if _LOOKS_LIKE_A_READ.match(s.text)]
        lenses += _lenses(snapshot, reads, links)
    return lenses


def _lenses(
    snapshot: Snapshot, parts: Sequence[Question | Statement], links: dict[Command, str]
) -> Iterator[lsp.CodeLens]:
    known = anchors(parts)
    for part in parts:
        position = snapshot.positions.position(part.start)
        place = Place(snapshot.uri, position, known.get(part.text))
        for command, title in links.items():
            yield lsp.CodeLens(lsp.Range(position, position), command.call(title, place))
