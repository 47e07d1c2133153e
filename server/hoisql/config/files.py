"""The two configuration files: the user's own, and the workspace's, which is not trusted."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from hoisql.config.limits import MAX_CONFIG_MEGABYTES
from hoisql.errors import HoiSQLError
from hoisql.messages import tr
from hoisql.paths import config_dir, make_private

T = TypeVar("T")


def user_file() -> Path:
    return config_dir() / "config.toml"


def workspace_file(workspace: Path) -> Path:
    return workspace / "hoisql.toml"


def read_text(path: Path, errors: str = "strict") -> str:
    """Empty when there is no such file."""
    try:
        if not path.is_file():
            return ""
        if path.stat().st_size > MAX_CONFIG_MEGABYTES * 1_000_000:
            raise HoiSQLError("config.too_large", path=path, limit=MAX_CONFIG_MEGABYTES)
        return path.read_text(encoding="utf-8-sig", errors=errors)
    except UnicodeDecodeError:
        raise HoiSQLError("config.not_utf8", path=path) from None
    except OSError as error:
        raise HoiSQLError("config.unreadable", path=path, reason=error.strerror) from error


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise HoiSQLError("config.bad_toml", path=path, reason=error) from None


def convert(values: Mapping[str, object], kind: type[T], source: object) -> T:
    """Check `values` against `kind`. An error names the setting, and `source` as its origin."""
    try:
        return msgspec.convert(values, kind, strict=False)
    except msgspec.ValidationError as error:
        reason = str(error).replace("`$.", "`")
        advice = _advice(reason, msgspec.inspect.type_info(kind))
        raise HoiSQLError(
            "config.bad_setting", source=source, reason=reason, advice=advice
        ) from None


@contextmanager
def editing(path: Path) -> Iterator[dict[str, Any]]:
    """Change a TOML file, keeping its comments and layout."""
    import tomlkit
    from filelock import FileLock

    from hoisql.stores import write_under_lock

    try:
        with FileLock(make_private(config_dir()) / "editing.lock"):
            read_toml(path)
            document = tomlkit.parse(read_text(path))
            yield document
            write_under_lock(path, tomlkit.dumps(document).encode())
    except OSError as error:
        raise HoiSQLError("config.unwritable", path=path, reason=error.strerror) from error


def _advice(reason: str, expected: msgspec.inspect.Type) -> str:
    place = re.search(r" - at `([\w.]+)`$", reason)
    for name in place[1].split(".") if place else ():
        expected = _fields(expected).get(name, expected)
    if isinstance(expected, msgspec.inspect.LiteralType):
        return tr("config.choose_from", choices=", ".join(map(str, expected.values)))
    unknown = re.search(r"unknown field `(.*?)`", reason)
    for name in get_close_matches(unknown[1].lower(), _fields(expected), n=1) if unknown else ():
        return tr("config.did_you_mean", name=name)
    return tr("config.correct_it")


def _fields(kind: msgspec.inspect.Type) -> dict[str, msgspec.inspect.Type]:
    fields = kind.fields if isinstance(kind, msgspec.inspect.StructType) else ()
    return {field.name: field.type for field in fields}
