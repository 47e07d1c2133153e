"""An example in another dialect must give the rows that it gives in its own."""

import random
import re
import sqlite3
from contextlib import ExitStack, closing
from datetime import date, timedelta
from decimal import Decimal

import duckdb
import pytest
import sqlglot
from sqlglot import exp

from hoisql.examples.dialects import in_dialect
from hoisql.examples.example import Example
from hoisql.examples.starter import starter_examples, starter_schema
from support.needs import missing
from support.servers import MariaDBServer, NotInstalled, PostgresServer

ROWS = 25
SCHEMAS = sorted({example.schema for example in starter_examples()})
BREAKS_TIES_FREELY = re.compile(r"LIMIT|ROW_NUMBER|NTILE|LAG|LEAD|ROWS")


def translated(sql, target, source="sqlite"):
    example = in_dialect(Example("?", sql, dialect=source), target)
    return example and example.sql


def queries_on(schema):
    return [example.sql for example in starter_examples() if example.schema == schema]


def filled_schema(schema):
    """The tables without their keys, and rows that hold the values which the queries look for."""
    draw = random.Random(schema)
    wanted, unique = {}, set()
    for sql in queries_on(schema):
        for test in sqlglot.parse_one(sql, "sqlite").find_all(exp.EQ):
            if isinstance(test.expression, exp.Literal):
                wanted.setdefault(test.this.name, []).append(test.expression.sql())
                if isinstance(test.parent_select.parent, exp.Subquery):
                    unique.add(test.this.name)  # A scalar subquery may look it up.

    def cell(column, row):
        if column.find(exp.PrimaryKeyColumnConstraint):
            return f"'{row}'"
        if column.find(exp.Reference):
            return f"'{draw.randrange(ROWS // 2)}'"
        if column.kind.is_type("date", "timestamp"):
            return f"'{date(2023, 6, 1) + timedelta(draw.randrange(900))}'"
        if column.name in unique:
            return dict(enumerate(dict.fromkeys(wanted[column.name]))).get(row, f"'{row + 9000}'")
        if column.name in wanted and draw.random() < 0.7:
            return draw.choice(wanted[column.name])
        return f"'{draw.randrange(10 ** draw.randint(1, 4))}'"

    statements = []
    for table in sqlglot.parse(starter_schema(schema), "sqlite"):
        name, columns = table.find(exp.Table).name, list(table.find_all(exp.ColumnDef))
        types = (f"{c.name} {c.kind.sql('postgres')}" for c in columns)
        rows = (f"({', '.join(cell(c, row) for c in columns)})" for row in range(ROWS))
        statements.append(f"CREATE TABLE {name} ({', '.join(types)})")
        statements.append(f"INSERT INTO {name} VALUES {', '.join(rows)}")
    return ";".join(statements)


def comparable(rows):
    def cell(value):
        if isinstance(value, int | float | Decimal):
            return f"{float(value):.3g}"
        return str(value).removesuffix(" 00:00:00")

    return sorted(tuple(map(cell, row)) for row in rows)


@pytest.fixture(scope="module", params=["duckdb", "postgres", "mysql"])
def engine(request):
    """A dialect, and a function that makes a database and returns a way to query it."""
    with ExitStack() as stack:
        if request.param == "duckdb":

            def create(name, script):
                connection = stack.enter_context(duckdb.connect())
                connection.execute(script)
                return lambda sql: connection.execute(sql).fetchall()
        else:
            try:
                kind = PostgresServer if request.param == "postgres" else MariaDBServer
                server = stack.enter_context(kind())
            except NotInstalled as program:
                missing(program)

            def create(name, script):
                server.create_database(name, script)
                cursor = stack.enter_context(server.connect(name)).cursor()
                return lambda sql: (cursor.execute(sql), cursor.fetchall())[1]

        yield request.param, create


@pytest.mark.parametrize("schema", SCHEMAS)
def test_starter_queries_give_the_same_rows_on_every_engine(engine, schema):
    dialect, create = engine
    script = filled_schema(schema)
    run = create(schema, script)
    with closing(sqlite3.connect(":memory:")) as original:
        original.executescript(script)
        expected = {sql: original.execute(sql).fetchall() for sql in queries_on(schema)}
    carried = {sql: there for sql in expected if (there := translated(sql, dialect))}
    assert len(carried) >= 0.95 * len(expected)
    assert sum(map(bool, expected.values())) >= 0.6 * len(expected)
    for sql, there in carried.items():
        rows = run(there)
        if BREAKS_TIES_FREELY.search(sql):
            assert len(rows) == len(expected[sql]), there
        else:
            assert comparable(rows) == comparable(expected[sql]), there


@pytest.mark.parametrize(
    ("target", "sql", "expected"),
    [
        ("mysql", 'SELECT "a b" FROM t WHERE c = "Ann"', "SELECT `a b` FROM t WHERE c = 'Ann'"),
        ("postgres", "SELECT a FROM t ORDER BY a", "SELECT a FROM t ORDER BY a"),
        (
            "postgres",
            "SELECT a FROM t ORDER BY a DESC",
            "SELECT a FROM t ORDER BY a DESC NULLS LAST",
        ),
        ("duckdb", "SELECT a ORDER BY a NULLS FIRST", "SELECT a ORDER BY a NULLS FIRST"),
        ("trino", "SELECT a > '2024-01-31'", "SELECT a > CAST('2024-01-31' AS DATE)"),
        ("postgres", "SELECT JULIANDAY(a) FROM t", None),
        ("postgres", "SELECT DATE('now', '-7 days')", None),
        ("postgres", "SELECT FROM WHERE (", None),
        ("sqlite", "select  JULIANDAY(a)", "select  JULIANDAY(a)"),
    ],
)
def test_translation(target, sql, expected):
    assert translated(sql, target) == expected


def test_a_query_of_unknown_dialect_is_shown_as_it_is():
    assert translated("select top 1 a from t", "postgres", source="") == "select top 1 a from t"
