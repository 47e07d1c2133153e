"""The pipeline's plumbing, with a scripted model."""

import sqlite3
from contextlib import closing

import pytest

import hoisql
from hoisql import HoiSQLError

QUESTION = "co bao nhieu khach hang o da nang"
RIGHT = "SELECT COUNT(*) FROM khach_hang WHERE tinh = 'Đà Nẵng'"
BROKEN = "SELECT zzz FROM qqq"
EMPTY = "SELECT ho_ten FROM khach_hang WHERE tinh = 'Đà Nẵng' AND id < 0"


def test_one_call_with_the_values_schema_and_examples(endpoint, shop):
    endpoint.replies = [f"```sql\n{RIGHT};\n```"]
    answer = shop.ask(QUESTION, evidence="A customer is a row of khach_hang.")
    assert (answer.sql, answer.error, answer.summary) == (RIGHT, None, "It ran and gave 1 row.")
    assert answer.usage.calls == len(endpoint.requests) == 1
    assert answer.timings.keys() == {"grounding", "model", "checking", "running"}
    expected = ["khach_hang.tinh = 'Đà Nẵng'", "CREATE TABLE khach_hang", "A customer is a row"]
    for text in [*expected, *(example.question for example in answer.grounding.examples)]:
        assert text in endpoint.prompt()


def test_the_shown_prompt_is_the_one_that_is_sent(endpoint, shop):
    shop.ask(QUESTION)
    assert [vars(message) for message in shop.prompt(QUESTION)] == endpoint.requests[0]["messages"]


def test_rules_repair_before_the_model_is_asked_again(endpoint, shop):
    endpoint.replies = ["SELECT COUNT(*) FROM khachhang WHERE tinh = 'Da Nang'"]
    answer = shop.ask(QUESTION)
    assert (answer.sql, answer.usage.calls, len(answer.repairs)) == (RIGHT, 1, 2)
    assert "Repaired" in answer.summary


@pytest.mark.parametrize(("first", "told"), [(BROKEN, "qqq"), (EMPTY, "no rows")])
def test_revises_an_error_or_an_empty_result(endpoint, shop, first, told):
    endpoint.replies = [first, f"{RIGHT} AND id > 0"]
    assert shop.ask(QUESTION).sql == f"{RIGHT} AND id > 0"
    assert told in endpoint.requests[1]["messages"][-1]["content"]


def test_prose_gets_one_reminder_but_a_refusal_gets_none(endpoint, shop):
    endpoint.replies = ["There are twelve.", RIGHT, "NO_ANSWER"]
    assert shop.ask(QUESTION).sql == RIGHT
    with pytest.raises(HoiSQLError, match="Nothing in this database fits"):
        shop.ask(QUESTION)
    assert len(endpoint.requests) == 3


def test_no_revision_gets_rows_by_dropping_a_condition(endpoint, shop):
    endpoint.replies = [EMPTY, "SELECT ho_ten FROM khach_hang"]
    answer = shop.ask(QUESTION)
    assert (answer.sql, answer.row_count) == (EMPTY, 0)
    assert "no rows" in answer.summary


def test_an_invalid_answer_says_so_after_a_bounded_number_of_rounds(endpoint, shop):
    endpoint.replies = [BROKEN]
    answer = shop.ask(QUESTION)
    assert answer.error
    assert answer.summary.startswith("This query does not run")
    assert len(endpoint.requests) == 3


def test_a_useless_revision_does_not_lose_the_first_query(endpoint, shop):
    endpoint.replies = [EMPTY, "I do not know."]
    assert shop.ask(QUESTION).sql == EMPTY


@pytest.mark.parametrize(
    "sql", ["DELETE FROM danh_gia", "WITH x AS (SELECT 1) DELETE FROM danh_gia"]
)
def test_a_writing_statement_is_no_answer(endpoint, shop, shop_file, sql):
    endpoint.replies = [sql]
    before = shop_file.read_bytes()
    with pytest.raises(HoiSQLError, match="not a plain read"):
        shop.ask("xóa các đánh giá")
    assert shop_file.read_bytes() == before


@pytest.mark.parametrize(("question", "cause"), [(" ? ", "empty"), ("a " * 2000, "limit")])
def test_a_bad_question_reaches_no_model(endpoint, shop, question, cause):
    with pytest.raises(HoiSQLError, match=cause):
        shop.ask(question)
    assert endpoint.requests == []


def test_a_database_without_tables(endpoint, workspace):
    with closing(sqlite3.connect("empty.db")) as connection:
        connection.execute("PRAGMA user_version = 1")
    with hoisql.connect("empty.db") as session, pytest.raises(HoiSQLError, match="no tables"):
        session.ask(QUESTION)


def test_thorough_mode_votes_and_says_that_candidates_disagreed(endpoint, shop_file):
    other = "SELECT COUNT(*) FROM cua_hang WHERE thanh_pho = 'Đà Nẵng'"
    with hoisql.connect(shop_file, overrides={"ask": {"mode": "thorough"}}) as session:
        endpoint.replies = ["SELECT 1"]
        narrowing = session.ask(QUESTION).usage.calls - 6
        endpoint.replies = [*["?"] * narrowing, other, BROKEN, RIGHT, EMPTY, RIGHT]
        answer = session.ask(QUESTION)
    assert answer.sql == RIGHT
    assert "1 of 3 candidates gave other rows" in answer.summary


def test_no_cell_of_a_result_or_an_error_reaches_the_model(endpoint, shop):
    endpoint.replies = ["SELECT json_extract('{}', mat_khau) FROM nhan_vien"]
    assert shop.ask("mật khẩu của nhân viên").error
    assert len(endpoint.requests) > 1
    assert "not-a-real-password" not in str(endpoint.requests)


def test_a_connection_can_forbid_remote_models(shop_file, home):
    (home / "config").mkdir()
    (home / "config/config.toml").write_text(
        '[model]\nname = "big"\nurl = "https://models.invalid/v1"\n'
        f'[connections.shop]\nurl = "sqlite:///{shop_file}"\nallow_remote_models = false\n'
    )
    with hoisql.connect("shop") as session:
        assert session.ground(QUESTION).tables
        with pytest.raises(HoiSQLError, match="forbids remote models"):
            session.model  # noqa: B018
