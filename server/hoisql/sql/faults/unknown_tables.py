"""A table that the database does not have."""

import re
from collections.abc import Iterator

from sqlglot import exp

from hoisql.database.catalog import Table
from hoisql.database.quoting import table_sql
from hoisql.messages import tr
from hoisql.sql.likeness import is_slip, likeness
from hoisql.sql.parsing import span
from hoisql.sql.problems import Edit, Fix, Problem, Span, error
from hoisql.sql.query import Query
from hoisql.sql.scopes import Scope, Source

# The engines' own tables, and DuckDB's files, are in no catalog.
_BUILT_IN = re.compile(
    r"(?:sqlite|pg|duckdb|pragma)_|(?:dual|dbstat|json_each|json_tree)$|.*[./]", re.IGNORECASE
)
_ENOUGH = 0.45
_SHOWN = 3


def find(query: Query) -> Iterator[Problem]:
    for scope in query.names.scopes:
        for source in scope.sources:
            node = source.node
            if isinstance(node, exp.Table) and _is_unknown(query, source, node):
                place = span(node.parts[0])[0], span(node.this)[1]
                message = tr("checks.unknown_table", name=query.text[place[0] : place[1]])
                yield error("unknown-table", place, message, *_fixes(query, scope, source, place))


def _is_unknown(query: Query, source: Source, node: exp.Table) -> bool:
    if source.table:  # MySQL tells letter cases apart on some file systems.
        differs = query.dialect == "mysql" and source.table.bare_name != node.name
        return differs and query.verdict.blames(node.name) and node.name in query.verdict.reason
    if not source.missing or query.verdict.blames(node.name):
        return source.missing
    unseen = node.catalog or (node.db and node.db.lower() not in query.directory.schemas)
    return query.sees_every_table and not unseen and not _BUILT_IN.match(node.name)


def _fixes(query: Query, scope: Scope, source: Source, place: Span) -> Iterator[Fix]:
    written = source.node.name
    used = _columns_used(query, scope, source)
    tables = query.directory.named_like(written)
    tables += [table for column in used for table in query.directory.with_column(column)]
    scored = [(_score(scope, written, used, t), t) for t in {t.name: t for t in tables}.values()]
    scored.sort(key=lambda pair: -pair[0])
    ranked = [table for score, table in scored[:_SHOWN] if score >= _ENOUGH]
    slips = [table for _, table in scored if is_slip(written, table.bare_name)]
    ctes = [cte.alias for cte in query.find_all(exp.CTE) if is_slip(written, cte.alias)]
    for name in ctes:
        renames = _renames(query, source, query.quoted(name))
        yield query.change(place, query.quoted(name), *renames, safe=len(ctes) == 1 and not slips)
    for table in ranked:
        # Another schema's table of the same name is other data: only its user can tell.
        same_schema = source.node.text("db").lower() in ("", table.schema.lower())
        safe = slips == [table] and table is ranked[0] and same_schema and not ctes
        text, renames = (
            table_sql(table, query.dialect),
            _renames(query, source, query.quoted(table.bare_name)),
        )
        if not source.node.alias and any(
            s.table is table and s is not source for s in scope.sources
        ):
            text, renames = f"{text} {query.written(source.node.this)}", []
        yield query.change(place, text, *renames, safe=safe)


def _columns_used(query: Query, scope: Scope, source: Source) -> set[str]:
    own = {r.node.name for r in query.names.references if r.qualifier is source}
    loose = (r for r in scope.references if not r.sources and not r.node.table)
    return (own | {r.node.name for r in loose if query.string(r.node) is None}) - {"*"}


def _score(scope: Scope, written: str, used: set[str], table: Table) -> float:
    named = likeness(written, table.bare_name)
    if not used:
        return named
    having = sum(1.0 if table.column(column) else 0.0 for column in used) / len(used)
    repeats = any(source.table is table for source in scope.sources)
    return named * 0.7 + having * 0.55 - 0.08 * repeats


def _renames(query: Query, source: Source, name: str) -> list[Edit]:
    """Without an alias, its columns are qualified with the name that is about to change."""
    if source.node.alias:
        return []
    own = (r.node for r in query.names.references if r.qualifier is source and not r.node.db)
    return [Edit(*span(column.args["table"]), name) for column in own]
