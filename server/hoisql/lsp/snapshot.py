"""One version of a document. Requests read these, so typing never changes the text under them."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from lsprotocol import types as lsp

from hoisql.config.limits import MAX_CHECKED_DOCUMENT
from hoisql.database.catalog import Dialect
from hoisql.errors import HoiSQLError
from hoisql.lsp.positions import Positions
from hoisql.sql.comments import Directive, Question, database_directive, find_questions
from hoisql.sql.statements import Statement, split_statements

_BLANKS = re.compile(r"\s*")


@dataclass(frozen=True)
class Snapshot:
    uri: str
    version: int
    text: str
    encoding: str
    dialect: Dialect = "sqlite"
    """Of the document's connection, once that is known."""

    @cached_property
    def positions(self) -> Positions:
        return Positions(self.text, self.encoding)

    @cached_property
    def statements(self) -> list[Statement]:
        return split_statements(self.text, self.dialect)

    @cached_property
    def questions(self) -> list[Question]:
        return find_questions(self.text, self.dialect)

    @cached_property
    def directive(self) -> Directive | None:
        return database_directive(self.text)

    @property
    def connection_name(self) -> str | None:
        """None stands for the default connection."""
        return (self.directive.name or None) if self.directive else None

    @property
    def too_long(self) -> bool:
        return len(self.text) > MAX_CHECKED_DOCUMENT

    @property
    def line_end(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    def question_in(self, start: int, end: int) -> Question | None:
        """The first one that the span touches. Indentation counts as part of it."""
        line_start = self.text.rfind("\n", 0, end) + 1
        if not self.text[line_start:end].strip():
            rest = self.text[end : end + 200]
            end += len(rest) - len(rest.lstrip(" \t\ufeff"))
        return next((q for q in self.questions if q.start <= end and start <= q.end), None)

    def statement_before(self, offset: int) -> Statement | None:
        """The last one that starts at or before the offset."""
        index = bisect_right(self.statements, offset, key=lambda statement: statement.start)
        return self.statements[index - 1] if index else None

    def statement_at(self, offset: int) -> Statement | None:
        """The one that a cursor means: around it, beneath its comment, or on its line."""
        before = self.statement_before(offset)
        if before and (offset <= before.end or "\n" not in self.text[before.end : offset]):
            return before
        if question := self.question_in(offset, offset):
            return self.answer_to(question)
        after = self._statement_after(offset)
        return after if after and "\n" not in self.text[offset : after.start] else None

    def chosen_statement(self, position: lsp.Position) -> Statement:
        if statement := self.statement_at(self.positions.offset(position)):
            return statement
        raise HoiSQLError("editor.no_statement")

    def chosen_question(self, position: lsp.Position) -> Question:
        """The one at the cursor, or above the statement at the cursor."""
        offset = self.positions.offset(position)
        question = self.question_in(offset, offset)
        if question is None and (statement := self.statement_at(offset)):
            question = self.question_of(statement)
        if question is None:
            raise HoiSQLError("editor.no_question")
        if not question.text:
            raise HoiSQLError("editor.empty_question")
        return question

    def answer_place(self, question: Question) -> int:
        """Beneath the question, unless that would cut one of the user's statements in two."""
        around = self.statement_before(question.start)
        return max(question.end, around.end if around else 0)

    def answer_to(self, question: Question) -> Statement | None:
        return self._statement_after(self.answer_place(question))

    def question_of(self, statement: Statement) -> Question | None:
        above = [question for question in self.questions if question.end < statement.start]
        return above[-1] if above and self.answer_to(above[-1]) == statement else None

    def _statement_after(self, offset: int) -> Statement | None:
        """The one that follows with only blanks in between."""
        start = next(_BLANKS.finditer(self.text, offset)).end()
        statement = self.statement_before(start)
        return statement if statement and statement.start == start else None
