import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hoisql.database.errors import NotARead
from hoisql.database.quoting import literal, quote_name
from hoisql.database.readonly import checked_read, is_read

DIALECTS = ["sqlite", "postgres", "mysql", "duckdb", "trino"]
dialects = st.sampled_from(DIALECTS)
awkward = st.lists(
    st.sampled_from(
        [*"'\"`\\;\n\r #[]", "--", "/*", "*/", "$$", "{#", "#}", " INTO ", "DELETE", "é"]
    )
).map("".join)


@pytest.mark.parametrize(
    ("dialect", "sql"),
    [
        ("sqlite", "\ufeffselect 1;;"),
        ("sqlite", "SELECT [delete], `into` FROM t /* ; DROP"),
        ("sqlite", "(SELECT 1) UNION (SELECT 2)"),
        ("sqlite", "SELECT a, FROM broken"),
        ("sqlite", "EXPLAIN QUERY PLAN SELECT replace(a, 'x', 'y') FROM t"),
        ("sqlite", "PRAGMA main.foreign_key_list('t')"),
        ("postgres", "SELECT t.update, t.delete FROM permissions t"),
        ("postgres", "SELECT $a$; DROP $$ TABLE t$a$, E'\\'; DROP' /* /* ; */ ; */"),
        ("postgres", "SELECT substring(a FROM 1 FOR 2), lo_trinh, nextval FROM t"),
        ("postgres", "EXPLAIN (ANALYZE, FORMAT JSON) WITH t AS (SELECT 1) SELECT * FROM t"),
        ("mysql", 'SELECT "say \\"hi\\"; ok", @n := @n + 1 # ; DROP'),
        ("mysql", "SELECT /*+ BKA(t) */ * FROM t"),
        ("duckdb", "UNPIVOT sales ON jan, feb INTO NAME month VALUE amount"),
        ("duckdb", "SELECT * REPLACE (a + 1 AS a) FROM t"),
        ("trino", "WITH query (a) AS (SELECT 1) SELECT a FROM query"),
        ("trino", "SHOW STATS FOR t"),
    ],
)
def test_reads(dialect, sql):
    assert is_read(sql, dialect)


@pytest.mark.parametrize(
    ("dialect", "sql"),
    [
        ("sqlite", "PRAGMA journal_mode = WAL"),
        ("sqlite", "PRAGMA user_version(3)"),
        ("sqlite", "PRAGMA optimize"),
        ("sqlite", "WITH t AS (SELECT 1) REPLACE INTO u SELECT * FROM t"),
        ("sqlite", "SELECT load_extension('x')"),
        ("sqlite", "SELECT 'a\\'; DROP TABLE t; --'"),
        ("postgres", "SELECT * FROM t FOR NO KEY UPDATE"),
        ("postgres", "SELECT 1 -- \r; DROP TABLE t"),
        ("postgres", "SELECT E'a'\n'\\'', nextval('s') --'"),
        ("postgres", "WITH t AS (UPDATE u SET a = 1 RETURNING a) SELECT 1"),
        ("postgres", "EXPLAIN ANALYZE CREATE TABLE t AS SELECT 1"),
        ("postgres", "DO $$ BEGIN END $$"),
        ("mysql", "SELECT 1 {# \n INTO @a #}"),
        ("mysql", "SELECT 1 /* /* */ INTO @a -- */"),
        ("mysql", "SELECT 1 /*M! , load_file('a') */"),
        ("mysql", "SELECT `load_file`('a')"),
        ("mysql", "SELECT \\NINTO OUTFILE 'a'"),
        ("mysql", "SELECT * FROM t LOCK IN SHARE MODE"),
        ("mysql", "SHOW TABLES WHERE get_lock('a', 1)"),
        ("mysql", "ANALYZE DELETE FROM t"),
        ("duckdb", "FROM checkpoint()"),
        ("duckdb", "PRAGMA import_database('a')"),
        ("trino", "EXPLAIN ANALYZE INSERT INTO t SELECT 1"),
        ("trino", "EXPLAIN ANALYZE ANALYZE t"),
        ("trino", "SELECT * FROM TABLE(pg.system.query(query => 'DELETE FROM t RETURNING 1'))"),
    ],
)
def test_more_than_reads(dialect, sql):
    assert not is_read(sql, dialect)


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        (" -- nothing\n;", "no statement"),
        ("SELECT 1; SELECT 2", "more than one"),
        ("SELECT '\0'", "not text"),
        ("SELECT '\ud800'", "not text"),
        ("SELECT 1" + " " * 2_000_000, "longer than"),
        ("drop table t", "DROP"),
        ("SELEC 1", "begins with SELEC"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_refusal_names_its_cause(sql, cause):
    with pytest.raises(NotARead, match=cause):
        checked_read(sql, "sqlite")


@given(awkward, dialects)
def test_quoted_text_is_never_taken_for_code_nor_hides_any(text, dialect):
    query = f"SELECT {literal(text, dialect)} AS {quote_name('a' + text, dialect)}"
    assert is_read(query, dialect)
    assert not is_read(f"{query}; DELETE FROM t", dialect)
    assert not is_read(f"{query} INTO t", dialect)


@given(awkward, awkward)
def test_what_passes_changes_nothing_even_on_a_writable_database(before, after):
    sql = f"SELECT 1 {before}; DROP TABLE t; {after}"
    with closing(sqlite3.connect(":memory:")) as writable:
        writable.execute("CREATE TABLE t (a)")
        with suppress(sqlite3.Error):
            writable.executescript(sql)
        survived = writable.execute("SELECT 1 FROM sqlite_master").fetchall()
    assert survived or not is_read(sql, "sqlite")


@given(st.text(), dialects)
def test_any_text_gets_a_verdict(text, dialect):
    assert is_read(text, dialect) in {True, False}


def test_deep_nesting_gets_a_verdict():
    assert not is_read("SELECT " + "(" * 5000 + "DELETE" + ")" * 5000, "postgres")
    assert is_read("EXPLAIN " * 5000 + "SELECT 1", "postgres")
