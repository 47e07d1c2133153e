"""Tries a query: repairs what rules can, checks it, and runs it if it only reads."""

import hashlib
from dataclasses import replace

from hoisql.database import Database
from hoisql.database.errors import NotARead, QueryError, TimedOut
from hoisql.messages import tr
from hoisql.pipeline.answer import Attempt, Stage
from hoisql.sql.checker import Checker
from hoisql.tasks import Task

_MAX_ROWS = 10_000  # Enough to compare candidates, and quick to fetch.


def examine(sql: str, stage: Stage, checker: Checker) -> Attempt:
    """Without running it. Only a model's query is repaired first."""
    repairs = []
    if stage in ("generation", "revision", "review"):
        repaired = checker.repair(sql, guess=True)
        sql, repairs = repaired.text, [fix.title for fix in repaired.applied]
    problems = checker.check(sql)
    errors = " ".join(p.message for p in problems if p.severity == "error")
    warnings = [p.message for p in problems if p.severity == "warning"]
    return Attempt(stage, sql, repairs, errors or None, warnings)


def execute(attempt: Attempt, database: Database, task: Task) -> Attempt:
    """The database has the last word, even on a query that the checks found fault with."""
    task.report(tr("pipeline.checking"))
    try:
        result = database.run(attempt.sql, task, max_rows=_MAX_ROWS)
    except (NotARead, TimedOut):
        return attempt
    except QueryError as error:
        return replace(attempt, error=attempt.error or error.redacted)
    rows = "".join(sorted(map(repr, result.rows)))
    return replace(
        attempt,
        error=None,
        row_count=len(result.rows),
        blank=list(map(tuple, result.rows)) in ([(0,)], [(None,)]),
        more_rows=result.truncated,
        rows_digest=hashlib.sha256(rows.encode()).hexdigest()[:16],
    )
