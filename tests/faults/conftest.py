import shutil

import pytest

import hoisql
from hoisql.paths import cache_dir
from support import cafe
from support.tables import execute


@pytest.fixture(scope="session")
def learnt_examples(tmp_path_factory):
    """Learning from the starter pool takes seconds, so the tests share the cache of that."""
    from hoisql.config.settings import Settings

    folder = tmp_path_factory.mktemp("learnt")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOISQL_HOME", str(folder))
        hoisql.ExamplePool.for_workspace(folder, Settings()).prepare()
        return cache_dir()


@pytest.fixture
def model(endpoint, learnt_examples):
    """The user's model, which knows the answer to the cafe's question."""
    shutil.copytree(learnt_examples, cache_dir())
    endpoint.replies = [cafe.ANSWER]
    return endpoint


@pytest.fixture
def cafe_file(workspace):
    execute(workspace / "cafe.sqlite", cafe.SCRIPT)
    return workspace / "cafe.sqlite"
