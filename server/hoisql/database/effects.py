"""Functions and pragmas that change something, even inside a read-only transaction."""

import re

from hoisql.database.catalog import Dialect


def _any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns.split()))


_FUNCTIONS: dict[Dialect, re.Pattern[str]] = {
    "sqlite": _any_of("load_extension readfile writefile edit fts3_tokenizer"),
    # The server is also asked about each function, which covers those of extensions.
    "postgres": _any_of(
        r"""
        set_config setval nextval pg_notify dblink\w* lowrite
        lo_(create?|import|export|unlink|put|from_bytea|truncate\w*)
        pg_(terminate|cancel)_backend pg_(try_)?advisory\w+ pg_reload_conf pg_promote
        pg_read_(binary_)?file pg_stat_file pg_ls_\w+ pg_file_\w+ pg_stat_reset\w*
        (query|cursor)_to_xml\w* ts_stat ts_rewrite
        """
    ),
    "mysql": _any_of(
        r"""
        load_file get_lock release_lock release_all_locks setval nextval sys_exec sys_eval
        service_(get|release)_\w*locks group_replication_\w+ asynchronous_connection_\w+
        keyring_key_\w+ version_tokens_\w+ audit_log_\w+ spider_\w+
        """
    ),
    "duckdb": _any_of(
        r"""
        nextval setval write_log (force_)?checkpoint (enable|disable)_(logging|profiling)
        truncate_duckdb_logs
        \w+_execute \w+_(external_resource|grammar_extension)\w* start_ui\w* dbgen dsdgen
        """
    ),
    # These table functions hand their text to another database, unchecked.
    "trino": _any_of("query raw_query native_query procedure execute unload"),
}

# With an argument these only say what to look at. Any other pragma would be set by it.
_PRAGMAS_ABOUT_AN_OBJECT = _any_of(
    r"""
    table_x?info table_list index_x?info index_list foreign_key_(list|check)
    (integrity|quick)_check storage_info show
    """
)
_PRAGMAS_WITHOUT_ARGUMENT = _any_of(
    r"""
    \w+_list \w+_count \w*version compile_options encoding foreign_keys journal_mode page_size
    application_id show_(tables|databases)\w* database_size
    """
)


def has_effects(function: str, dialect: Dialect) -> bool:
    return bool(_FUNCTIONS[dialect].fullmatch(function))


def is_reading_pragma(name: str, has_argument: bool) -> bool:
    name = name.lower()
    if _PRAGMAS_ABOUT_AN_OBJECT.fullmatch(name):
        return True
    return not has_argument and bool(_PRAGMAS_WITHOUT_ARGUMENT.fullmatch(name))
