"""ASTRES: the model drafts a query, and the examples whose trees are most like it win."""

from collections import Counter
from functools import lru_cache

import numpy as np
import sqlglot
from sqlglot import exp
from sqlglot.diff import Keep, Move
from sqlglot.errors import SqlglotError

from hoisql.examples.beam import best
from hoisql.examples.strategies.baselines import dicl
from hoisql.examples.strategies.request import Chosen, Request
from hoisql.messages import tr
from hoisql.models.extraction import NoQuery, extract_sql

_INSTRUCTION = "Write one {dialect} query that answers the question. Reply with the query alone."


def astres(request: Request) -> Chosen:
    """Without a usable draft, the first stage's order stands."""
    request.task.report(tr("examples.drafting"))
    reply = request.ask_model(
        _INSTRUCTION.format(dialect=request.dialect), sql=True, max_tokens=300
    )
    try:
        draft = _anonymous_tree(extract_sql(reply, request.dialect), request.dialect)
    except NoQuery:
        draft = None
    if draft is None:
        return dicl(request)
    rows = request.nearest()
    examples = [request.corpus.examples[row] for row in rows]
    trees = [_anonymous_tree(e.sql, e.dialect or request.dialect) for e in examples]
    likeness = np.array([_tree_similarity(draft, tree) if tree else 0.0 for tree in trees])
    chosen = best(likeness, request.settings.count)
    return {
        row: request.explain(row, tr("examples.like_draft"), shape_match=score)
        for row, score in zip(rows[chosen].tolist(), likeness[chosen].tolist(), strict=True)
    }


def _tree_similarity(draft: exp.Expr, other: exp.Expr) -> float:
    """The share of the edit script that leaves a node as it is."""
    edits = Counter(map(type, sqlglot.diff(draft, other)))
    return (edits[Keep] + edits[Move] / 2) / edits.total()


@lru_cache(maxsize=4096)
def _anonymous_tree(sql: str, dialect: str) -> exp.Expr | None:
    """Names and values are all made alike, since they differ between databases."""
    try:
        return sqlglot.parse_one(sql, read=dialect).transform(_anonymous)
    except (SqlglotError, RecursionError):
        return None


def _anonymous(node: exp.Expr) -> exp.Expr:
    if isinstance(node, exp.Column):
        return exp.column("c")
    if isinstance(node, exp.Table):
        return exp.table_("t")
    if isinstance(node, exp.Literal):
        return exp.Literal.number(0)
    if isinstance(node, exp.Alias):
        return node.unalias().transform(_anonymous)
    return node
