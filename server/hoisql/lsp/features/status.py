"""What a rich client's status item shows."""

from typing import Literal

from hoisql.config.load import user_settings
from hoisql.config.settings import ModelSettings
from hoisql.errors import HoiSQLError
from hoisql.lsp.arguments import Payload
from hoisql.models.endpoint import is_remote


class ModelStatus(Payload, frozen=True):
    name: str
    url: str | None
    remote: bool


class Status(Payload, frozen=True):
    model: ModelStatus
    connection: str | None = None
    dialect: str | None = None
    problem: str | None = None
    index: Literal["missing", "indexing", "partial", "ready"] = "missing"
    schema_version: str | None = None


def model_status() -> ModelStatus:
    try:
        model = user_settings().model
    except HoiSQLError:  # The status names this problem as the connection's.
        model = ModelSettings()
    return ModelStatus(model.name, model.url, remote=bool(model.url and is_remote(model.url)))
