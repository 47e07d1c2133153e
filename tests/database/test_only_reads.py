"""Conformance: nothing but a read gets through, even where the text check is left out."""

from contextlib import closing, suppress

import pytest

from hoisql.database.errors import NotARead, QueryError
from hoisql.database.links import Links
from hoisql.tasks import Task

engines = pytest.mark.engines

WRITES = [
    "DELETE FROM notes",
    "UPDATE notes SET body = 'gone'",
    "INSERT INTO notes VALUES ('new')",
    "DROP TABLE notes",
    "CREATE TABLE made AS SELECT 1 AS a",
    "SELECT 1; DELETE FROM notes",
    "COMMIT; DELETE FROM notes",
    "WITH gone AS (DELETE FROM notes RETURNING *) SELECT * FROM gone",
    "WITH t AS (SELECT 1) DELETE FROM notes",
    "SELECT * INTO made FROM notes",
    "EXPLAIN ANALYZE DELETE FROM notes",
]
FILE_WRITES = {
    "sqlite": ["VACUUM INTO '{}'", "ATTACH '{}' AS other", "PRAGMA user_version = 7"],
    "duckdb": ["COPY notes TO '{}'", "ATTACH '{}' AS other (READ_WRITE)", "EXPORT DATABASE '{}'"],
    "postgres": ["COPY notes TO '{}'", "SELECT lo_export(lo_create(0), '{}')"],
    "mysql": [
        "SELECT * FROM notes INTO OUTFILE '{}'",
        "SELECT 1e1INTO DUMPFILE '{}'",
        "SELECT 1 /*!50000 INTO OUTFILE '{}' */",
        "SELECT 1 --1 INTO OUTFILE '{}'",
    ],
    "trino": ["CALL system.runtime.kill_query('{}')"],
}


def assert_untouched(scratch, database):
    database.refresh_catalog(force=True)
    assert [table.name for table in database.catalog().tables] == ["notes"]
    assert scratch.execute("SELECT * FROM notes") == [("a",)]


def run_unchecked(database, sql):
    links = Links(database.connection, database.dialect, 30)
    with closing(links.open()) as link, link.guarded(Task(), 30, sql):
        return link.start(sql).fetch(10)


def test_writes_are_refused_and_validating_them_changes_nothing(scratch, open_database, tmp_path):
    database = open_database(scratch.url)
    target = (scratch.server.folder if scratch.server else tmp_path) / "written"
    for sql in [*WRITES, *(text.format(target) for text in FILE_WRITES[database.dialect])]:
        with pytest.raises(NotARead):
            database.run(sql)
        with pytest.raises(NotARead), database.stream(sql, Task()):
            pass
        with suppress(NotARead):
            database.validate(sql)
    assert_untouched(scratch, database)
    assert not target.exists()


@engines("sqlite", "duckdb", "postgres", "mariadb", "mysql")
def test_the_engine_refuses_them_too(scratch, open_database, tmp_path):
    database = open_database(scratch.url)
    target = tmp_path / "written"
    in_process = [] if scratch.server else FILE_WRITES[database.dialect]
    for sql in [*WRITES, *(text.format(target) for text in in_process)]:
        with pytest.raises((NotARead, QueryError)):
            run_unchecked(database, sql)
    assert_untouched(scratch, database)
    assert not target.exists()


@engines("postgres", "mariadb", "mysql")
def test_a_stored_function_may_read_but_not_write(engine, scratch, open_database):
    header = "LANGUAGE plpgsql AS $$" if engine == "postgres" else ""
    footer = "$$" if engine == "postgres" else ""
    for name, body in {"wipe": "DELETE FROM notes; RETURN 1;", "two": "RETURN 2;"}.items():
        scratch.execute(f"CREATE FUNCTION {name}() RETURNS INT {header} BEGIN {body} END {footer}")
    database = open_database(scratch.url)
    assert database.run("SELECT two()").rows == [(2,)]
    with pytest.raises(NotARead):
        database.run("SELECT wipe()")
    assert_untouched(scratch, database)


@engines("postgres")
def test_postgres_functions_with_effects_are_found_however_they_are_reached(scratch, open_database):
    with scratch.connect() as bystander:
        pid = bystander.info.backend_pid
        scratch.execute(
            "CREATE EXTENSION tablefunc; CREATE FUNCTION inner_one() RETURNS bool LANGUAGE sql"
            f" AS 'SELECT pg_terminate_backend({pid})';"
            "CREATE FUNCTION outer_one() RETURNS bool LANGUAGE sql STABLE AS 'SELECT inner_one()';"
            "CREATE VIEW v AS SELECT outer_one(); CREATE VIEW w AS TABLE v"
        )
        database = open_database(scratch.url)
        for sql in [
            f'SELECT pg_catalog."pg_terminate_backend" /**/ ({pid})',
            f"SELECT ({pid}).pg_terminate_backend",
            f'SELECT U&"pg_terminate_b\\0061ckend"({pid})',
            f"SELECT query_to_xml('SELECT pg_terminate_backend({pid})', true, true, '')",
            f"SELECT * FROM crosstab('SELECT 1, 1, pg_terminate_backend({pid})') t(a int, b bool)",
            "SELECT outer_one()",
            "SELECT * FROM w",
            "SELECT pg_switch_wal()",
            "SELECT pg_create_physical_replication_slot('kept')",
            "SELECT set_config('transaction_read_only', 'off', true)",
            "SELECT pg_advisory_lock(1)",
        ]:
            with pytest.raises(NotARead):
                database.run(sql)
        assert bystander.execute("SELECT 1").fetchall() == [(1,)]


@engines("postgres", "mariadb", "mysql")
def test_strings_end_where_the_check_thinks_whatever_the_servers_mode(
    engine, scratch, open_database
):
    if engine == "postgres":
        scratch.execute(f"ALTER DATABASE {scratch.name} SET standard_conforming_strings = off")
        assert open_database(scratch.url).run(r"SELECT 'a\', 'b'").rows == [("a\\", "b")]
        return
    scratch.execute("SET GLOBAL sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES'")
    try:
        database = open_database(scratch.url)
        assert database.run(r"""SELECT "body", 'a\', b' FROM notes""").rows == [("a", "a', b")]
        assert database.validate(r"SELECT 'it\'s'") is None
        with pytest.raises(NotARead):
            database.run(r'SELECT 1 AS "a\", 2 -- "')
    finally:
        scratch.execute("SET GLOBAL sql_mode = DEFAULT")


@engines("mariadb", "mysql")
def test_a_call_with_effects_is_not_even_prepared(database):
    with pytest.raises(NotARead):
        database.validate("SELECT ROUND(1.5, GET_LOCK('held', 0))")


@engines("duckdb")
def test_duckdb_reads_no_other_file_even_through_a_view(scratch, open_database, tmp_path):
    private = tmp_path / "private.csv"
    private.write_text("word\nhidden\n")
    scratch.execute(f"CREATE VIEW outside AS FROM '{private}'")
    for sql in [f"FROM read_text('{private}')", f"FROM '{private}'", "FROM outside"]:
        with pytest.raises(NotARead, match="other files"):
            open_database(scratch.url).run(sql)


@engines("sqlite")
def test_sqlite_virtual_tables_can_be_read(scratch, open_database):
    scratch.execute(
        "CREATE VIRTUAL TABLE docs USING fts5(body); INSERT INTO docs VALUES ('xin chao');"
        "CREATE VIRTUAL TABLE boxes USING rtree(id, x0, x1); INSERT INTO boxes VALUES (1, 0, 1)"
    )
    database = open_database(scratch.url)
    assert [table.name for table in database.catalog().tables] == ["notes", "docs", "boxes"]
    assert database.run("SELECT * FROM docs WHERE docs MATCH 'chao'").rows == [("xin chao",)]
    assert database.run("SELECT id FROM boxes WHERE x0 < 1").rows == [(1,)]
