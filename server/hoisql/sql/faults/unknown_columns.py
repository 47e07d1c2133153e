"""A column that its table does not have, and a qualifier that names nothing."""

from collections.abc import Iterator
from dataclasses import replace

from sqlglot import exp

from hoisql.database.quoting import literal
from hoisql.messages import tr
from hoisql.sql.mending.column_fixes import column_fixes
from hoisql.sql.naming.likeness import is_slip, likeness
from hoisql.sql.problems import Fix, Problem, error
from hoisql.sql.reading.conditions import compared_with
from hoisql.sql.reading.parsing import span
from hoisql.sql.reading.query import Query
from hoisql.sql.reading.scopes import Reference, Scope


def find(query: Query) -> Iterator[Problem]:
    for scope in query.names.scopes:
        yield from _inserted_columns(query, scope)
    for reference in query.names.references:
        node = reference.node
        if not _is_unknown(query, reference):
            continue
        fixes = _fixes(query, reference)
        if node.table and not reference.qualifier:
            message = tr("checks.unknown_alias", name=node.table)
            yield error("unknown-alias", span(node.args["table"]), message, *fixes)
        else:
            yield error("unknown-column", span(node.this), _message(reference), *fixes)


def _is_unknown(query: Query, reference: Reference) -> bool:
    if reference.sources or query.falls_back_to_string(reference):
        return False
    lost = any(source.missing for source in reference.scope.visible)
    return not reference.doubtful or (query.blames(reference.node) and not lost)


def _message(reference: Reference) -> str:
    sources = [reference.qualifier] if reference.qualifier else reference.scope.sources
    tables = dict.fromkeys(s.table.name if s.table else s.name for s in sources if s.name)
    if not tables:
        return tr("checks.unknown_column", name=reference.node.name)
    return tr("checks.unknown_column_in", name=reference.node.name, tables=", ".join(tables))


def _fixes(query: Query, reference: Reference) -> list[Fix]:
    node = reference.node
    if output := reference.output:
        text = query.written(output)
        is_atom = not isinstance(output, exp.Binary | exp.Not | exp.Predicate)
        return [query.change(span(node), text if is_atom else f"({text})", safe=True)]
    fixes = column_fixes(query, reference)
    other = next(map(query.names.of, compared_with(node)), None)
    if node.table or reference.clause == "on" or not (other and other.table and other.column):
        return fixes
    if other.column.kind not in ("text", "date"):
        return fixes
    # Compared with text, it may be a value that lacks its single quotes.
    tested = other.table.name, other.column.name
    held = any((home.table, home.column) == tested for home in query.homes(node.name))
    guesses = [replace(fix, safe=False) for fix in fixes]
    named = any(fix.safe for fix in fixes)
    value = query.change(span(node), literal(node.name, query.dialect), safe=held and not named)
    return [value, *guesses] if held or (node.this.quoted and not named) else [*fixes, value]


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
