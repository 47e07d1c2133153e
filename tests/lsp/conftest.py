"""Most tests share one server, since loading the encoder takes seconds. Each has its own files."""

import shutil

import pytest
import pytest_asyncio

from hoisql.sample import sample_path
from support.editor import isolated, start_editor, until
from support.endpoint import ScriptedEndpoint


@pytest.fixture(scope="session")
def shared_endpoint():
    with ScriptedEndpoint() as endpoint:
        yield endpoint


@pytest.fixture(scope="session")
def shared_env(tmp_path_factory, shared_endpoint):
    home = tmp_path_factory.mktemp("editor-home")
    return isolated(home, HOISQL_MODEL="scripted", HOISQL_MODEL_URL=shared_endpoint.url)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_editor(tmp_path_factory, shared_env):
    folder = tmp_path_factory.mktemp("editor")
    shutil.copyfile(sample_path(), folder / "shop.sqlite")
    async with start_editor(folder, env=shared_env, db="shop.sqlite", richClient=True) as editor:
        await until(lambda: editor.status.get("index") == "ready")
        yield editor


@pytest_asyncio.fixture(loop_scope="session")
async def editor(shared_editor):
    """VS Code on the sample shop, once it is indexed."""
    shared_editor.messages()
    shared_editor.edits.clear()
    shared_editor.client.progress_reports.update(
        {t: [] for t in shared_editor.client.progress_reports}
    )
    yield shared_editor
    while shared_editor.buffers:
        shared_editor.buffers.popitem()[1].close()
    assert not shared_editor.client.log_messages


@pytest.fixture
def model(shared_endpoint):
    """The endpoint that the shared server asks."""
    shared_endpoint.replies = ["SELECT COUNT(*) FROM khach_hang WHERE tinh = 'Đà Nẵng'"]
    shared_endpoint.requests.clear()
    shared_endpoint.asked.clear()
    yield shared_endpoint
    shared_endpoint.gate.set()
