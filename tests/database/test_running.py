"""Conformance: running, validating, limits and cancelling."""

import datetime
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from hoisql.database.errors import QueryError, TimedOut
from hoisql.errors import Cancelled
from hoisql.tasks import Task

engines = pytest.mark.engines


def digits(count):
    return ", ".join(f"digits d{number}" for number in range(count))


ENDLESS = f"SELECT SUM({' + '.join(f'd{n}.n' for n in range(13))}) FROM {digits(13)}"
HUGE = f"""
    WITH t AS (SELECT DISTINCT d0.n * 1000 + d1.n * 100 + d2.n * 10 + d3.n AS n FROM {digits(4)})
    SELECT a.n, b.n FROM t a, t b
"""


def nothing_runs(site):
    if site.server:
        site.wait_until(lambda: not site.server.running())


@pytest.mark.parametrize(
    ("sql", "rows"),
    [
        ("-- hỏi; đáp\nSELECT COUNT(*) FROM khach_hang; -- xong", [(5,)]),
        ("WITH t AS (SELECT id FROM khach_hang) SELECT MAX(id) FROM t", [(5,)]),
        ("SELECT 1 UNION SELECT 2 ORDER BY 1 DESC", [(2,), (1,)]),
        ("SELECT REPLACE('drop; delete', 'drop', 'into')", [("into; delete",)]),
        ("SELECT id % 2 FROM khach_hang WHERE ho_ten LIKE '%Tám'", [(1,)]),
        ("SELECT RANK() OVER (ORDER BY id) FROM khach_hang WHERE id = 3", [(1,)]),
        ("SELECT id FROM khach_hang WHERE id < 0", []),
    ],
)
def test_ordinary_reads_run(database, sql, rows):
    result = database.run(sql)
    assert (result.rows, result.truncated, len(result.columns)) == (rows, False, 1)
    assert database.validate(sql) is None


def test_reads_about_the_database_run(database):
    own = {
        "sqlite": ["PRAGMA table_info(digits)", "SELECT * FROM json_each('[1]')"],
        "duckdb": ["DESCRIBE digits", "SHOW TABLES", "FROM digits", "PIVOT digits ON n"],
        "postgres": [
            "SHOW search_path",
            "TABLE digits",
            "SELECT random(), pg_table_size('digits')",
        ],
        "mysql": ["DESCRIBE digits", "SHOW CREATE TABLE digits", "SELECT INSERT('ab', 1, 1, 'c')"],
        "trino": ["DESCRIBE digits", "SHOW TABLES", "SHOW CREATE TABLE digits"],
    }
    for sql in ["EXPLAIN SELECT * FROM digits", *own[database.dialect]]:
        assert database.run(sql).rows


def test_values_are_exact_and_names_may_repeat(engine, database):
    result = database.run(
        "SELECT 9007199254740993 AS a, NULL AS a, tong_tien FROM don_hang WHERE so = 1"
    )
    assert result.columns == ("a", "a", "tong_tien")
    assert result.rows[0][:2] == (9007199254740993, None)
    assert str(result.rows[0][2]) == ("150000.5" if engine == "sqlite" else "150000.50")


NAIVE = datetime.datetime(2024, 3, 31, 2, 30, 0, 123456)
WIDE = Decimal("12345678901234567890.123456789")
AWKWARD = {
    "sqlite": {"CAST(x'ff41' AS TEXT)": "\ufffdA", "x'00ff'": b"\0\xff"},
    "postgres": {
        f"TIMESTAMP '{NAIVE}'": NAIVE,
        f"{WIDE}": WIDE,
        "DATE 'infinity'": "infinity",
        "INTERVAL '1 month'": "1 mon",
        "'[1.10, 12345678901234567890.5]'::jsonb": "[1.10, 12345678901234567890.5]",
        "0.1::real": 0.1,
    },
    "duckdb": {
        f"TIMESTAMP '{NAIVE}'": NAIVE,
        f"{WIDE}": WIDE,
        "DATE 'infinity'": "infinity",
        "DATE '9999-12-31'": datetime.date.max,
        "NULL::DATE": None,
        "INTERVAL 1 MONTH": "1 month",
        "TIMESTAMP_NS '2020-01-01 00:00:00.123456789'": "2020-01-01 00:00:00.123456789",
        "0.1::FLOAT": 0.1,
    },
    "mysql": {
        f"TIMESTAMP '{NAIVE}'": NAIVE,
        f"{WIDE}": WIDE,
        "TIME '-100:30:00'": "-100:30:00",
    },
    "trino": {
        f"TIMESTAMP '{NAIVE}'": NAIVE,
        f"{WIDE}": WIDE,
        "INTERVAL '1' MONTH": "0-1",
        "TIMESTAMP '2020-01-01 00:00:00.123456789'": "2020-01-01 00:00:00.123456789",
        "DATE '0000-01-01'": "0000-01-01",
    },
}


def test_values_that_python_would_round_are_kept(database):
    cells = AWKWARD[database.dialect]
    assert database.run(f"SELECT {', '.join(cells)}").rows == [tuple(cells.values())]


def test_the_row_cap_stops_a_huge_result_at_the_server(site, open_database):
    database = open_database(site.url, max_rows=10)
    result = database.run(HUGE, max_rows=1000)
    assert (len(result.rows), result.truncated) == (10, True)
    assert not database.run("SELECT n FROM digits").truncated
    assert database.run("SELECT n FROM digits", max_rows=9).truncated
    nothing_runs(site)


def test_the_byte_cap(site, open_database):
    result = open_database(site.url, max_bytes=1000).run(f"SELECT '{'x' * 300}' FROM digits")
    assert (len(result.rows), result.truncated) == (3, True)


def test_a_stream_has_no_cap_and_can_be_left_early(site, open_database):
    database = open_database(site.url, max_rows=10)
    with database.stream(f"SELECT d0.n FROM {digits(4)}", Task()) as (columns, batches):
        assert (columns, sum(map(len, batches))) == (("n",), 10_000)
    with database.stream(HUGE, Task()) as (_, batches):
        assert next(batches)
    nothing_runs(site)


def test_a_slow_query_is_stopped_on_the_server(site, open_database):
    with pytest.raises(TimedOut, match=r"after 0\.3 seconds"):
        open_database(site.url, timeout_seconds=0.3).run(ENDLESS)
    nothing_runs(site)


def test_cancelling_stops_it_on_the_server(site, open_database):
    database, task = open_database(site.url, timeout_seconds=600), Task()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(database.run, ENDLESS, task)
        if site.server:
            site.wait_until(site.server.running)
        threading.Timer(0.2, task.cancel).start()
        with pytest.raises(Cancelled):
            running.result(60)
    nothing_runs(site)
    assert database.run("SELECT 1").rows == [(1,)]


def test_validate_gives_the_engines_objection_and_its_place(database):
    sql = "-- đếm 🙂\nSELECT 'Đà 🙂 FROM', id\nFROM khach_hang WHERE tinh = 'Huế 🙂' AND FROM id;"
    assert database.validate(sql).offset == sql.rindex("FROM")
    error = database.validate("SELECT tinhh FROM khach_hang")
    assert "tinhh" in error.reason
    assert error.offset in {None, 7}
    assert database.validate("SELEC 1")
    assert database.validate("SELECT 'open")


def test_validate_executes_nothing(database):
    assert database.validate(ENDLESS) is None


def test_an_error_of_compiling_is_whole_for_a_model(database):
    with pytest.raises(QueryError) as caught:
        database.run("SELECT tinhh FROM khach_hang")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (
        error.redacted == error.reason == database.validate("SELECT tinhh FROM khach_hang").reason
    )


def test_an_error_of_running_loses_its_cell_values(engine, site, database):
    if engine == "mariadb":  # It converts anything without complaint, so it needs help to fail.
        site.execute(
            "CREATE FUNCTION shout(said TEXT) RETURNS INT"
            " BEGIN SET said = CONCAT('Bad value: ', said);"
            " SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = said; RETURN 1; END"
        )
    failing = {
        "sqlite": "json_extract('{}', mat_khau)",
        "mysql": "uuid_to_bin(mat_khau)",
        "mariadb": "shout(mat_khau)",
    }.get(engine, "CAST(mat_khau AS INTEGER)")
    with pytest.raises(QueryError) as caught:
        database.run(f"SELECT {failing} FROM khach_hang WHERE id = 1")
    assert "hunter2" in caught.value.reason
    assert "hunter2" not in caught.value.redacted
    assert len(caught.value.redacted.split()) > 2


def test_threads_can_share_a_database(database):
    def work(number):
        assert database.validate(f"SELECT {number} FROM digits") is None
        return database.run(f"SELECT {number}").rows[0][0], len(database.catalog().tables)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == [(number, 5) for number in range(8)]


def test_the_owner_can_write_between_operations(engine, scratch, open_database):
    database = open_database(scratch.url)
    table = database.catalog().table("notes")
    database.run("SELECT * FROM notes", max_rows=0)
    with database.batch():
        database.validate("SELECT * FROM notes")
        database.distinct_values(table, table.columns[0], 5, Task())
    impatient = {
        "sqlite": "PRAGMA busy_timeout = 0;",
        "postgres": "SET lock_timeout = 100;",
        "mysql": "SET lock_wait_timeout = 1;",
    }
    scratch.execute(impatient.get(database.dialect, "") + "DROP TABLE notes")
    assert database.validate("SELECT * FROM notes")
