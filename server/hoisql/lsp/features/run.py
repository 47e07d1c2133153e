"""Runs a statement for the results panel, and exports its rows."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal

from lsprotocol import types as lsp

from hoisql.api.session import Session
from hoisql.database.catalog import ColumnKind
from hoisql.database.errors import QueryError
from hoisql.lsp.anchors import present_position
from hoisql.lsp.arguments import Payload, Place
from hoisql.lsp.features.approval import approved_session, document_session
from hoisql.lsp.features.diagnostics import note_run
from hoisql.lsp.progress import progress
from hoisql.lsp.server import Server, in_thread
from hoisql.messages import tr
from hoisql.results.cells import cell_text
from hoisql.results.chart import Chart, suggest_chart
from hoisql.tasks import Task

_KINDS: dict[type, ColumnKind] = {
    str: "text",
    bool: "boolean",
    int: "number",
    float: "number",
    Decimal: "number",
    date: "date",
    datetime: "date",
}


class Selection(Place, frozen=True):
    range: lsp.Range | None = None


class Heading(Payload, frozen=True):
    name: str
    kind: ColumnKind


class Grid(Payload, frozen=True):
    sql: str
    connection: str
    columns: list[Heading]
    rows: list[list[str | None]]
    truncated: bool
    seconds: float
    chart: Chart | None


class Export(Payload, frozen=True):
    sql: str
    connection: str
    path: str


class Exported(Payload, frozen=True):
    rows: int


async def run(server: Server, selection: Selection) -> Grid:
    document = server.document(selection.uri)
    as_asked, session = document.snapshot, await document_session(server, document)
    snapshot = replace(as_asked, dialect=session.database.dialect)
    start, end = snapshot.positions.span(selection.range) if selection.range else (0, 0)
    position = present_position(snapshot, selection)
    sql = snapshot.text[start:end].strip() or snapshot.chosen_statement(position).text
    try:
        async with progress(server, tr("editor.running")) as task:
            grid = await in_thread(_grid, session, sql, task)
    except QueryError as error:
        note_run(server, document, sql, failure=str(error), empty=False)
        raise
    note_run(server, document, sql, failure=None, empty=not grid.rows)
    server.ran_on[grid.connection] = session
    return grid


async def export(server: Server, export: Export) -> Exported:
    name, path = export.connection, server.sessions.workspace / export.path
    session = server.ran_on.get(name) or await approved_session(server, name)
    async with progress(server, tr("editor.exporting")) as task:
        return Exported(await in_thread(session.export, export.sql, path, task=task))


def _grid(session: Session, sql: str, task: Task) -> Grid:
    result = session.run(sql, task=task)
    kinds = [_kind(row[at] for row in result.rows) for at in range(len(result.columns))]
    return Grid(
        sql=sql,
        connection=session.database.name,
        columns=list(map(Heading, result.columns, kinds)),
        rows=[list(map(cell_text, row)) for row in result.rows],
        truncated=result.truncated,
        seconds=result.seconds,
        chart=suggest_chart(result.columns, result.rows),
    )


def _kind(cells: Iterable[object]) -> ColumnKind:
    """By its values, since an expression has no declared type, and SQLite mixes types freely."""
    types = set(map(type, cells)) - {type(None)}
    kinds = {_KINDS.get(cell_type, "other") for cell_type in types}
    return kinds.pop() if len(kinds) == 1 else "other"
