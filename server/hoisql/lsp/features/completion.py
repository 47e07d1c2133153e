"""Completes names, joins, stored values, and the connection of `-- @db`."""

from lsprotocol import types as lsp

from hoisql.lsp.server import Server, in_thread
from hoisql.lsp.snapshot import Snapshot
from hoisql.sql.comments import Directive
from hoisql.sql.masking import mask

# What is worth opening the list for, when the user has only typed this character.
TRIGGERS = {
    ".": {"table", "column"},
    "'": {"value"},
    " ": {"table", "join", "value"},
}
_KINDS = {
    "table": lsp.CompletionItemKind.Struct,
    "column": lsp.CompletionItemKind.Field,
    "alias": lsp.CompletionItemKind.Variable,
    "join": lsp.CompletionItemKind.Reference,
    "value": lsp.CompletionItemKind.Value,
    "keyword": lsp.CompletionItemKind.Keyword,
    "function": lsp.CompletionItemKind.Function,
}


async def complete(server: Server, params: lsp.CompletionParams) -> lsp.CompletionList | None:
    document = server.document(params.text_document.uri)
    snapshot = document.snapshot
    offset = snapshot.positions.offset(params.position)
    if (directive := snapshot.directive) and directive.start < offset <= directive.end:
        return await _connection_names(server, snapshot, directive, offset)
    if _in_comment(snapshot, offset):
        return None
    start, end = _statement_around(snapshot, offset)
    session = await server.session(document)
    found = await in_thread(session.complete, snapshot.text[start:end], offset - start)
    trigger = params.context.trigger_character if params.context else None
    if trigger and not (found and found[0].kind in TRIGGERS.get(trigger, ())):
        return None
    spans = {(completion.start, completion.end) for completion in found}
    ranges = {(a, b): snapshot.positions.range(start + a, start + b) for a, b in spans}
    items = [
        lsp.CompletionItem(
            label=completion.label,
            kind=_KINDS[completion.kind],
            detail=completion.detail or None,
            sort_text=f"{rank:04}",
            # The editor's own filter would drop `Đà Nẵng` for `da n`, so the server filters.
            filter_text=snapshot.text[start + completion.start : offset] or None,
            text_edit=lsp.TextEdit(ranges[completion.start, completion.end], completion.insert),
        )
        for rank, completion in enumerate(found)
    ]
    return lsp.CompletionList(is_incomplete=True, items=items)


async def _connection_names(
    server: Server, snapshot: Snapshot, directive: Directive, offset: int
) -> lsp.CompletionList | None:
    start = snapshot.text.rfind(directive.name, 0, directive.end) if directive.name else offset
    if offset < start or not snapshot.text[start - 1].isspace():
        return None
    place = snapshot.positions.range(start, directive.end)
    items = [
        lsp.CompletionItem(
            label=connection.name,
            kind=lsp.CompletionItemKind.Module,
            detail=connection.url,
            text_edit=lsp.TextEdit(place, connection.name),
        )
        for connection in await in_thread(server.sessions.named)
    ]
    return lsp.CompletionList(is_incomplete=False, items=items)


def _in_comment(snapshot: Snapshot, offset: int) -> bool:
    if any(question.start < offset <= question.end for question in snapshot.questions):
        return True
    typed = slice(max(0, offset - 1), offset)
    return (
        mask(snapshot.text, snapshot.dialect).code[typed] == " "
        and not snapshot.text[typed].isspace()
    )


def _statement_around(snapshot: Snapshot, offset: int) -> tuple[int, int]:
    """One with no `;` yet goes on as far as the cursor. Between statements, the span is empty."""
    statement = snapshot.statement_before(offset)
    if statement is None or (offset >= statement.end and statement.text.endswith(";")):
        return offset, offset
    return statement.start, max(offset, statement.end)
