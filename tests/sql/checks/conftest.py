"""One small company on every engine, and the helper through which most cases go.

MySQL and Trino join in when TEST_MYSQL_PREFIX and TEST_TRINO_PREFIX name where they are installed.
"""

import logging
import os
import re
import sqlite3
from contextlib import ExitStack, closing

import duckdb
import pytest

import hoisql
from hoisql.sql.problems import apply_edits
from support import servers
from support.needs import missing

COMPANY = """
CREATE TABLE country (code VARCHAR(3), name VARCHAR(40), population INT{, PRIMARY KEY (code)});
CREATE TABLE customer (
    id INT, name VARCHAR(40), city VARCHAR(40), birth_year INT, vip VARCHAR(1),
    country_code VARCHAR(3)
    {, PRIMARY KEY (id), FOREIGN KEY (country_code) REFERENCES country (code)});
CREATE TABLE product (id INT, title VARCHAR(40), price INT, "unit cost" INT{, PRIMARY KEY (id)});
CREATE TABLE sale (
    id INT, customer_id INT, status VARCHAR(20), total INT, sold_on DATE, "order" INT
    {, PRIMARY KEY (id), FOREIGN KEY (customer_id) REFERENCES customer (id)});
CREATE TABLE sale_line (
    sale_id INT, product_id INT, quantity INT
    {, FOREIGN KEY (sale_id) REFERENCES sale (id),
    FOREIGN KEY (product_id) REFERENCES product (id)});
CREATE TABLE "Staff" ("FullName" VARCHAR(40), address1 VARCHAR(40));
INSERT INTO country VALUES ('VNM', 'Việt Nam', 100), ('LAO', 'Laos', 7);
INSERT INTO customer VALUES
    (1, 'Lan', 'Đà Nẵng', 1990, 'T', 'VNM'), (2, 'O''Brien', 'Hà Nội', 1980, 'F', 'VNM'),
    (3, 'Minh', 'Quận 1', NULL, 'F', 'VNM');
INSERT INTO product VALUES (1, 'Coffee', 30, 10), (2, 'Green tea', 20, 5);
INSERT INTO sale VALUES
    (1, 1, 'paid', 60, NULL, 1), (2, 1, 'refunded', 20, NULL, 2), (3, 2, 'paid', 30, NULL, 3);
INSERT INTO sale_line VALUES (1, 1, 2), (2, 2, 1), (3, 1, 1)
"""
SERVERS = {"postgres": servers.PostgresServer, "mariadb": servers.MariaDBServer}
OPTIONAL_SERVERS = {"mysql": servers.MySQLServer, "trino": servers.TrinoServer}
PREFIXES = {name: os.environ.get(f"TEST_{name.upper()}_PREFIX") for name in OPTIONAL_SERVERS}
ENGINES = ["sqlite", "duckdb", *SERVERS, *filter(PREFIXES.get, OPTIONAL_SERVERS)]


class Company:
    """A session, and the one way to state what checking and repairing should give."""

    def __init__(self, session, engine):
        self.session = session
        self.engine = engine

    def spell(self, sql):
        return sql.replace('"', "`") if self.engine in ("mariadb", "mysql") else sql

    def expect(self, marked, *, safe=None, guess=None, code=None):
        """«» marks each error and ‹› each warning. Without `safe` or `guess`, nothing changes."""
        sql = re.sub("[«»‹›]", "", marked)
        problems = self.session.check(sql)
        assert self.mark(sql, problems) == marked, problems
        assert code is None or {problem.code for problem in problems} == {code}
        for problem in problems:
            assert all(apply_edits(sql, fix.edits) != sql for fix in problem.fixes)
        assert self.session.fix(sql) == (safe or sql)
        mended = self.session.fix(sql, guess=True)
        assert mended == (guess or safe or sql)
        if mended != sql:
            assert self.session.fix(mended, guess=True) == mended
            assert [p for p in self.session.check(mended) if p.severity == "error"] == []

    @staticmethod
    def mark(sql, problems):
        for problem in reversed(problems):
            opening, close = "«»" if problem.severity == "error" else "‹›"
            inside = sql[problem.start : problem.end]
            sql = sql[: problem.start] + opening + inside + close + sql[problem.end :]
        return sql


def _create(engine, folder, stack):
    pieces = re.split("[{}]", COMPANY)
    script = "".join(pieces[::2] if engine == "trino" else pieces)  # Trino has no keys.
    if engine in ("sqlite", "duckdb"):
        path = str(folder / f"company.{engine}")
        with closing((sqlite3 if engine == "sqlite" else duckdb).connect(path)) as connection:
            (connection.executescript if engine == "sqlite" else connection.execute)(script)
        return path
    try:
        server = stack.enter_context((SERVERS | OPTIONAL_SERVERS)[engine](PREFIXES.get(engine)))
    except servers.NotInstalled as program:
        missing(program)
    return server.create_database("company", Company(None, engine).spell(script))


@pytest.fixture(scope="session")
def open_company(tmp_path_factory):
    companies = {}
    with ExitStack() as stack:

        def opened(engine):
            if engine not in companies:
                folder = tmp_path_factory.mktemp(engine)
                session = hoisql.connect(_create(engine, folder, stack), workspace=folder)
                companies[engine] = Company(stack.enter_context(session), engine)
            return companies[engine]

        yield opened


@pytest.fixture(autouse=True)
def no_rule_gives_up(caplog):
    """A rule that trips over a statement is only logged, which no test may let pass."""
    caplog.set_level(logging.DEBUG, "hoisql.sql")
    yield
    assert [r.exc_info for r in caplog.get_records("call") if r.name.startswith("hoisql.sql")] == []


@pytest.fixture(params=ENGINES)
def anywhere(request, open_company):
    return open_company(request.param)


@pytest.fixture
def sqlite(open_company):
    return open_company("sqlite")


@pytest.fixture
def postgres(open_company):
    return open_company("postgres")


@pytest.fixture
def mariadb(open_company):
    return open_company("mariadb")
