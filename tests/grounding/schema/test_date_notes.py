"""Date conditions, run on real engines. MySQL and Trino join in when their prefixes are set."""

import os
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import duckdb
import pytest

import hoisql
from hoisql.grounding.date_sql import period_condition
from hoisql.text.quantities.dates import find_periods
from hoisql.text.quantities.periods import Relative, moved
from support import needs, servers

DAYS = [date.today() + timedelta(offset) for offset in range(-800, 100)]
COLUMNS = {
    "native": (None, "DATE '{0}'"),
    "iso": ("YYYY-MM-DD HH:MM:SS", "'{0} 23:59:59'"),
    "padded": ("DD/MM/YYYY", "'{0:%d/%m/%Y}'"),
    "loose": ("M/D/YYYY HH:MM", "'{0.month}/{0.day}/{0.year} 9:05'"),
}
PHRASES = [
    "hôm qua",
    "tuần trước",
    "tháng này",
    "quý trước",
    "năm ngoái",
    "30 ngày qua",
    "từ đầu năm",
    "tháng 2 năm ngoái",
    "tháng trước và cùng kỳ năm ngoái",
    f"quý 3/{date.today().year - 1}",
    f"trước ngày 05/03/{date.today().year - 1}",
]
SERVERS = {"postgres": servers.PostgresServer, "mariadb": servers.MariaDBServer}
OPTIONAL = {"mysql": servers.MySQLServer, "trino": servers.TrinoServer}
PREFIXES = {name: os.environ.get(f"TEST_{name.upper()}_PREFIX") for name in OPTIONAL}


def script():
    types = ", ".join(
        f"{name} {'VARCHAR(30)' if f else 'DATE'}" for name, (f, _) in COLUMNS.items()
    )
    row = f"({', '.join(template for _, template in COLUMNS.values())})"
    return (
        f"CREATE TABLE days ({types}); INSERT INTO days VALUES {', '.join(map(row.format, DAYS))}"
    )


@pytest.fixture(params=["sqlite", "duckdb", *SERVERS, *filter(PREFIXES.get, OPTIONAL)])
def days(request, workspace):
    engine, path = request.param, workspace / f"days.{request.param}"
    if engine == "sqlite":
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script().replace("DATE '", "'"))
        yield path
    elif engine == "duckdb":
        with duckdb.connect(path) as connection:
            connection.execute(script())
        yield path
    else:
        try:
            with (SERVERS | OPTIONAL)[engine](PREFIXES.get(engine)) as server:
                yield server.create_database("calendar", script())
        except servers.NotInstalled:
            needs.missing(engine)


def resolved(bound, today):
    if not isinstance(bound, Relative):
        return bound
    anchor = {
        "day": today,
        "week": today - timedelta(today.weekday()),
        "month": today.replace(day=1),
        "quarter": date(today.year, (today.month - 1) // 3 * 3 + 1, 1),
        "year": date(today.year, 1, 1),
    }[bound.anchor]
    return moved(anchor, bound.months, "month") + timedelta(bound.days)


def test_conditions_pick_the_right_days_however_they_are_stored(days):
    with hoisql.connect(days) as session:
        dialect = session.database.dialect
        for period in (period for phrase in PHRASES for period in find_periods(phrase, True)):
            since, until = (resolved(bound, date.today()) for bound in (period.since, period.until))
            expected = [str(day) for day in DAYS if (since or date.min) <= day < until]
            assert expected
            for name, (stored_as, _) in COLUMNS.items():
                condition = period_condition(period, name, stored_as, dialect)
                rows = session.run(f"SELECT native FROM days WHERE {condition} ORDER BY 1").rows
                assert [str(day) for (day,) in rows] == expected, condition


@pytest.mark.parametrize(
    ("question", "column"),
    [
        ("doanh thu quý 3/2023 theo cửa hàng", "ngay_dat"),
        ("khách hàng sinh năm 1990", "ngay_sinh"),
        ("khach hang dang ky thang truoc", "ngay_dang_ky"),
        ("employees hired before March 2020", "ngay_vao_lam"),
    ],
)
def test_a_period_is_tied_to_the_column_that_is_meant(sample, question, column):
    (note,) = sample.ground(question).notes
    assert note.partition(" means ")[2].startswith(column)


def test_when_unsure_only_the_bounds_are_given(database):
    session = database("CREATE TABLE parcels (packed DATE, sorted DATE)")
    assert session.ground("parcels ngày 05/03/2024 trên 1,5 triệu").notes == [
        '"1,5 triệu" means 1500000',
        '"05/03/2024" means the day 2024-03-05 (year-month-day)',
    ]


def test_the_stored_format_is_learned_from_the_data(database):
    session = database(
        "CREATE TABLE hoa_don (so INT, ngay_lap TEXT);"
        "INSERT INTO hoa_don VALUES (1, '25/12/2023'), (2, '05/03/2024'), (3, '03/05/2024')"
    )
    for question in "hóa đơn tháng 3/2024", "invoices of 05/03/2024":
        condition = session.ground(question).notes[0].partition(" means ")[2]
        assert session.run(f"SELECT so FROM hoa_don WHERE {condition}").rows == [(2,)]


def test_a_year_held_as_a_number_and_a_street_name_are_left_alone(database):
    session = database(
        "CREATE TABLE shops (street TEXT, founded_year INT, audited DATE);"
        "INSERT INTO shops VALUES ('Đường Ngày 3 Tháng 2', 1999, '2024-01-31')"
    )
    assert session.ground("cửa hàng thành lập năm 1999 ở đường ngày 3 tháng 2").notes == []
