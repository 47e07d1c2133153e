"""Writes the answer to a question beneath it, and never over the user's own SQL."""

from functools import partial

from lsprotocol import types as lsp

from hoisql.errors import HoiSQLError
from hoisql.lsp import records
from hoisql.lsp.anchors import present_position
from hoisql.lsp.arguments import Outcome, Place
from hoisql.lsp.document import Document, Mark
from hoisql.lsp.editing import as_written, bare_statement, edit_document
from hoisql.lsp.features.approval import document_session
from hoisql.lsp.features.diagnostics import note_run
from hoisql.lsp.features.indexing import with_values
from hoisql.lsp.progress import progress
from hoisql.lsp.records import Origin, digest
from hoisql.lsp.server import Server, in_thread
from hoisql.lsp.snapshot import Snapshot
from hoisql.messages import tr
from hoisql.sql.comments import Question
from hoisql.sql.problems import Edit


async def generate(server: Server, place: Place) -> Outcome:
    document = server.document(place.uri)
    question = document.snapshot.chosen_question(present_position(document.snapshot, place))
    if question.text in document.asking:
        raise HoiSQLError("editor.already_asking")
    document.asking.add(question.text)
    try:
        return await _answer(server, document, question)
    finally:
        document.asking.discard(question.text)


async def _answer(server: Server, document: Document, question: Question) -> Outcome:
    uri, mark = document.snapshot.uri, document.mark(question.start, question.end)
    session = await document_session(server, document)
    async with progress(server, tr("editor.generating")) as task:
        answer = await with_values(server, session, partial(session.ask, question.text), task)

    sql = bare_statement(answer.sql, document.snapshot) + ";"
    earlier = await in_thread(records.origins, session, uri, question.text)
    origin = Origin(uri, question.text, digest(sql))
    await in_thread(records.remember, session, origin, answer.grounding)
    plan = partial(_placed, sql, mark, earlier)
    await edit_document(server, document, tr("editor.generate"), plan)

    written = as_written(sql, document.snapshot)
    note_run(server, document, written, failure=answer.error, empty=answer.row_count == 0)
    doubtful = answer.error or answer.row_count == 0
    server.tell(answer.summary, lsp.MessageType.Warning if doubtful else lsp.MessageType.Info)
    return Outcome(sql, answer.summary)


def _placed(sql: str, mark: Mark, earlier: list[Origin], snapshot: Snapshot) -> list[Edit]:
    question = _find_again(mark, snapshot)
    sql, line_end = as_written(sql, snapshot), snapshot.line_end
    below = snapshot.answer_to(question)
    if below and _is_earlier_answer(below.text, question, earlier, snapshot):
        return [Edit(below.start, below.end, sql)]
    place = snapshot.answer_place(question)
    rest = "".join(snapshot.text[place:].split("\n", 2)[:2])
    before = line_end if place == question.end else line_end * 2
    return [Edit(place, place, before + sql + (line_end if rest.strip() else ""))]


def _find_again(mark: Mark, snapshot: Snapshot) -> Question:
    """The question may have been moved, or reworded, while the model worked."""
    start = mark.unedited_start(snapshot.text)
    if start is not None:
        question = snapshot.question_in(start, start)
    else:
        question = snapshot.question_in(mark.start, mark.end) if mark.start < mark.end else None
    if question is None:
        raise HoiSQLError("editor.question_gone")
    return question


def _is_earlier_answer(
    sql: str, question: Question, earlier: list[Origin], snapshot: Snapshot
) -> bool:
    """Generated for this question, in these words or in ones that the file no longer has."""
    others = {other.text for other in snapshot.questions} - {question.text}
    found = digest(sql)
    return any(origin.digest == found and origin.question not in others for origin in earlier)
