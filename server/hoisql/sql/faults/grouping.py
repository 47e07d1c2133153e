"""A column that is neither grouped nor aggregated, on the engines that insist."""

import re
from collections.abc import Iterator

from hoisql.messages import tr
from hoisql.sql.conditions import aggregates, plain_columns
from hoisql.sql.grouping_edits import add_group_by
from hoisql.sql.parsing import span
from hoisql.sql.problems import Edit, Fix, Problem, error
from hoisql.sql.query import Query, excerpt
from hoisql.sql.scopes import Scope

_UNGROUPED = re.compile(
    r"must appear in the GROUP BY|n[o']t in GROUP BY|without GROUP BY|or appear in GROUP BY", re.I
)


def find(query: Query) -> Iterator[Problem]:
    if not _UNGROUPED.search(query.verdict.reason):
        return
    for scope in query.names.scopes:
        select = scope.node
        if select.args.get("from_") and (
            select.args.get("group") or any(map(aggregates, select.expressions))
        ):
            yield from _ungrouped(query, scope)


def _ungrouped(query: Query, scope: Scope) -> Iterator[Problem]:
    select, group = scope.node, scope.node.args.get("group")
    keys = group.expressions if group else []
    if group and not (keys and group.args.get("all") is None):
        return
    texts = {query.written(key).lower() for key in keys}
    grouped = {(r.source, r.column) for key in keys if (r := query.names.of(key))}
    for position, output in enumerate(select.expressions, 1):
        if texts & {str(position), output.alias.lower(), query.written(output.unalias()).lower()}:
            continue
        for reference in filter(None, map(query.names.of, plain_columns(output))):
            source, table = reference.source, reference.table
            if (
                table is None
                or source not in scope.sources
                or (source, reference.column) in grouped
            ):
                continue
            # A grouped primary key settles the rest of its row, where the engine knows that.
            by_key = table.primary_key and all(
                (source, table.column(k)) in grouped for k in table.primary_key
            )
            if by_key and query.dialect == "postgres":
                continue
            text = query.written(reference.node)
            end = span(keys[-1])[1] if keys else 0
            edits = [Edit(end, end, f", {text}")] if keys else add_group_by(query, select)
            fixes = (
                [Fix(tr("checks.group_by", name=excerpt(text)), tuple(edits), bool(by_key))]
                if edits
                else []
            )
            yield error(
                "ungrouped-column", span(reference.node), tr("checks.ungrouped", name=text), *fixes
            )
