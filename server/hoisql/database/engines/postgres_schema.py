"""PostgreSQL's schema in four queries, whatever the number of tables. None of them takes a lock."""

from hoisql.database.catalog import ColumnKind
from hoisql.database.engines.link import Link
from hoisql.database.reflection import ColumnRow, KeyRow, Reflection, TableRow

_KINDS: dict[str, ColumnKind] = {
    "S": "text",
    "E": "text",
    "N": "number",
    "D": "date",
    "B": "boolean",
}

# Partitions are left out, since their parent stands for them.
_READABLE = r"""
    SELECT c.oid, c.xmin AS written, n.nspname, c.relname, c.relkind
    FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition
      AND n.nspname !~ '^(pg_|information_schema$|_?timescaledb_)'
      AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
"""
_COMMENTS = "pg_catalog.pg_description d ON d.classoid = 'pg_class'::regclass AND d.objoid = t.oid"
_TABLES = f"""
    SELECT t.oid, nspname, relname, pg_table_is_visible(t.oid), relkind IN ('v', 'm'), d.description
    FROM ({_READABLE}) t LEFT JOIN {_COMMENTS} AND d.objsubid = 0
    ORDER BY 4 DESC, nspname, relname
"""
_COLUMNS = f"""
    SELECT t.oid, a.attnum, a.attname, format_type(a.atttypid, a.atttypmod), NOT a.attnotnull,
           d.description, COALESCE(NULLIF(y.typbasetype, 0), y.oid), y.typcategory::text
    FROM ({_READABLE}) t
    JOIN pg_catalog.pg_attribute a ON a.attrelid = t.oid AND a.attnum > 0 AND NOT a.attisdropped
    JOIN pg_catalog.pg_type y ON y.oid = a.atttypid
    LEFT JOIN {_COMMENTS} AND d.objsubid = a.attnum
    WHERE has_column_privilege(t.oid, a.attnum, 'SELECT')
    ORDER BY t.oid, a.attnum
"""
_ENUMS = """
    SELECT enumtypid, array_agg(enumlabel::text ORDER BY enumsortorder)
    FROM pg_catalog.pg_enum GROUP BY 1
"""
_KEYS = """
    SELECT conrelid, conkey, confrelid, confkey FROM pg_catalog.pg_constraint
    WHERE contype IN ('p', 'f') ORDER BY oid
"""
# Any change to a row of a system table gives it a new xmin.
SCHEMA_VERSION = f"""
    WITH t AS ({_READABLE})
    SELECT current_schemas(false)::text,
      (SELECT sum(hashtext(nspname || '.' || relname || written::text)) FROM t),
      (SELECT sum(a.xmin::text::bigint) FROM pg_catalog.pg_attribute a JOIN t ON t.oid = attrelid),
      (SELECT sum(k.xmin::text::bigint) FROM pg_catalog.pg_constraint k JOIN t ON t.oid = conrelid),
      (SELECT sum(d.xmin::text::bigint) FROM t JOIN {_COMMENTS}),
      (SELECT sum(xmin::text::bigint) FROM pg_catalog.pg_enum)
"""
# A partition's changes count for its root. A standby keeps no such statistics.
DATA_VERSIONS = """
    SELECT n.nspname, root.relname, concat_ws(' ', sum(c.relfilenode::bigint), sum(
        pg_stat_get_tuples_inserted(c.oid) + pg_stat_get_tuples_updated(c.oid)
        + pg_stat_get_tuples_deleted(c.oid)))
    FROM pg_catalog.pg_class c
    JOIN pg_catalog.pg_class root ON root.oid = COALESCE(pg_partition_root(c.oid), c.oid)
    JOIN pg_catalog.pg_namespace n ON n.oid = root.relnamespace
    WHERE c.relkind IN ('r', 'm') AND c.oid >= 16384 AND NOT c.relhassubclass
      AND NOT pg_is_in_recovery() AND current_setting('track_counts')::boolean
    GROUP BY 1, 2
"""


def reflect(link: Link) -> Reflection:
    tables = {
        oid: TableRow((schema, name), *rest) for oid, schema, name, *rest in link.rows(_TABLES)
    }
    labels: dict[int, list[str]] = dict(link.rows(_ENUMS))
    columns = {
        (oid, number): ColumnRow(
            tables[oid].id,
            name,
            declared,
            nullable,
            comment,
            labels.get(base, ()),
            _KINDS.get(category, "other"),
        )
        for oid, number, name, declared, nullable, comment, base, category in link.rows(_COLUMNS)
        if oid in tables
    }

    def names(oid: int, numbers: list[int]) -> list[str]:
        return [columns[oid, n].name if (oid, n) in columns else "" for n in numbers]

    keys = [
        KeyRow(tables[oid].id, names(oid, own), tables[target].id, names(target, theirs))
        if target
        else KeyRow(tables[oid].id, names(oid, own))
        for oid, own, target, theirs in link.rows(_KEYS)
        if oid in tables and (not target or target in tables)
    ]
    return Reflection(list(tables.values()), list(columns.values()), keys)
