"""Writes one answer: a first query, then a bounded number of revisions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hoisql.config.settings import AskSettings
from hoisql.database import Database
from hoisql.database.readonly import is_read
from hoisql.errors import HoiSQLError
from hoisql.grounding.grounder import Grounder
from hoisql.grounding.result import Grounding
from hoisql.index.values import ValueIndex
from hoisql.messages import tr
from hoisql.models.base import Message, Model
from hoisql.models.extraction import NoQuery, extract_sql
from hoisql.pipeline.answer import Answer, Attempt, Stage
from hoisql.pipeline.metering import MeteredModel, Stopwatch
from hoisql.pipeline.prompts import question_prompt, revision_prompt
from hoisql.pipeline.summary import describe_change, summarize
from hoisql.pipeline.trial import try_query
from hoisql.pipeline.voting import elect
from hoisql.sql.checker import Checker
from hoisql.sql.masking import mask
from hoisql.tasks import Task

_THOROUGH_CANDIDATES = 5
_VARIED = 0.7  # The temperature at which a second try differs from the first.
_REPLY_TOKENS = 400
_CONDITION = re.compile(r"\b(?:WHERE|HAVING|AND|INTERSECT|EXCEPT)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Tools:
    database: Database
    index: ValueIndex
    grounder: Grounder
    checker: Checker
    settings: AskSettings


class Writer:
    """Good for one call of `ask` or `revise`."""

    def __init__(self, tools: Tools, model: Model, task: Task) -> None:
        self._tools = tools
        self._task = task
        self._clock = Stopwatch()
        self._model = MeteredModel(model, self._clock)
        self._dialect = tools.database.dialect
        self._attempts: list[Attempt] = []
        self._may_write = False

    def ask(self, question: str, evidence: str | None) -> Answer:
        with self._clock.timing("grounding"):
            self._task.report(tr("pipeline.grounding"))
            grounder = self._tools.grounder
            grounding = grounder.ground(question, self._task, evidence=evidence, model=self._model)
        if not grounding.fits:
            raise NoQuery("models.nothing_fits")
        prompt = self._prompt(grounding)
        best = self._write(prompt, "generation")
        if self._tools.settings.mode == "thorough":
            best = self._deliberate(best, prompt)
        if not best.sound:
            # A table that pruning left out may be the cause.
            best = self._mend(best, self._prompt(self._widen(grounding, best.sql)))
        return self._answer(best, grounding)

    def revise(self, sql: str, instruction: str | None, question: str | None) -> Answer:
        given = self._try(sql, "given")
        self._may_write = not is_read(sql, self._dialect)
        grounding = Grounding("")
        if request := "\n".join(filter(None, [question, instruction])):
            with self._clock.timing("grounding"):
                grounding = self._tools.grounder.ground(request, self._task, model=self._model)
        grounding = self._widen(grounding, sql)
        prompt = self._prompt(replace(grounding, question=question or ""))
        prompt = revision_prompt(prompt, given, instruction)
        best = self._mend(self._write(prompt, "revision", like=given), prompt)
        if best.error:
            raise HoiSQLError("pipeline.not_revised", error=best.error)
        if not instruction and self._evades(best, given):
            best = given
        answer = self._answer(best, grounding)
        return replace(answer, summary=f"{describe_change(sql, best.sql)} {answer.summary}")

    def _deliberate(self, first: Attempt, prompt: Sequence[Message]) -> Attempt:
        """Votes among several candidates, and has the model review the winner."""
        others = range(_THOROUGH_CANDIDATES - 1)
        candidates = [self._rewrite(first, prompt, "generation", _VARIED) for _ in others]
        best = elect([first, *filter(None, candidates)])
        if not best.sound:
            return best
        reviewed = self._rewrite(best, revision_prompt(prompt, best), "review", 0)
        return reviewed if reviewed and reviewed.sound else best

    def _mend(self, best: Attempt, prompt: Sequence[Message]) -> Attempt:
        for done in range(self._tools.settings.revisions):
            if best.sound:
                break
            temperature = _VARIED if done else 0
            revised = self._rewrite(best, revision_prompt(prompt, best), "revision", temperature)
            if revised and revised.sql == best.sql and best.error is None:
                break  # The model stands by a query that runs, and no rows can be the answer.
            if revised and not self._evades(revised, best):
                best = elect([best, revised])
        return best

    def _evades(self, revised: Attempt, earlier: Attempt) -> bool:
        """Whether it gets rows out of a valid query merely by asking for less."""
        before, after = (
            len(_CONDITION.findall(mask(attempt.sql, self._dialect).code))
            for attempt in (earlier, revised)
        )
        return earlier.error is None and not earlier.sound and after < before

    def _rewrite(
        self, earlier: Attempt, prompt: Sequence[Message], stage: Stage, temperature: float
    ) -> Attempt | None:
        """With a query in hand, a reply that is of no use is no longer fatal."""
        try:
            return self._write(prompt, stage, temperature, like=earlier)
        except NoQuery:
            return None

    def _write(
        self,
        prompt: Sequence[Message],
        stage: Stage,
        temperature: float = 0,
        like: Attempt | None = None,
    ) -> Attempt:
        room = _REPLY_TOKENS + (len(like.sql) // 2 if like else 0)
        reply = self._model.complete(
            prompt, self._task, sql=True, max_tokens=room, temperature=temperature
        )
        sql = extract_sql(reply, self._dialect)
        if not (self._may_write or is_read(sql, self._dialect)):
            raise NoQuery("pipeline.writes")
        return self._try(sql, stage)

    def _try(self, sql: str, stage: Stage) -> Attempt:
        with self._clock.timing("checking"):
            attempt = try_query(sql, stage, self._tools.database, self._tools.checker, self._task)
        self._attempts.append(attempt)
        return attempt

    def _widen(self, grounding: Grounding, sql: str) -> Grounding:
        with self._clock.timing("grounding"):
            return self._tools.grounder.widen(grounding, self._task, sql)

    def _prompt(self, grounding: Grounding) -> list[Message]:
        return question_prompt(grounding, self._tools.database.catalog(), self._tools.index)

    def _answer(self, best: Attempt, grounding: Grounding) -> Answer:
        return Answer(
            sql=best.sql,
            summary=summarize(best, self._attempts, partial_index=grounding.partial_index),
            error=best.error,
            row_count=best.row_count,
            repairs=best.repairs,
            grounding=grounding,
            attempts=self._attempts,
            timings=dict(self._clock.seconds),
            usage=self._model.usage,
        )
