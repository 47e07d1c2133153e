"""Settings, gathered from every place that may hold them."""

import io
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from hoisql.config.definitions import CONNECTION_KEYS
from hoisql.config.files import convert, editing, read_text, read_toml, user_file, workspace_file
from hoisql.config.settings import LimitSettings, Settings
from hoisql.errors import HoiSQLError

Layer = Mapping[str, Any]

_CHOICES = {"language", "mode", "strategy"}
_DOTENV_NAMES = {
    "VIR2_CANDIDATE_POOL_SIZE": ("examples", "candidate_pool_size"),
    "VIR2_BEAM_SIZE": ("examples", "beam_size"),
    "VIR2_DIVERSITY_WEIGHT": ("examples", "diversity_weight"),
    "FEW_SHOT_EXAMPLES": ("examples", "count"),
}
_VARIABLES = _DOTENV_NAMES | {
    "HOISQL_MODEL": ("model", "name"),
    "HOISQL_MODEL_URL": ("model", "url"),
}


def load_settings(
    workspace: Path, overrides: Mapping[str, Mapping[str, object]] | None = None
) -> Settings:
    """Defaults, then the user's file, the workspace's, its `.env`, variables and `overrides`."""
    settings = _with_workspace(_from_user_file(), workspace_file(workspace))
    for name, layer in _variable_layers(_dotenv(workspace / ".env"), _DOTENV_NAMES):
        settings = _apply(settings, layer, f"{workspace / '.env'} ({name})")
    return _apply(_with_variables(settings), overrides or {}, "options")


def user_settings() -> Settings:
    """What the user chose, with nothing from any workspace."""
    return _with_variables(_from_user_file())


def save_model(name: str, url: str | None) -> None:
    with editing(user_file()) as document:
        model = document.setdefault("model", {})
        model["name"] = name
        if url:
            model["url"] = url
        else:
            model.pop("url", None)


def _from_user_file() -> Settings:
    return _apply(Settings(), _settings_in(user_file()), user_file())


def _with_workspace(settings: Settings, path: Path) -> Settings:
    layer = _settings_in(path)
    if "model" in layer:
        raise HoiSQLError("config.model_in_workspace", path=path, user_file=user_file())
    tuned = _apply(settings, layer, path)
    pairs = zip(*map(msgspec.structs.astuple, (settings.limits, tuned.limits)), strict=True)
    return msgspec.structs.replace(tuned, limits=LimitSettings(*map(min, pairs)))


def _with_variables(settings: Settings) -> Settings:
    for name, layer in _variable_layers(os.environ, _VARIABLES):
        settings = _apply(settings, layer, name)
    if language := os.environ.get("HOISQL_LANGUAGE"):
        code = language.lower().replace("-", "_").partition("_")[0]
        settings = _apply(settings, {"language": code}, "HOISQL_LANGUAGE")
    return settings


def _settings_in(path: Path) -> Layer:
    return {key: value for key, value in read_toml(path).items() if key not in CONNECTION_KEYS}


def _dotenv(path: Path) -> Mapping[str, str | None]:
    """The file belongs to other programs too, so nothing else in it may be an error."""
    text = read_text(path, errors="replace") if os.access(path, os.R_OK) else ""
    if not any(name in text.replace("\0", "") for name in _DOTENV_NAMES):
        return {}
    if "\0" in text:
        raise HoiSQLError("config.not_utf8", path=path)
    from dotenv.parser import parse_stream

    return {line.key: line.value for line in parse_stream(io.StringIO(text)) if line.key}


def _variable_layers(
    values: Mapping[str, str | None], names: Mapping[str, tuple[str, str]]
) -> Iterator[tuple[str, Layer]]:
    for name, (section, key) in names.items():
        if value := (values.get(name) or "").strip():
            yield name, {section: {key: value}}


def _apply(settings: Settings, layer: Layer, source: object) -> Settings:
    merged = msgspec.to_builtins(settings)
    for key, value in layer.items():
        is_section = isinstance(merged.get(key), dict) and isinstance(value, Mapping)
        merged[key] = {**merged[key], **_lowered(value)} if is_section else value
    return convert(_lowered(merged), Settings, source)


def _lowered(values: Layer) -> Layer:
    """A choice from a list may be written in any letter case."""
    return {
        key: value.lower() if key in _CHOICES and isinstance(value, str) else value
        for key, value in values.items()
    }
