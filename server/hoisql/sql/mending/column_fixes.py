"""The ways to make an unknown column known: rename it, requalify it, or bring in its table."""

from collections.abc import Iterator
from dataclasses import replace

from sqlglot import exp

from hoisql.messages import tr
from hoisql.sql.mending.candidates import Candidate, rank_columns
from hoisql.sql.mending.joining import rejoin
from hoisql.sql.mending.other_tables import Scored, bring_in
from hoisql.sql.naming.likeness import is_slip, letters
from hoisql.sql.problems import Edit, Fix
from hoisql.sql.reading.conditions import compared_with
from hoisql.sql.reading.parsing import span
from hoisql.sql.reading.query import Query
from hoisql.sql.reading.scopes import Reference, Source

_SHOWN = 4


def column_fixes(query: Query, reference: Reference) -> list[Fix]:
    """Best first."""
    if alias := _hidden_by_alias(query, reference):
        return [alias]
    ranked = rank_columns(query, reference)
    scored = [
        *_by_key(query, reference),
        *_from_inside(query, reference),
        *_with_a_space(query, reference),
    ]
    for candidate in ranked[:_SHOWN]:
        if candidate.source:
            fix = _rename(query, reference, candidate.source, candidate.column)
            safe = candidate is ranked[0] and _is_the_only_reading(query, reference, ranked)
            scored.append((candidate.score, replace(fix, safe=safe)))
        elif candidate.table:
            scored += bring_in(query, reference, candidate, candidate.table)
    scored.sort(key=lambda pair: (not pair[1].safe, -pair[0]))
    by_title = {fix.title: fix for _, fix in reversed(scored)}
    return [fix for _, fix in scored if by_title[fix.title] is fix][:_SHOWN]


def _hidden_by_alias(query: Query, reference: Reference) -> Fix | None:
    """The table is there, but goes by an alias."""
    node = reference.node
    if not node.table or reference.qualifier:
        return None
    aliases = [
        source.label
        for source in reference.scope.visible
        if isinstance(source.node, exp.Table) and source.node.name.lower() == node.table.lower()
    ]
    if not aliases or not aliases[0]:
        return None
    place = span(node)[0], span(node.args["table"])[1]
    return query.change(place, query.written(aliases[0]), safe=len(aliases) == 1)


def _is_the_only_reading(query: Query, reference: Reference, ranked: list[Candidate]) -> bool:
    """Of the best candidate, which is in one of the query's own tables."""
    node, (best, *rest) = reference.node, ranked
    if not is_slip(node.name, best.column):
        return False
    same_name = letters(best.column) == letters(node.name)
    if not same_name and any(letters(other.column) == letters(node.name) for other in rest):
        return False
    rivals = [other for other in rest if other.source and is_slip(node.name, other.column)]
    if best.source is reference.qualifier:
        return not any(rival.source is best.source for rival in rivals)
    if rivals or reference.clause == "on":
        return False
    if reference.qualifier:
        return same_name and not any(
            o.source is reference.qualifier and o.score > 0.6 for o in rest
        )
    return not node.table or (same_name and not query.catalog.table(node.table))


def _rename(query: Query, reference: Reference, source: Source, column: str) -> Fix:
    node, key = reference.node, query.names.key(column)
    owners = [other for other in reference.scope.sources if key in other.columns]
    if source is reference.qualifier or (not node.table and owners == [source]):
        return query.change(span(node.this), query.quoted(column))
    if source.label and query.names.key(node.this) == key:
        return query.change(span(node), f"{query.label(source)}.{query.written(node.this)}")
    return query.change(span(node), query.qualified(source, column))


def _by_key(query: Query, reference: Reference) -> Iterator[Scored]:
    """In a join's condition, the key says more than the name does."""
    test = reference.node.parent
    if reference.clause != "on" or not isinstance(test, exp.EQ):
        return
    if other := query.names.of(compared_with(reference.node)[0]):
        sources = reference.usable_sources
        theirs = other.qualifier or other.source or sources[-1]
        ours = reference.qualifier or next((s for s in sources[::-1] if s is not theirs), theirs)
        yield from ((0.9, fix) for fix in rejoin(query, reference.scope, test, ours, theirs))


def _from_inside(query: Query, reference: Reference) -> Iterator[Scored]:
    """A subquery reads the column, but does not pass it on."""
    key = query.names.key(reference.node.this)
    for source in [reference.qualifier] if reference.qualifier else reference.scope.sources:
        inner = source.inner
        if not (inner and inner.node.expressions) or isinstance(
            inner.node.parent, exp.SetOperation
        ):
            continue
        if owner := next((s for s in inner.sources if key in s.columns), None):
            end = span(inner.node.expressions[-1])[1]
            added = query.qualified(owner, owner.columns[key])
            yield 0.95, Fix(tr("checks.pass_on", column=added), (Edit(end, end, f", {added}"),))


def _with_a_space(query: Query, reference: Reference) -> Iterator[Scored]:
    """`birth year` reads as a column and its alias."""
    alias = reference.node.parent
    if not isinstance(alias, exp.Alias) or len(query.written(alias).split()) != 2:
        return
    whole = exp.column(f"{reference.node.name}_{alias.alias}")
    for candidate in rank_columns(query, replace(reference, node=whole))[:1]:
        if candidate.source and candidate.score > 0.7:
            place = span(reference.node.this)[0], span(alias)[1]
            yield candidate.score + 0.1, query.change(place, query.quoted(candidate.column))
