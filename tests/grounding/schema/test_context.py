"""Descriptions and the glossary."""

import unicodedata

import pytest

from hoisql import HoiSQLError
from hoisql.database.catalog import Catalog, Column, Table
from hoisql.grounding.descriptions import Described, read_descriptions
from hoisql.grounding.glossary import Glossary
from hoisql.grounding.render import render_schema

CSV = """original_column_name,column_name,column_description,data_format,value_description
f1,f1,,text,
f2,lương,"Tiền công mỗi tháng, trước thuế",real,VND
"""
CATALOG = Catalog(
    "sqlite",
    (
        Table(
            "t1",
            "main",
            "t1",
            (Column("f1", "TEXT", "text", comment="Mã"), Column("f2", "REAL", "number")),
        ),
    ),
)
GLOSSARY = """# Our terms
doanh thu, revenue = SUM(tong_tien) of đơn thành công
doanh thu thuần = doanh thu
    less refunds
đơn thành công: trang_thai = 'da giao'
bán = sold

[other]
bán = something else
"""
AS_SAVED = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "nfd": lambda text: unicodedata.normalize("NFD", text).encode(),
    "title": lambda text: f"Data dictionary\n\n{text}\n\n".encode(),
}


def described(tmp_path, content, name="t1.csv"):
    (tmp_path / name).write_bytes(content)
    return read_descriptions(CATALOG, [tmp_path / name])["t1"]


def applying(tmp_path, question, content=GLOSSARY, save=str.encode):
    (tmp_path / "glossary.txt").write_bytes(save(content))
    return list(map(str, Glossary(tmp_path / "glossary.txt", "shop").applying_to(question)))


@pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)
def test_description_files_as_people_save_them(tmp_path, save):
    assert described(tmp_path, save(CSV), "T1.CSV") == {
        "f1": Described("Mã"),
        "f2": Described("lương. Tiền công mỗi tháng, trước thuế. VND", "lương"),
    }


def test_another_separator_and_other_headings(tmp_path):
    found = described(tmp_path, "Mô tả;Tên cột\nGiá, đã có thuế; F2 ".encode())
    assert found["f2"].text == "Giá, đã có thuế"


def test_a_stray_byte_is_dropped(tmp_path):
    assert described(tmp_path, CSV.encode().replace(b"VND", b"\x95VND"))["f2"].text.endswith(
        ". VND"
    )


@pytest.mark.parametrize(
    ("content", "cause"), [(CSV.encode("utf-16"), "not UTF-8"), (b"f1,a code\n", "no header row")]
)
def test_an_unreadable_description_file_is_named(tmp_path, content, cause):
    with pytest.raises(HoiSQLError, match=rf"t1\.csv.*{cause}"):
        described(tmp_path, content)


def test_descriptions_find_columns_whose_names_say_nothing(database, workspace):
    session = database("CREATE TABLE t0 (f1 TEXT, f2 REAL); CREATE TABLE t1 (f1 TEXT, f2 REAL)")
    assert not session.ground("average salary").links
    (workspace / "database_description").mkdir()
    (workspace / "database_description/t1.csv").write_text(CSV, encoding="utf-8")
    for question in "average salary", "ai phải nộp thuế":
        grounding = session.ground(question)
        assert grounding.columns[0] == ("t1", "f2")
    assert "trước thuế" in render_schema(grounding, session.catalog(), session.values)


@pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)
def test_a_term_brings_the_terms_of_its_definition(tmp_path, save):
    assert applying(tmp_path, "DOANH THU THUAN nam nay", save=save) == [
        "doanh thu thuần = doanh thu less refunds",
        "doanh thu, revenue = SUM(tong_tien) of đơn thành công",
        "đơn thành công = trang_thai = 'da giao'",
    ]


@pytest.mark.parametrize(
    ("question", "count"), [("revenues", 2), ("ban", 1), ("bán", 1), ("bàn", 0), ("bank", 0)]
)
def test_terms_are_whole_words_and_typed_accents_decide(tmp_path, question, count):
    found = applying(tmp_path, question)
    assert len(found) == count
    assert "bán = something else" not in found


def test_a_line_that_defines_nothing_is_named(tmp_path):
    with pytest.raises(HoiSQLError, match="line 2"):
        applying(tmp_path, "anything", "a = b\nlãi là giá trừ vốn\n")


def test_the_glossary_works_as_evidence(shop, workspace):
    assert shop.ground("ai là cá mập").evidence == []
    entry = "cá mập = khach_hang with hang_thanh_vien = 'kim cuong'"
    (workspace / "hoisql-glossary.txt").write_text(entry, encoding="utf-8")
    grounding = shop.ground("ai la ca map", evidence="newest first")
    assert grounding.evidence == ["newest first", entry]
    assert grounding.columns[0] == ("khach_hang", "hang_thanh_vien")
    assert grounding.values[0].value == "Kim cương"
