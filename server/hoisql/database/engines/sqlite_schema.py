"""SQLite's schema. It has no COMMENT and no ENUM, so both are read from the CREATE statement."""

import re
import sqlite3
from collections.abc import Iterator
from itertools import groupby

from hoisql.database.engines.link import Row
from hoisql.database.quoting import always_quoted
from hoisql.database.reflection import ColumnRow, KeyRow, Reflection, TableRow, quoted_labels

_SCHEMA = "main"
_OBJECTS = r"""
    SELECT name, type = 'view', sql FROM sqlite_master
    WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\_%' ESCAPE '\'
"""
_NAME = r"""(?:"([^"]+)"|`([^`]+)`|\[([^\]]+)\]|(\w+))"""
_TEXT = r"'(?:[^']|'')*+'"
_COMMENTED_LINE = re.compile(rf"^[ \t,]*+{_NAME}(?:[^'\n-]|{_TEXT}|-(?!-))*+--+(.*)", re.MULTILINE)
_CHOICES = re.compile(
    rf"CHECK\s*\(\s*{_NAME}\s+IN\s*\(((?:\s*{_TEXT}\s*,?)++)\)\s*\)", re.IGNORECASE
)


def reflect_sqlite(db: sqlite3.Connection) -> Reflection:
    internal = {row[1] for row in db.execute("PRAGMA table_list") if row[2] == "shadow"}
    tables: list[TableRow] = []
    columns: list[ColumnRow] = []
    infos: dict[str, tuple[str, list[Row]]] = {}
    for name, is_view, definition in db.execute(_OBJECTS).fetchall():
        if name in internal or not (info := _column_info(db, name)):
            continue
        comments = _by_name(_COMMENTED_LINE, definition) if "--" in definition else {}
        choices = _by_name(_CHOICES, definition)
        infos[name.lower()] = name, info
        # A comment on the first line belongs to the table.
        tables.append(TableRow((_SCHEMA, name), True, is_view, comments.get("create")))
        columns += [
            ColumnRow(
                (_SCHEMA, name),
                column,
                declared,
                not required and not in_key,
                comments.get(column.lower()),
                quoted_labels(choices.get(column.lower(), "")),
                None if declared or is_view else "text",
            )
            for _, column, declared, required, _, in_key, _ in info
        ]
    return Reflection(tables, columns, list(_keys(db, infos)))


def _column_info(db: sqlite3.Connection, table: str) -> list[Row]:
    """Empty for a view whose table is gone, and for a virtual table whose module is absent."""
    try:
        return [row for row in _pragma(db, "table_xinfo", table) if row[6] != 1]
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_ERROR:
            raise
        return []


def _keys(db: sqlite3.Connection, infos: dict[str, tuple[str, list[Row]]]) -> Iterator[KeyRow]:
    """A foreign key may spell its target in any letter case, and may leave out its columns."""
    for name, info in infos.values():
        yield KeyRow((_SCHEMA, name), _primary_key(info))
        parts = sorted(_pragma(db, "foreign_key_list", name), key=lambda row: (-row[0], row[1]))
        for _, group in groupby(parts, key=lambda row: row[0]):
            _, _, targets, own, theirs, *_ = zip(*group, strict=True)
            if found := infos.get(targets[0].lower()):
                target, target_info = found
                spelling = {row[1].lower(): row[1] for row in target_info}
                named = [spelling.get(column.lower(), column) for column in theirs if column]
                key = named or _primary_key(target_info)
                yield KeyRow((_SCHEMA, name), own, (_SCHEMA, target), key)


def _primary_key(info: list[Row]) -> list[str]:
    return [row[1] for row in sorted(info, key=lambda row: row[5]) if row[5]]


def _pragma(db: sqlite3.Connection, name: str, table: str) -> list[Row]:
    return db.execute(f"PRAGMA {name}({always_quoted(table, 'sqlite')})").fetchall()


def _by_name(pattern: re.Pattern[str], definition: str) -> dict[str, str]:
    return {"".join(name).lower(): text.strip() for *name, text in pattern.findall(definition)}
