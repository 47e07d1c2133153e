"""DuckDB. Read-only, it could still reach other files, and while open it locks writers out."""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import Any
from unicodedata import combining, east_asian_width

import duckdb

from hoisql.config.definitions import Connection
from hoisql.database.engines.files import existing_file
from hoisql.database.engines.link import Cursor, Link, Rejection, Row, offset_at
from hoisql.database.errors import NotARead, QueryError, TimedOut, Unreachable
from hoisql.database.readonly import QUERY_STARTS, first_word
from hoisql.database.reflection import ColumnRow, KeyRow, Reflection, TableRow, quoted_labels
from hoisql.errors import HoiSQLError
from hoisql.tasks import Task

_SANDBOX: dict[str, Any] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "temp_directory": "",
    "lock_configuration": True,
}
_OWN = "database_name = current_database()"
_TABLES = f"""
    SELECT schema_name, table_name, false, comment FROM duckdb_tables() WHERE {_OWN} UNION ALL
    SELECT schema_name, view_name, true, comment FROM duckdb_views() WHERE {_OWN} AND NOT internal
    ORDER BY 1, 2
"""
_COLUMNS = f"""
    SELECT schema_name, table_name, column_name, data_type, is_nullable, comment
    FROM duckdb_columns() WHERE {_OWN} AND NOT internal ORDER BY 1, 2, column_index
"""
_KEYS = f"""
    SELECT schema_name, table_name, constraint_column_names, referenced_table,
           referenced_column_names
    FROM duckdb_constraints() WHERE {_OWN} AND constraint_type IN ('PRIMARY KEY', 'FOREIGN KEY')
    ORDER BY 1, 2, constraint_index
"""
_TEXT_IF_INFINITE = (
    "if(isinf({0}), {0}::VARCHAR::UNION(v {1}, t VARCHAR), {0}::UNION(v {1}, t VARCHAR))"
)
# Python would make a month 30 days, drop nanoseconds, and turn `infinity` into the year 9999.
_EXACT = {
    "INTERVAL": "{0}::VARCHAR",
    "TIMESTAMP_NS": "{0}::VARCHAR",
    "FLOAT": "{0}::VARCHAR::DOUBLE",
    "DATE": _TEXT_IF_INFINITE,
    "TIMESTAMP": _TEXT_IF_INFINITE,
    "TIMESTAMP WITH TIME ZONE": _TEXT_IF_INFINITE,
}
_PREPARE = "PREPARE hoisql AS "
_COMPILE_SECONDS = 5
_BUSY = re.compile(r"lock|different configuration|being used by|already open", re.IGNORECASE)


class DuckDBLink(Link):
    driver_errors = (duckdb.Error,)
    linger_seconds = 0
    exact_text = '{}::VARCHAR COLLATE "binary"'

    def __init__(self, connection: Connection, seconds: float | None) -> None:
        super().__init__(connection, seconds)
        path = existing_file(connection)
        try:
            self._db = duckdb.connect(str(path), read_only=True, config=_SANDBOX)
        except duckdb.Error as error:
            if _BUSY.search(str(error).replace(str(path), "")):
                raise Unreachable("database.locked", name=connection.name) from None
            raise Unreachable("database.unusable_file", path=path, reason=error) from None

    def rows(self, sql: str) -> list[Row]:
        return self._db.execute(sql).fetchall()

    def start(self, sql: str) -> Cursor:
        if first_word(sql, "duckdb") not in QUERY_STARTS:
            self._db.execute(sql)
            return Cursor(tuple(column[0] for column in self._db.description), self._db.fetchmany)
        relation = self._db.sql(sql)
        cells = (
            _EXACT.get(str(kind), "{0}").format(f"#{number}", kind)
            for number, kind in enumerate(relation.types, 1)
        )
        self._db.execute(f"SELECT {', '.join(cells)} FROM ({sql})")
        return Cursor(tuple(relation.columns), self._db.fetchmany)

    def prepare(self, sql: str) -> None:
        """PIVOT is only parsed: to learn its columns, DuckDB would run a query."""
        statements = (
            self._db.extract_statements(sql) if first_word(sql, "duckdb") != "pragma" else []
        )
        kinds = [statement.type.name for statement in statements]
        if kinds not in (["SELECT"], ["INSERT"], ["UPDATE"], ["DELETE"]):
            raise NotARead("database.refused_by_engine")
        self._db.execute(_PREPARE + sql)

    def validate(self, sql: str) -> QueryError | None:
        """Compiling works out constant expressions, which may take any time."""
        try:
            with self.guarded(Task(), _COMPILE_SECONDS):
                return super().validate(sql)
        except TimedOut as late:
            return late

    def interrupt(self) -> None:
        self._db.interrupt()

    def close(self) -> None:
        self._db.close()

    def interpret(self, error: Exception, sql: str) -> Rejection | HoiSQLError:
        if isinstance(error, duckdb.PermissionException):
            return NotARead("database.outside_the_file")
        if isinstance(error, duckdb.IOException):
            return Unreachable("database.unusable_file", path=self.connection.url, reason=error)
        reason, _, excerpt = str(error).partition("\n\nLINE ")
        if "read-only mode" in reason:
            return NotARead("database.refused_by_engine")
        return Rejection(reason.strip(), _locate(excerpt, sql))

    def reflect(self) -> Reflection:
        tables = [
            TableRow((schema, name), schema == "main", is_view, comment)
            for schema, name, is_view, comment in self.rows(_TABLES)
        ]
        columns = [
            ColumnRow((schema, table), name, kind, nullable, comment, _labels(kind))
            for schema, table, name, kind, nullable, comment in self.rows(_COLUMNS)
        ]
        keys = [
            KeyRow((schema, table), own, (schema, target) if target else None, theirs)
            for schema, table, own, target, theirs in self.rows(_KEYS)
        ]
        return Reflection(tables, columns, keys)

    def schema_version(self) -> str:
        sums = (
            f"(SELECT sum(hash(listed)) FROM ({sql}) listed)" for sql in (_TABLES, _COLUMNS, _KEYS)
        )
        return repr(self.rows("SELECT " + ", ".join(sums)))


def _labels(declared: str) -> list[str]:
    return quoted_labels(declared) if re.fullmatch(r"ENUM\(.*\)", declared, re.DOTALL) else []


def _locate(excerpt: str, sql: str) -> int | None:
    """From DuckDB's picture: a piece of one line of the statement, and a caret beneath it."""
    if not (match := re.match(r"(\d+): (.*)\n( *)\^", excerpt)):
        return None
    shown, caret = match[2], len(match[3]) - len(f"LINE {match[1]}: ")
    cut = bisect_right(list(accumulate(map(_width, shown))), caret)
    before = shown[:cut].removeprefix("...").removeprefix(_PREPARE)
    found = sql.find(before + shown[cut:].removesuffix("..."), offset_at(sql, int(match[1]), 1))
    return found + len(before) if found >= 0 else None


def _width(character: str) -> int:
    return 0 if combining(character) else 1 + (east_asian_width(character) in "WF")
