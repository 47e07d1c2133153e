"""Decides which of the examples in some files may join the team's."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hoisql.database import Database
from hoisql.database.catalog import Dialect
from hoisql.database.readonly import is_read
from hoisql.examples.example import Example, database_key
from hoisql.examples.formats import read_examples
from hoisql.examples.records import Broken, Entry, sort_out
from hoisql.messages import tr
from hoisql.sql.masking import mask
from hoisql.tasks import Task

_QUERY = re.compile(r"[\s(]*(?:select|with|from|values)\b[^;]*[\s;]*", re.IGNORECASE)


def gather(
    paths: Sequence[Path], database: Database | None, dialect: Dialect | None, task: Task
) -> tuple[list[Example], list[Broken]]:
    """Those that name no database become `database`'s, and all of its own must be valid on it."""
    dialect = dialect or (database.dialect if database else None)
    entries: list[Entry] = []
    for path in paths:
        examples, faults = read_examples(path, dialect or "sqlite")
        entries += faults
        for done, example in enumerate(examples):
            if database and done % 100 == 99:
                task.report(tr("examples.checking", count=len(examples)), done / len(examples))
            entries.append(_admit(example, database, dialect))
    return sort_out(entries)


def _admit(example: Example, database: Database | None, dialect: Dialect | None) -> Entry:
    # Without its database, only the kind of statement is checked: a public set's may not parse.
    if not _QUERY.fullmatch(mask(example.sql, dialect or "sqlite").code):
        return _refused(example, tr("examples.not_a_query"))
    if not database or database_key(example.database) not in ("", database_key(database.name)):
        return replace(example, origin="imported", dialect=example.dialect or dialect or "")
    if not is_read(example.sql, database.dialect):
        return _refused(example, tr("examples.not_a_query"))
    if error := database.validate(example.sql):
        return _refused(example, tr("examples.invalid", reason=error.reason))
    return replace(example, origin="imported", database=database.name, dialect=database.dialect)


def _refused(example: Example, reason: str) -> Broken:
    place = f"{example.path}:{example.line}" if example.line else example.path
    message = tr("examples.refused", place=place, question=example.question[:60], reason=reason)
    return Broken(example.line or 0, message)
