"""Fixtures for every test. Those of one area live in that area's own conftest.py."""

import os
import shutil

import pytest
from click.testing import CliRunner
from hypothesis import settings

from hoisql.cli import main
from hoisql.messages import set_language

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the user's configuration, keyring, indexes or variables."""
    for name in list(os.environ):
        if name.startswith(("HOISQL_", "VIR2_", "FEW_SHOT_", "OPENAI_")):
            monkeypatch.delenv(name)
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOISQL_HOME", str(folder))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.setenv("LANG", "C.UTF-8")
    yield folder
    set_language("en")


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """An empty folder that is also the current one."""
    folder = tmp_path / "workspace"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def hoisql_command(workspace):
    return lambda *arguments, **options: CliRunner().invoke(
        main, list(map(str, arguments)), catch_exceptions=False, **options
    )


@pytest.fixture
def shop_file(workspace):
    """A copy of the sample database that the test may change."""
    from hoisql.sample import sample_path

    return shutil.copyfile(sample_path(), workspace / "shop.sqlite")


@pytest.fixture
def shop(shop_file):
    import hoisql

    with hoisql.connect(shop_file) as session:
        yield session


@pytest.fixture
def endpoint(home, monkeypatch):
    """A scripted OpenAI-compatible server on loopback, set as the user's model."""
    from support.endpoint import ScriptedEndpoint

    with ScriptedEndpoint() as server:
        monkeypatch.setenv("HOISQL_MODEL", "scripted")
        monkeypatch.setenv("HOISQL_MODEL_URL", server.url)
        yield server
