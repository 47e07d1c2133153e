"""The plumbing of the model-driven steps, with a scripted model."""

import pytest

import hoisql

QUESTION = "khách hàng nào đã mua sản phẩm này"
SQL = "SELECT ho_ten FROM khach_hang"


@pytest.fixture
def thorough(endpoint, shop_file):
    with hoisql.connect(shop_file, overrides={"ask": {"mode": "thorough"}}) as session:
        yield session


def test_the_model_narrows_the_schema_but_keys_and_matched_columns_stay(thorough, endpoint):
    columns = '["khach_hang.ho_ten", "san_pham.ten_san_pham", "san_pham.gia_ban", "no.such"]'
    endpoint.replies = [
        '<think>["Hà Nội"]</think> Sure: ```json\n["kim cuong"]\n```',
        columns,
        '{"khach_hang": "who bought", "san_pham": "what was bought"}',
        '{"khach_hang": ["ho_ten"], "`san_pham`.`ten_san_pham`": "the product"}',
        SQL,
    ]
    grounding = thorough.ask(QUESTION).grounding
    assert [value.value for value in grounding.values] == ["Kim cương"]
    assert {"khach_hang", "san_pham"} < set(grounding.tables)
    assert "cua_hang" not in grounding.tables
    kept = set(grounding.columns)
    assert {("khach_hang", "ho_ten"), ("khach_hang", "hang_thanh_vien"), ("san_pham", "id")} <= kept
    assert not {("san_pham", "gia_ban"), ("khach_hang", "email")} & kept
    assert grounding.table_reasons["khach_hang"] == "chosen by the model: who bought"
    assert grounding.column_reasons["san_pham"]["ten_san_pham"].endswith("the product")


@pytest.mark.parametrize("reply", ["I cannot say.", '["no.such"]', '{"a": [', "[" * 3000])
def test_an_unusable_reply_keeps_the_schema(thorough, endpoint, reply):
    endpoint.replies = [reply] * 4 + [SQL]
    assert thorough.ask(QUESTION).grounding.columns == thorough.ground(QUESTION).columns


def test_fast_mode_asks_the_model_once(endpoint, shop):
    endpoint.replies = [SQL]
    shop.ask("họ tên khách hàng")
    assert len(endpoint.requests) == 1
