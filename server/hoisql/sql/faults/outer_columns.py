"""`id IN (SELECT id FROM t)` where `t` has no `id`: it is the outer one, and always matches."""

from collections.abc import Iterator
from dataclasses import replace

from sqlglot import exp

from hoisql.messages import tr
from hoisql.sql.mending.candidates import rank_columns
from hoisql.sql.problems import Problem, warning
from hoisql.sql.reading.parsing import span
from hoisql.sql.reading.query import Query

_SHOWN = 3


def find(query: Query) -> Iterator[Problem]:
    for test in query.find_all(exp.In):
        subquery = test.args.get("query")
        outputs = subquery.this.expressions if subquery else []
        reference = query.names.of(outputs[0]) if len(outputs) == 1 else None
        if not (reference and reference.source) or reference.node.table:
            continue
        inner = reference.scope.sources
        if inner and reference.source not in inner and all(source.complete for source in inner):
            ranked = rank_columns(query, replace(reference, sources=[]))
            own = [candidate.column for candidate in ranked if candidate.source][:_SHOWN]
            guesses = (query.change(span(reference.node), query.quoted(name)) for name in own)
            message = tr("checks.outer_column", name=reference.node.name, table=inner[0].name)
            yield warning("outer-column", span(reference.node), message, *guesses)
