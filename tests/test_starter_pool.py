import sqlite3
import unicodedata
from collections import Counter
from contextlib import closing
from pathlib import Path

import duckdb
import pytest
import sqlglot
from sqlglot import exp

from hoisql.examples import starter
from hoisql.examples.starter import starter_examples, starter_schema
from hoisql.text.folding import fold

EXAMPLES = starter_examples()
SCHEMAS = sorted({example.schema for example in EXAMPLES})


def queries_on(schema):
    return [example.sql for example in EXAMPLES if example.schema == schema]


def translate(sql, dialect):
    strictly = sqlglot.ErrorLevel.RAISE
    return ";".join(sqlglot.transpile(sql, "sqlite", dialect, unsupported_level=strictly))


def repeated(texts):
    return [text for text, count in Counter(texts).items() if count > 1]


@pytest.fixture(scope="module")
def trees():
    return [sqlglot.parse_one(example.sql, "sqlite") for example in EXAMPLES]


def test_the_pool_is_large_and_spread_over_schemas():
    assert len(EXAMPLES) >= 400
    assert len(SCHEMAS) >= 8


def test_no_example_is_lost_to_a_slip_in_its_file():
    for path in Path(starter.__file__).parent.glob("*.sql"):
        statements = sqlglot.parse(path.read_text(encoding="utf-8"), "sqlite")
        queries = [statement for statement in statements if isinstance(statement, exp.Query)]
        assert len(queries) == len(queries_on(path.stem)), path.name


def test_queries_differ_in_more_than_their_values(trees):
    def without_values(node):
        return exp.Placeholder() if isinstance(node, exp.Literal) else node

    assert repeated(tree.transform(without_values).sql().lower() for tree in trees) == []


def test_questions_are_distinct():
    assert repeated(fold(text) for e in EXAMPLES for text in (e.vi, e.en)) == []


def test_vietnamese_questions_have_their_accents_composed():
    for example in EXAMPLES:
        assert not example.vi.isascii()
        assert unicodedata.is_normalized("NFC", example.vi)


@pytest.mark.parametrize(
    "construct",
    [exp.Join, exp.Having, exp.Case, exp.Intersect, exp.Except, exp.Union, exp.CTE, exp.Window],
)
def test_each_construct_has_several_examples(trees, construct):
    assert sum(tree.find(construct) is not None for tree in trees) >= 5


@pytest.mark.parametrize("schema", SCHEMAS)
def test_every_query_runs_on_its_schema(schema):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(starter_schema(schema))
        for sql in queries_on(schema):
            assert db.execute(sql).description, sql


@pytest.mark.parametrize("schema", SCHEMAS)
def test_every_query_runs_on_an_engine_that_is_strict_about_types_and_grouping(schema):
    with duckdb.connect() as db:
        db.execute(translate(starter_schema(schema), "duckdb"))
        for sql in queries_on(schema):
            assert db.execute(translate(sql, "duckdb")).description, sql


@pytest.mark.parametrize("dialect", ["postgres", "mysql", "trino"])
def test_every_query_translates_without_leaving_a_function_of_sqlite(dialect):
    for example in EXAMPLES:
        translated = translate(example.sql, dialect)
        assert "STRFTIME" not in translated
        assert sqlglot.parse_one(translated, dialect).find(exp.Anonymous) is None, translated


def test_no_query_groups_by_an_alias_which_trino_rejects(trees):
    for group in (group for tree in trees for group in tree.find_all(exp.Group)):
        aliases = {item.alias for item in group.parent.expressions if item.alias}
        assert not aliases & {key.name for key in group.expressions}, group.parent.sql()
