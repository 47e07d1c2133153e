import pytest

from hoisql import HoiSQLError

NAMES = "SELECT ho_ten FROM khach_hang"


def test_the_model_sees_the_question_schema_error_and_wrong_value(endpoint, shop):
    endpoint.replies = [f"{NAMES} WHERE tinh = 'Đà Nẵng'"]
    sql = "SELECT zzz FROM khach_hang WHERE tinh = 'Da Nang';"
    answer = shop.revise(sql, question="ai ở đó")
    assert answer.sql == endpoint.replies[0]
    assert answer.summary.startswith("Changed: zzz → ho_ten")
    assert "CREATE TABLE khach_hang" in endpoint.prompt()
    assert "ai ở đó" in endpoint.prompt()
    complaint = endpoint.requests[0]["messages"][-1]["content"]
    assert "zzz" in complaint
    assert "Đà Nẵng" in complaint


def test_an_instruction(endpoint, shop):
    endpoint.replies = [f"{NAMES} LIMIT 5"]
    answer = shop.revise(NAMES, "chỉ 5 người")
    assert answer.summary == "Changed: + LIMIT 5. It ran and gave 5 rows."
    assert "chỉ 5 người" in endpoint.prompt()


def test_says_so_when_it_cannot_make_a_valid_query(endpoint, shop):
    endpoint.replies = ["SELECT zzz FROM qqq"]
    with pytest.raises(HoiSQLError, match="nothing was changed"):
        shop.revise("SELECT yyy FROM www")


def test_a_writing_statement_is_revised_as_text_and_never_run(endpoint, shop, shop_file):
    endpoint.replies = ["DELETE FROM danh_gia WHERE so_sao = 1"]
    before = shop_file.read_bytes()
    answer = shop.revise("DELETE FROM danh_gia WHERE zzz = 1")
    assert (answer.sql, answer.row_count) == (endpoint.replies[0], None)
    assert shop_file.read_bytes() == before


def test_a_read_is_never_turned_into_a_write(endpoint, shop):
    endpoint.replies = ["DELETE FROM khach_hang"]
    with pytest.raises(HoiSQLError, match="not a plain read"):
        shop.revise(NAMES, "remove them")


@pytest.mark.parametrize("sql", ["", "SELECT 1; SELECT 2"])
def test_needs_one_statement(endpoint, shop, sql):
    with pytest.raises(HoiSQLError, match="exactly one statement"):
        shop.revise(sql)
