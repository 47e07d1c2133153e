"""Chooses the model, and checks the whole set-up."""

from functools import partial

from hoisql.api import setup
from hoisql.config.connections import defined_connection
from hoisql.lsp.arguments import InDocument, Payload
from hoisql.lsp.features.status import ModelStatus, model_status
from hoisql.lsp.progress import progress
from hoisql.lsp.server import Server, in_thread
from hoisql.messages import tr


class ModelChoice(Payload, frozen=True):
    name: str | None = None
    url: str | None = None
    key: str | None = None


async def choose_model(server: Server, choice: ModelChoice) -> ModelStatus:
    call = partial(setup.choose_model, choice.name, choice.url, choice.key or None)
    async with progress(server, tr("editor.testing_model")) as task:
        await server.models.run(call, task)
    await server.models.stop()  # It still holds the previous model, or the previous key.
    server.changed.set()
    return await in_thread(model_status)


async def doctor(server: Server, where: InDocument) -> list[setup.Finding]:
    name = server.connection_name(where.uri)
    workspace = server.sessions.workspace
    if name is not None:
        await in_thread(defined_connection, name, workspace)  # `-- @db` may not name a path.
    call = partial(setup.diagnose, workspace, name or server.sessions.default)
    async with progress(server, tr("editor.diagnosing")) as task:
        return await server.models.run(call, task)
