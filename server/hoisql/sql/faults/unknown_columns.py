"""A column that its table does not have, and a qualifier that names nothing."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.database.quoting import literal
from hoisql.messages import tr
from hoisql.sql.column_fixes import column_fixes
from hoisql.sql.conditions import compared_with
from hoisql.sql.likeness import is_slip, likeness
from hoisql.sql.parsing import span
from hoisql.sql.problems import Fix, Problem, error
from hoisql.sql.query import Query
from hoisql.sql.scopes import Reference, Scope


def find(query: Query) -> Iterator[Problem]:
    for scope in query.names.scopes:
        yield from _inserted_columns(query, scope)
    for reference in query.names.references:
        if reference.sources or query.falls_back_to_string(reference):
            continue
        node = reference.node
        undefined = bool(node.table) and reference.qualifier is None
        if reference.doubtful and not _blamed(query, reference):
            continue
        if undefined:
            message = tr("checks.unknown_alias", name=node.table)
            yield error(
                "unknown-alias", span(node.args["table"]), message, *_fixes(query, reference)
            )
        else:
            yield error(
                "unknown-column", span(node.this), _message(reference), *_fixes(query, reference)
            )


def _blamed(query: Query, reference: Reference) -> bool:
    sources = (source for scope in reference.scope.outwards() for source in scope.sources)
    if any(source.missing for source in sources):
        return False
    start, end = span(reference.node)
    elsewhere = query.verdict.offset is not None and not start <= query.verdict.offset < end
    return query.verdict.blames(reference.node.name) and not elsewhere


def _message(reference: Reference) -> str:
    sources = [reference.qualifier] if reference.qualifier else reference.scope.sources
    tables = dict.fromkeys(s.table.name if s.table else s.name for s in sources if s.name)
    if not tables:
        return tr("checks.unknown_column", name=reference.node.name)
    return tr("checks.unknown_column_in", name=reference.node.name, tables=", ".join(tables))


def _fixes(query: Query, reference: Reference) -> list[Fix]:
    node = reference.node
    output = None if node.table else reference.scope.aliased(node.name)
    if output and not any(part is node for part in output.walk()):
        text = query.written(output)
        text = (
            text
            if isinstance(output, exp.Column | exp.Paren)
            or (text.endswith(")")
            and not isinstance(output, exp.Binary))
            else f"({text})"
        )
        return [query.change(span(node), text, safe=True)]
    fixes = column_fixes(query, reference)
    if not node.table and (held := _as_a_value(query, reference)) is not None:
        as_string = query.change(
            span(node), literal(node.name, query.dialect), safe=held and not fixes
        )
        return [as_string, *fixes] if held or node.this.quoted else [*fixes, as_string]
    return fixes


def _as_a_value(query: Query, reference: Reference) -> bool | None:
    """Whether the text column that it is compared with holds it. None if there is no such column."""
    other = next(map(query.names.of, compared_with(reference.node)), None)
    if reference.clause == "on" or not (other and other.table and other.column):
        return None
    if other.column.kind not in ("text", "date"):
        return None
    matches = query.index.search(reference.node.name, 1, (other.table.name, other.column.name))
    return any(match.kind in ("exact", "folded") for match in matches)


def _inserted_columns(query: Query, scope: Scope) -> Iterator[Problem]:
    target = scope.node.this if isinstance(scope.node, exp.Insert) else None
    if not isinstance(target, exp.Schema) or not (table := scope.sources[0].table):
        return
    for name in target.expressions:
        known = query.names.key(name) in scope.sources[0].columns or name.name.lower() == "rowid"
        if isinstance(name, exp.Identifier) and not known:
            near = sorted(table.columns, key=lambda column: -likeness(name.name, column.name))
            slips = (column.name for column in near if is_slip(name.name, column.name))
            fixes = (query.change(span(name), query.quoted(column)) for column in slips)
            message = tr("checks.unknown_column_in", name=name.name, tables=table.name)
            yield error("unknown-column", span(name), message, *fixes)
