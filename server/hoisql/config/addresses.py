"""Where a database is: a file path or a SQLAlchemy URL, taken apart."""

import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from hoisql.errors import HoiSQLError

Dialect = Literal["sqlite", "postgres", "mysql", "duckdb", "trino"]  # As sqlglot names them.

_SCHEMES: dict[str, Dialect] = {
    "sqlite": "sqlite",
    "duckdb": "duckdb",
    "postgresql": "postgres",
    "postgres": "postgres",
    "mysql": "mysql",
    "mariadb": "mysql",
    "trino": "trino",
}
_PORTS = {"postgres": 5432, "mysql": 3306, "trino": 8080}
_LOOPBACK = {"", "127.0.0.1", "::1"}
_URL = re.compile(r"(?:jdbc:)?(\w+)(?:\+\w+)?://(.*)", re.DOTALL | re.IGNORECASE)
_SECRET_OPTION = re.compile(r"passw|pwd|token|secret", re.IGNORECASE)
# A mistyped URL or a driver's connection string, which no message may repeat as a path.
_NO_PATH = re.compile(r"^[\w+]{2,}:.*@|(password|pwd)\s*=", re.IGNORECASE)
_HOST = re.compile(r"[a-z0-9_.:-]*")
# An `@` inside an option, as in `host:5432/shop?user=an@firm`, ends no password.
_NO_CREDENTIALS = re.compile(r"[^:@/?]*(:\d+)?/[^@?]*\?\w+=")
_CREDENTIALS = re.compile(r"([^:/?]*)(?::(.*?))?@([^@/?]*(?:/[^@?]*)?(?:\?\w+=.*)?)", re.DOTALL)


@dataclass(frozen=True)
class FileAddress:
    path: Path
    declared: Dialect | None = None

    @property
    def url(self) -> str:
        return f"{self.declared}:///{self.path}" if self.declared else str(self.path)

    @property
    def identity(self) -> str:
        return str(self.path)

    @property
    def label(self) -> str:
        return self.path.stem

    @property
    def dialect(self) -> Dialect:
        return self.declared or ("duckdb" if _is_duckdb(self.path) else "sqlite")


@dataclass(frozen=True)
class ServerAddress:
    dialect: Dialect
    host: str
    port: int
    user: str
    database: str
    options: tuple[tuple[str, str], ...] = ()

    @property
    def url(self) -> str:
        query = f"?{urlencode(self.options, safe='/')}" if self.options else ""
        return f"{self._authority}/{quote(self.database)}{query}"

    @property
    def account(self) -> str:
        """What a password is stored for. It includes the options that lead to another server."""
        detours = [o for o in self.options if o[0] in {"host", "hostaddr", "port", "unix_socket"}]
        return self._authority + (f"?{urlencode(detours, safe='/')}" if detours else "")

    @property
    def identity(self) -> str:
        """The same for every account and spelling that leads to this database."""
        host = "localhost" if self.host in _LOOPBACK else self.host.rstrip(".")
        return f"{self.dialect}://{host}:{self.port}/{self.database.lower()}"

    @property
    def label(self) -> str:
        return self.database or self.host or self.dialect

    @property
    def _authority(self) -> str:
        scheme = "postgresql" if self.dialect == "postgres" else self.dialect
        user = f"{quote(self.user, safe='')}@" if self.user else ""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{scheme}://{user}{host}:{self.port}"


Address = FileAddress | ServerAddress


def is_url(target: str) -> bool:
    return "://" in target


def parse_address(target: str, folder: Path) -> tuple[Address, str | None]:
    """The address, and the password if the URL held one. A relative path starts at `folder`.

    >>> address, password = parse_address("postgresql+psycopg://an:p@ss/word@db/shop", Path())
    >>> address.url, password
    ('postgresql://an@db:5432/shop', 'p@ss/word')
    """
    try:
        if not is_url(target) and not _NO_PATH.search(target):
            return _file(target, folder, None), None
        if not (match := _URL.fullmatch(target.strip())):
            raise ValueError
        scheme, rest = match.groups()
        dialect = _SCHEMES.get(scheme.lower())
        if dialect is None:
            raise HoiSQLError("config.unsupported_engine", engine=scheme)
        if dialect in _PORTS:
            return _server(dialect, rest)
        return _file(_path_in_url(rest), folder, dialect), None
    except (ValueError, RuntimeError):
        # Neither the target nor the cause is repeated, since either may hold a password.
        raise HoiSQLError("config.bad_url") from None


def _path_in_url(rest: str) -> str:
    path = rest.partition("?")[0].removeprefix("/").removeprefix("file:")
    if not rest.startswith("/") or path in {"", ":memory:"}:
        raise ValueError
    return path


def _file(path: str, folder: Path, dialect: Dialect | None) -> FileAddress:
    return FileAddress((folder / Path(path).expanduser()).resolve(), dialect)


def _server(dialect: Dialect, rest: str) -> tuple[ServerAddress, str | None]:
    user, password = "", None
    if not _NO_CREDENTIALS.match(rest) and (match := _CREDENTIALS.fullmatch(rest)):
        user, password, rest = unquote(match[1]), match[2] and unquote(match[2]), match[3]
    parts = urlsplit(f"//{rest}", allow_fragments=False)
    host = parts.hostname or ""
    if "@" in parts.netloc + parts.path or not _HOST.fullmatch(host):
        raise ValueError
    options = dict(parse_qsl(parts.query, strict_parsing=True))
    user, password = options.pop("user", user), options.pop("password", password)
    if any(map(_SECRET_OPTION.search, options)):
        raise HoiSQLError("config.secret_option")
    port = parts.port or _PORTS[dialect]
    database = unquote(parts.path.strip("/"))
    return ServerAddress(dialect, host, port, user, database, tuple(options.items())), password


def _is_duckdb(path: Path) -> bool:
    if not path.is_file():
        return path.suffix == ".duckdb"
    # SQLite looks first: closing a file that we opened ourselves would drop the locks which this
    # process holds on it, and SQLite alone knows how to avoid that.
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1&mode=ro", uri=True)) as file:
            file.execute("PRAGMA schema_version")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
            with path.open("rb") as header:
                return header.read(12).endswith(b"DUCK")
        return path.suffix == ".duckdb"
    return False
