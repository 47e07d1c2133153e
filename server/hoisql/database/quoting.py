"""Names and values as each dialect spells them."""

import re
from functools import cache

from hoisql.database.catalog import Dialect, Table

_PLAIN = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
# What an engine reserves beyond the words that sqlglot lists for it.
_RESERVED_EVERYWHERE = """
    all alter and any as asc between by case cast check collate constraint create cross
    current_date current_time current_timestamp current_user default delete desc distinct drop
    else end except exists false for foreign from full group having in inner insert intersect into
    is join left like limit natural not null offset on or order outer primary references returning
    right select set table then to true union unique update using values when where window with
"""
_RESERVED_BY_POSTGRES = """
    analyse analyze array asymmetric authorization binary both collation column concurrently
    current_catalog current_role current_schema deferrable do fetch freeze grant ilike initially
    isnull lateral leading localtime localtimestamp notnull only overlaps placing session_user
    similar some symmetric system_user tablesample trailing user variadic verbose
"""
_RESERVED: dict[Dialect, str] = {
    "sqlite": """add autoincrement commit deferrable escape glob if index indexed isnull match
        nothing notnull raise regexp transaction""",
    "postgres": _RESERVED_BY_POSTGRES,
    "duckdb": _RESERVED_BY_POSTGRES + "anti asof at glob lambda positional semi unpack",
    "mysql": """conversion current_role delete_domain_id do_domain_ids external general
        ignore_domain_ids ignore_server_ids library manual master_demote_to_replica
        master_demote_to_slave master_heartbeat_period page_checksum parallel parse_vcol_expr
        portion qualify ref_system_id slow sql_buffer_result sql_cache sql_no_cache
        stats_auto_recalc stats_persistent stats_sample_pages sets tablesample to_date vector""",
    "trino": "auto trim",
}


def quote_name(name: str, dialect: Dialect) -> str:
    """Quoted only when it has to be.

    >>> print(quote_name("Album", "sqlite"), quote_name("Album", "postgres"))
    Album "Album"
    >>> print(quote_name("order", "mysql"), quote_name("họ tên", "duckdb"))
    `order` "họ tên"
    """
    keeps_case = dialect != "postgres" or name == name.lower()
    if keeps_case and _PLAIN.fullmatch(name) and name.lower() not in _reserved(dialect):
        return name
    return always_quoted(name, dialect)


def always_quoted(name: str, dialect: Dialect) -> str:
    mark = "`" if dialect == "mysql" else '"'
    return mark + name.replace(mark, mark * 2) + mark


def table_sql(table: Table, dialect: Dialect) -> str:
    """With its schema only where the search path would not find it."""
    return ".".join(quote_name(part, dialect) for part in table_path(table))


def table_path(table: Table) -> tuple[str, ...]:
    return (table.bare_name,) if table.name == table.bare_name else (table.schema, table.bare_name)


def literal(value: str | float | None, dialect: Dialect) -> str:
    r"""
    >>> print(literal("Buôn Ma Thuột's", "sqlite"), literal("a\\b", "mysql"), literal(2, "trino"))
    'Buôn Ma Thuột''s' 'a\\b' 2
    """
    if not isinstance(value, str):
        return "NULL" if value is None else str(value).upper()
    if dialect == "mysql":
        value = value.replace("\\", "\\\\")
    return "'" + value.replace("'", "''") + "'"


@cache
def _reserved(dialect: Dialect) -> frozenset[str]:
    import sqlglot

    listed = sqlglot.Dialect.get_or_raise(dialect).generator_class.RESERVED_KEYWORDS
    return frozenset([*listed, *_RESERVED_EVERYWHERE.split(), *_RESERVED[dialect].split()])
