"""Explains a question, or describes the table or column under the pointer. No model is called."""

import asyncio
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from lsprotocol import types as lsp

from hoisql.api.session import Session
from hoisql.errors import HoiSQLError
from hoisql.grounding.result import Grounding
from hoisql.lsp import records
from hoisql.lsp.document import Document
from hoisql.lsp.features.explanation import explanation
from hoisql.lsp.features.indexing import with_values
from hoisql.lsp.markup import Markup, shortened
from hoisql.lsp.progress import progress
from hoisql.lsp.server import Server, in_thread
from hoisql.messages import tr
from hoisql.sql.comments import Question

if TYPE_CHECKING:
    from hoisql.sql.hover import Description

_COLUMNS_SHOWN = 40
_KEYS_SHOWN = 10


async def hover(server: Server, params: lsp.HoverParams) -> lsp.Hover | None:
    document = server.document(params.text_document.uri)
    snapshot = document.snapshot
    offset = snapshot.positions.offset(params.position)
    formats = server.supports("text_document.hover.content_format")
    markup = Markup(markdown=not formats or lsp.MarkupKind.Markdown in formats)

    if question := snapshot.question_in(offset, offset):
        blocks = await _about_question(server, document, question, markup)
        place = snapshot.positions.range(question.start, question.end)
        return lsp.Hover(markup.content(blocks), place) if blocks else None

    statement = snapshot.statement_before(offset)
    if statement is None or offset > statement.end:
        return None
    session = await server.session(document)
    found = await in_thread(session.describe, statement.text, offset - statement.start)
    if found is None:
        return None
    place = snapshot.positions.range(statement.start + found.start, statement.start + found.end)
    return lsp.Hover(markup.content(_about_name(found, markup)), place)


async def _about_question(
    server: Server, document: Document, question: Question, markup: Markup
) -> list[str]:
    """An ordinary comment is explained only once it has been answered."""
    uri, answer = document.snapshot.uri, document.snapshot.answer_to(question)
    if not question.text:
        return [markup.text(tr("editor.empty_question"))] if question.marked else []
    try:
        session = await server.session(document)
        if answer:
            origin = records.Origin(uri, question.text, records.digest(answer.text))
            if used := await in_thread(records.recall, session, origin):
                return list(explanation(used, markup, answered=True))
        if not question.marked:
            return []
        # Moving the pointer cancels a hover, which must not undo the loading of the encoder.
        grounding = await asyncio.shield(_ground(server, session, question.text))
    except HoiSQLError as error:
        return [markup.text(str(error))] if question.marked else []
    return list(explanation(grounding, markup, answered=False))


async def _ground(server: Server, session: Session, question: str) -> Grounding:
    async with progress(server, tr("editor.grounding"), quiet=True) as task:
        return await with_values(server, session, partial(session.ground, question), task)


def _about_name(found: "Description", markup: Markup) -> Iterator[str]:
    yield f"{markup.code(found.title)} {markup.text(found.type)}"
    yield markup.text(found.comment)
    values = markup.codes(found.values) + (", …" if found.values and found.more_values else "")
    yield markup.titled(tr("explain.values"), values)
    columns = [f"{markup.code(name)} {markup.text(kind)}" for name, kind in found.columns]
    yield markup.titled(tr("explanation.columns"), ", ".join(shortened(columns, _COLUMNS_SHOWN)))
    yield markup.lines(shortened(list(map(markup.code, found.keys)), _KEYS_SHOWN))
