"""Choosing a model, and finding out what is wrong with an installation."""

import platform
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from msgspec.structs import replace

from hoisql.api.session import Session, connect
from hoisql.config.load import load_settings, save_model, user_settings
from hoisql.config.secrets import store_model_key
from hoisql.config.settings import ModelSettings
from hoisql.errors import HoiSQLError
from hoisql.hub import downloaded_folder
from hoisql.messages import tr
from hoisql.models import open_model
from hoisql.models.base import Message
from hoisql.models.endpoint import require_plain_address
from hoisql.paths import cache_dir, make_private
from hoisql.tasks import Task


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str


def choose_model(name: str | None, url: str | None, key: str | None, task: Task) -> ModelSettings:
    """Save a model as the user's, once it has answered. No `url` means embedded."""
    if url:
        require_plain_address(url)
        if not name:
            raise HoiSQLError("setup.name_needed", url=url)
    elif name and name.startswith(("~", ".")):
        name = str(Path(name).expanduser().resolve())
    chosen = replace(user_settings().model, name=name or ModelSettings().name, url=url or None)
    _greet(chosen, key, task)
    if url and key:
        store_model_key(url, key)
    save_model(chosen.name, chosen.url)
    return chosen


def diagnose(workspace: Path, target: str | None = None, task: Task | None = None) -> list[Finding]:
    """Tries each part in turn. Downloads nothing, and sends an endpoint only a greeting."""

    def model() -> str:
        settings = user_settings().model
        if settings.url is None:
            return _on_disk(settings.name)
        _greet(settings, None, task or Task())
        return tr("setup.answers", name=settings.name, url=settings.url)

    def settings() -> str:
        load_settings(workspace)
        return tr("setup.readable")

    def database() -> str:
        with connect(target, workspace=workspace) as session:
            return _database_state(session)

    checks: dict[str, Callable[[], str]] = {
        "HoiSQL": lambda: f"{version('hoisql')}, Python {platform.python_version()}",
        tr("setup.settings"): settings,
        tr("setup.cache"): _cache_state,
        tr("setup.database"): database,
        tr("setup.encoder"): lambda: _on_disk(user_settings().model.encoder),
        tr("setup.model"): model,
    }
    return [_finding(name, check) for name, check in checks.items()]


def _finding(name: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(name, True, check())
    except HoiSQLError as error:
        return Finding(name, False, str(error))


def _greet(settings: ModelSettings, key: str | None, task: Task) -> None:
    open_model(settings, key).complete([Message("user", "Say OK.")], task, max_tokens=2)


def _on_disk(name: str) -> str:
    if downloaded_folder(name):
        return tr("setup.downloaded", name=name)
    return tr("setup.not_downloaded", name=name)


def _cache_state() -> str:
    try:
        with tempfile.TemporaryFile(dir=make_private(cache_dir()), buffering=0) as probe:
            probe.write(b"?")
    except OSError as error:
        raise HoiSQLError("files.cache_failed", folder=cache_dir(), reason=error) from error
    return str(cache_dir())


def _database_state(session: Session) -> str:
    session.run("SELECT 1")  # The catalog may come from the cache.
    database = session.database
    state = tr(
        "setup.reachable",
        name=database.name,
        dialect=database.dialect,
        count=len(session.catalog().tables),
    )
    return state if session.values.state == "ready" else " ".join([state, tr("setup.not_indexed")])
