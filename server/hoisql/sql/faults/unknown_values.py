"""A literal that its column does not hold, when a near one is stored there or it is elsewhere."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from sqlglot import exp

from hoisql.database.catalog import Column, Table
from hoisql.database.quoting import literal
from hoisql.index.matches import ValueMatch
from hoisql.messages import tr
from hoisql.sql.mending.joining import add_joins, related, route
from hoisql.sql.naming.likeness import likeness
from hoisql.sql.problems import Edit, Fix, Problem, warning
from hoisql.sql.reading.conditions import compared_with
from hoisql.sql.reading.parsing import span
from hoisql.sql.reading.query import Query, excerpt
from hoisql.sql.reading.scopes import Reference
from hoisql.text.folding import fold

_NEAR = 0.75
_SHOWN = 3
_MAX_LITERALS = 50
_TRUTHS = (
    frozenset({"t", "true", "y", "yes", "1", "co", "dung"}),
    frozenset({"f", "false", "n", "no", "0", "khong", "sai"}),
)


@dataclass(frozen=True)
class _Test:
    reference: Reference
    table: Table
    column: Column
    node: exp.Expr
    value: str


def find(query: Query) -> Iterator[Problem]:
    for test in islice(_tests(query), _MAX_LITERALS):
        if test.column.kind == "number":  # A name where its id belongs.
            lacks = any(map(str.isalpha, query.string(test.node) or ""))
        else:
            lacks = query.holds(test.table, test.column.name, test.value) is False
        if lacks:
            yield from _judge(query, test)


def _tests(query: Query) -> Iterator[_Test]:
    """Each literal that a column of text or numbers is to equal, or to differ from."""
    for reference in query.names.references:
        table, column, test = reference.table, reference.column, reference.node.parent
        if not (table and column and column.kind in ("text", "number")):
            continue
        if not isinstance(test, exp.EQ | exp.NEQ | exp.In) or isinstance(test.parent, exp.Update):
            continue
        for node in compared_with(reference.node):
            is_bare = node.is_number or isinstance(node, exp.Boolean)
            if value := query.written(node) if is_bare else query.string(node):
                yield _Test(reference, table, column, node, value)


def _judge(query: Query, test: _Test) -> Iterator[Problem]:
    is_text = query.string(test.node) is not None
    within = test.table.name, test.column.name
    matches = query.index.search(test.value, _SHOWN, within) if is_text else []
    if any(_collates_equal(query, test, match.value) for match in matches):
        return
    near = _same_truth(query, test) or [m.value for m in matches if _is_near(test.value, m)]
    place, spellings = span(test.node), [literal(stored, query.dialect) for stored in near]
    changes = [query.change(place, spelling) for spelling in spellings]
    fields = {"column": ".".join(within), "value": excerpt(query.written(test.node))}
    respelled = any(fold(stored).strip() == fold(test.value).strip() for stored in near)
    if is_text and not respelled and (homes := _homes(query, test)):
        home = homes[0][0]
        other, stored = f"{home.table}.{home.column}", excerpt(literal(home.value, query.dialect))
        message = tr("checks.value_elsewhere", other=other, stored=stored, **fields)
        yield warning("value-in-other-column", place, message, *(f for _, f in homes), *changes)
    elif near:
        message = tr("checks.unknown_value", stored=", ".join(map(excerpt, spellings)), **fields)
        yield warning("unknown-value", place, message, *changes)


def _is_near(value: str, match: ValueMatch) -> bool:
    """Another number is another thing: a date, a code or a district that has no rows yet."""
    ours, theirs = ([c for c in text if c.isdigit()] for text in (value, match.value))
    return match.score >= _NEAR and ours == theirs


def _collates_equal(query: Query, test: _Test, stored: str) -> bool:
    """The engine finds it all the same."""
    pair, kind = (test.value, stored), test.column.type.lower()
    if query.dialect == "mysql":  # Its usual collations ignore case and accents, but keep đ apart.
        spelled = (unicodedata.normalize("NFD", text).casefold().rstrip() for text in pair)
        return len({"".join(c for c in t if not unicodedata.combining(c)) for t in spelled}) == 1
    if "citext" in kind or "nocase" in kind:
        return test.value.lower() == stored.lower()
    padded = query.dialect != "sqlite" and kind.startswith(("char(", "character(", "bpchar"))
    return padded and test.value.rstrip() == stored.rstrip()


def _same_truth(query: Query, test: _Test) -> list[str]:
    """'Yes' or 1, for a column that says 'T' and 'F'."""
    truth = next((words for words in _TRUTHS if fold(test.value) in words), None)
    profile = query.index.profile(test.table.name, test.column.name) if truth else None
    if not (truth and profile and profile.distinct <= len(_TRUTHS)):
        return []
    return [stored for stored in profile.samples if fold(stored) in truth]


def _homes(query: Query, test: _Test) -> list[tuple[ValueMatch, Fix]]:
    """The columns that hold it, in the query's tables first, then in those a join or two away."""
    if sum(map(str.isalpha, test.value)) < 2:
        return []
    found = []
    for home in query.homes(test.value):
        table = query.catalog.table(home.table)
        if table is None or related(query, table, home.column, test.reference):
            continue
        # A city that only suppliers are in is a fair thing to look for among customers.
        if likeness(test.column.name, home.column) > 0.85 and likeness("name", home.column) < 0.5:
            continue
        if move := _move(query, test.reference, table, home.column):
            found.append((move[0], home, move[1]))
    return [(home, fix) for _, home, fix in sorted(found, key=lambda entry: entry[0])[:_SHOWN]]


def _move(
    query: Query, reference: Reference, table: Table, column: str
) -> tuple[float, Fix] | None:
    """How far away that column is, and the fix that tests it instead."""
    scope, place = reference.scope, span(reference.node)
    sources = sorted(reference.usable_sources, key=lambda source: source is not reference.source)
    if source := next((source for source in sources if source.table is table), None):
        bare = not reference.node.table and len(sources) == 1
        text = query.quoted(column) if bare else query.qualified(source, column)
        return 0.5 * (source is not reference.source), query.change(place, text)
    way = route(query, sources, table)
    can_join = isinstance(scope.node, exp.Select) and reference.clause != "on"
    if not (way and can_join and len(way.steps) <= 2):
        return None
    edits, label = add_joins(query, scope, way)
    edits = [edit for edit in edits if (edit.start, edit.end) != place]
    edits.append(Edit(*place, f"{label}.{query.quoted(column)}"))
    title = tr("checks.join_table", table=table.name, column=column)
    return len(way.steps) + 0.5 * way.multiplies, Fix(title, tuple(edits))
