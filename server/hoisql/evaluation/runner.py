"""Asks each question of a file, and judges the answers by their rows."""

import time
from collections.abc import Callable, Sequence

from hoisql.api.session import Session
from hoisql.database import Result
from hoisql.database.errors import NotARead, QueryError
from hoisql.errors import HoiSQLError
from hoisql.evaluation.cases import each_with_session
from hoisql.evaluation.replies import RememberingModel
from hoisql.evaluation.report import Outcome, Report, report_on
from hoisql.evaluation.scoring import difficulty_of, same_query, same_rows
from hoisql.examples.example import Example
from hoisql.grounding.references import references
from hoisql.grounding.result import Grounding
from hoisql.messages import tr
from hoisql.models.extraction import NoQuery
from hoisql.pipeline.answer import Usage
from hoisql.tasks import Task


def evaluate(
    cases: Sequence[Example], open_session: Callable[[str], Session], task: Task
) -> Report:
    """No question is shown its own example."""
    outcomes: list[Outcome] = []
    skipped: list[str] = []
    for done, (session, case) in enumerate(each_with_session(cases, open_session, task)):
        right = sum(outcome.right for outcome in outcomes)
        status = tr("evaluation.progress", done=done, total=len(cases), right=right)
        task.report(status, done / len(cases))
        try:
            gold = session.run(case.sql)
        except (QueryError, NotARead) as error:
            skipped.append(tr("evaluation.bad_gold", question=case.question, error=error))
        else:
            outcomes.append(_judge(session, case, gold))
    if not outcomes:
        raise HoiSQLError("evaluation.nothing_to_ask", first="".join(skipped[:1]))
    return report_on(outcomes, skipped)


def _judge(session: Session, case: Example, gold: Result) -> Outcome:
    real_model = session.model
    session.model = model = RememberingModel(real_model, session.settings.model.url)
    start = time.perf_counter()
    try:
        with session.examples.without(case.question):
            answer = session.ask(case.question, case.evidence or None)
        sql, error, grounding, usage = answer.sql, answer.error, answer.grounding, answer.usage
    except NoQuery as refusal:
        sql, error, grounding, usage = "", str(refusal), Grounding(case.question), Usage()
    finally:
        session.model = real_model
    seconds = time.perf_counter() - start + model.saved_seconds
    dialect = session.database.dialect
    needed = references(case.sql, session.catalog())
    return Outcome(
        database=case.database,
        question=case.question,
        difficulty=case.difficulty or difficulty_of(case.sql, dialect),
        gold=case.sql,
        sql=sql,
        error=error,
        right=error is None and gives(session, sql, gold),
        exact=same_query(sql, case.sql, dialect),
        has_tables={table for table, _ in needed} <= set(grounding.tables),
        has_columns={pair for pair in needed if pair[1]} <= set(grounding.columns),
        usage=usage,
        seconds=seconds,
    )


def gives(session: Session, sql: str, gold: Result) -> bool:
    try:
        return same_rows(session.run(sql), gold)
    except (QueryError, NotARead):
        return False
