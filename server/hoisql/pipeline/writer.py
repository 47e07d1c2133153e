"""Writes one answer: the best of the first candidates, then a bounded number of revisions."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from hoisql.config.settings import AskSettings
from hoisql.database import Database
from hoisql.database.readonly import is_read
from hoisql.errors import HoiSQLError
from hoisql.examples.pool import ExamplePool
from hoisql.grounding.grounder import Grounder
from hoisql.grounding.result import Grounding
from hoisql.index.values import ValueIndex
from hoisql.messages import tr
from hoisql.models.base import Message, Model, Reply, Search
from hoisql.models.extraction import NoQuery, extract_sql
from hoisql.pipeline.adapting import adaptations
from hoisql.pipeline.answer import Answer, Attempt, Stage
from hoisql.pipeline.candidates import rank_candidates
from hoisql.pipeline.metering import MeteredModel, Stopwatch
from hoisql.pipeline.prompts import question_prompt, reminder_prompt, revision_prompt
from hoisql.pipeline.summary import describe_change, summarize
from hoisql.pipeline.trial import examine, execute
from hoisql.pipeline.voting import elect, evades
from hoisql.sql.checker import Checker
from hoisql.tasks import Task

_BEAMS = {"fast": 4, "thorough": 8}
_SAMPLES = {"fast": 1, "thorough": 5}  # From a model that cannot search.
_VARIED = 0.7  # The temperature at which a second try differs from the first.
_REPLY_TOKENS = 400
_SECONDS_FOR_RIVALS = 2  # On a slow database, one query that works is enough.


@dataclass(frozen=True)
class Tools:
    database: Database
    index: ValueIndex
    grounder: Grounder
    pool: ExamplePool
    checker: Checker
    settings: AskSettings


class Writer:
    """Good for one call of `ask` or `revise`."""

    def __init__(self, tools: Tools, model: Model, task: Task) -> None:
        self._tools = tools
        self._task = task
        self._clock = Stopwatch()
        self._model = MeteredModel(model, self._clock)
        self._catalog = tools.database.catalog()
        self._attempts: list[Attempt] = []
        self._may_write = False

    def ask(self, question: str, evidence: str | None) -> Answer:
        grounding = self._ground(question, evidence)
        if not grounding.fits:
            raise NoQuery("models.nothing_fits")
        if answer := self._from_saved_example(grounding):
            return answer
        prompt = self._prompt(grounding)
        best = self._generate(prompt, grounding)
        if not best.sound:
            # A table that pruning left out may be the cause.
            best = self._mend(best, self._prompt(self._widen(grounding, best.sql)))
        elif self._tools.settings.mode == "thorough":
            with suppress(NoQuery):
                reviewed = self._write(revision_prompt(prompt, best), "review", best)
                best = reviewed if reviewed.sound else best
        return self._answer(best, grounding)

    def revise(self, sql: str, instruction: str | None, question: str | None) -> Answer:
        given = self._try(sql, "given")
        self._may_write = not is_read(sql, self._catalog.dialect)
        request = "\n".join(filter(None, [question, instruction]))
        grounding = self._widen(self._ground(request, None) if request else Grounding(""), sql)
        prompt = revision_prompt(self._prompt(grounding), given, instruction)
        best = self._mend(self._write(prompt, "revision", given), prompt)
        if best.error:
            raise HoiSQLError("pipeline.not_revised", error=best.error)
        if not instruction and evades(best, given, self._catalog.dialect):
            best = given
        answer = self._answer(best, grounding)
        return replace(answer, summary=f"{describe_change(sql, best.sql)} {answer.summary}")

    def _from_saved_example(self, grounding: Grounding) -> Answer | None:
        tools = self._tools
        if tools.settings.mode == "thorough":
            return None
        saved = tools.pool.saved_for(tools.database.name, grounding.question, self._task)
        find_values = partial(tools.grounder.finder.find, task=self._task)
        for example, sql in adaptations(grounding, saved, find_values, self._catalog):
            if (attempt := self._try(sql, "adaptation")).sound:
                shown = replace(example, reason=tr("pipeline.same_question"))
                answer = self._answer(attempt, replace(grounding, examples=[shown]))
                source = tr("pipeline.adapted", question=example.question)
                return replace(answer, summary=f"{answer.summary} {source}")
        return None

    def _generate(self, prompt: Sequence[Message], grounding: Grounding) -> Attempt:
        tools = self._tools
        shown = filter(None, map(self._catalog.table, sorted(grounding.tables)))
        names = {table.name: [column.name for column in table.columns] for table in shown}
        search = Search(_BEAMS[tools.settings.mode], names)
        reply = self._model.complete(prompt, self._task, sql=True, search=search)
        with self._clock.timing("checking"):
            ranked = rank_candidates(
                reply.alternatives, grounding, self._catalog, tools.checker, tools.pool
            )
        for candidate in ranked:
            is_slow = self._clock.seconds["running"] > _SECONDS_FOR_RIVALS
            if not is_slow or all(attempt.error for attempt in self._attempts):
                self._run(candidate)
        if not ranked:
            first = self._try(self._insist(prompt, reply), "generation")
            for _ in range(_SAMPLES[tools.settings.mode] - 1):
                with suppress(NoQuery):
                    self._write(prompt, "generation", first, _VARIED)
        first, *rivals = self._attempts
        return elect([first, *(a for a in rivals if not evades(a, first, self._catalog.dialect))])

    def _mend(self, best: Attempt, prompt: Sequence[Message]) -> Attempt:
        for done in range(self._tools.settings.revisions):
            if best.sound:
                break
            with suppress(NoQuery):  # With a query in hand, a useless reply is no longer fatal.
                temperature = _VARIED if done else 0
                revised = self._write(revision_prompt(prompt, best), "revision", best, temperature)
                if revised.sql == best.sql and best.error is None:
                    break  # The model stands by a query that runs, and no rows can be the answer.
                if not evades(revised, best, self._catalog.dialect):
                    best = elect([best, replace(revised, score=best.score)])
        return best

    def _write(
        self, prompt: Sequence[Message], stage: Stage, earlier: Attempt, temperature: float = 0
    ) -> Attempt:
        room = _REPLY_TOKENS + len(earlier.sql) // 2
        reply = self._model.complete(
            prompt, self._task, sql=True, max_tokens=room, temperature=temperature
        )
        return self._try(self._query_in(reply), stage)

    def _insist(self, prompt: Sequence[Message], reply: Reply) -> str:
        """A model that answered in prose gets one reminder."""
        try:
            return self._query_in(reply)
        except NoQuery as refusal:
            if refusal.key != "models.no_sql" or not self._tools.settings.revisions:
                raise
        reminder = reminder_prompt(prompt, reply.text)
        return self._query_in(self._model.complete(reminder, self._task, sql=True))

    def _query_in(self, reply: Reply) -> str:
        sql = extract_sql(reply, self._catalog.dialect)
        if not (self._may_write or is_read(sql, self._catalog.dialect)):
            raise NoQuery("pipeline.writes")
        return sql

    def _try(self, sql: str, stage: Stage) -> Attempt:
        with self._clock.timing("checking"):
            return self._run(examine(sql, stage, self._tools.checker))

    def _run(self, attempt: Attempt) -> Attempt:
        with self._clock.timing("running"):
            self._attempts.append(execute(attempt, self._tools.database, self._task))
        return self._attempts[-1]

    def _ground(self, question: str, evidence: str | None) -> Grounding:
        self._task.report(tr("pipeline.grounding"))
        with self._clock.timing("grounding"):
            grounder = self._tools.grounder
            return grounder.ground(question, self._task, evidence=evidence, model=self._model)

    def _widen(self, grounding: Grounding, sql: str) -> Grounding:
        with self._clock.timing("grounding"):
            return self._tools.grounder.widen(grounding, self._task, sql)

    def _prompt(self, grounding: Grounding) -> list[Message]:
        return question_prompt(grounding, self._tools.database, self._tools.index)

    def _answer(self, best: Attempt, grounding: Grounding) -> Answer:
        return Answer(
            sql=best.sql,
            summary=summarize(best, self._attempts, grounding),
            error=best.error,
            row_count=best.row_count,
            repairs=best.repairs,
            grounding=grounding,
            attempts=self._attempts,
            timings=dict(self._clock.seconds),
            usage=self._model.usage,
        )
