"""One open database, and everything that can be done with it."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from hoisql.api.inputs import checked_evidence, checked_phrase, checked_question, only_statement
from hoisql.config.connections import Connection, resolve_connection
from hoisql.config.load import load_settings
from hoisql.config.settings import Settings
from hoisql.database import Database
from hoisql.database.catalog import Catalog
from hoisql.database.errors import Unreachable
from hoisql.errors import HoiSQLError
from hoisql.index.matches import ValueMatch
from hoisql.index.report import IndexReport
from hoisql.index.values import ValueIndex
from hoisql.messages import set_language
from hoisql.tasks import Task

# The rest is imported where it is used: `run` and `check` must not pay for what `ask` needs.
if TYPE_CHECKING:
    from hoisql.database import Result
    from hoisql.examples.pool import ExamplePool
    from hoisql.grounding.grounder import Grounder
    from hoisql.grounding.result import Grounding
    from hoisql.models.base import Message, Model
    from hoisql.pipeline.answer import Answer
    from hoisql.pipeline.writer import Writer
    from hoisql.sql.checker import Checker
    from hoisql.sql.completion import Completion
    from hoisql.sql.hover import Description
    from hoisql.sql.problems import Problem, Repaired


def connect(
    target: str | Path | None = None,
    *,
    workspace: str | Path | None = None,
    overrides: Mapping[str, Mapping[str, object]] | None = None,
) -> Session:
    """Open a database by a connection's name, a file path or a URL; by default, the workspace's.

    `overrides` has the shape of hoisql.toml, as in `{"examples": {"count": 5}}`.
    """
    folder = Path(workspace or ".").resolve()
    settings = load_settings(folder, overrides)
    if settings.language != "auto":
        set_language(settings.language)
    session = Session(resolve_connection(target, folder), settings, folder)
    session.database.refresh_catalog()
    return session


class Session:
    """Holds no connection, lock or transaction between calls.

    With `wait_for_index`, a call first brings the catalog and the index up to date. The language
    server does that in the background instead, and works from what there is meanwhile.
    """

    def __init__(
        self,
        connection: Connection,
        settings: Settings,
        workspace: Path,
        wait_for_index: bool = True,
    ) -> None:
        self.settings = settings
        self.workspace = workspace
        self.database = Database(connection, settings.limits)
        self.values = ValueIndex(self.database)
        self._wait_for_index = wait_for_index

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def catalog(self) -> Catalog:
        return self.database.catalog()

    def index(self, *, force: bool = False, task: Task | None = None) -> IndexReport:
        """Read the columns that may have changed, or with `force` all of them, and wait."""
        self.database.refresh_catalog(force=self._wait_for_index)
        return self.values.refresh(task or Task(), force=force)

    def prepare(self, *, task: Task | None = None) -> IndexReport:
        """Index, and embed the schema and the examples, so that the first question is quick."""
        report = self.values.refresh(task or Task())
        self._grounder.prepare(task or Task())
        return report

    def find_values(
        self, text: str, limit: int = 5, *, task: Task | None = None
    ) -> list[ValueMatch]:
        """The stored values that `text` most likely means, best first."""
        text = checked_phrase(text)
        return self._grounder.finder.lookup(text, limit, self._up_to_date(task))

    def ground(
        self,
        question: str,
        max_tables: int | None = None,
        evidence: str | None = None,
        *,
        task: Task | None = None,
    ) -> Grounding:
        """The values, tables, columns and examples for a question, without a language model."""
        question, evidence = checked_question(question), checked_evidence(evidence)
        task = self._up_to_date(task)
        return self._grounder.ground(question, task, evidence=evidence, max_tables=max_tables)

    def prompt(
        self, question: str, evidence: str | None = None, *, task: Task | None = None
    ) -> list[Message]:
        """Exactly what `ask` first sends to the model in fast mode."""
        from hoisql.pipeline.prompts import question_prompt

        grounding = self.ground(question, evidence=evidence, task=task)
        return question_prompt(grounding, self.database, self.values)

    def ask(
        self, question: str, evidence: str | None = None, *, task: Task | None = None
    ) -> Answer:
        """Write SQL for a question. If it still does not run, `Answer.error` says why."""
        question, evidence = checked_question(question), checked_evidence(evidence)
        return self._writer(task).ask(question, evidence)

    def revise(
        self,
        sql: str,
        instruction: str | None = None,
        question: str | None = None,
        *,
        task: Task | None = None,
    ) -> Answer:
        """Have the model mend a statement, or change it as instructed. Raises if it cannot."""
        sql = only_statement(sql, self.database.dialect)
        instruction, question = (
            checked_question(t) if t else None for t in (instruction, question)
        )
        return self._writer(task).revise(sql, instruction, question)

    def check(self, sql: str, *, task: Task | None = None) -> list[Problem]:
        """Every problem of a script. Nothing is executed."""
        if self._wait_for_index:
            self.database.refresh_catalog()
            # A first index can take minutes, and a script that compares no value needs none.
            if self.values.state == "ready" or self._checker.rests_on_values(sql):
                self._up_to_date(task)
        return self._checker.check(sql)

    def repair(self, sql: str, guess: bool = False, *, task: Task | None = None) -> Repaired:
        """Like `fix`, with the fixes that were applied."""
        self._up_to_date(task)
        return self._checker.repair(sql, guess)

    def fix(self, sql: str, guess: bool = False) -> str:
        """The script after its safe fixes, and its guesses if asked. No model is used."""
        return self.repair(sql, guess).text

    def complete(self, statement: str, offset: int) -> list[Completion]:
        from hoisql.sql.completion import complete

        return complete(statement, offset, self.catalog(), self.values)

    def describe(self, statement: str, offset: int) -> Description | None:
        """The table or column at an offset."""
        from hoisql.sql.hover import describe

        return describe(statement, offset, self.catalog(), self.values)

    def run(self, sql: str, max_rows: int | None = None, *, task: Task | None = None) -> Result:
        """Run one statement that only reads, within the limits on time, rows and bytes."""
        return self.database.run(sql, task or Task(), max_rows)

    def export(self, sql: str, path: str | Path, *, task: Task | None = None) -> int:
        """Write the whole result to a .csv, .xlsx or .json file, and return its number of rows."""
        from hoisql.results.export import export_result

        return export_result(self.database, sql, Path(path), task or Task())

    def save_example(self, question: str, sql: str) -> tuple[Path, int, bool]:
        """Save a valid query in the workspace: its file and line, and whether it replaced one."""
        from hoisql.database.readonly import is_read
        from hoisql.examples.saved import save_example

        database = self.database
        question, sql = checked_question(question), only_statement(sql, database.dialect)
        if errors := [p.message for p in self.check(sql) if p.severity == "error"]:
            raise HoiSQLError("session.invalid_example", error=errors[0])
        if not is_read(sql, database.dialect):
            raise HoiSQLError("session.writing_example")
        return save_example(self.workspace, question, sql, database.name, database.dialect)

    @cached_property
    def examples(self) -> ExamplePool:
        from hoisql.examples.pool import ExamplePool

        return ExamplePool.for_workspace(self.workspace, self.settings)

    @cached_property
    def model(self) -> Model:
        from hoisql.models import open_model

        model = open_model(self.settings.model)
        if model.remote and not self.database.connection.allow_remote_models:
            raise HoiSQLError("session.remote_forbidden", name=self.database.name, model=model.name)
        return model

    @cached_property
    def _checker(self) -> Checker:
        from hoisql.sql.checker import Checker

        return Checker(self.database, self.values)

    @cached_property
    def _grounder(self) -> Grounder:
        from hoisql.grounding.grounder import Grounder
        from hoisql.text.encoder import shared_encoder

        encoder = shared_encoder(self.settings.model.encoder)
        return Grounder(
            self.database, self.values, encoder, self.examples, self.settings, self.workspace
        )

    def _writer(self, task: Task | None) -> Writer:
        from hoisql.pipeline.writer import Tools, Writer

        model, task = self.model, self._up_to_date(task)
        if not self.catalog().tables:
            raise HoiSQLError("session.no_tables", name=self.database.name)
        tools = Tools(
            self.database,
            self.values,
            self._grounder,
            self.examples,
            self._checker,
            self.settings.ask,
        )
        return Writer(tools, model, task)

    def _up_to_date(self, task: Task | None) -> Task:
        task = task or Task()
        if self._wait_for_index:
            with suppress(Unreachable):  # What is cached serves until the database is back.
                self.values.refresh(task)
        return task
