"""A table that the database does not have."""

import re
from collections.abc import Iterator

from sqlglot import exp

from hoisql.database.catalog import Table
from hoisql.database.quoting import table_sql
from hoisql.messages import tr
from hoisql.sql.naming.likeness import is_slip, likeness
from hoisql.sql.problems import Edit, Fix, Problem, error
from hoisql.sql.reading.parsing import name_span, span
from hoisql.sql.reading.query import Query
from hoisql.sql.reading.scopes import Scope, Source

# The engines' own tables, and DuckDB's files, are in no catalog.
_BUILT_IN = re.compile(
    r"(?:sqlite|pg|duckdb|pragma)_|(?:dual|dbstat|json_each|json_tree)$|.*[./]", re.IGNORECASE
)
_ENOUGH = 0.45
_SHOWN = 3


def find(query: Query) -> Iterator[Problem]:
    for scope in query.names.scopes:
        for source in scope.sources:
            if _is_unknown(query, source):
                start, end = name_span(source.node)
                message = tr("checks.unknown_table", name=query.text[start:end])
                yield error("unknown-table", (start, end), message, *_fixes(query, scope, source))


def _is_unknown(query: Query, source: Source) -> bool:
    name, schema = source.node.name, source.node.text("db").lower()
    if source.table:  # MySQL tells letter cases apart on some file systems.
        differs = query.dialect == "mysql" and source.table.bare_name != name
        return differs and query.verdict.blames(name) and name in query.verdict.reason
    if not source.missing or query.verdict.blames(name):
        return source.missing
    elsewhere = source.node.text("catalog") or (schema and schema not in query.directory.schemas)
    return query.sees_every_table and not elsewhere and not _BUILT_IN.match(name)


def _fixes(query: Query, scope: Scope, source: Source) -> Iterator[Fix]:
    written = source.node.name
    ranked = _ranked(query, scope, source)
    slips = [table for table in ranked if is_slip(written, table.bare_name)]
    ctes = [
        cte.args["alias"].this for cte in query.find_all(exp.CTE) if is_slip(written, cte.alias)
    ]
    for cte in map(query.written, ctes):
        yield _rename(query, source, cte, cte, safe=len(ctes) == 1 and not slips)
    for table in ranked[:_SHOWN]:
        name = table_sql(table, query.dialect)
        twin = next((s for s in scope.sources if s.table is table and s is not source), None)
        if twin and table not in slips and (fold := _fold_into(query, source, twin)):
            yield fold
        elif twin and not source.node.alias:
            yield query.change(name_span(source.node), f"{name} {query.label(source)}")
        else:
            # Another schema's table of the same name is other data: only its user can tell.
            same_schema = source.node.text("db").lower() in ("", table.schema.lower())
            safe = slips == [table] == ranked[:1] and same_schema and not ctes
            yield _rename(query, source, name, query.quoted(table.bare_name), safe=safe)


def _ranked(query: Query, scope: Scope, source: Source) -> list[Table]:
    """By their names, and by how many they have of the columns that the query expects."""
    written = source.node.name
    own = (r for r in query.names.references if r.qualifier is source and not r.node.is_star)
    loose = (r for r in scope.references if not r.sources and not r.node.table)
    used = {r.node.name for r in (*own, *loose) if query.string(r.node) is None}
    present = [other.table for other in scope.sources if other.table]

    def score(table: Table) -> float:
        named = likeness(written, table.bare_name)
        # A column is often taken for a table of its own.
        if table.column(written):
            named = max(named, 0.55)
        if any(table is other for other in present) and any(
            likeness(written, column.name, table.bare_name) > 0.85 for column in table.columns
        ):
            named = max(named, 0.75)
        having = sum(table.column(column) is not None for column in used)
        return 0.7 * named + 0.55 * having / len(used) if used else named

    tables = [*query.directory.named_like(written), *present]
    tables += [
        t for column in (written, *sorted(used)) for t in query.directory.with_column(column)
    ]
    scored = [(score(table), table) for table in {t.name: t for t in tables}.values()]
    return [table for s, table in sorted(scored, key=lambda pair: -pair[0]) if s >= _ENOUGH]


def _rename(query: Query, source: Source, name: str, label: str, *, safe: bool) -> Fix:
    """Without an alias, its columns are qualified with the name that is about to change."""
    own = (r.node for r in query.names.references if r.qualifier is source and not r.node.db)
    edits = [] if source.node.alias else [Edit(*span(node.args["table"]), label) for node in own]
    return query.change(name_span(source.node), name, *edits, safe=safe)


def _fold_into(query: Query, source: Source, twin: Source) -> Fix | None:
    """The table was imagined for what `twin` holds itself, and its ON only links the two."""
    join = source.join
    link = join.args.get("on") if join else None
    if not (join and twin.table and isinstance(link, exp.EQ)):
        return None
    sides = [query.names.of(side) for side in (link.this, link.expression)]
    if {side.qualifier if side else None for side in sides} != {source, twin}:
        return None
    column = twin.table.column(source.node.name)
    edits = [query.removal(span(join))]
    for reference in query.names.references:
        if reference.qualifier is source and reference not in sides:
            if column and reference.node.name.lower() == "name":
                edits.append(Edit(*span(reference.node), query.qualified(twin, column.name)))
            else:
                edits.append(Edit(*span(reference.node.args["table"]), query.label(twin)))
    title = tr("checks.read_from", table=twin.table.name, name=source.node.name)
    return Fix(title, tuple(edits))
