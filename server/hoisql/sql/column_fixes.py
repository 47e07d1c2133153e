"""The ways to make an unknown column known: rename it, requalify it, or bring in its table."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.database.catalog import Table
from hoisql.database.quoting import table_sql
from hoisql.messages import tr
from hoisql.sql.candidates import Candidate, rank_columns, usable_sources
from hoisql.sql.conditions import aggregates, compared_with
from hoisql.sql.joining import Route, add_joins, key_condition, rejoin
from hoisql.sql.likeness import is_slip, letters
from hoisql.sql.parsing import span
from hoisql.sql.problems import Edit, Fix
from hoisql.sql.query import Query
from hoisql.sql.scopes import Reference, Source

Scored = tuple[float, Fix]

_SHOWN = 4


def column_fixes(query: Query, reference: Reference) -> list[Fix]:
    """Best first."""
    if alias := _hidden_by_alias(query, reference):
        return [alias]
    candidates = rank_columns(query, reference)
    certain = _only_reading(query, reference, candidates)
    scored = [
        *_by_key(query, reference),
        *_from_inside(query, reference),
        *_spaced(query, reference),
    ]
    for candidate in candidates[:_SHOWN]:
        if candidate.source:
            fix = _rename(
                query, reference, candidate.source, candidate.column, candidate is certain
            )
            scored.append((candidate.score, fix))
        elif candidate.table:
            scored += _bring_in(query, reference, candidate, candidate.table)
    scored.sort(key=lambda pair: (not pair[1].safe, -pair[0]))
    return list(dict.fromkeys(fix for _, fix in scored))[:_SHOWN]


def _hidden_by_alias(query: Query, reference: Reference) -> Fix | None:
    """The table is there, but goes by an alias."""
    node = reference.node
    if not node.table or reference.qualifier:
        return None
    sources = (source for scope in reference.scope.outwards() for source in scope.sources)
    same = [s for s in sources if s.table and s.table.bare_name.lower() == node.table.lower()]
    if not same or not same[0].label:
        return None
    place = span(node.parts[0])[0], span(node.args["table"])[1]
    return query.change(place, query.written(same[0].label), safe=len(same) == 1)


def _only_reading(query: Query, reference: Reference, ranked: list[Candidate]) -> Candidate | None:
    """The one column that the text can mean, if the query's own tables leave no other."""
    name = reference.node.name
    close = [candidate for candidate in ranked if is_slip(name, candidate.column)]
    here = [candidate for candidate in close if candidate.source]
    own = [candidate for candidate in here if candidate.source is reference.qualifier] or here
    if (
        len(own) != 1
        or own[0] is not ranked[0]
        or (reference.clause == "on"
        and own[0].source is not reference.qualifier)
    ):
        return None
    (best,) = own
    exact = letters(best.column) == letters(name)
    if not exact and any(letters(other.column) == letters(name) for other in close):
        return None
    if not reference.node.table or best.source is reference.qualifier:
        return best
    # Under another qualifier, it must not be a table to join, nor one of the qualifier's columns.
    rivals = (c for c in ranked if c.source is reference.qualifier and c.source and c.score > 0.6)
    names_a_table = not reference.qualifier and query.catalog.table(reference.node.table)
    return best if exact and not names_a_table and not any(rivals) else None


def _rename(query: Query, reference: Reference, source: Source, column: str, safe: bool) -> Fix:
    node, key = reference.node, query.names.key(column)
    owners = [other for other in reference.scope.sources if key in other.columns]
    if source is reference.qualifier or (not node.table and owners == [source]):
        return query.change(span(node.this), query.quoted(column), safe=safe)
    text = query.qualified(source, column)
    if source.label and query.names.key(node.this) == key:
        text = f"{query.written(source.label)}.{query.written(node.this)}"
    return query.change(span(node), text, safe=safe)


def _bring_in(
    query: Query, reference: Reference, candidate: Candidate, table: Table
) -> Iterator[Scored]:
    node, scope, way = reference.node, reference.scope, candidate.way
    column = query.quoted(candidate.column)
    if swap := _swap(query, reference, table, column):
        yield candidate.score + (0.01 if way and len(way.steps) > 1 else -0.01), swap
    if way is None:
        return
    if membership := _membership(query, reference, way, column):
        yield (
            candidate.score + (0.005 if _asks_about_any_row(query, reference) else -0.005),
            membership,
        )
    undefined = node.table and not reference.qualifier
    aliases = undefined and node.table.lower() != table.bare_name.lower()
    before = node.find_ancestor(exp.Join) if reference.clause == "on" else None
    if before and way.start.join is before:
        return
    alias = query.written(node.args["table"]) if aliases else ""
    edits, label = add_joins(query, scope, way, before, alias)
    title = tr("checks.join_table", table=table.name, column=candidate.column)
    yield candidate.score, Fix(title, (*edits, Edit(*span(node), f"{label}.{column}")))


def _swap(query: Query, reference: Reference, table: Table, column: str) -> Fix | None:
    """Reads the other table instead, if that has all that the query takes from its only one."""
    scope, node = reference.scope, reference.node
    if len(scope.sources) > 1 or any(output.is_star for output in scope.node.expressions):
        return None
    (source,) = scope.sources
    used = [r for r in query.names.references if source in (r.source, r.qualifier)]
    if not source.table or not all(table.column(r.node.name) for r in used if r.sources):
        return None
    if (
        (node.table and not reference.qualifier)
        or (not source.node.alias
        and any(r.node.table for r in used))
    ):
        return None
    place = span(source.node.parts[0])[0], span(source.node.this)[1]  # type: ignore[attr-defined]
    return query.change(place, table_sql(table, query.dialect), Edit(*span(node.this), column))


def _membership(query: Query, reference: Reference, way: Route, column: str) -> Fix | None:
    """Tests a child table in a subquery, which neither repeats a row nor mixes up two tests."""
    node, test = reference.node, reference.node.parent
    (join, child), *further = way.steps
    if further or not way.multiplies or len(join.columns) > 1 or reference.clause != "where":
        return None
    others = compared_with(node)
    if not (test and others and node is test.this and way.start.label):
        return None
    if any(query.string(other) is None and not other.is_number for other in others):
        return None
    negated = isinstance(test, exp.NEQ) or isinstance(test.parent, exp.Not)
    whole = test.parent if isinstance(test.parent, exp.Not) else test
    operator = "=" if isinstance(test, exp.NEQ) else _operator(query, test)
    values = ", ".join(map(query.written, others))
    values = f"({values})" if isinstance(test, exp.In) else values
    label = query.quoted(child.bare_name)
    link = key_condition(query, join, child.name, label, query.written(way.start.label))
    template = query.keywords("NOT " * negated + "EXISTS (SELECT 1 FROM {} WHERE {} AND {})")
    text = template.format(
        table_sql(child, query.dialect), link, f"{label}.{column} {operator} {values}"
    )
    return Fix(
        tr("checks.test_in_subquery", table=child.name, column=column), (Edit(*span(whole), text),)
    )


def _operator(query: Query, test: exp.Expr) -> str:
    if isinstance(test, exp.In):
        return query.keywords("IN")
    return query.text[span(test.this)[1] : span(test.expression)[0]].strip()


def _asks_about_any_row(query: Query, reference: Reference) -> bool:
    """A join would repeat what is summed, or let a row through on the word of its other children."""
    scope, test = reference.scope, reference.node.parent
    unknown = [r for r in scope.references if not r.sources and query.string(r.node) is None]
    if any(
        r.node.name.lower() != reference.node.name.lower() or r.clause != "where" for r in unknown
    ):
        return False
    negated = isinstance(test, exp.NEQ) or (test is not None and isinstance(test.parent, exp.Not))
    sums = any(
        isinstance(a, exp.Sum | exp.Avg) for o in scope.node.expressions for a in aggregates(o)
    )
    return negated or sums or len(unknown) > 1


def _by_key(query: Query, reference: Reference) -> Iterator[Scored]:
    """In a join's condition, the key says more than the name does."""
    test = reference.node.parent
    if reference.clause != "on" or not isinstance(test, exp.EQ):
        return
    other = query.names.of(compared_with(reference.node)[0])
    if other is None:
        return
    sources = usable_sources(reference)
    theirs = other.qualifier or other.source or sources[-1]
    ours = reference.qualifier or next((s for s in reversed(sources) if s is not theirs), theirs)
    if ours is not theirs:
        yield from ((0.9, fix) for fix in rejoin(query, reference.scope, test, ours, theirs))


def _from_inside(query: Query, reference: Reference) -> Iterator[Scored]:
    """A subquery reads the column, but does not pass it on."""
    node = reference.node
    for source in [reference.qualifier] if reference.qualifier else reference.scope.sources:
        inner = source.inner
        if inner is None or isinstance(inner.node.parent, exp.SetOperation):
            continue
        owner = next((s for s in inner.sources if query.names.key(node.this) in s.columns), None)
        if owner and inner.node.expressions:
            end = span(inner.node.expressions[-1])[1]
            added = query.qualified(owner, owner.columns[query.names.key(node.this)])
            yield 0.95, Fix(tr("checks.pass_on", column=added), (Edit(end, end, f", {added}"),))


def _spaced(query: Query, reference: Reference) -> Iterator[Scored]:
    """`birth year` reads as a column and its alias."""
    alias = reference.node.parent
    if not isinstance(alias, exp.Alias) or len(query.written(alias).split()) != 2:
        return
    joined = reference.node.copy()
    joined.set("this", exp.to_identifier(f"{reference.node.name}_{alias.alias}"))
    whole = Reference(joined, reference.scope, reference.clause, reference.qualifier, [], False)
    for candidate in rank_columns(query, whole)[:1]:
        if candidate.source and candidate.score > 0.7:
            place = span(reference.node.this)[0], span(alias)[1]
            yield candidate.score + 0.1, query.change(place, query.quoted(candidate.column))
