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


def try_query(sql: str, stage: Stage, database: Database, checker: Checker, task: Task) -> Attempt:
    """A query that the user wrote is tried as it is; a model's is repaired first."""
    task.report(tr("pipeline.checking"))
    repairs = []
    if stage != "given":
        repaired = checker.repair(sql, guess=True)
        sql, repairs = repaired.text, [fix.title for fix in repaired.applied]
    problems = checker.check(sql)
    errors = " ".join(p.message for p in problems if p.severity == "error")
    attempt = Attempt(
        stage, sql, repairs, warnings=[p.message for p in problems if p.severity == "warning"]
    )
    try:
        result = database.run(sql, task, max_rows=_MAX_ROWS)
    except (NotARead, TimedOut):
        return replace(attempt, error=errors or None)
    except QueryError as error:
        return replace(attempt, error=errors or error.redacted)
    digest = hashlib.sha256("".join(sorted(map(repr, result.rows))).encode()).hexdigest()[:16]
    return replace(
        attempt, row_count=len(result.rows), more_rows=result.truncated, rows_digest=digest
    )
