"""A column that is neither grouped nor aggregated, on the engines that insist."""

import re
from collections.abc import Iterator

from sqlglot import exp

from hoisql.messages import tr
from hoisql.sql.mending.grouping_edits import add_group_by
from hoisql.sql.problems import Edit, Fix, Problem, error
from hoisql.sql.reading.conditions import aggregates, plain_columns
from hoisql.sql.reading.parsing import span
from hoisql.sql.reading.query import Query
from hoisql.sql.reading.scopes import Reference, Scope

_UNGROUPED = re.compile(r"(?:appear in(?: the)?|n[o']t in|without) GROUP BY", re.IGNORECASE)


def find(query: Query) -> Iterator[Problem]:
    if not _UNGROUPED.search(query.verdict.reason):
        return
    for scope in query.names.scopes:
        select, group = scope.node, scope.node.args.get("group")
        keys = group.expressions if group else []
        if keys or (not group and any(map(aggregates, select.expressions))):
            for reference in _ungrouped(query, scope, keys):
                name = query.written(reference.node)
                message, fix = tr("checks.ungrouped", name=name), _fix(query, reference, keys)
                yield error("ungrouped-column", span(reference.node), message, fix)


def _ungrouped(query: Query, scope: Scope, keys: list[exp.Expr]) -> Iterator[Reference]:
    if any(isinstance(key, exp.Rollup | exp.Cube | exp.GroupingSets | exp.Tuple) for key in keys):
        return
    texts = {query.written(key).lower() for key in keys}
    for position, output in enumerate(scope.node.expressions, 1):
        if texts & {str(position), output.alias.lower(), query.written(output.unalias()).lower()}:
            continue
        for reference in filter(None, map(query.names.of, plain_columns(output))):
            if not reference.column or reference.source not in scope.sources:
                continue
            settled = query.dialect == "postgres" and _follows_from_key(query, reference, keys)
            if reference.column.name not in _grouped(query, reference, keys) and not settled:
                yield reference


def _grouped(query: Query, reference: Reference, keys: list[exp.Expr]) -> set[str]:
    """The grouped columns of its table."""
    others = filter(None, map(query.names.of, keys))
    return {o.column.name for o in others if o.column and o.source is reference.source}


def _follows_from_key(query: Query, reference: Reference, keys: list[exp.Expr]) -> bool:
    """A grouped primary key settles the rest of its row, though few engines know that."""
    primary_key = reference.table.primary_key if reference.table else ()
    return bool(primary_key) and _grouped(query, reference, keys).issuperset(primary_key)


def _fix(query: Query, reference: Reference, keys: list[exp.Expr]) -> Fix:
    name = query.written(reference.node)
    if keys:
        end = span(keys[-1])[1]
        edits = [Edit(end, end, f", {name}")]
    else:
        edits = add_group_by(query, reference.scope.node, [name])
    safe = _follows_from_key(query, reference, keys)
    return Fix(tr("checks.group_by", name=name), tuple(edits), safe)
