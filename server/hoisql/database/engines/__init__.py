"""One file for each engine. A driver is imported only when its engine is first used."""

from importlib import import_module

from hoisql.database.catalog import Dialect
from hoisql.database.engines.link import Link

_LINKS: dict[Dialect, str] = {
    "sqlite": "SQLiteLink",
    "postgres": "PostgresLink",
    "mysql": "MySQLLink",
    "duckdb": "DuckDBLink",
    "trino": "TrinoLink",
}


def link_class(dialect: Dialect) -> type[Link]:
    found: type[Link] = getattr(import_module(f"{__name__}.{dialect}"), _LINKS[dialect])
    return found
