"""Whatever is offered must run on the engine, however awkward its names and values."""

import sqlite3
from contextlib import closing

import duckdb
import pytest

from support import servers
from support.needs import missing

SCRIPT = """
CREATE TABLE "Khách Hàng" ("Mã" INTEGER, "order" INTEGER, "TênGọi" VARCHAR(40), Plain INTEGER,
    PRIMARY KEY ("Mã", "order"));
CREATE TABLE "group" (a INTEGER, "B b" INTEGER,
    FOREIGN KEY (a, "B b") REFERENCES "Khách Hàng" ("Mã", "order"));
INSERT INTO "Khách Hàng" VALUES
    (1, 1, 'O''Brien', 1), (2, 1, 'C:\\tạm', 1), (3, 1, '100% Đà Lạt', 1), (4, 1, '''; -- x', 1);
INSERT INTO "group" VALUES (1, 1);
"""


@pytest.fixture(scope="module", params=["sqlite", "duckdb", "postgres", "mariadb"])
def engine(request, open_editor, tmp_path_factory):
    if request.param in ("sqlite", "duckdb"):
        path = str(tmp_path_factory.mktemp("engine") / "awkward.db")
        with closing((sqlite3 if request.param == "sqlite" else duckdb).connect(path)) as db:
            (db.executescript if request.param == "sqlite" else db.execute)(SCRIPT)
        yield open_editor(path)
        return
    server, script = servers.PostgresServer(), SCRIPT
    if request.param == "mariadb":
        server, script = servers.MariaDBServer(), SCRIPT.replace('"', "`").replace("\\", "\\\\")
    try:
        with server:
            yield open_editor(server.create_database("awkward", script))
    except servers.NotInstalled as program:
        missing(program)


@pytest.mark.parametrize(
    ("statement", "kind", "count"),
    [
        ("SELECT * FROM ¦", "table", 2),
        ("SELECT ¦ FROM {customers}", "column", 4),
        ("SELECT t.¦ FROM (SELECT {name}, 1 AS MixedCase FROM {customers}) t", "column", 2),
        ("SELECT * FROM {customers} JOIN ¦", "join", 1),
        ("SELECT * FROM {customers} k JOIN ¦", "join", 1),
        ("SELECT * FROM {customers} WHERE {name} = '¦'", "value", 4),
        ("SELECT * FROM {customers} WHERE {name} = 'o''b¦", "value", 1),
        ("SELECT * FROM {customers} WHERE {name} LIKE '%¦%'", "value", 4),
        ("SELECT * FROM {customers} WHERE LOWER({name}) = '¦'", "value", 4),
    ],
)
def test_every_offer_runs_and_finds_rows(engine, statement, kind, count):
    customers = engine.offers("SELECT * FROM khach¦")[0]
    name = engine.offers(f"SELECT ten¦ FROM {customers}")[0]
    outcomes = engine.outcomes(statement.format(customers=customers, name=name), kind)
    assert len(outcomes) == count
    for sql in outcomes:
        assert engine.database.run(sql).rows, sql
