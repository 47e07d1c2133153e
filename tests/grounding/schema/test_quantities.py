from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hoisql.text.folding import fold
from hoisql.text.quantities.dates import find_periods
from hoisql.text.quantities.numbers import find_numbers
from hoisql.text.quantities.periods import Relative


def numbers(text, vietnamese=True):
    return [str(number.value) for number in find_numbers(text, vietnamese)]


def day(bound):
    """`2024-03-05`, or a relative day as its anchor, months and days."""
    if isinstance(bound, Relative):
        return f"{bound.anchor}{bound.months:+}{bound.days:+}"
    return str(bound or "")


def periods(text, day_first=True):
    return ", ".join(f"{day(p.since)}..{day(p.until)}" for p in find_periods(text, day_first))


@pytest.mark.parametrize("typing", [str, fold, str.upper])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("trên 1,5 triệu đồng", "1500000"),
        ("1.5 triệu", "1500000"),
        ("10.000đ", "10000"),
        ("1.234.567,89", "1234567.89"),
        ("từ 3,5 sao, dưới 0,125", "3.5 0.125"),
        ("500k, 2tr5 hoặc 3 tỷ rưỡi", "500000 2500000 3500000000"),
        ("1 tỷ 200 triệu", "1200000000"),
        ("hơn 2 triệu 250", "2250000"),
        ("nửa triệu, hai mươi lăm nghìn", "500000 25000"),
        ("hai trăm năm mươi nghìn", "250000"),
        ("năm trăm nghìn", "500000"),
        ("2 nghìn tỷ", "2000000000000"),
        ("1-2 triệu", "1000000 2000000"),
        ("từ 500 đến 2 nghìn", "2000"),
        ("trên 2 triệu năm 2023", "2000000"),
        ("5 ngân hàng, 3 triệu chứng, 2 trạm, 4 tỷ lệ, 10kg, 7 trận, 3 khách", ""),
        ("tháng 1,2 và mã 1,2,3 từ 192.168.1.1 giá 2.5 năm 2023", ""),
    ],
)
def test_vietnamese_numbers(text, expected, typing):
    assert numbers(typing(text)) == expected.split()


def test_english_numbers():
    assert numbers("1.5 million, 10,000, 20k, half a billion", False) == [
        "1500000",
        "10000",
        "20000",
        "500000000",
    ]
    assert numbers("10.000 or 3,5 or 42", False) == []


@given(st.integers(1000, 10**15))
def test_grouped_digits_read_back(number):
    assert numbers(f"{number:,}".replace(",", ".")) == [str(number)]


@pytest.mark.parametrize("typing", [str, fold, str.upper])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("05/03/2024", "2024-03-05..2024-03-06"),
        ("ngày 5 tháng 3 năm 2024", "2024-03-05..2024-03-06"),
        ("top 5 tháng 12/2023", "2023-12-01..2024-01-01"),
        ("tháng tư năm 2024", "2024-04-01..2024-05-01"),
        ("quý 3/2023", "2023-07-01..2023-10-01"),
        ("quý IV năm 2023", "2023-10-01..2024-01-01"),
        ("6 tháng cuối năm 2023", "2023-07-01..2024-01-01"),
        ("từ 1/1 đến 31/3/2024", "2024-01-01..2024-04-01"),
        ("từ tháng 11 đến tháng 2 năm 2024", "2023-11-01..2024-03-01"),
        ("tháng 1 và tháng 3/2024", "2024-01-01..2024-02-01, 2024-03-01..2024-04-01"),
        ("trước ngày 29/02/2024", "..2024-02-29"),
        ("sau năm 2020", "2021-01-01.."),
        ("năm 2020 trở về trước", "..2021-01-01"),
        ("giai đoạn 2020-2022", "2020-01-01..2023-01-01"),
        ("hôm qua", "day+0-1..day+0+0"),
        ("tuần này", "week+0+0..week+0+7"),
        ("chuyến bay tháng trước", "month-1+0..month+0+0"),
        ("top 10 tháng trước", "month-1+0..month+0+0"),
        ("3 tháng trước", "month-3+0..month-2+0"),
        ("30 ngày qua", "day+0-30..day+0+1"),
        ("tháng 3 năm trước", "year-10+0..year-9+0"),
        ("từ đầu năm đến nay", "year+0+0..day+0+1"),
        ("cùng kỳ năm ngoái", "year-12+0..day-12+1"),
        ("quý này so với cùng kỳ năm ngoái", "quarter+0+0..quarter+3+0, quarter-12+0..quarter-9+0"),
        ("31/02/2024, sinh tháng 3, giá từ 2000 đến 5000", ""),
        ("ở Việt Nam trước khi mở cửa, các năm sau 2010", ""),
        ("March 5th, 2024", "2024-03-05..2024-03-06"),
        ("Q2 2024", "2024-04-01..2024-07-01"),
        ("between 2020 and 2022", "2020-01-01..2023-01-01"),
        ("since Sep 2023", "2023-09-01.."),
        ("last quarter", "quarter-3+0..quarter+0+0"),
        ("in the past two weeks", "day+0-14..day+0+1"),
        ("the last year of study, last name, 2000 customers", ""),
    ],
)
def test_periods(text, expected, typing):
    assert periods(typing(text)) == expected


def test_the_month_comes_first_in_english_unless_it_cannot():
    assert find_periods("05/03/2024", False)[0].since == date(2024, 5, 3)
    assert find_periods("25/03/2024", False)[0].since == date(2024, 3, 25)


PIECES = "0 1 12 31 2024 9999 1,5 1.000 / - , tháng năm quý ngày trước từ đến cùng kỳ tr mươi nửa"


@given(
    st.lists(st.sampled_from([*PIECES.split(), "İ", "ı", "ſ", "²", "٣"])),
    st.sampled_from(["", " "]),
)
def test_any_text_gives_spans_in_order(pieces, gap):
    text = gap.join(pieces)
    for found in find_numbers(text, True), find_periods(text, True):
        assert all(0 <= span.start < span.end <= len(text) for span in found)
        assert [span.start for span in found] == sorted(span.start for span in found)
