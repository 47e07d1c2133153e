"""Checks and repairs scripts against one database, without running them."""

import threading
import time
from collections.abc import Hashable, Iterator
from functools import partial

from hoisql.database import Database
from hoisql.index.values import ValueIndex
from hoisql.messages import language
from hoisql.sql.analysis import MAX_CHARACTERS, Analyser
from hoisql.sql.mending.repair import Search
from hoisql.sql.naming.directory import Directory
from hoisql.sql.problems import Fix, Problem, Repaired
from hoisql.sql.reading.script import Earlier, outline
from hoisql.sql.statements import Statement, split_statements

_REMEMBERED = 20_000
_RETRY_SECONDS = 30


class Checker:
    """Thread-safe. Bad SQL gives problems, never an exception."""

    def __init__(self, database: Database, index: ValueIndex) -> None:
        self._database = database
        self._index = index
        self._lock = threading.Lock()
        self._memory: _Memory | None = None

    def check(self, text: str) -> list[Problem]:
        """In the order of the text. Only statements that changed are analysed again."""
        with self._database.batch():
            problems = self._current().check(text, Earlier())
        return sorted(problems, key=lambda problem: (problem.start, problem.end))

    def repair(self, text: str, guess: bool = False) -> Repaired:
        """Applies safe fixes, and guesses if asked, until none is left. Writes stay as they are."""
        memory = self._current()
        pieces: list[str] = []
        applied: list[Fix] = []
        done = growth = 0
        for statement, earlier in memory.statements(text, Earlier()):
            if len(statement.text) > MAX_CHARACTERS:
                continue
            search = Search(partial(memory.check, earlier=earlier), memory.writes, guess)
            with self._database.batch():
                mended = search.repair(statement.text)
            pieces += text[done : statement.start], mended.text
            applied += (fix.shifted(statement.start + growth) for fix in mended.applied)
            done, growth = statement.end, growth + len(mended.text) - len(statement.text)
        result = "".join(pieces) + text[done:]
        if applied and not split_statements(result, memory.dialect):
            return Repaired(text, ())  # Prose with no query in it.
        return Repaired(result, tuple(applied))

    def _current(self) -> "_Memory":
        catalog = self._database.catalog()
        version = self._index.version, language()
        with self._lock:
            memory = self._memory
            same_catalog = memory is not None and memory.analyser.directory.catalog is catalog
            if memory is None or not same_catalog or not memory.holds_for(version):
                directory = (
                    memory.analyser.directory if memory and same_catalog else Directory(catalog)
                )
                memory = self._memory = _Memory(
                    Analyser(self._database, directory, self._index), version
                )
            return memory


class _Memory:
    """The problems of the statements seen since the catalog or the values last changed."""

    def __init__(self, analyser: Analyser, version: Hashable) -> None:
        self.analyser = analyser
        self.dialect = analyser.directory.catalog.dialect
        self._version = version
        self._expires = float("inf")
        self._problems: dict[tuple[str, Earlier], tuple[Problem, ...]] = {}

    def holds_for(self, version: Hashable) -> bool:
        fresh = time.monotonic() < self._expires and len(self._problems) < _REMEMBERED
        return fresh and version == self._version

    def statements(self, text: str, earlier: Earlier) -> Iterator[tuple[Statement, Earlier]]:
        home = self.analyser.directory.home_schemas
        for statement in split_statements(text, self.dialect):
            shape = outline(statement.text[:MAX_CHARACTERS], self.dialect)
            yield statement, earlier.concerning(shape)
            earlier = earlier.then(shape, home)

    def check(self, text: str, earlier: Earlier) -> list[Problem]:
        return [
            problem.shifted(statement.start)
            for statement, context in self.statements(text, earlier)
            for problem in self._problems_of(statement.text, context)
        ]

    def writes(self, text: str) -> bool:
        statements = split_statements(text, self.dialect)
        return any(outline(statement.text, self.dialect).writes for statement in statements)

    def _problems_of(self, text: str, earlier: Earlier) -> tuple[Problem, ...]:
        problems = self._problems.get((text, earlier))
        if problems is None:
            analysis = self.analyser.analyse(text, earlier)
            problems = self._problems[text, earlier] = analysis.problems
            if analysis.provisional:
                self._expires = min(self._expires, time.monotonic() + _RETRY_SECONDS)
        return problems
