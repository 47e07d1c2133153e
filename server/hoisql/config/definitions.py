"""Connections as a configuration file spells them, and what a workspace's file may not say."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

from hoisql.config.addresses import Address, ServerAddress, parse_address
from hoisql.config.files import convert, read_toml
from hoisql.config.settings import Section
from hoisql.errors import HoiSQLError

Origin = Literal["user", "workspace", "direct"]

CONNECTION_KEYS = ("default", "connections")
SAMPLE = "sample"

# No dot or slash, so that a name can never stand in for a path that the user typed.
_NAME = re.compile(r"\w[\w-]{0,63}")
# Merely looking at `\\host\share` makes Windows send that host the user's credentials.
_NETWORK_PATH = re.compile(
    r"^[\\/]{2}|^(?:sqlite|duckdb)[^:]*:///(?:file:)?[\\/]{2}|=[\\/]{2}", re.I
)
# None of these names a secret, a program, a file to send or another server.
_WORKSPACE_OPTIONS = {
    "postgres": {"sslmode", "sslrootcert", "channel_binding", "connect_timeout", "search_path"},
    "mysql": {
        "ssl_mode",
        "ssl_ca",
        "ssl_verify_cert",
        "ssl_verify_identity",
        "connect_timeout",
        "charset",
    },
    "trino": {"http_scheme", "verify"},
}


@dataclass(frozen=True)
class Connection:
    name: str
    address: Address
    origin: Origin = "direct"
    allow_remote_models: bool = True
    allow_agent_rows: bool = False
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    sensitive: tuple[str, ...] = ()
    """Patterns for more columns to treat like credentials."""
    password: str | None = field(default=None, repr=False, compare=False)
    """Only when it came with the URL. Stored ones are looked up when connecting."""

    @property
    def url(self) -> str:
        """Safe to show: it never holds the password."""
        return self.address.url


class _Entry(Section, frozen=True):
    url: str = ""
    path: str = ""
    allow_remote_models: bool = True
    allow_agent_rows: bool = False
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    sensitive: tuple[str, ...] = ()


class _File(Section, frozen=True):
    default: str | None = None
    connections: dict[str, dict[str, object]] = {}  # noqa: RUF012 (msgspec copies it)


@dataclass(frozen=True)
class Definitions:
    default: str | None
    connections: dict[str, Connection]


def read_definitions(path: Path, origin: Origin) -> Definitions:
    values = {key: value for key, value in read_toml(path).items() if key in CONNECTION_KEYS}
    file = convert(values, _File, path)
    connections = [_define(name, entry, path, origin) for name, entry in file.connections.items()]
    return Definitions(file.default, {c.name: c for c in connections})


def normal_name(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip())


def checked_name(name: str) -> str:
    name = normal_name(name)
    if not _NAME.fullmatch(name) or name.lower() == SAMPLE:
        raise HoiSQLError("config.bad_name", name=repr(name[:80]))
    return name


def suggested_name(label: str) -> str:
    """
    >>> suggested_name("bán hàng (2024)")
    'bán_hàng_2024'
    """
    return "_".join(re.findall(r"\w+", normal_name(label)))[:64]


def options_barred_from_workspace(address: Address) -> list[str]:
    if not isinstance(address, ServerAddress):
        return []
    return sorted(dict(address.options).keys() - _WORKSPACE_OPTIONS[address.dialect])


def is_network_path(target: str) -> bool:
    return bool(_NETWORK_PATH.search(unquote(target.strip())))


def _define(name: str, values: dict[str, object], path: Path, origin: Origin) -> Connection:
    name = checked_name(name)
    if any("password" in key.lower() for key in values):
        raise HoiSQLError("config.password_in_file", name=name, path=path)
    entry = convert(values, _Entry, f"{path} [connections.{name}]")
    target = entry.url or entry.path
    if bool(entry.url) == bool(entry.path) or not target.isprintable():
        raise HoiSQLError("config.no_target", name=name, path=path)
    if origin == "workspace" and is_network_path(target):
        raise HoiSQLError("config.network_path", name=name, path=path)
    try:
        address, password = parse_address(target, path.parent)
    except HoiSQLError as error:
        raise HoiSQLError("config.bad_connection", name=name, path=path, reason=error) from None
    if password:
        raise HoiSQLError("config.password_in_file", name=name, path=path)
    if origin == "workspace" and (barred := options_barred_from_workspace(address)):
        raise HoiSQLError(
            "config.option_in_workspace", name=name, path=path, option=repr(barred[0])
        )
    return Connection(
        name,
        address,
        origin,
        entry.allow_remote_models,
        entry.allow_agent_rows,
        entry.include,
        entry.exclude,
        entry.sensitive,
    )
