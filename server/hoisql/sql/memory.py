"""The problems of the statements seen so far, so that only a changed one is analysed again."""

import time
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from hoisql.config.limits import MAX_CHECKED_STATEMENT
from hoisql.sql.analysis import Analyser
from hoisql.sql.problems import Problem
from hoisql.sql.reading.script import Earlier, Outline, contexts, outline
from hoisql.sql.statements import Statement, split_statements

_CAPACITY = 4_000_000  # Characters of SQL.
_RETRY_SECONDS = 30


class _Entry(NamedTuple):
    problems: tuple[Problem, ...]
    values: Hashable
    """The version of the value index that they rest on, if they do."""
    expires: float


class Memory:
    """For one catalog. Threads share it freely: at worst, two analyse the same statement."""

    def __init__(self, analyser: Analyser) -> None:
        self.analyser = analyser
        self.dialect = analyser.directory.catalog.dialect
        self._outlines: dict[str, Outline] = {}
        self._entries: dict[tuple[str, Earlier], _Entry] = {}
        self._size = 0

    def statements(self, text: str, earlier: Earlier) -> Iterator[tuple[Statement, Earlier]]:
        """Each with what the statements before it mean for it."""
        statements = split_statements(text, self.dialect)
        outlines = (self._outline(statement.text) for statement in statements)
        home = self.analyser.directory.home_schemas
        return zip(statements, contexts(outlines, earlier, home), strict=True)

    def check(self, text: str, earlier: Earlier) -> list[Problem]:
        return [
            problem.shifted(statement.start)
            for statement, entry in self._analysed(text, earlier)
            for problem in entry.problems
        ]

    def rests_on_values(self, text: str) -> bool:
        return any(entry.values for _, entry in self._analysed(text, Earlier()))

    def writes(self, text: str) -> bool:
        return any(self._outline(s.text).writes for s in split_statements(text, self.dialect))

    def _analysed(self, text: str, earlier: Earlier) -> Iterator[tuple[Statement, _Entry]]:
        values, now = self.analyser.index.version, time.monotonic()
        for statement, context in self.statements(text, earlier):
            entry = self._entries.get((statement.text, context))
            if entry is None or entry.expires < now or entry.values not in (None, values):
                entry = self._analyse(statement.text, context, values)
            yield statement, entry

    def _analyse(self, text: str, earlier: Earlier, values: Hashable) -> _Entry:
        analysis = self.analyser.analyse(text, self._outline(text), earlier)
        expires = time.monotonic() + _RETRY_SECONDS if analysis.provisional else float("inf")
        entry = _Entry(analysis.problems, values if analysis.rests_on_values else None, expires)
        self._entries[text, earlier] = entry
        return entry

    def _outline(self, text: str) -> Outline:
        if (shape := self._outlines.get(text)) is None:
            if self._size > _CAPACITY:
                self._outlines, self._entries, self._size = {}, {}, 0
            self._size += len(text)
            shape = self._outlines[text] = outline(text[:MAX_CHECKED_STATEMENT], self.dialect)
        return shape
