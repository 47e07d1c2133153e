"""SQLite reads a double-quoted name that names nothing as a string, and says nothing."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.database.quoting import literal
from hoisql.messages import tr
from hoisql.sql.mending.column_fixes import column_fixes
from hoisql.sql.naming.likeness import is_slip
from hoisql.sql.problems import Problem, warning
from hoisql.sql.reading.conditions import compared_with
from hoisql.sql.reading.parsing import span
from hoisql.sql.reading.query import Query
from hoisql.sql.reading.scopes import Reference


def find(query: Query) -> Iterator[Problem]:
    for reference in query.names.references:
        if reference.doubtful or not query.falls_back_to_string(reference):
            continue
        node = reference.node
        text = literal(node.name, query.dialect)
        if _stands_for_a_value(reference):
            columns = (name for s in reference.scope.sources for name in s.columns.values())
            slips = [name for name in columns if is_slip(node.name, name)]
            fixes = [query.change(span(node), text, safe=not slips)]
            fixes += [query.change(span(node), query.quoted(name)) for name in slips]
        else:
            # Single quotes would only hide a name that is wrong.
            fixes = column_fixes(query, reference)
        message = tr("checks.quoted_string", name=query.written(node))
        yield warning("quoted-string", span(node), message, *fixes)


def _stands_for_a_value(reference: Reference) -> bool:
    node, parent = reference.node, reference.node.parent
    if compared_with(node):
        return parent is not None and node is not parent.this and reference.clause != "on"
    is_result = isinstance(parent, exp.If | exp.Case) and node.arg_key != "this"
    return (
        is_result
        or node.arg_key in ("low", "high")
        or not any(map(str.isalpha, node.name))
        or "%" in node.name
    )
