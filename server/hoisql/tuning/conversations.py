"""Turns examples into the conversations that a model should have had."""

from collections.abc import Callable, Sequence

from hoisql.api.inputs import only_statement
from hoisql.api.session import Session
from hoisql.database.readonly import is_read
from hoisql.errors import HoiSQLError
from hoisql.evaluation.cases import each_with_session
from hoisql.examples.example import Example
from hoisql.messages import tr
from hoisql.models.base import Message
from hoisql.pipeline.prompts import question_prompt, sql_reply
from hoisql.tasks import Task
from hoisql.tuning.noise import Noise, with_noise


def build_conversations(
    cases: Sequence[Example], open_session: Callable[[str], Session], noise: Noise, task: Task
) -> tuple[list[list[Message]], list[str]]:
    """Also why any example was left out. No query is run, and none is in its own prompt."""
    conversations, skipped = [], []
    for done, (session, case) in enumerate(each_with_session(cases, open_session, task)):
        task.report(tr("tuning.building", done=done, total=len(cases)), done / len(cases))
        try:
            conversations.append(_conversation(session, case, noise))
        except HoiSQLError as error:
            skipped.append(tr("tuning.skipped", question=case.question, error=error))
    if not conversations:
        raise HoiSQLError("tuning.no_examples", first="".join(skipped[:1]))
    return conversations, skipped


def _conversation(session: Session, case: Example, noise: Noise) -> list[Message]:
    sql = only_statement(case.sql, session.database.dialect)
    if errors := [problem.message for problem in session.check(sql) if problem.severity == "error"]:
        raise HoiSQLError("pipeline.invalid", error=errors[0])
    if not is_read(sql, session.database.dialect):
        raise HoiSQLError("tuning.writes")
    with session.examples.without(case.question):
        grounding = session.ground(case.question, evidence=case.evidence or None)
    noisy = with_noise(grounding, sql, session.catalog(), noise)
    return [*question_prompt(noisy, session.database, session.values), sql_reply(sql)]
