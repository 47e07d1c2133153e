import pytest


def test_a_column(editor):
    text = "SELECT k.gioi_tinh FROM khach_hang k"
    found = editor.hover(text.replace("_tinh", "¦_tinh"))
    assert text[found.start : found.end] == "gioi_tinh"
    assert (found.title, found.type) == ("khach_hang.gioi_tinh", "TEXT NOT NULL")
    assert (found.values, found.more_values) == (("Nam", "Nữ"), False)
    assert editor.hover("SELECT ¦tinh FROM khach_hang").more_values


def test_a_table(editor):
    found = editor.hover("SELECT * FROM ¦danh_muc")
    assert (found.title, found.type) == ("danh_muc", "TABLE")
    assert found.columns == (("id", "INTEGER"), ("ten_danh_muc", "TEXT"))
    assert found.keys == ("PRIMARY KEY (id)", "san_pham.danh_muc_id → danh_muc.id")


def test_a_column_shows_only_its_own_keys(editor):
    assert editor.hover("SELECT ¦san_pham_id FROM chi_tiet_don_hang").keys == (
        "PRIMARY KEY (don_hang_id, san_pham_id)",
        "chi_tiet_don_hang.san_pham_id → san_pham.id",
    )
    assert editor.hover("SELECT ¦so_luong FROM chi_tiet_don_hang").keys == ()


@pytest.mark.parametrize(
    ("statement", "title"),
    [
        ("SELECT ¦k.id FROM khach_hang k", "khach_hang"),
        ("SELECT 1 FROM khach_hang AS ¦k", "khach_hang"),
        ("SELECT ¦khach_hang.id", "khach_hang"),
        ('SELECT "TI¦NH", FROM khach_hang WHERE (', "khach_hang.tinh"),
        ("SELECT ¦luong FROM don_hang JOIN nhan_vien", "nhan_vien.luong"),
        ("SELECT (SELECT ¦id FROM danh_muc) FROM san_pham", "danh_muc.id"),
        ("SELECT (SELECT ¦gia_ban FROM danh_muc) FROM san_pham", "san_pham.gia_ban"),
        ("SELECT ¦x FROM (SELECT tinh AS x FROM khach_hang)", "khach_hang.tinh"),
        ("SELECT tinh AS id FROM khach_hang ORDER BY ¦id", "khach_hang.tinh"),
        ("SELECT tinh AS id FROM khach_hang WHERE ¦id = 1", "khach_hang.id"),
        ("SELECT ¦id FROM danh_muc JOIN san_pham USING (id)", "danh_muc.id"),
        ("WITH ¦t AS (SELECT 1 AS a) SELECT 1", "t"),
        ("WITH t AS (SELECT 1 AS a) SELECT ¦u.a FROM t u", "t"),
        ("UPDATE khach_hang SET ¦tinh = 'x'", "khach_hang.tinh"),
        ("INSERT INTO khach_hang (¦tinh) VALUES ('x')", "khach_hang.tinh"),
    ],
)
def test_what_a_name_means(editor, statement, title):
    assert editor.hover(statement).title == title


def test_a_computed_column_shows_its_expression(editor):
    found = editor.hover("SELECT ¦tong FROM (SELECT SUM(luong) * 12 AS tong FROM nhan_vien)")
    assert (found.title, found.comment) == ("tong", "SUM(luong) * 12")


def test_a_sensitive_column_shows_no_values(editor):
    found = editor.hover("SELECT ¦x FROM (SELECT mat_khau AS x FROM nhan_vien)")
    assert (found.title, found.values, found.more_values) == ("nhan_vien.mat_khau", (), False)


@pytest.mark.parametrize(
    "statement",
    [
        "¦SELECT id FROM khach_hang",
        "SELECT ¦id FROM khach_hang, don_hang",
        "SELECT ¦nope FROM khach_hang",
        "SELECT * FROM ¦nope",
        "SELECT '¦tinh' FROM khach_hang",
        "SELECT 1 FROM khach_hang -- ¦tinh",
        "SELECT :¦tinh FROM khach_hang",
        "SELECT ¦tinh(1) FROM khach_hang",
        "SELECT id FROM khach_hang¦",
    ],
)
def test_nothing_is_said_about_what_is_unknown_ambiguous_or_no_name(editor, statement):
    assert editor.hover(statement) is None
