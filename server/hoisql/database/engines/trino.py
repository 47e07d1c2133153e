"""Trino. It runs one statement at a time, and its grammar lets no query hold a write."""

import re
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any
from urllib.parse import urlsplit

import requests
import trino

from hoisql.config import secrets
from hoisql.config.definitions import Connection
from hoisql.database.engines import servers
from hoisql.database.engines.link import CONNECT_SECONDS, Cursor, Link, Rejection, Row, offset_at
from hoisql.database.errors import NotARead, Unreachable
from hoisql.database.quoting import literal
from hoisql.database.readonly import first_word
from hoisql.database.reflection import ColumnRow, Reflection, TableRow
from hoisql.errors import HoiSQLError

_OPTIONS = {"http_scheme", "verify", "cert", "key"}
_VALIDATE = "EXPLAIN (TYPE VALIDATE)\n"
_DECODERS: dict[str, Callable[[str], object]] = {
    "decimal": Decimal,
    "double": float,
    "real": float,
    "varbinary": b64decode,
    "date": date.fromisoformat,
    "time": time.fromisoformat,
    "timestamp": datetime.fromisoformat,
}
_FINER_THAN_PYTHON = re.compile(r":\d\d\.\d{7}")
_TABLES = """
    SELECT table_schema, table_name, table_type = 'VIEW' FROM information_schema.tables
    WHERE {scope} ORDER BY 1, 2
"""
_COMMENTS = """
    SELECT schema_name, table_name, comment
    FROM (SELECT *, schema_name AS table_schema FROM system.metadata.table_comments)
    WHERE catalog_name = {catalog} AND {scope}
"""
_COLUMNS = """
    SELECT table_schema, table_name, column_name, data_type, is_nullable = 'YES', comment
    FROM information_schema.columns WHERE {scope} ORDER BY 1, 2, ordinal_position
"""
_VERSION = """
    SELECT checksum(ROW(table_schema, table_name, column_name, data_type, comment))
    FROM information_schema.columns WHERE {scope}
"""


class TrinoLink(Link):
    driver_errors = (
        trino.exceptions.Error,
        trino.exceptions.HttpError,
        requests.RequestException,
    )
    exact_text = "CAST({} AS varchar)"

    def __init__(self, connection: Connection, seconds: float | None) -> None:
        super().__init__(connection, seconds)
        address = servers.server_address(connection)
        options = servers.known_options(connection, _OPTIONS)
        self._catalog, _, self._schema = address.database.lower().partition("/")
        if not self._catalog:
            raise Unreachable("database.no_catalog")
        self._password = secrets.password(connection)
        is_secure = self._password or "cert" in options or address.port in {443, 8443}
        user = address.user or "hoisql"
        limit = {"query_max_run_time": f"{seconds + servers.GRACE_SECONDS}s"} if seconds else {}
        try:
            self._db: Any = trino.dbapi.Connection(
                f"[{address.host}]" if ":" in address.host else address.host,
                address.port,
                user=user,
                source="hoisql",
                catalog=self._catalog,
                schema=self._schema or None,
                session_properties=limit,
                http_scheme=options.get("http_scheme", "https" if is_secure else "http"),
                auth=trino.auth.BasicAuthentication(user, self._password)
                if self._password
                else None,
                http_session=_Session(address.host, options),
                max_attempts=2,
                request_timeout=(CONNECT_SECONDS, 60),
                legacy_primitive_types=True,
            )
        except trino.exceptions.Error as error:
            raise servers.cannot_connect(connection, error, self._password) from None
        self._cursor = self._db.cursor()
        self._has_answered = False

    def rows(self, sql: str) -> list[Row]:
        rows = [tuple(row) for row in self._cursor.execute(sql).fetchall()]
        self._has_answered = True
        return rows

    def start(self, sql: str) -> Cursor:
        self._cursor.execute(sql)
        self._has_answered = True
        names, types = ([column[n] for column in self._cursor.description or ()] for n in (0, 1))

        def fetch(count: int) -> list[Row]:
            return [tuple(map(_exact, row, types)) for row in self._cursor.fetchmany(count)]

        return Cursor(tuple(names), fetch)

    def prepare(self, sql: str) -> None:
        if first_word(sql, "trino") == "explain":
            raise NotARead("database.refused_by_engine")
        self.rows(_VALIDATE + sql)

    def interrupt(self) -> None:
        self._cursor.cancel()

    def close(self) -> None:
        with suppress(*self.driver_errors):
            self.interrupt()
        self._db.close()

    def interpret(self, error: Exception, sql: str) -> Rejection | HoiSQLError:
        if isinstance(error, trino.exceptions.TrinoQueryError):
            if error.error_name in {"SERVER_STARTING_UP", "SERVER_SHUTTING_DOWN"}:
                return servers.cannot_connect(self.connection, error.message, self._password)
            return _rejection(error, sql)
        if isinstance(error, trino.exceptions.HttpError) and "error 401" in str(error):
            return servers.login_refused(self.connection, error, self._password)
        if self._has_answered:
            return servers.connection_lost(self.connection)
        return servers.cannot_connect(self.connection, error, self._password)

    def reflect(self) -> Reflection:
        comments = {(schema, name): text for schema, name, text in self._listed(_COMMENTS)}
        tables = [
            TableRow((schema, name), schema == self._schema, is_view, comments.get((schema, name)))
            for schema, name, is_view in self._listed(_TABLES)
        ]
        columns = [
            ColumnRow((schema, table), *rest) for schema, table, *rest in self._listed(_COLUMNS)
        ]
        return Reflection(tables, columns)

    def schema_version(self) -> str:
        return repr(self._listed(_VERSION))

    def _listed(self, query: str) -> list[Row]:
        scope = f"table_schema = {literal(self._schema, 'trino')}"
        if servers.reflects_every_schema(self.connection, self._schema):
            scope = "table_schema <> 'information_schema'"
        return self.rows(query.format(scope=scope, catalog=literal(self._catalog, "trino")))


class _Session(requests.Session):
    """The server names each next URL, and the password must not follow it to another host."""

    def __init__(self, host: str, options: dict[str, str]) -> None:
        super().__init__()
        self._host = host
        verify = options.get("verify", "true")
        self.verify = {"true": True, "false": False}.get(verify.lower(), verify)
        if "cert" in options:
            self.cert = (options["cert"], options.get("key", options["cert"]))
        # Without any `auth`, requests would send the default login of ~/.netrc.
        self.auth = lambda request: request
        self.max_redirects = 0

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        if urlsplit(request.url or "").hostname != self._host:
            request.headers.pop("Authorization", None)
        return super().send(request, **options)


def _exact(cell: object, type_name: str) -> object:
    """What Python's types would round, or could not hold, stays the text that Trino sent."""
    decode = _DECODERS.get(type_name.partition("(")[0])
    if decode and isinstance(cell, str) and not _FINER_THAN_PYTHON.search(cell):
        with suppress(ValueError):
            return decode(cell)
    return cell


def _rejection(error: trino.exceptions.TrinoQueryError, sql: str) -> Rejection:
    if not (match := re.match(r"line (\d+):(\d+): ", error.message)):
        return Rejection(error.message)
    line, column = int(match[1]) - _VALIDATE.count("\n"), int(match[2])
    return Rejection(error.message[match.end() :], offset_at(sql, line, column))
