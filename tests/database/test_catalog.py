"""Conformance: what each engine says that it contains."""

import stat
from dataclasses import replace

import pytest

from hoisql.database import Database
from hoisql.database.catalog import ForeignKey
from hoisql.database.quoting import literal, quote_name, table_sql
from hoisql.errors import HoiSQLError
from hoisql.tasks import Task

engines = pytest.mark.engines


def names(database):
    return {table.name.lower() for table in database.catalog().tables}


def values_of(database, table, column, limit=100):
    found = database.catalog().table(table)
    return database.distinct_values(found, found.column(column), limit, Task())


def test_tables_views_and_columns(database):
    catalog = database.catalog()
    assert names(database) == {"khach_hang", "don_hang", "chi tiết", "khach_quen", "digits"}
    assert [table.name for table in catalog.tables if table.is_view] == ["khach_quen"]
    kinds = [column.kind for column in catalog.table("don_hang").columns]
    assert kinds == ["number", "number", "number", "number", "date"]
    customers = catalog.table("khach_hang")
    assert [c.name for c in customers.columns if c.sensitive] == ["mat_khau", "so_cccd"]


@engines("sqlite", "duckdb", "postgres", "mariadb", "mysql")
def test_constraints_even_composite_keys(database):
    catalog = database.catalog()
    assert [c.name for c in catalog.table("khach_hang").columns if not c.nullable] == [
        "id",
        "ho_ten",
    ]
    assert catalog.table("don_hang").primary_key == ("nam", "so")
    assert catalog.table("don_hang").foreign_keys == (
        ForeignKey(("khach_hang_id",), "khach_hang", ("id",)),
    )
    assert catalog.table("Chi Tiết").foreign_keys == (
        ForeignKey(("nam", "so"), "don_hang", ("nam", "so")),
    )


def test_every_name_is_quoted_so_that_it_runs(database):
    for table in database.catalog().tables:
        columns = ", ".join(quote_name(column.name, database.dialect) for column in table.columns)
        result = database.run(f"SELECT {columns} FROM {table_sql(table, database.dialect)}")
        assert result.columns == tuple(column.name for column in table.columns)


@engines("duckdb", "postgres", "mariadb", "mysql")
def test_no_word_that_the_engine_reserves_is_left_bare(site, database):
    query = {
        "postgres": "SELECT word FROM pg_get_keywords()",
        "duckdb": "SELECT keyword_name FROM duckdb_keywords()",
        "mysql": "SELECT word FROM information_schema.keywords",
    }[database.dialect]
    words = [word.lower() for (word,) in site.execute(query)]
    columns = [quote_name(word, database.dialect) for word in dict.fromkeys(words)]
    inner = ", ".join(f"{number} AS {name}" for number, name in enumerate(columns))
    result = database.run(f"SELECT {', '.join(columns)} FROM (SELECT {inner}) t")
    assert result.rows == [tuple(range(len(columns)))]


def test_a_literal_comes_back_as_it_was(database):
    texts = ["O'Brien", "C:\\new\\", "\\' OR 1=1 -- ", "100% %s :x ?", "Đà Nẵng 🙂", "a\nb;"]
    row = ", ".join(literal(text, database.dialect) for text in texts)
    assert database.run(f"SELECT {row}").rows == [tuple(texts)]


def test_comments_and_enums(engine, scratch, open_database):
    commented = "COMMENT ON TABLE t IS 'Đơn hàng'; COMMENT ON COLUMN t.s IS 'Trạng thái'"
    inline = "CREATE TABLE t (s ENUM('mới', 'it''s') COMMENT 'Trạng thái') COMMENT 'Đơn hàng'"
    typed = f"CREATE TYPE state AS ENUM ('mới', 'it''s'); CREATE TABLE t (s state); {commented}"
    scratch.execute(
        {
            "sqlite": "CREATE TABLE t ( -- Đơn hàng\n"
            "  s TEXT CHECK (s IN ('mới', 'it''s')) -- Trạng thái\n)",
            "trino": f"CREATE TABLE t (s VARCHAR); {commented}",
            "mysql": inline,
            "mariadb": inline,
        }.get(engine, typed)
        + "; INSERT INTO t VALUES ('mới')"
    )
    database = open_database(scratch.url)
    table = database.catalog().table("t")
    assert (table.comment, table.columns[0].comment) == ("Đơn hàng", "Trạng thái")
    assert table.columns[0].enum_values == (() if engine == "trino" else ("mới", "it's"))
    assert values_of(database, "t", "s").values == ["mới"]


@engines("duckdb", "postgres", "mariadb", "mysql", "trino")
def test_a_table_off_the_search_path_is_named_with_its_schema(scratch, open_database):
    other = f"other_{scratch.name}"
    scratch.execute(f"CREATE SCHEMA {other}; CREATE TABLE {other}.notes (line VARCHAR(9))")
    connection = open_database(scratch.url).connection
    own = Database(connection).catalog().table("notes").schema
    database = Database(replace(connection, include=(f"{other}.*", f"{own}.*")))
    assert names(database) == {"notes", f"{other}.notes"}
    table = database.catalog().table("notes", schema=other)
    assert database.run(f"SELECT * FROM {table_sql(table, database.dialect)}").columns == ("line",)
    database.close()


@engines("postgres")
def test_the_search_path_can_be_set(scratch, open_database):
    scratch.execute("CREATE SCHEMA sales; CREATE TABLE sales.notes (line text)")
    database = open_database(scratch.url + "?search_path=sales,public")
    assert names(database) == {"notes", "public.notes"}
    assert database.run("SELECT * FROM notes").columns == ("line",)


def test_patterns_hide_tables_and_the_keys_that_lead_to_them(database):
    chosen = {"include": ("*_HANG",), "exclude": ("khach*",), "sensitive": ("don_hang.tong_*",)}
    narrowed = Database(replace(database.connection, **chosen))
    [table] = narrowed.catalog().tables
    assert (table.name, table.foreign_keys) == ("don_hang", ())
    assert table.column("tong_tien").sensitive
    assert narrowed.cache_dir != database.cache_dir
    narrowed.close()


@engines("postgres", "mariadb", "mysql")
def test_what_the_role_may_not_read_is_skipped(engine, scratch, open_database):
    user = f"reader_{scratch.name}"
    identified = "PASSWORD" if engine == "postgres" else "IDENTIFIED BY"
    scratch.execute(
        "CREATE TABLE payroll (id INT PRIMARY KEY); CREATE TABLE teams (id INT PRIMARY KEY);"
        "CREATE TABLE staff (id INT PRIMARY KEY, team INT, pay INT,"
        " FOREIGN KEY (pay) REFERENCES payroll (id), FOREIGN KEY (team) REFERENCES teams (id));"
        "CREATE TABLE people (name TEXT, salary INT);"
        f"CREATE USER {user} {identified} 'x'; GRANT SELECT (name) ON people TO {user};"
        f"GRANT SELECT ON staff TO {user}; GRANT SELECT ON teams TO {user}"
    )
    database = open_database(scratch.server.url(scratch.name, user, "x"))
    assert names(database) == {"staff", "teams", "people"}
    assert [column.name for column in database.catalog().table("people").columns] == ["name"]
    assert database.catalog().table("staff").primary_key == ("id",)
    assert [key.target for key in database.catalog().table("staff").foreign_keys] == ["teams"]


@engines("sqlite", "duckdb", "mariadb", "mysql")
def test_a_broken_view_is_not_fatal(scratch, open_database):
    scratch.execute("CREATE TABLE t (a INT); CREATE VIEW v AS SELECT a FROM t; DROP TABLE t")
    assert "notes" in names(open_database(scratch.url))


def test_a_change_of_schema_is_noticed(scratch, open_database):
    first = open_database(scratch.url)
    before = first.catalog()
    assert not first.refresh_catalog()
    scratch.execute("INSERT INTO notes VALUES ('b')")
    assert not first.refresh_catalog(force=True)
    assert first.catalog() is before

    scratch.execute("DROP TABLE notes; CREATE TABLE notes (author VARCHAR(9))")
    # A server is asked only now and then, and a file is looked at every time.
    assert first.refresh_catalog() == (scratch.server is None)
    later = open_database(scratch.url)
    later.refresh_catalog()
    assert later.catalog().table("notes").column("author")
    assert later.catalog().fingerprint != before.fingerprint


def test_the_cache_is_private_and_survives_damage(site, database, open_database):
    catalog = database.catalog()
    assert stat.S_IMODE(database.cache_dir.stat().st_mode) == 0o700
    assert open_database(site.url).catalog() == catalog
    [stored] = database.cache_dir.iterdir()
    stored.write_bytes(stored.read_bytes()[:100])
    assert open_database(site.url).catalog() == catalog


@engines("sqlite", "duckdb", "postgres", "mariadb", "mysql")
def test_the_data_version_follows_the_rows(engine, scratch, open_database):
    if engine == "sqlite":
        writer = scratch.connect()  # While it is open, a write stays in the log.
        writer.executescript("PRAGMA journal_mode = WAL; SELECT * FROM notes")
    database = open_database(scratch.url)

    def version():
        database.refresh_catalog(force=True)
        return database.data_versions()["notes"]

    scratch.wait_until(lambda: version() == version())
    before = version()
    scratch.execute("UPDATE notes SET body = 'z'")
    scratch.wait_until(lambda: version() != before)
    assert before is not None


def test_distinct_values_keep_every_spelling(database):
    found = values_of(database, "khach_hang", "ho_ten")
    assert {"Trần Thị Hoa", "Trần Thị Hòa", "trần thị hoa", "O'Brien"} < set(found.values)
    assert found.complete
    assert values_of(database, "Chi Tiết", "Tên Hàng").values == ["Cà phê sữa đá"]
    assert values_of(database, "khach_quen", "tinh").values == ["Đà Nẵng"]


def test_distinct_values_say_when_they_are_not_all(database):
    assert values_of(database, "khach_hang", "tinh", limit=3).complete
    commonest = values_of(database, "khach_hang", "tinh", limit=1)
    assert (commonest.values, commonest.complete) == (["Đà Nẵng"], False)


def test_distinct_values_scan_only_so_many_rows(scratch, open_database):
    digits = "(SELECT 1 n" + " UNION ALL SELECT 1" * 29 + ")"
    scratch.execute(f"INSERT INTO notes SELECT 'a' FROM {digits} a, {digits} b, {digits} c")
    database = open_database(scratch.url)
    assert not values_of(database, "notes", "body", limit=5).complete
    assert values_of(database, "notes", "body", limit=500).complete


def test_secrets_and_long_texts_are_not_among_the_values(database, scratch, open_database):
    with pytest.raises(HoiSQLError, match="credential"):
        values_of(database, "khach_hang", "mat_khau")
    scratch.execute(f"INSERT INTO notes VALUES ('$2b$12$abcdefghijklmnop'), ('{'x' * 800}')")
    found = values_of(open_database(scratch.url), "notes", "body")
    assert (found.values, found.complete) == (["a"], False)
