import json

import pytest

import hoisql as api

COUNT = "SELECT COUNT(*) FROM khach_hang"
CASES = [
    {"db_id": "shop", "question": "Có bao nhiêu khách hàng?", "query": COUNT},
    {"db_id": "shop", "question": "How many products?", "SQL": "SELECT COUNT(*) FROM san_pham"},
    {"db_id": "shop", "question": "Who is there?", "query": "SELECT nobody FROM nowhere"},
]


@pytest.fixture
def questions(shop_file, workspace):
    path = workspace / "dev.json"
    path.write_text(json.dumps(CASES))
    return path


def test_judges_by_rows_and_lists_the_misses(hoisql, endpoint, questions):
    endpoint.replies = ["SELECT COUNT(id) FROM khach_hang"]
    report = json.loads(hoisql("eval", questions, "--databases", ".", "--json").stdout)
    figures = report["overall"]
    assert [figures[name] for name in ("questions", "accuracy", "exact_match", "valid")] == [
        2,
        0.5,
        0,
        1,
    ]
    assert figures["interval"][0] < 0.5 < figures["interval"][1]
    assert [miss["question"] for miss in report["misses"]] == ["How many products?"]
    assert "Who is there?" in report["skipped"][0]


def test_a_second_run_asks_the_model_nothing(hoisql, endpoint, questions):
    endpoint.replies = [COUNT]
    hoisql("eval", questions, "--db", "shop.sqlite")
    asked = len(endpoint.requests)
    assert "50% (9%-91%)" in hoisql("eval", questions, "--db", "shop.sqlite").stdout
    assert len(endpoint.requests) == asked


def test_a_saved_example_is_left_out_of_its_own_prompt(hoisql, endpoint):
    sql = f"{COUNT} WHERE id > 123"
    with api.connect("sample") as session:
        session.save_example("Có bao nhiêu khách hàng mới?", sql)
    endpoint.replies = [sql]
    assert json.loads(hoisql("eval", "--json").stdout)["overall"]["accuracy"] == 1
    assert sql not in endpoint.prompt()
