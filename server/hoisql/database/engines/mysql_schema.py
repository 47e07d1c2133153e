"""The schema of MySQL and MariaDB, from `information_schema`."""

from itertools import groupby

from hoisql.database.engines import servers
from hoisql.database.engines.link import Link
from hoisql.database.reflection import (
    ColumnRow,
    KeyRow,
    Reflection,
    TableId,
    TableRow,
    quoted_labels,
)

_TABLES = """
    SELECT table_schema s, table_name t, table_schema <=> DATABASE() visible,
           table_type = 'VIEW' is_view, IF(table_type = 'VIEW', '', table_comment) remark
    FROM information_schema.tables WHERE {scope} AND table_type <> 'SEQUENCE'
"""
_COLUMNS = """
    SELECT table_schema s, table_name t, ordinal_position p, column_name c, column_type y,
           is_nullable = 'YES' nullable, column_comment remark
    FROM information_schema.columns WHERE {scope} AND privileges LIKE '%select%'
"""
_KEYS = """
    SELECT table_schema s, table_name t, constraint_name k, ordinal_position p, column_name c,
           referenced_table_schema rs, referenced_table_name rt, referenced_column_name rc
    FROM information_schema.key_column_usage
    WHERE {scope} AND (constraint_name = 'PRIMARY' OR referenced_table_name IS NOT NULL)
"""
_FIELDS = {
    _TABLES: "s, t, is_view, remark",
    _COLUMNS: "s, t, p, c, y, nullable, remark",
    _KEYS: "s, t, k, c, rt, rc",
}
# The time of the last change is kept in whole seconds, and InnoDB forgets it on a restart.
_CHANGES = """
    SELECT table_schema, table_name, CONCAT_WS(' ', create_time, update_time,
           IF(update_time >= NOW() - INTERVAL 1 SECOND, NOW(6), NULL),
           IF(update_time IS NULL, CONCAT(table_rows, ' ', data_length), NULL))
    FROM information_schema.tables WHERE {scope} AND table_type <> 'VIEW'
"""


def reflect(link: Link) -> Reflection:
    scope = _scope(link)
    tables = [
        TableRow((schema, name), *rest)
        for schema, name, *rest in sorted(link.rows(_TABLES.format(scope=scope)))
    ]
    columns = [
        ColumnRow((schema, table), name, declared, nullable, comment, _labels(declared))
        for schema, table, _, name, declared, nullable, comment in sorted(
            link.rows(_COLUMNS.format(scope=scope))
        )
    ]
    keys = []
    parts = sorted(link.rows(_KEYS.format(scope=scope)), key=lambda row: row[:4])
    for (schema, table, _), group in groupby(parts, key=lambda row: row[:3]):
        own, schemas, targets, theirs = zip(*(row[4:] for row in group), strict=True)
        target = (schemas[0], targets[0]) if targets[0] else None
        keys.append(KeyRow((schema, table), own, target, theirs))
    return Reflection(tables, columns, keys)


def schema_version(link: Link) -> str:
    sums = (
        f"(SELECT SUM(CRC32(CONCAT_WS('|', {fields}))) FROM ({query}) listed)"
        for query, fields in _FIELDS.items()
    )
    return repr(link.rows("SELECT " + ", ".join(sums).format(scope=_scope(link))))


def data_versions(link: Link) -> dict[TableId, str]:
    rows = link.rows(_CHANGES.format(scope=_scope(link)))
    return {(schema, table): version for schema, table, version in rows}


def _scope(link: Link) -> str:
    own = servers.server_address(link.connection).database
    if servers.reflects_every_schema(link.connection, own):
        return "table_schema NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema')"
    return "table_schema = DATABASE()"


def _labels(declared: str) -> list[str]:
    labels = quoted_labels(declared) if declared.startswith("enum(") else []
    return [label.replace("\\\\", "\\") for label in labels]
