"""Orders the queries of one reply by their promise, before any of them is run."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from hoisql.database.catalog import Catalog, Dialect
from hoisql.database.readonly import is_read
from hoisql.examples.pool import ExamplePool
from hoisql.grounding.result import Grounding
from hoisql.messages import tr
from hoisql.models.base import Alternative, Reply
from hoisql.models.extraction import NoQuery, extract_sql
from hoisql.pipeline.answer import Attempt
from hoisql.pipeline.drafting import drafts
from hoisql.pipeline.hints import likely_values
from hoisql.pipeline.outputs import with_useful_outputs
from hoisql.pipeline.periods import with_period
from hoisql.pipeline.plausibility import plausibility
from hoisql.pipeline.quantifiers import with_quantifier
from hoisql.pipeline.rounding import with_rounding
from hoisql.pipeline.trial import examine
from hoisql.sql.checker import Checker

_SHAPE_WEIGHT = 0.7
_REPAIR_COST = 1.0
_DRAFT = -1.0  # As a log probability: only a model that is sure of itself does better.
_WORTH_RUNNING = 4
_WITHIN_REACH = 3.0


def rank_candidates(
    alternatives: Sequence[Alternative],
    grounding: Grounding,
    catalog: Catalog,
    checker: Checker,
    pool: ExamplePool,
) -> list[Attempt]:
    """The few that are worth running, repaired and checked, best first."""
    found: dict[str, Attempt] = {}
    for alternative in alternatives:
        with suppress(NoQuery):
            sql = extract_sql(Reply(alternative.text), catalog.dialect)
            if is_read(sql, catalog.dialect):
                attempt = _amended(sql, grounding, catalog.dialect, checker)
                score = alternative.log_probability - _REPAIR_COST * len(attempt.repairs)
                found.setdefault(attempt.sql, replace(attempt, score=score))
    if not alternatives:
        return []
    for place, sql in enumerate(drafts(grounding, catalog)):
        found[sql] = replace(examine(sql, "draft", checker), score=_DRAFT - _REPAIR_COST * place)
    if not found:
        return []
    mentions = [value.mention for value in likely_values(grounding)]
    shapes = pool.shape_chances(grounding.question, list(found), mentions)
    scored = [
        replace(a, score=a.score + _SHAPE_WEIGHT * shape + plausibility(a.sql, grounding, catalog))
        for a, shape in zip(found.values(), shapes, strict=True)
    ]
    scored.sort(key=lambda attempt: (attempt.error is not None, -attempt.score))
    best = (a for a in scored[:_WORTH_RUNNING] if a.score >= scored[0].score - _WITHIN_REACH)
    return [_quantified(attempt, grounding, catalog) for attempt in best]


def _amended(sql: str, grounding: Grounding, dialect: Dialect, checker: Checker) -> Attempt:
    sql, added = with_period(with_useful_outputs(sql, grounding, dialect), grounding, dialect)
    attempt = examine(with_rounding(sql, grounding.question, dialect), "generation", checker)
    return replace(attempt, repairs=[*added, *attempt.repairs])


def _quantified(attempt: Attempt, grounding: Grounding, catalog: Catalog) -> Attempt:
    """After the ranking, which would count its subqueries against it."""
    sql = with_quantifier(attempt.sql, grounding, catalog)
    if sql == attempt.sql:
        return attempt
    return replace(attempt, sql=sql, repairs=[*attempt.repairs, tr("pipeline.quantified")])
