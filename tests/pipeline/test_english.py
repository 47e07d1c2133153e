import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hoisql.grounding.result import Link
from hoisql.pipeline.english import in_english
from hoisql.text.folding import fold


@pytest.mark.parametrize(
    ("question", "english"),
    [
        (
            "Liệt kê tên của các sản phẩm có giá trên 50.000",
            "list name of product with price more than 50.000",
        ),
        ("Sản phẩm nào có giá thấp nhất?", "which product with lowest price?"),
        ("Khách hàng có ít nhất 3 đơn hàng", "customer with at least 3 order"),
        ("Cửa hàng không bán sách", "store not sold book"),
        ("Tìm khách hàng không có đơn hàng nào", "find customer without any order"),
    ],
)
def test_with_any_accents_or_none(question, english):
    for typed in question, fold(question), unicodedata.normalize("NFD", question):
        assert in_english(typed) == english


def test_uses_the_names_and_values_of_the_database(shop):
    found = shop.ground("co bao nhieu khach hang o da nang")
    assert (
        in_english(found.question, found.values, found.links) == "how many khach_hang in 'Đà Nẵng'"
    )


@given(st.lists(st.sampled_from(["nào", "là gì", "nhất", "ít", "có", "tên", ",", "?", "người"])))
def test_no_number_or_quotation_is_ever_lost(words):
    english = in_english(" ".join([*words, '"Nhà Bè"', *words, "05/03/2024"]))
    assert '"Nhà Bè"' in english
    assert "05/03/2024" in english


def test_a_name_replaces_a_misread_syllable_but_never_a_superlative():
    links = [Link("tinh", 4, 8, "t", "tinh", 0.9), Link("tre nhat", 21, 29, "t", "age", 0.9)]
    english = in_english("moi tinh, khach hang tre nhat", links=links)
    assert english == "for each tinh, youngest customer"
