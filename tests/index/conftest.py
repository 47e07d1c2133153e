from contextlib import ExitStack

import pytest

import hoisql
from support.tables import write_tables


@pytest.fixture
def path(workspace):
    return workspace / "data.sqlite"


@pytest.fixture
def reopen(path):
    """The index as another process would see it."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(hoisql.connect(path)).values


@pytest.fixture
def index_of(path, reopen):
    def build(**tables):
        write_tables(path, tables)
        index = reopen()
        index.refresh(hoisql.Task())
        return index

    return build
