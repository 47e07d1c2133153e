"""A saved example answers a question that differs only in its values, and no other."""

import pytest

FROM_MODEL = "SELECT COUNT(*) FROM cua_hang"
PEOPLE = "SELECT ho_ten FROM khach_hang WHERE"
IN_HUE = "tên khách hàng ở Huế", f"{PEOPLE} tinh = 'Huế'"
ORDERS = "SELECT COUNT(*) FROM don_hang WHERE"
IN_2023 = "số đơn hàng năm 2023"


@pytest.fixture
def ask_after(endpoint, shop):
    endpoint.replies = [FROM_MODEL]

    def ask(saved, question, **options):
        shop.save_example(*saved)
        return shop.ask(question, **options)

    return ask


@pytest.mark.parametrize(
    ("saved", "question", "sql"),
    [
        (IN_HUE, "Ten khach hang o hue?", IN_HUE[1]),
        (IN_HUE, "ten khach hang o da nang", f"{PEOPLE} tinh = 'Đà Nẵng'"),
        (
            ("5 khách hàng ở Huế", f"{IN_HUE[1]} LIMIT 5"),
            "12 khách hàng ở Cần Thơ",
            f"{PEOPLE} tinh = 'Cần Thơ' LIMIT 12",
        ),
        (
            ("khách ở Huế hoặc Cần Thơ", f"{PEOPLE} tinh IN ('Huế', 'Cần Thơ')"),
            "khách ở Cần Thơ hoặc Đà Nẵng",
            f"{PEOPLE} tinh IN ('Cần Thơ', 'Đà Nẵng')",
        ),
        (
            (IN_2023, f"{ORDERS} strftime('%Y', ngay_dat) = '2023'"),
            "số đơn hàng năm 2024",
            f"{ORDERS} strftime('%Y', ngay_dat) = '2024'",
        ),
    ],
)
def test_other_values_need_no_model(ask_after, endpoint, saved, question, sql):
    answer = ask_after(saved, question)
    assert (answer.sql, endpoint.requests) == (sql, [])
    assert saved[0] in answer.summary
    assert [example.question for example in answer.grounding.examples] == [saved[0]]


@pytest.mark.parametrize(
    ("saved", "question"),
    [
        (IN_HUE, "tên khách hàng không ở Huế"),
        (IN_HUE, "tên khách hàng ngoài Huế"),
        (IN_HUE, "tên khách hàng ở Atlantis"),
        (IN_HUE, "tên khách hàng ở Kim cương"),
        (("khách có id = 5", f"{PEOPLE} id = 5"), "khách có id != 5"),
        (
            ("khách ở Huế", "SELECT ho_ten AS khach_hue FROM khach_hang WHERE tinh = 'Huế'"),
            "khách ở Cần Thơ",
        ),
        (
            (IN_2023, f"{ORDERS} ngay_dat >= '2023' AND ngay_dat < '2024'"),
            "số đơn hàng năm 2022",
        ),
        (("số đơn tháng 10", f"{ORDERS} strftime('%m', ngay_dat) = '10'"), "số đơn tháng 3"),
        (("số đơn trên 5 triệu", f"{ORDERS} tong_tien > 5000000"), "số đơn trên 7 triệu"),
    ],
)
def test_any_other_difference_goes_to_the_model(ask_after, saved, question):
    assert ask_after(saved, question).sql == FROM_MODEL


def test_evidence_goes_to_the_model(ask_after):
    assert ask_after(IN_HUE, IN_HUE[0], evidence="Only members count.").sql == FROM_MODEL
