"""A literal that its column does not hold, when a near one is stored there or it is elsewhere."""

import unicodedata
from collections.abc import Iterator

from sqlglot import exp

from hoisql.database.catalog import Column, Table
from hoisql.database.quoting import literal
from hoisql.index.matches import ValueMatch
from hoisql.messages import tr
from hoisql.sql.conditions import compared_with
from hoisql.sql.joining import add_joins, route
from hoisql.sql.parsing import span
from hoisql.sql.problems import Edit, Fix, Problem, warning
from hoisql.sql.query import Query, excerpt
from hoisql.sql.scopes import Reference
from hoisql.text.folding import fold

_NEAR = 0.75
_SHOWN = 3
_MAX_LITERALS = 50
_TRUTHS = (
    frozenset({"t", "true", "y", "yes", "1", "co", "dung"}),
    frozenset({"f", "false", "n", "no", "0", "khong", "sai"}),
)


def find(query: Query) -> Iterator[Problem]:
    tested = (
        (reference, reference.table, reference.column, other)
        for reference in query.names.references
        if reference.table and reference.column and _tests_equality(reference)
        for other in compared_with(reference.node)
    )
    for _, (reference, table, column, other) in zip(range(_MAX_LITERALS), tested, strict=False):
        value = query.string(other) or (other.name if other.is_number else "")
        value = str(other.this).lower() if isinstance(other, exp.Boolean) else value
        if (
            value
            and column.kind == "text"
            and query.index.holds(table.name, column.name, value) is False
        ):
            yield from _judge(query, reference, table, column, other, value)


def _tests_equality(reference: Reference) -> bool:
    test = reference.node.parent
    assigns = test is not None and isinstance(test.parent, exp.Update)
    return isinstance(test, exp.EQ | exp.NEQ | exp.In) and not assigns


def _judge(
    query: Query, reference: Reference, table: Table, column: Column, node: exp.Expr, value: str
) -> Iterator[Problem]:
    is_text = query.string(node) is not None
    matches = query.index.search(value, _SHOWN, (table.name, column.name)) if is_text else []
    if any(_collates_equal(query, column, value, match.value) for match in matches):
        return
    near = _same_truth(query, table, column, value) or [
        m.value for m in matches if _is_near(value, m)
    ]
    respelled = any(fold(stored).strip() == fold(value).strip() for stored in near)
    fields = {"column": f"{table.name}.{column.name}", "value": excerpt(query.written(node))}
    changes = [query.change(span(node), literal(stored, query.dialect)) for stored in near]
    homes = list(_homes(query, reference, value)) if is_text and not respelled else []
    if homes:
        home, fixes = homes[0][0], [fix for _, fix in homes[:_SHOWN] if fix]
        stored = excerpt(literal(home.value, query.dialect))
        message = tr(
            "checks.value_elsewhere", other=f"{home.table}.{home.column}", stored=stored, **fields
        )
        yield warning("value-in-other-column", span(node), message, *fixes, *changes)
    elif near:
        stored = ", ".join(excerpt(literal(stored, query.dialect)) for stored in near)
        yield warning(
            "unknown-value",
            span(node),
            tr("checks.unknown_value", stored=stored, **fields),
            *changes,
        )


def _is_near(value: str, match: ValueMatch) -> bool:
    """Another number is another thing: a date, a code or a district that has no rows yet."""
    digits = [[c for c in text if c.isdigit()] for text in (value, match.value)]
    return match.score >= _NEAR and digits[0] == digits[1]


def _collates_equal(query: Query, column: Column, value: str, stored: str) -> bool:
    """The engine finds it all the same."""
    if query.dialect == "mysql":  # Its usual collations ignore case and accents, but keep đ apart.
        plain = [unicodedata.normalize("NFD", t).casefold().rstrip() for t in (value, stored)]
        return len({"".join(c for c in t if not unicodedata.combining(c)) for t in plain}) == 1
    kind = column.type.lower()
    if "citext" in kind or "nocase" in kind:
        return value.lower() == stored.lower()
    return (
        query.dialect != "sqlite"
        and kind.startswith(("char(", "character(", "bpchar"))
        and value.rstrip() == stored.rstrip()
    )


def _same_truth(query: Query, table: Table, column: Column, value: str) -> list[str]:
    """'Yes' or 1, for a column that says 'T' and 'F'."""
    truth = next((words for words in _TRUTHS if fold(value) in words), None)
    profile = query.index.profile(table.name, column.name) if truth else None
    if not (truth and profile and profile.distinct <= len(_TRUTHS)):
        return []
    return [stored for stored in profile.samples if fold(stored) in truth]


def _homes(
    query: Query, reference: Reference, value: str
) -> Iterator[tuple[ValueMatch, Fix | None]]:
    """The columns that hold it, in the query's tables first, then in those a join or two away."""
    if not any(map(str.isalpha, value)) or len(value) < 2:
        return
    scope, node = reference.scope, reference.node
    joined = []
    for match in query.homes(value):
        table = query.catalog.table(match.table)
        sources = [source for source in scope.sources if source.table is table]
        if table and sources:
            source = reference.source if reference.source in sources else sources[0]
            bare = not node.table and len(scope.sources) == 1
            text = query.quoted(match.column) if bare else query.qualified(source, match.column)
            yield match, query.change(span(node), text)
        elif table and isinstance(scope.node, exp.Select) and reference.clause != "on":
            way = route(query, [reference.source] if reference.source else [], table) or route(
                query, scope.sources, table
            )
            if (
                way
                and len(way.steps) <= 2
                and way.start in scope.sources
                and not any(s.table is t for s in scope.sources for _, t in way.steps)
            ):
                joined.append((way, match))
    for way, match in sorted(joined, key=lambda pair: (len(pair[0].steps), pair[0].multiplies)):
        edits, label = add_joins(query, scope, way)
        kept = [edit for edit in edits if (edit.start, edit.end) != span(node)]
        moved = Edit(*span(node), f"{label}.{query.quoted(match.column)}")
        yield (
            match,
            Fix(tr("checks.join_table", table=match.table, column=match.column), (*kept, moved)),
        )
