"""Statements are written with `¦` where the cursor is."""

import sqlite3
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from hoisql.config.connections import resolve_connection
from hoisql.database import Database
from hoisql.index.values import ValueIndex
from hoisql.sample import sample_path
from hoisql.sql.completion import complete
from hoisql.sql.hover import describe
from hoisql.tasks import Task


class Editor:
    def __init__(self, database, index, catalog):
        self.database, self.index, self.catalog = database, index, catalog

    def speaking(self, dialect):
        return Editor(self.database, self.index, replace(self.catalog, dialect=dialect))

    def complete(self, marked, kind=None):
        found = complete(marked.replace("¦", ""), marked.index("¦"), self.catalog, self.index)
        return [completion for completion in found if kind in (None, completion.kind)]

    def offers(self, marked, kind=None):
        return [completion.insert for completion in self.complete(marked, kind)]

    def outcomes(self, marked, kind=None):
        """The statement as each completion would leave it."""
        text = marked.replace("¦", "")
        return [text[: c.start] + c.insert + text[c.end :] for c in self.complete(marked, kind)]

    def accept(self, marked):
        return self.outcomes(marked)[0]

    def hover(self, marked):
        return describe(marked.replace("¦", ""), marked.index("¦"), self.catalog, self.index)


@pytest.fixture(scope="session")
def open_editor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("completion")
    with ExitStack() as stack:

        def opened(target, indexed=True):
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("HOISQL_HOME", str(folder))
                database = Database(resolve_connection(target, folder))
            stack.enter_context(closing(database))
            index = ValueIndex(database)
            if indexed:
                index.refresh(Task())
            return Editor(database, index, database.catalog())

        yield opened


@pytest.fixture(scope="session")
def editor(open_editor):
    """On the sample shop."""
    return open_editor(sample_path())


@pytest.fixture
def editor_on(open_editor, tmp_path):
    def opened(script, indexed=True):
        with closing(sqlite3.connect(tmp_path / "test.sqlite")) as db:
            db.executescript(script)
        return open_editor(tmp_path / "test.sqlite", indexed)

    return opened
