"""Questions with known SQL: a sample of them, and the database of each."""

import glob
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from hoisql.api.session import Session
from hoisql.errors import HoiSQLError
from hoisql.examples.example import Example
from hoisql.tasks import Task

_SUFFIXES = (".sqlite", ".db", ".sqlite3", ".duckdb")


def sample(cases: Sequence[Example], limit: int | None) -> list[Example]:
    """A seeded draw, of which a smaller one is always a part. Grouped by database."""
    shuffled = random.Random(0).sample(cases, len(cases))
    return sorted(shuffled[:limit], key=lambda case: case.database)


def database_in(folder: Path, name: str) -> Path:
    """Spider and BIRD keep each file in a folder of its own name."""
    for suffix in _SUFFIXES:
        if found := next(folder.rglob(glob.escape(Path(name).name + suffix)), None):
            return found.resolve()
    raise HoiSQLError("evaluation.no_database", name=name, folder=folder)


def each_with_session(
    cases: Sequence[Example], open_session: Callable[[str], Session], task: Task
) -> Iterator[tuple[Session, Example]]:
    """`open_session` gets a case's database. Neighbours on one database share a session."""
    for name, group in groupby(cases, key=lambda case: case.database):
        with open_session(name) as session:
            session.prepare(task=task)
            for case in group:
                yield session, case
