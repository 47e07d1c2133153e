"""Reads the conditions of a query: what is compared with what."""

from sqlglot import exp

from hoisql.sql.reading.query import Query
from hoisql.sql.reading.scopes import Reference, Scope

_TESTS = (exp.EQ, exp.NEQ, exp.Like, exp.ILike, exp.GT, exp.GTE, exp.LT, exp.LTE)


def conjuncts(clause: exp.Expr | None) -> list[exp.Expr]:
    """The conditions that AND joins in a WHERE, a HAVING or an ON, each with its parentheses."""
    root = clause.this if isinstance(clause, exp.Where | exp.Having) else clause
    parts = root.dfs(prune=lambda node: not isinstance(node, exp.And)) if root else ()
    return [part for part in parts if not isinstance(part, exp.And)]


def compared_with(node: exp.Expr) -> list[exp.Expr]:
    """The other side of the comparison that `node` is one side of: several for IN."""
    test = node.parent
    if isinstance(test, exp.In):
        return test.expressions if node is test.this else [test.this]
    if isinstance(test, _TESTS):
        return [test.expression if node is test.this else test.this]
    return []


def equated(query: Query, scope: Scope) -> list[tuple[Reference, Reference]]:
    """The pairs of columns that an ON or the WHERE requires to be equal."""
    clauses = [source.join.args.get("on") for source in scope.sources if source.join]
    tests = (
        test.unnest() for c in (*clauses, scope.node.args.get("where")) for test in conjuncts(c)
    )
    sides = (
        (query.names.of(test.this), query.names.of(test.expression))
        for test in tests
        if isinstance(test, exp.EQ)
    )
    return [(left, right) for left, right in sides if left and right]


def aggregates(node: exp.Expr | None) -> list[exp.Expr]:
    """The outermost aggregates that belong to this query: not to a window or a subquery."""
    stops = (exp.AggFunc, exp.Query, exp.Window)
    parts = node.dfs(prune=lambda part: isinstance(part, stops)) if node else ()
    return [p for p in parts if isinstance(p, exp.AggFunc) and not p.args.get("expressions")]


def plain_columns(node: exp.Expr) -> list[exp.Column]:
    """The columns outside aggregates, windows and subqueries."""
    stops = (exp.AggFunc, exp.Query, exp.Window, exp.Filter, exp.WithinGroup)
    parts = node.dfs(prune=lambda part: isinstance(part, stops))
    return [part for part in parts if isinstance(part, exp.Column)]
