"""Choosing among the queries of one search. A list stands in for the model."""

import pytest

from hoisql.models.base import Alternative, Reply

FROM = "FROM khach_hang"
IN_HUE = f"SELECT COUNT(*) {FROM} WHERE tinh = 'Huế'"


class Searcher:
    name, remote = "list", False

    def __init__(self, *queries):
        self.found = tuple(Alternative(f"{sql};", -1 - at / 2) for at, sql in enumerate(queries))

    def complete(self, messages, task, **options):
        return Reply(self.found[0].text, alternatives=self.found)


@pytest.mark.parametrize(
    ("question", "likeliest", "right"),
    [
        ("co bao nhieu khach hang quen o hue", f"SELECT COUNT(*) {FROM}", IN_HUE),
        ("co bao nhieu khach hang quen o hue", f"{IN_HUE} AND gioi_tinh = 'Nữ'", IN_HUE),
        ("co bao nhieu khach hang quen o hue", f"SELECT email {FROM} WHERE tinh = 'Huế'", IN_HUE),
        ("co bao nhieu khach hang quen o hue", "SELECT zzz FROM qqq", IN_HUE),
        ("co bao nhieu khach hang quen o hue", "DELETE FROM khach_hang", IN_HUE),
        ("emails of 7 customers", f"SELECT email {FROM} LIMIT 10", f"SELECT email {FROM} LIMIT 7"),
    ],
)
def test_the_query_that_covers_the_question_beats_the_likeliest(shop, question, likeliest, right):
    shop.model = Searcher(likeliest, right)
    answer = shop.ask(question)
    assert (answer.sql, answer.usage.calls) == (right, 1)


@pytest.mark.parametrize(
    ("question", "outputs"),
    [
        ("email của khách hàng ở Huế", "email"),
        ("tỉnh và email của khách hàng ở Huế", "tinh, email"),
    ],
)
def test_a_filter_is_repeated_in_the_output_only_if_asked_for(shop, question, outputs):
    shop.model = Searcher(f"SELECT tinh, email {FROM} WHERE tinh = 'Huế'")
    assert shop.ask(question).sql == f"SELECT {outputs} {FROM} WHERE tinh = 'Huế'"


def test_a_rival_does_not_win_by_asking_for_less_than_a_query_with_no_rows(shop):
    nobody = f"SELECT ho_ten {FROM} WHERE tinh = 'Huế' AND ngay_sinh IS NULL AND email IS NULL"
    shop.model = Searcher(nobody, f"SELECT ho_ten {FROM} WHERE tinh = 'Huế' AND email IS NOT NULL")
    answer = shop.ask("họ tên khách hàng ở Huế không có ngày sinh và không có email")
    assert answer.sql == nobody


def test_a_draft_beats_queries_that_miss_the_point_and_says_so(shop):
    shop.model = Searcher(f"SELECT COUNT(*) {FROM}")
    answer = shop.ask("co bao nhieu khach hang o hue")
    assert " ".join(answer.sql.split()) == IN_HUE
    assert "written by rule" in answer.summary


def test_a_period_that_was_left_out_is_put_back(shop):
    shop.model = Searcher("SELECT MAX(tong_tien) - MIN(tong_tien) FROM don_hang")
    answer = shop.ask("chênh lệch tổng tiền giữa các đơn hàng trong quý 3 năm 2024")
    assert "ngay_dat >= '2024-07-01' AND ngay_dat < '2024-10-01'" in answer.sql
    assert answer.repairs == ['Add the condition for "quý 3 năm 2024"']


@pytest.mark.parametrize(
    ("wish", "mean"),
    [
        ("làm tròn đến 1 chữ số thập phân", "ROUND(AVG(luong), 1)"),
        ("lam tron 2 so le", "ROUND(AVG(luong), 2)"),
        ("rounded to 3 decimal places", "ROUND(AVG(luong), 3)"),
        ("không làm tròn", "AVG(luong)"),
    ],
)
def test_rounding_that_was_left_out_is_put_back(shop, wish, mean):
    shop.model = Searcher("SELECT AVG(luong), COUNT(*) FROM nhan_vien")
    answer = shop.ask(f"lương trung bình và quân số hiện thời, {wish}")
    assert answer.sql == f"SELECT {mean}, COUNT(*) FROM nhan_vien"


def test_never_is_tested_on_all_joined_rows_and_the_answer_says_so(shop):
    joined = "FROM san_pham p JOIN danh_gia g ON g.san_pham_id = p.id"
    shop.model = Searcher(f"SELECT p.ten_san_pham {joined} WHERE g.so_sao != 1")
    answer = shop.ask("Which products were never rated 1?")
    assert "NOT p.id IN" in answer.sql
    assert "joined rows together" in answer.summary


def test_a_value_that_was_left_out_is_named(shop):
    shop.model = Searcher(f"SELECT COUNT(*) {FROM}")
    assert 'no condition on "Huế"' in shop.ask("có bao nhiêu khách hàng quen ở Huế").summary
