"""PostgreSQL: one statement, in a read-only transaction that is never committed."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import psycopg
from psycopg import pq

from hoisql.config import secrets
from hoisql.config.definitions import Connection
from hoisql.database.engines import postgres_schema, servers
from hoisql.database.engines.link import (
    CONNECT_SECONDS,
    LOCK_WAIT_SECONDS,
    Cursor,
    Link,
    Rejection,
    Row,
)
from hoisql.database.engines.postgres_functions import refuse_unsafe_functions
from hoisql.database.engines.postgres_values import use_exact_values
from hoisql.database.errors import NotARead, Unreachable
from hoisql.database.quoting import literal
from hoisql.database.readonly import QUERY_STARTS, first_word
from hoisql.database.reflection import Reflection, TableId
from hoisql.errors import HoiSQLError
from hoisql.paths import config_dir

_DEFAULTS = {
    "connect_timeout": CONNECT_SECONDS,
    "application_name": "hoisql",
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}
_LOGIN = re.compile(r"password|authentication failed|role \".*\" does not exist")
_READ_ONLY, _LOCKED, _UNTYPED_PLACEHOLDER = "25006", "55P03", "42P18"


class PostgresLink(Link):
    driver_errors = (psycopg.Error, UnicodeError)
    exact_text = '{}::text COLLATE "C"'

    def __init__(self, connection: Connection, seconds: float | None) -> None:
        super().__init__(connection, seconds)
        self._cleanup = ExitStack()
        password = secrets.password(connection)
        parameters = _parameters(connection, password)
        settings = {
            "statement_timeout": str(
                int((seconds + servers.GRACE_SECONDS) * 1000) if seconds else 0
            ),
            "standard_conforming_strings": "on",  # As the read-only check reads strings.
            "cursor_tuple_fraction": "1",
            "extra_float_digits": "3",
            "datestyle": "ISO",
        }
        if path := parameters.pop("search_path", None):
            settings["search_path"] = path
        # Local settings, unlike start-up options, pass through a pooler and leave it as it was.
        self._begin = "BEGIN READ ONLY; SELECT " + ", ".join(
            f"pg_catalog.set_config('{name}', {literal(value, 'postgres')}, true)"
            for name, value in settings.items()
        )
        try:
            self._db = psycopg.connect(autocommit=True, prepare_threshold=None, **parameters)
        except psycopg.Error as error:
            reason = str(error).partition("\n")[0].rpartition(" failed: FATAL:")[2]
            fault = servers.login_refused if _LOGIN.search(reason) else servers.cannot_connect
            raise fault(connection, reason, password) from None
        use_exact_values(self._db)

    def rows(self, sql: str) -> list[Row]:
        with self._transaction():
            return self._db.execute(sql).fetchall()

    def start(self, sql: str) -> Cursor:
        self._db.execute(self._begin)
        refuse_unsafe_functions(self._db, sql)
        # Both ways use the extended protocol, in which the server refuses a second statement.
        if first_word(sql, "postgres") in QUERY_STARTS:
            cursor: psycopg.Cursor[Row] = self._db.cursor("hoisql")
            self._cleanup.callback(cursor.close)
            cursor.execute(sql)
        else:
            cursor = self._db.execute(sql, binary=True)
        return Cursor(tuple(column.name for column in cursor.description or ()), cursor.fetchmany)

    def prepare(self, sql: str) -> None:
        """Parsed and analysed, but not planned: planning may already call functions."""
        with self._transaction():
            result = self._db.pgconn.prepare(b"", sql.encode())
            if result.status != pq.ExecStatus.COMMAND_OK:
                error = psycopg.errors.error_from_result(result)
                if error.sqlstate != _UNTYPED_PLACEHOLDER or "parameter" not in str(error):
                    raise error

    def interrupt(self) -> None:
        self._db.cancel_safe(timeout=CONNECT_SECONDS)

    def close(self) -> None:
        with suppress(psycopg.Error):
            self._db.rollback()  # So that its locks are gone by the time that we return.
        self._db.close()
        self._cleanup.close()

    def interpret(self, error: Exception, sql: str) -> Rejection | HoiSQLError:
        if self._db.closed:
            return servers.connection_lost(self.connection)
        if not isinstance(error, psycopg.Error) or not error.diag.message_primary:
            return Rejection(str(error))
        if error.sqlstate == _LOCKED:
            return Unreachable("database.locked", name=self.connection.name)
        if error.sqlstate == _READ_ONLY:
            return NotARead("database.refused_by_engine")
        reason = "\n".join(filter(None, [error.diag.message_primary, error.diag.message_hint]))
        position = error.diag.statement_position
        return Rejection(reason, int(position) - 1 if position else None)

    def reflect(self) -> Reflection:
        return postgres_schema.reflect(self)

    def schema_version(self) -> str:
        return repr(self.rows(postgres_schema.SCHEMA_VERSION))

    def data_versions(self) -> dict[TableId, str]:
        rows = self.rows(postgres_schema.DATA_VERSIONS)
        return {(schema, table): version for schema, table, version in rows}

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        """For our own statements, which give way at once to whoever holds a lock."""
        self._db.execute(
            f"{self._begin}; SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'; SET LOCAL jit = off"
        )
        try:
            yield
        finally:
            self._db.rollback()


def _parameters(connection: Connection, password: str | None) -> dict[str, Any]:
    address = servers.server_address(connection)
    parameters: dict[str, Any] = dict(_DEFAULTS)
    if connection.origin == "workspace":
        # By itself libpq would offer a stranger's server PGPASSWORD, a wildcard line of
        # ~/.pgpass, the user's client certificate and their Kerberos ticket.
        parameters |= {
            "password": "",
            "passfile": str(config_dir() / "no-such-passfile"),
            "sslcertmode": "disable",
            "gssencmode": "disable",
            "require_auth": "none,password,md5,scram-sha-256",
        }
    given = {
        "host": address.host,
        "user": address.user,
        "dbname": address.database,
        "password": password,
    }
    parameters |= {key: value for key, value in given.items() if value} | {"port": address.port}
    return parameters | dict(address.options) | {"client_encoding": "utf8"}
