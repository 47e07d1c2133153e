"""One shop on every engine.

MySQL and Trino join in when TEST_MYSQL_PREFIX and TEST_TRINO_PREFIX name where they are installed.
"""

import itertools
import os
import sqlite3
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pytest

from hoisql.config.connections import resolve_connection
from hoisql.config.settings import LimitSettings
from hoisql.database import Database
from support import servers
from support.needs import started

SERVERS = {"postgres": servers.PostgresServer(), "mariadb": servers.MariaDBServer()}
if prefix := os.environ.get("TEST_MYSQL_PREFIX"):
    SERVERS["mysql"] = servers.MySQLServer(prefix)
if prefix := os.environ.get("TEST_TRINO_PREFIX"):
    SERVERS["trino"] = servers.TrinoServer(prefix)
ENGINES = ["sqlite", "duckdb", *SERVERS]

SHOP = """
CREATE TABLE khach_hang (
    id INTEGER, ho_ten VARCHAR(80) {NOT NULL}, tinh VARCHAR(40), mat_khau VARCHAR(80),
    so_cccd VARCHAR(12) {, PRIMARY KEY (id)});
CREATE TABLE don_hang (
    nam INTEGER, so INTEGER, khach_hang_id INTEGER, tong_tien DECIMAL(12, 2), ngay_dat DATE
    {, PRIMARY KEY (nam, so), FOREIGN KEY (khach_hang_id) REFERENCES khach_hang (id)});
CREATE TABLE "Chi Tiết" (
    nam INTEGER, so INTEGER, "order" INTEGER, "Tên Hàng" VARCHAR(80)
    {, FOREIGN KEY (nam, so) REFERENCES don_hang (nam, so)});
CREATE VIEW khach_quen AS SELECT ho_ten, tinh FROM khach_hang WHERE id < 3;
INSERT INTO khach_hang VALUES
    (1, 'Lê Văn Tám', 'Đà Nẵng', 'hunter2-secret', '048199000001'),
    (2, 'Trần Thị Hoa', 'Đà Nẵng', 'tr0ub4dor', '048199000002'),
    (3, 'Trần Thị Hòa', 'Hà Nội', NULL, NULL),
    (4, 'trần thị hoa', 'Huế', NULL, NULL),
    (5, 'O''Brien', NULL, NULL, NULL);
INSERT INTO don_hang VALUES (2024, 1, 1, 150000.50, NULL), (2024, 2, 3, 99000.00, NULL);
INSERT INTO "Chi Tiết" VALUES (2024, 1, 1, 'Cà phê sữa đá');
CREATE TABLE digits (n INTEGER);
INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)
"""
_numbers = itertools.count()


def pytest_generate_tests(metafunc):
    """A test that takes `engine` runs on each, or on those that `@engines(...)` names."""
    if "engine" in metafunc.fixturenames:
        marker = metafunc.definition.get_closest_marker("engines")
        metafunc.parametrize("engine", [e for e in ENGINES if not marker or e in marker.args])


def pytest_configure(config):
    config.addinivalue_line("markers", "engines(*names): the engines that a test is about")


@dataclass
class Site:
    """A database with full rights, as its owner sees it."""

    engine: str
    name: str
    url: str
    server: servers.Server | None

    def spell(self, sql):
        """Braces hold constraints, which Trino lacks."""
        pieces = sql.replace("}", "{").split("{")
        sql = "".join(pieces[::2] if self.engine == "trino" else pieces)
        return sql.replace('"', "`") if self.engine in {"mariadb", "mysql"} else sql

    def execute(self, script):
        if self.server:
            return self.server.execute(script, self.name)
        with closing(self.connect()) as connection:
            if self.engine == "sqlite" and not script.startswith("SELECT"):
                return connection.executescript(script).fetchall()
            return connection.execute(script).fetchall()

    def connect(self):
        if self.server:
            return self.server.connect(self.name)
        return (sqlite3 if self.engine == "sqlite" else duckdb).connect(self.url)

    def wait_until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)


@pytest.fixture(scope="session")
def make_site(tmp_path_factory):
    with ExitStack() as stack:
        running = set()

        def make(engine, script):
            name, server = f"shop{next(_numbers)}", SERVERS.get(engine)
            if server and engine not in running:
                stack.enter_context(started(server))
                running.add(engine)
            # The suffix tells nothing: the engine is known by the file's content.
            path = str(tmp_path_factory.mktemp(engine) / "cửa hàng #1.db")
            site = Site(engine, name, server.create_database(name) if server else path, server)
            site.execute(site.spell(script))
            return site

        yield make


@pytest.fixture(scope="session")
def shops():
    return {}


@pytest.fixture
def site(engine, shops, make_site):
    """The shop, which tests share and so must leave as it is."""
    if engine not in shops:
        shops[engine] = make_site(engine, SHOP)
    return shops[engine]


@pytest.fixture
def scratch(engine, make_site):
    """A database of the test's own."""
    return make_site(
        engine, "CREATE TABLE notes (body VARCHAR(900)); INSERT INTO notes VALUES ('a')"
    )


@pytest.fixture
def open_database(workspace):
    with ExitStack() as stack:

        def opened(target, **limits):
            connection = resolve_connection(target, Path(workspace))
            return stack.enter_context(closing(Database(connection, LimitSettings(**limits))))

        yield opened


@pytest.fixture
def database(site, open_database):
    return open_database(site.url)
