import unicodedata

import duckdb
import pytest

import hoisql
from hoisql.config import limits
from hoisql.database.errors import TimedOut

LONG = "a" * (limits.MAX_QUESTION + 1)
HUGE = f"SELECT '{'a' * limits.MAX_RUN_STATEMENT}'"


@pytest.mark.parametrize(
    ("call", "key"),
    [
        (lambda db: db.ask(LONG), "session.long_question"),
        (lambda db: db.ground(LONG), "session.long_question"),
        (lambda db: db.find_values(LONG), "session.long_question"),
        (lambda db: db.revise("SELECT 1", LONG), "session.long_question"),
        (lambda db: db.save_example(LONG, "SELECT 1"), "session.long_question"),
        (lambda db: db.ask("giá", "a" * (limits.MAX_EVIDENCE + 1)), "session.long_evidence"),
        (lambda db: db.ask("gi\udce1"), "session.not_text"),
        (lambda db: db.find_values("gi\udce1"), "session.not_text"),
        (lambda db: db.run(HUGE), "database.too_long"),
        (lambda db: db.revise(HUGE), "database.too_long"),
    ],
)
def test_a_refusal_comes_before_any_work(cafe_file, endpoint, call, key):
    with hoisql.connect(cafe_file) as session:
        with pytest.raises(hoisql.HoiSQLError) as raised:
            call(session)
        assert raised.value.key == key
        assert session.values.state == "missing"
    assert not endpoint.requests


def test_the_longest_question_fits_however_its_accents_were_typed(cafe_file):
    question = unicodedata.normalize("NFD", "ế" * limits.MAX_QUESTION)
    with hoisql.connect(cafe_file) as session:
        path, *_ = session.save_example(question, "SELECT 1")
    assert "ế" * limits.MAX_QUESTION in path.read_text(encoding="utf-8")


@pytest.fixture
def duckdb_file(workspace):
    duckdb.connect(workspace / "empty.duckdb").close()
    return workspace / "empty.duckdb"


@pytest.mark.parametrize("file", ["cafe_file", "duckdb_file"])
def test_endless_nesting_is_a_warning_and_an_engine_error(file, request):
    sql = f"SELECT {'(' * 5000}update{')' * 5000}"
    with hoisql.connect(request.getfixturevalue(file)) as session:
        assert [problem.code for problem in session.check(sql)] == ["not-checked"]
        assert session.fix(sql, guess=True) == sql
        for text in sql, sql.replace("update", "1 + 1").replace("(", "abs("):
            with pytest.raises(hoisql.HoiSQLError):
                session.run(text)
        assert session.run("SELECT 1").rows == [(1,)]


def test_duckdb_is_stopped_when_compiling_takes_too_long(duckdb_file, monkeypatch):
    monkeypatch.setattr("hoisql.database.engines.duckdb._COMPILE_SECONDS", 0.05)
    sql = "SELECT levenshtein(repeat('a', 100000), repeat('b', 100000))"
    with hoisql.connect(duckdb_file) as session:
        assert isinstance(session.database.validate(sql), TimedOut)
        assert session.check(sql) == []


def test_a_file_too_large_to_check_or_import(hoisql_command, cafe_file, workspace):
    with (workspace / "dump.sql").open("wb") as file:
        file.truncate(limits.MAX_INPUT_MEGABYTES * 1_000_000 + 1)
    for command in ["check"], ["examples", "import"]:
        refused = hoisql_command(*command, "dump.sql", "--db", cafe_file)
        assert refused.exit_code == 2
        assert "dump.sql is larger than 200 MB" in refused.stderr
