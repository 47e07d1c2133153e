"""Checks and repairs scripts against one database, without running them."""

from functools import partial

from hoisql.database import Database
from hoisql.index.values import ValueIndex
from hoisql.messages import Language, language
from hoisql.sql.analysis import Analyser
from hoisql.sql.memory import Memory
from hoisql.sql.mending.repair import Search
from hoisql.sql.naming.directory import Directory
from hoisql.sql.problems import Fix, Problem, Repaired
from hoisql.sql.reading.script import Earlier
from hoisql.sql.statements import split_statements


class Checker:
    """Thread-safe. Bad SQL gives problems, never an exception."""

    def __init__(self, database: Database, index: ValueIndex) -> None:
        self._database = database
        self._index = index
        self._memories: dict[Language, Memory] = {}

    def check(self, text: str) -> list[Problem]:
        """In the order of the text. Only statements that changed are analysed again."""
        with self._database.batch():
            problems = self._memory().check(text, Earlier())
        return sorted(problems, key=lambda problem: (problem.start, problem.end))

    def rests_on_values(self, text: str) -> bool:
        """Whether an index with more values in it could change the problems."""
        with self._database.batch():
            return self._memory().rests_on_values(text)

    def repair(self, text: str, guess: bool = False) -> Repaired:
        """Applies safe fixes, and guesses if asked, until none is left. Writes stay as they are."""
        memory = self._memory()
        pieces: list[str] = []
        applied: list[Fix] = []
        done = growth = 0
        with self._database.batch():
            for statement, earlier in memory.statements(text, Earlier()):
                search = Search(partial(memory.check, earlier=earlier), memory.writes, guess)
                mended = search.repair(statement.text)
                pieces += text[done : statement.start], mended.text
                applied += (fix.shifted(statement.start + growth) for fix in mended.applied)
                done, growth = statement.end, growth + len(mended.text) - len(statement.text)
        result = "".join(pieces) + text[done:]
        if applied and not split_statements(result, memory.dialect):
            return Repaired(text, ())  # Prose with no query in it.
        return Repaired(result, tuple(applied))

    def _memory(self) -> Memory:
        catalog, memory = self._database.catalog(), self._memories.get(language())
        if memory is None or memory.analyser.directory.catalog is not catalog:
            memory = Memory(Analyser(self._database, Directory(catalog), self._index))
            self._memories[language()] = memory
        return memory
