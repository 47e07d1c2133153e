import sqlite3
from contextlib import ExitStack, closing

import pytest

import hoisql


@pytest.fixture(scope="package")
def sample(tmp_path_factory):
    """One session on the sample shop, for the tests that change nothing."""
    folder = tmp_path_factory.mktemp("sample")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOISQL_HOME", str(folder / "home"))
        session = hoisql.connect("sample", workspace=folder)
        session.prepare()
    with session:
        yield session


@pytest.fixture
def database(workspace):
    """Makes a session on a new SQLite file from a script. Keywords are `[ask]` settings."""
    with ExitStack() as sessions:

        def make(script, **ask):
            path = workspace / "data.sqlite"
            with closing(sqlite3.connect(path)) as connection:
                connection.executescript(f"BEGIN; {script}; COMMIT;")
            return sessions.enter_context(hoisql.connect(path, overrides={"ask": ask}))

        yield make
