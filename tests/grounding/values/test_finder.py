import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hoisql
from hoisql.grounding.values import ValueFinder
from hoisql.text.encoder import shared_encoder
from support.tables import write_tables

TABLES = {
    "customers": {
        "full_name": "Nguyễn Văn An|Nguyễn Văn Ân|Phạm Minh Đức|John O'Brien",
        "city": "Hà Nội|HA NOI|TP.HCM|Thành phố Hồ Chí Minh|Cần Thơ|Thành phố Huế|Đà Nẵng|Bắc Ninh",
        "gender": "M|F",
        "country_code": "DE|US|AT",
        "state": "DE|CA|IN|OR",
        "blood": "A+|A-|O",
        "phone": "0901234567|12",
    },
    "staff": {"first_name": "Ann", "last_name": "Lee", "email": "ann.lee@example.com"},
    "orders": {
        "code": "DH-2024-000123|DH-2024-000124",
        "status": "IN_PROGRESS|CANCELLED|new",
        "district": "Quận 1|Quận 10|Quận Ba Đình|Huyện Ba Vì|Q. Tân Bình|Xã Trung Bình",
        "region": "Đồng bằng sông Cửu Long|Đông Nam Bộ",
    },
    "products": {
        "name": "iPhone 15|iPhone 15 Pro Max 256GB|C#|C|Coca-Cola|Total|Cat|The Name of the Rose",
        "category": "Beverages|Dairy Products|Musical Instruments",
        "origin": "Germany|Nhật Bản|Korea",
    },
    "flags": {f"flag{number}": "Verified" for number in range(30)},
}


@pytest.fixture(scope="module")
def finder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finder")
    tables = {t: {c: text.split("|") for c, text in own.items()} for t, own in TABLES.items()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOISQL_HOME", str(folder))
        session = hoisql.connect(write_tables(folder / "shop.sqlite", tables), workspace=folder)
    with session:
        session.index()
        encoder = shared_encoder(session.settings.model.encoder)
        yield ValueFinder(session.values, session.database, encoder)


def find(finder, question, keywords=()):
    return finder.find(question, hoisql.Task(), keywords)


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("co bao nhieu khach hang o da nang", "Đà Nẵng"),
        ("KHACH HANG O DA NANG", "Đà Nẵng"),
        (unicodedata.normalize("NFD", "khách ở Đà Nẵng"), "Đà Nẵng"),
        ("khach hang o ha noi", "Hà Nội|HA NOI"),
        ("khách ở thành phố Hồ Chí Minh", "Thành phố Hồ Chí Minh|TP.HCM"),
        ("kh o tphcm", "Thành phố Hồ Chí Minh|TP.HCM"),
        ("khach o can thoo", "Cần Thơ"),
        ("khach o hue", "Thành phố Huế"),
        ("don o ba vi", "Huyện Ba Vì"),
        ("don o q1 va Q.10", "Quận 1|Quận 10"),
        ("đơn ở Q. Ba Đình và quận Tân Bình", "Quận Ba Đình|Q. Tân Bình"),
        ("doanh thu ĐBSCL", "Đồng bằng sông Cửu Long"),
        ("đơn của Nguyễn Văn Ân", "Nguyễn Văn Ân"),
        ("don cua nguyen van an", "Nguyễn Văn An|Nguyễn Văn Ân"),
        ("đơn của anh Đức", "Phạm Minh Đức"),
        ("john obrien's orders", "John O'Brien"),
        ("what did Ann Lee sell", "Ann|Lee"),
        ("đơn dh-2024-000123", "DH-2024-000123"),
        ("ai có số 0901234567", "0901234567"),
        ("nhóm máu A+", "A+"),
        ("sách về C#", "C#"),
        ("customers in state IN or OR", "IN|OR"),
        ("orders in progress", "IN_PROGRESS"),
        ("giá iphone 15 pro max", "iPhone 15 Pro Max 256GB"),
        ("doanh thu cocacola", "Coca-Cola"),
        ("how many cats were sold", "Cat"),
        ("who bought the name of the rose", "The Name of the Rose"),
        ('the price of "total"', "Total"),
        ("khach hang nam o my nam 2024", "M|US"),
        ("products from Japan or South Korea", "Nhật Bản|Korea"),
        ("doanh thu do uong", "Beverages"),
        ("các đơn bị huỷ", "CANCELLED"),
        ("đã bán được bao nhiêu nhạc cụ", "Musical Instruments"),
    ],
)
def test_finds_just_the_values_mentioned(finder, question, values):
    assert {match.value for match in find(finder, question)} == set(values.split("|"))


@pytest.mark.parametrize(
    "question",
    [
        "What is the total of the orders in a month, or in a year?",
        "gia trung binh cua 12 san pham nam 2024",
        "moi tinh co bn khach hang",
        "số áo bán ra theo từng năm",
        "đơn DH-2024-000125",
        "???",
    ],
)
def test_common_words_and_other_numbers_find_nothing(finder, question):
    assert find(finder, question) == []


def test_a_country_code_is_looked_for_only_among_countries(finder):
    found = {(match.column, match.value) for match in find(finder, "khách hàng ở Đức")}
    assert found == {("country_code", "DE"), ("origin", "Germany")}


def test_one_common_value_does_not_fill_the_first_ten(finder):
    matches = find(finder, "Verified customers in can thoo who bought drinks")
    assert {match.value for match in matches[:10]} == {"Verified", "Cần Thơ", "Beverages"}


def test_the_column_that_the_question_names_comes_first(finder):
    assert find(finder, "customers whose state is DE")[0].column == "state"


def test_keywords_are_found_in_the_question_or_outside_it(finder):
    matches = find(finder, "the total for them", ["total", "ha noi"])
    places = {(match.value, match.start, match.end) for match in matches}
    assert places == {("Total", 4, 9), ("Hà Nội", 0, 0), ("HA NOI", 0, 0)}


@pytest.mark.parametrize(
    ("text", "value"),
    [("Hàn Quốc", "Korea"), ("TP. Huế", "Thành phố Huế"), ("nhạc cụ", "Musical Instruments")],
)
def test_looks_up_one_phrase(finder, text, value):
    assert finder.lookup(text, 1, hoisql.Task())[0].value == value


pieces = [
    "hà nội",
    "Q.1",
    "Đức",
    "A+",
    "TP",
    "'",
    '"',
    " ",
    ", ",
    "-",
    "\n",
    "😀",
    "\u0301",
    "²",
    "ﷺ",
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(pieces), max_size=12).map("".join))
def test_matches_are_sorted_and_lie_where_they_say(finder, question):
    matches = find(finder, question)
    assert all(question[match.start : match.end] == match.mention for match in matches)
    scores = [match.score for match in matches]
    assert scores == sorted(scores, reverse=True)
    assert all(0.6 <= score <= 1 for score in scores)
