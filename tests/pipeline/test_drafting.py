"""Queries written by rule. A draft must be right, and else there must be none."""

import pytest

from hoisql.pipeline.drafting import drafts

ORDERS = "don_hang d JOIN khach_hang k ON k.id = d.khach_hang_id"
PRODUCTS = "san_pham p JOIN danh_muc m ON m.id = p.danh_muc_id"


@pytest.fixture
def draft(shop):
    return lambda question: drafts(shop.ground(question), shop.catalog())


def test_a_simple_question_is_answered(shop, draft):
    cases = {
        "co bao nhieu khach hang o hue": "SELECT COUNT(*) FROM khach_hang WHERE tinh = 'Huế'",
        "email của khách hàng ở Huế hoặc Cần Thơ": (
            "SELECT email FROM khach_hang WHERE tinh IN ('Huế', 'Cần Thơ')"
        ),
        "Có bao nhiêu đơn hàng của khách hàng ở Huế?": (
            f"SELECT COUNT(*) FROM {ORDERS} WHERE tinh = 'Huế'"
        ),
        "Có bao nhiêu đơn hàng trong quý 3 năm 2024?": (
            "SELECT COUNT(*) FROM don_hang WHERE ngay_dat BETWEEN '2024-07-01' AND '2024-09-30'"
        ),
        "Tên sản phẩm có giá bán trên 1,5 triệu": (
            "SELECT ten_san_pham FROM san_pham WHERE gia_ban > 1500000"
        ),
        "Có bao nhiêu sản phẩm không có đánh giá nào?": (
            "SELECT COUNT(*) FROM san_pham WHERE id NOT IN (SELECT san_pham_id FROM danh_gia)"
        ),
        "Lương trung bình theo từng chức vụ, làm tròn 1 chữ số thập phân": (
            "SELECT chuc_vu, ROUND(AVG(luong), 1) FROM nhan_vien GROUP BY 1"
        ),
        "Với mỗi danh mục, cho tên danh mục và số sản phẩm": (
            f"SELECT ten_danh_muc, COUNT(*) FROM {PRODUCTS} GROUP BY 1"
        ),
        "Show the email of the customer with the most orders": (
            f"SELECT email FROM {ORDERS} GROUP BY k.id ORDER BY COUNT(*) DESC LIMIT 1"
        ),
        "Show the email of customers with at least 9 orders": (
            f"SELECT email FROM {ORDERS} GROUP BY k.id HAVING COUNT(*) >= 9"
        ),
        "Show the salary of the 3 employees with the highest salary": (
            "SELECT luong FROM nhan_vien ORDER BY 1 DESC LIMIT 3"
        ),
    }
    for question, gold in cases.items():
        written = draft(question)
        assert written, question
        assert sorted(shop.run(written[0]).rows, key=repr) == sorted(shop.run(gold).rows, key=repr)


def test_what_the_rules_do_not_cover_gets_no_draft(draft):
    questions = [
        "có bao nhiêu khách hàng không ở Huế",
        "có bao nhiêu khách hàng ngoài Huế",
        "có bao nhiêu khách hàng ở Atlantis",
        "có bao nhiêu khách hàng thân thiết nhất",
        "email của khách hàng ở Huế và Cần Thơ",
        "có bao nhiêu sản phẩm đã hết",
        "họ tên khách hàng có dưới 3 đơn hàng",
        "name of the employee with the highest salary for each store",
        "how many customers have no orders in Huế",
        "how many customers have orders",
        "how many customers are not in Huế",
        "show the email of customers with an email",
        "average salary of employees above the average salary",
        "total salary of employees with orders in 2024",
    ]
    assert {question: draft(question) for question in questions} == {q: [] for q in questions}


def test_evidence_leaves_the_question_to_the_model(shop):
    grounding = shop.ground("có bao nhiêu khách hàng", evidence="Only members count.")
    assert drafts(grounding, shop.catalog()) == []
