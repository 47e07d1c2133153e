"""Conformance: the features, through the Python API, work the same on every engine."""

import pytest

import hoisql

QUESTION = "co bao nhieu khach hang o da nang"
SECRETS = ("hunter2", "tr0ub4dor", "048199000001")


@pytest.fixture
def session(site, workspace):
    with hoisql.connect(site.url) as opened:
        yield opened


def test_values_are_found_and_secrets_are_not(session):
    best = session.find_values("ca phe sua da")[0]
    assert (best.table.lower(), best.value) == ("chi tiết", "Cà phê sữa đá")
    for secret in SECRETS:
        assert not [match for match in session.find_values(secret) if secret in match.value]
    stored = b"".join(f.read_bytes() for f in session.database.cache_dir.rglob("*") if f.is_file())
    assert not [secret for secret in SECRETS if secret.encode() in stored]


def test_a_question_is_grounded(session):
    grounding = session.ground(QUESTION)
    assert grounding.values[0].value == "Đà Nẵng"
    assert "khach_hang" in grounding.tables


def test_a_faulty_query_is_reported_and_fixed(session):
    sql = "SELECT ho_tenn FROM khach_hang WHERE tinh = 'Hà Nội'"
    [problem] = session.check(sql)
    assert (problem.severity, sql[problem.start : problem.end]) == ("error", "ho_tenn")
    assert session.run(session.fix(sql, guess=True)).rows == [("Trần Thị Hòa",)]
    assert session.check(sql.replace("ho_tenn", "ho_ten")) == []


def test_completion_inserts_names_that_run(session):
    statement = "SELECT * FROM chi"
    best = session.complete(statement, len(statement))[0]
    assert len(session.run(statement[: best.start] + best.insert).rows) == 1


def test_a_question_is_answered_and_no_secret_is_sent(site, endpoint, workspace):
    endpoint.replies = ["```sql\nSELECT COUNT(*) FROM khach_hang WHERE tinh = 'Đà Nẵng'\n```"]
    with hoisql.connect(site.url) as session:
        answer = session.ask(QUESTION)
        assert (answer.error, session.run(answer.sql).rows) == (None, [(2,)])
    assert "'Đà Nẵng'" in endpoint.prompt()
    assert not [secret for secret in SECRETS if secret in endpoint.prompt()]


def test_a_result_is_exported(session, workspace):
    assert session.export("SELECT ho_ten FROM khach_hang ORDER BY id", workspace / "out.csv") == 5
    assert "Lê Văn Tám" in (workspace / "out.csv").read_text(encoding="utf-8-sig")
