import pytest

from hoisql.pipeline.quantifiers import with_quantifier

ORDERS = "FROM khach_hang k JOIN don_hang d ON d.khach_hang_id = k.id"
REVIEWS = "FROM san_pham p JOIN danh_gia g ON g.san_pham_id = p.id"
HAS_ORDER = "EXISTS (SELECT 1 FROM don_hang WHERE khach_hang_id = k.id AND {})"
HAS_REVIEW = "EXISTS (SELECT 1 FROM danh_gia WHERE san_pham_id = p.id AND so_sao = {})"
CANCELLED = HAS_ORDER.format("trang_thai = 'Đã hủy'")
IN_2024 = "ngay_dat >= '2024-01-01' AND ngay_dat < '2025-01-01'"
BOTH_ENDS = f"SELECT id FROM san_pham p WHERE {HAS_REVIEW.format(1)} AND {HAS_REVIEW.format(5)}"


@pytest.fixture
def mend(shop):
    return lambda question, sql: with_quantifier(sql, shop.ground(question), shop.catalog())


@pytest.mark.parametrize(
    ("question", "written", "meant"),
    [
        (
            "khách hàng ở Huế không có đơn hàng nào đã hủy",
            f"SELECT k.id {ORDERS} WHERE k.tinh = 'Huế' AND d.trang_thai != 'Đã hủy'",
            f"SELECT id FROM khach_hang k WHERE tinh = 'Huế' AND NOT {CANCELLED}",
        ),
        (
            "How many customers never had an order that is Đã hủy?",
            f"SELECT COUNT(*) {ORDERS} WHERE trang_thai = 'Đã hủy'",
            f"SELECT COUNT(*) FROM khach_hang k WHERE NOT {CANCELLED}",
        ),
        (
            "khach hang khong co don hang trong nam 2024",
            f"SELECT k.id {ORDERS} WHERE {IN_2024}",
            f"SELECT id FROM khach_hang k WHERE NOT {HAS_ORDER.format(IN_2024)}",
        ),
        ("products rated both 1 and 5", f"SELECT p.id {REVIEWS} WHERE so_sao IN (1, 5)", BOTH_ENDS),
        (
            "sản phẩm có cả đánh giá 1 sao lẫn 5 sao",
            f"SELECT DISTINCT p.id {REVIEWS} WHERE (so_sao = 5 OR so_sao = 1) ORDER BY p.id",
            BOTH_ENDS,
        ),
    ],
)
def test_all_joined_rows_are_tested_together(shop, mend, question, written, meant):
    mended, wanted, before = (
        sorted(map(tuple, shop.run(sql).rows)) for sql in (mend(question, written), meant, written)
    )
    assert mended == wanted != before
    assert wanted
    assert not shop.check(mend(question, written))


@pytest.mark.parametrize(
    ("question", "sql"),
    [
        ("products rated 1 or 5", f"SELECT p.id {REVIEWS} WHERE so_sao IN (1, 5)"),
        ("tất cả sản phẩm 1 sao và 5 sao", f"SELECT p.id {REVIEWS} WHERE so_sao IN (1, 5)"),
        ("reviews with both 1 and 5", f"SELECT g.id {REVIEWS} WHERE so_sao IN (1, 5)"),
        ("products that do not score over 3", f"SELECT p.id {REVIEWS} WHERE so_sao <= 3"),
        ("products with a score that is not 5", f"SELECT p.id {REVIEWS} WHERE so_sao != 5"),
        (
            "khách hàng có đơn hàng không bị Đã hủy",
            f"SELECT k.id {ORDERS} WHERE trang_thai != 'Đã hủy'",
        ),
        (
            "orders from both Huế and Hà Nội",
            f"SELECT d.id {ORDERS} WHERE tinh IN ('Huế', 'Hà Nội')",
        ),
        ("orders that did not come from Huế", f"SELECT d.id {ORDERS} WHERE tinh != 'Huế'"),
        ("products never rated 5", f"SELECT p.id {REVIEWS} AND p.id > 9 WHERE so_sao = 5"),
        ("never 5", "SELECT 5"),
        ("never 5", "SELECT zzz FROM nowhere WHERE a = 5"),
    ],
)
def test_a_question_about_one_row_is_left_alone(mend, question, sql):
    assert mend(question, sql) == sql
