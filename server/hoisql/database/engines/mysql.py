"""MySQL and MariaDB: a read-only session, since DDL would commit a read-only transaction."""

import re
import ssl
from contextlib import closing, suppress
from typing import Any

import pymysql
from pymysql.constants import ER, FIELD_TYPE
from pymysql.converters import conversions

from hoisql.config import secrets
from hoisql.config.definitions import Connection
from hoisql.database.engines import mysql_schema, servers
from hoisql.database.engines.link import (
    CONNECT_SECONDS,
    LOCK_WAIT_SECONDS,
    Cursor,
    Link,
    Rejection,
    Row,
)
from hoisql.database.errors import NotARead, Unreachable
from hoisql.database.readonly import refuse_effects
from hoisql.database.reflection import Reflection, TableId
from hoisql.database.tokens import tokenize
from hoisql.errors import HoiSQLError

_OPTIONS = {
    *("ssl_mode", "ssl_ca", "ssl_cert", "ssl_key", "ssl_verify_cert", "ssl_verify_identity"),
    *("ssl_check_hostname", "unix_socket", "connect_timeout", "charset"),
}
_TLS_MODES = {"disabled", "preferred", "required", "verify_ca", "verify_identity"}
# A TIME is no timedelta to those who stored it, and a BIT is a number.
_DECODERS: dict[Any, Any] = {
    **conversions,
    FIELD_TYPE.TIME: str,
    FIELD_TYPE.BIT: lambda bits: int.from_bytes(bits, "big"),
}
# With these the server would not read strings and names as the read-only check does.
_UNCHECKABLE_MODES = {"NO_BACKSLASH_ESCAPES", "MSSQL"}
_LONGEST_SILENCE_SECONDS = 3600
_LOGIN = {ER.ACCESS_DENIED_ERROR, 1698}
_LOST = {0, 2006, 2013, 2014, 2055, ER.SERVER_SHUTDOWN, 1927, 4031}
_READ_ONLY, _NOT_PREPARABLE = 1792, 1295
_NEAR = re.compile(r"near '(.*)' at line (\d+)$", re.DOTALL)
_ADVICE = re.compile(r"; check the manual .* to use")


class MySQLLink(Link):
    driver_errors = (pymysql.MySQLError, UnicodeError)
    exact_text = "CONVERT({} USING utf8mb4) COLLATE utf8mb4_bin"

    def __init__(self, connection: Connection, seconds: float | None) -> None:
        super().__init__(connection, seconds)
        self._password = secrets.password(connection)
        self._seconds = seconds + servers.GRACE_SECONDS if seconds else 0
        self._unread: pymysql.cursors.SSCursor | None = None
        self._db = self._connect((self._seconds or _LONGEST_SILENCE_SECONDS) + CONNECT_SECONDS)
        try:
            self._configure()
        except pymysql.MySQLError as error:
            self._db.close()
            raise servers.cannot_connect(connection, error.args[-1], self._password) from None

    def rows(self, sql: str) -> list[Row]:
        with self._db.cursor() as cursor:
            cursor.execute(sql)
            return list(cursor.fetchall())

    def start(self, sql: str) -> Cursor:
        self._refuse_ambiguous_quotes(sql)
        self.rows("SET SESSION lock_wait_timeout = DEFAULT")
        cursor = self._unread = self._db.cursor(pymysql.cursors.SSCursor)
        cursor.execute(sql)

        def fetch(count: int) -> list[Row]:
            rows = list(cursor.fetchmany(count))
            if len(rows) < count:
                self._unread = None
            return rows

        return Cursor(tuple(column[0] for column in cursor.description or ()), fetch)

    def prepare(self, sql: str) -> None:
        """To learn the type of a call such as ROUND(a, f()), the server evaluates `f()`."""
        self._refuse_ambiguous_quotes(sql)
        refuse_effects(list(tokenize(sql, "mysql")), "mysql")
        with self._db.cursor() as cursor:
            cursor.execute("PREPARE hoisql FROM %s", [sql])

    def interrupt(self) -> None:
        with closing(self._connect(CONNECT_SECONDS)) as other, other.cursor() as cursor:
            cursor.execute(f"KILL QUERY {self._id}")

    def close(self) -> None:
        if self._unread and self._db.open:
            # The driver would otherwise read every remaining row.
            with suppress(HoiSQLError, pymysql.MySQLError):
                self.interrupt()
            with suppress(pymysql.MySQLError):
                self._unread.close()
        with suppress(pymysql.MySQLError):
            self._db.close()

    def interpret(self, error: Exception, sql: str) -> Rejection | HoiSQLError:
        if not isinstance(error, pymysql.MySQLError):
            return Rejection(str(error))
        code, reason = error.args[0], str(error.args[-1])
        if code in _LOST or not self._db.open:
            return servers.connection_lost(self.connection)
        if code == ER.LOCK_WAIT_TIMEOUT:
            return Unreachable("database.locked", name=self.connection.name)
        if code in {_READ_ONLY, _NOT_PREPARABLE}:
            return NotARead("database.refused_by_engine")
        return Rejection(_ADVICE.sub("", reason), _locate(reason, sql))

    def reflect(self) -> Reflection:
        return mysql_schema.reflect(self)

    def schema_version(self) -> str:
        return mysql_schema.schema_version(self)

    def data_versions(self) -> dict[TableId, str]:
        if not self._is_mariadb:
            with suppress(pymysql.OperationalError):  # MySQL 8 would serve day-old statistics.
                self.rows("SET SESSION information_schema_stats_expiry = 0")
        return mysql_schema.data_versions(self)

    def _refuse_ambiguous_quotes(self, sql: str) -> None:
        if "ANSI_QUOTES" in self._modes and '\\"' in sql:
            raise NotARead("database.not_a_read", found='\\"')

    def _connect(self, read_seconds: float) -> "pymysql.Connection[Any]":
        address = servers.server_address(self.connection)
        options = servers.known_options(self.connection, _OPTIONS)
        try:
            return pymysql.connect(
                host=address.host,
                port=address.port,
                unix_socket=options.get("unix_socket"),
                user=address.user,
                password=(self._password or "").encode(),
                database=address.database or None,
                charset="utf8mb4",
                conv=_DECODERS,
                autocommit=True,
                program_name="hoisql",
                connect_timeout=int(options.get("connect_timeout", CONNECT_SECONDS)),
                read_timeout=read_seconds,
                **_tls(options),
            )
        except (pymysql.MySQLError, OSError, ValueError, RuntimeError) as error:
            fault = servers.login_refused if error.args[0] in _LOGIN else servers.cannot_connect
            raise fault(self.connection, error.args[-1], self._password) from None

    def _configure(self) -> None:
        [(self._id, version, modes)] = self.rows("SELECT CONNECTION_ID(), VERSION(), @@sql_mode")
        self._is_mariadb = "mariadb" in version.lower()
        self._modes = [mode for mode in modes.split(",") if mode not in _UNCHECKABLE_MODES]
        timeout = (
            f"max_statement_time = {self._seconds}"
            if self._is_mariadb
            else f"max_execution_time = {int(self._seconds * 1000)}"
        )
        self.rows("SET SESSION TRANSACTION READ ONLY")
        self.rows(
            f"SET SESSION {timeout}, lock_wait_timeout = {LOCK_WAIT_SECONDS}, "
            f"sql_mode = {self._db.escape(','.join(self._modes))}"
        )


def _tls(options: dict[str, str]) -> dict[str, Any]:
    """The modes of the `mysql` client. PyMySQL alone would take a CA file and verify nothing."""
    mode = options.get("ssl_mode", _implied_mode(options)).lower()
    if mode not in _TLS_MODES:
        raise ValueError(f"ssl_mode: {', '.join(sorted(_TLS_MODES))}")
    if mode in {"disabled", "preferred"}:
        return {"ssl_disabled": mode == "disabled"}
    context = ssl.create_default_context(cafile=options.get("ssl_ca"))
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # MySQL's own certificates do not pass it.
    context.check_hostname = mode == "verify_identity"
    context.verify_mode = ssl.CERT_NONE if mode == "required" else ssl.CERT_REQUIRED
    if "ssl_cert" in options:
        context.load_cert_chain(options["ssl_cert"], options.get("ssl_key"), password="")
    return {"ssl": context}


def _implied_mode(options: dict[str, str]) -> str:
    switched_on = {name for name, value in options.items() if value.lower() in {"true", "1", "yes"}}
    if switched_on & {"ssl_verify_identity", "ssl_check_hostname"}:
        return "verify_identity"
    if "ssl_ca" in options or "ssl_verify_cert" in switched_on:
        return "verify_ca"
    return "required" if "ssl_cert" in options else "preferred"


def _locate(reason: str, sql: str) -> int | None:
    """The server quotes the rest of the statement, cut off after some 80 characters."""
    if not (match := _NEAR.search(reason)):
        return None
    rest = match[1]
    if sql.endswith(rest):
        return len(sql) - len(rest)
    start = sql.find(rest.removesuffix("..."))
    return start if start >= 0 else None
