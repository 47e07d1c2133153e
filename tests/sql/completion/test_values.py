from dataclasses import replace

import pytest

from hoisql.database.catalog import Catalog, Column, Table

WHERE = "SELECT * FROM khach_hang k WHERE "


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("tinh = 'da n¦", "tinh = 'Đà Nẵng'"),
        ("tinh='ĐÀ¦';", "tinh='Đà Nẵng';"),
        ("k.tinh <> 'da¦ nang' AND 1", "k.tinh <> 'Đà Nẵng' AND 1"),
        ("tinh = 'ho chi¦ AND email = 'x'", "tinh = 'TP. Hồ Chí Minh' AND email = 'x'"),
        ("tinh = 'hue¦ AND email = '-'", "tinh = 'Huế' AND email = '-'"),
        ("tinh = 'hue¦\r\nAND email = ''", "tinh = 'Huế'\r\nAND email = ''"),
        ("tinh = N'hue¦'", "tinh = 'Huế'"),
        ('tinh = "hue¦"', "tinh = 'Huế'"),
        ("tinh = hue¦", "tinh = 'Huế'"),
        ("'hue¦' = tinh", "'Huế' = tinh"),
        ("tinh NOT IN ('Hà Nội', 'ha¦')", "tinh NOT IN ('Hà Nội', 'Hải Phòng')"),
        ("tinh IN ('hue¦", "tinh IN ('Huế'"),
        ("tinh IS NOT DISTINCT FROM 'hue¦'", "tinh IS NOT DISTINCT FROM 'Huế'"),
        ("tinh NOT LIKE '%nang¦%'", "tinh NOT LIKE '%Đà Nẵng%'"),
        ("tinh LIKE 'hue¦%'", "tinh LIKE 'Huế%'"),
        ("tinh COLLATE NOCASE = 'hue¦'", "tinh COLLATE NOCASE = 'Huế'"),
        ("LOWER(tinh) = 'da n¦'", "LOWER(tinh) = 'Đà nẵng'"),  # SQLite lowers only ASCII.
        ("CASE tinh WHEN 'x' THEN 1 WHEN 'hue¦", "CASE tinh WHEN 'x' THEN 1 WHEN 'Huế'"),
        ("EXISTS (SELECT 1 WHERE tinh = 'hue¦')", "EXISTS (SELECT 1 WHERE tinh = 'Huế')"),
    ],
)
def test_the_stored_spelling_replaces_what_is_typed(editor, before, after):
    assert editor.accept(WHERE + before) == WHERE + after


@pytest.mark.parametrize(
    "statement",
    [
        "SELECT CASE WHEN tinh = 'hue¦ FROM khach_hang",
        "WITH t AS (SELECT tinh AS noi FROM khach_hang) SELECT * FROM t WHERE noi = 'hue¦'",
        "UPDATE khach_hang SET tinh = 'hue¦'",
        "INSERT INTO khach_hang (ho_ten, tinh) VALUES ('a', 'b'), ('c', 'hue¦')",
        "INSERT INTO khach_hang VALUES (1, 'a', 'hue¦",
    ],
)
def test_other_places_for_a_value(editor, statement):
    assert editor.offers(statement) == ["'Huế'"]


def test_a_short_list_is_offered_before_any_quote_and_a_long_one_is_not(editor):
    assert editor.offers(WHERE + "gioi_tinh = ¦")[:2] == ["'Nam'", "'Nữ'"]
    assert editor.offers(WHERE + "ho_ten = ¦", "value") == []
    assert editor.offers(WHERE + "ho_ten = '¦'", "value")


@pytest.mark.parametrize(
    "condition",
    ["tinh = 'Huế'¦", "tinh || 'hue¦'", "khong_co = 'hue¦'", "LENGTH(tinh) = 'hue¦'", "id = '¦'"],
)
def test_no_values_without_a_text_column_to_compare_with(editor, condition):
    assert editor.offers(WHERE + condition, "value") == []


@pytest.mark.parametrize(
    "statement",
    [
        "SELECT * FROM nhan_vien WHERE mat_khau = '¦'",
        "SELECT * FROM nhan_vien WHERE mat_khau = not¦",
        "SELECT * FROM (SELECT mat_khau AS x FROM nhan_vien) WHERE x LIKE 'n¦",
    ],
)
def test_a_sensitive_column_offers_no_values(editor, statement):
    assert editor.offers(statement, "value") == []


def test_an_enum_needs_no_index_unless_it_is_sensitive(editor):
    mood = Column("mood", "mood", "text", enum_values=("vui", "buồn"))
    columns = (mood, replace(mood, name="pin", sensitive=True))
    postgres = editor.speaking("postgres")
    postgres.catalog = Catalog("postgres", (Table("t", "public", "t", columns),))
    assert postgres.offers("SELECT * FROM t WHERE mood = 'buo¦'") == ["'buồn'"]
    assert postgres.hover("SELECT ¦mood FROM t").values == ("vui", "buồn")
    assert postgres.offers("SELECT * FROM t WHERE pin = '¦'") == []
    assert postgres.hover("SELECT ¦pin FROM t").values == ()


def test_names_are_completed_before_there_is_an_index(editor_on):
    editor = editor_on("CREATE TABLE t (city TEXT); INSERT INTO t VALUES ('Huế')", indexed=False)
    assert editor.offers("SELECT * FROM t WHERE city = '¦'") == []
    assert editor.offers("SELECT * FROM t WHERE ci¦") == ["city"]
