import unicodedata

import pytest

from hoisql.database.catalog import Catalog, Column, Table

CATEGORY = ["id", "ten_danh_muc"]


@pytest.mark.parametrize(
    "statement",
    [
        "SELECT ¦ FROM danh_muc",
        "SELECT ¦FROM danh_muc",
        "SELECT DISTINCT ¦ FROM danh_muc",
        "SELECT COUNT(¦ FROM danh_muc",
        "SELECT ROUND(AVG(¦ FROM danh_muc WHERE",
        "SELECT 2 * ¦, FROM danh_muc",
        "SELECT EXTRACT(YEAR FROM ¦) FROM danh_muc",
        "SELECT RANK() OVER (ORDER BY ¦) FROM danh_muc",
        "SELECT COUNT(*) FILTER (WHERE ¦) FROM danh_muc",
        "SELECT * FROM danh_muc WHERE 1 IS DISTINCT FROM ¦",
        "SELECT * FROM danh_muc WHERE (1 = 1 AND (NOT ¦",
        "SELECT * FROM danh_muc -- it's (open\r\nWHERE ¦",
        "SELECT '😀; FROM don_hang', ¦ FROM danh_muc",
        "SELECT d.¦ FROM danh_muc d JOIN san_pham s",
        "SELECT s., d.¦ FROM san_pham s, danh_muc AS d",
        "SELECT D.¦ FROM (san_pham s JOIN DANH_MUC d ON 1)",
        'SELECT "d d".¦ FROM [danh_muc] "d d"',
        "SELECT danh_muc.¦ FROM main.danh_muc",
        "SELECT d.¦ FROM {{ ref('x') }} x JOIN danh_muc d ON x.a = :a",
        "SELECT * FROM san_pham s JOIN don_hang h ON 1, danh_muc d WHERE d.¦",
        "SELECT * FROM danh_muc d WHERE EXISTS (SELECT 1 FROM san_pham WHERE d.¦",
        "SELECT * FROM san_pham d WHERE id IN (SELECT d.¦ FROM danh_muc d)",
        "SELECT * FROM san_pham, (SELECT COUNT(¦ FROM danh_muc) x",
        "SELECT id FROM san_pham UNION ALL SELECT ¦ FROM danh_muc",
        "(SELECT id FROM san_pham) UNION (SELECT ¦ FROM danh_muc)",
        "SELECT x.¦ FROM (SELECT * FROM danh_muc) x",
        "SELECT x.¦ FROM ((SELECT * FROM danh_muc) UNION (SELECT 1, 2)) x",
        "SELECT ¦ FROM (SELECT d.* FROM danh_muc d, san_pham s)",
        "WITH a AS (SELECT * FROM danh_muc), b AS (SELECT * FROM a) SELECT ¦ FROM b",
        "WITH danh_muc AS (SELECT * FROM danh_muc) SELECT ¦ FROM danh_muc",
        "WITH a AS (SELECT ¦ FROM danh_muc), danh_muc AS (SELECT 1 AS x) SELECT 1",
        "WITH RECURSIVE r AS (SELECT * FROM danh_muc UNION SELECT r.¦ FROM r) SELECT 1",
        "EXPLAIN SELECT ¦ FROM danh_muc",
        "CREATE VIEW v AS SELECT ¦ FROM danh_muc",
        "CREATE TABLE t AS WITH a AS (SELECT * FROM danh_muc) SELECT ¦ FROM a",
        "INSERT INTO san_pham (id) SELECT ¦ FROM danh_muc",
        "INSERT INTO danh_muc (¦",
        "UPDATE danh_muc SET ¦",
        "UPDATE danh_muc SET id = ¦",
        "DELETE FROM danh_muc WHERE ¦",
        "DELETE FROM danh_muc RETURNING ¦",
        "DELETE FROM san_pham USING danh_muc d WHERE d.¦",
        "CREATE TRIGGER t DELETE ON x BEGIN DELETE FROM san_pham; SELECT ¦ FROM danh_muc; END",
        "FROM danh_muc SELECT ¦",
        "SELECT danh_muc.¦",
        "SELECT dm.¦",
    ],
)
def test_the_columns_in_scope(editor, statement):
    assert editor.offers(statement, "column") == CATEGORY


@pytest.mark.parametrize(
    ("statement", "columns"),
    [
        (
            "SELECT t.¦ FROM (SELECT tinh, COUNT(*) n, 1 + id, id AS ma FROM khach_hang) t",
            "tinh n ma",
        ),
        ("SELECT t.¦ FROM (SELECT CASE WHEN 1 THEN 2 END loai, 'x' chu) t", "loai chu"),
        ("WITH t (a, b) AS (SELECT 1, 2) SELECT ¦ FROM t", "a b"),
        ("SELECT v.¦ FROM (VALUES (1, 2)) AS v (a, b)", "a b"),
        ("SELECT u.¦ FROM UNNEST(x) WITH ORDINALITY AS u (a, n)", "a n"),
        ("SELECT x.¦ FROM danh_muc d, LATERAL (SELECT d.*) x", "id ten_danh_muc"),
        ("SELECT * FROM danh_muc d, (SELECT d.¦ FROM san_pham) x", ""),
        ("SELECT * FROM danh_muc d JOIN san_pham s ON tong¦ JOIN don_hang h", ""),
        ("SELECT x.¦ FROM danh_muc d", ""),
        ("SELECT * FROM danh_gia JOIN don_hang USING (¦)", "id khach_hang_id"),
        ("INSERT INTO danh_muc (id, ¦)", "ten_danh_muc"),
        ("UPDATE danh_muc SET id = 1, ¦", "ten_danh_muc"),
    ],
)
def test_derived_and_hidden_columns(editor, statement, columns):
    assert editor.offers(statement, "column") == columns.split()


@pytest.mark.parametrize(
    ("statement", "best"),
    [
        ("SELECT ho¦ FROM khach_hang k JOIN don_hang d", "k.ho_ten"),
        ("SELECT k¦ FROM khach_hang k JOIN don_hang d", "k"),
        ("SELECT * FROM khach_hang WHERE EXISTS (SELECT ho_t¦ FROM don_hang)", "khach_hang.ho_ten"),
        ("SELECT tinh¦ FROM khach_hang", "tinh"),
        ("SELECT sinh¦ FROM khach_hang", "ngay_sinh"),
        ("SELECT NgayDang¦ FROM khach_hang", "ngay_dang_ky"),
        ("SELECT họ¦ FROM khach_hang", "ho_ten"),
        (unicodedata.normalize("NFD", "SELECT tỉn¦ FROM khach_hang"), "tinh"),
        ("SELECT gia_b¦", "gia_ban"),
        ("SELECT t1.gia_b¦", "gia_ban"),
        ("SELECT COUNT(*) AS n, k.tinh FROM khach_hang k GROUP BY ¦", "k.tinh"),
        ("SELECT COUNT(*) AS n, tinh FROM khach_hang GROUP BY tinh ORDER BY ¦", "n"),
        ("SELECT * FROM khach_hang k JOIN don_hang d ON k.id = d.¦", "khach_hang_id"),
        ("SELECT * FROM don_hang d, khach_hang k WHERE d.khach_hang_id = ¦", "k.id"),
        ("SELECT * FROM kh¦", "khach_hang"),
        ("SELECT * FROM ctdh¦", "chi_tiet_don_hang"),
        ("SELECT ho_ten, luong FROM ¦", "nhan_vien"),
        ("SELECT k.ho_ten FROM ¦", "khach_hang k"),
        ("SELECT * FROM danh_muc, ¦", "san_pham"),
        ("WITH top AS (SELECT 1) SELECT * FROM ¦", "top"),
        ("INSERT INTO nhan¦", "nhan_vien"),
        ("UPDATE cua¦", "cua_hang"),
        ("DROP TABLE IF EXISTS cua¦", "cua_hang"),
        ("DESCRIBE cua¦", "cua_hang"),
    ],
)
def test_the_likeliest_name_comes_first(editor, statement, best):
    assert editor.offers(statement)[0] == best


def test_an_output_alias_is_offered_only_where_the_engine_takes_one(editor):
    having = "SELECT COUNT(*) AS dem FROM khach_hang HAVING dem¦"
    assert editor.offers(having) == ["dem"]
    assert editor.speaking("postgres").offers(having) == []
    assert editor.offers("SELECT id AS dem FROM khach_hang WHERE dem¦") == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("SELECT ho¦_tn FROM khach_hang", "SELECT ho_ten FROM khach_hang"),
        ('SELECT "ho¦" FROM khach_hang', 'SELECT "ho_ten" FROM khach_hang'),
        ('SELECT k."ho¦ FROM khach_hang k', 'SELECT k."ho_ten" FROM khach_hang k'),
    ],
)
def test_what_is_replaced(editor, before, after):
    assert editor.accept(before) == after


@pytest.mark.parametrize(
    "statement",
    [
        "SELECT * FROM khach_hang -- ¦",
        "SELECT * FROM khach_hang -- t¦ and more",
        "SELECT /* ¦ */ 1 FROM khach_hang",
        "SELECT 'ti¦' FROM khach_hang",
        "SELECT 1¦ FROM khach_hang",
        "SELECT 1.¦ FROM khach_hang",
        "SELECT id AS ¦ FROM khach_hang",
        "SELECT id::t¦ FROM khach_hang",
        "SELECT * FROM khach_hang WHERE tinh = :t¦",
        "SELECT * FROM khach_hang WHERE tinh = {{ t¦ }}",
        "SELECT * FROM khach_hang o¦",
        "SELECT * FROM khach_hang LIMIT ¦",
        "CREATE TABLE kh¦",
        "CREATE TABLE t (id IN¦",
        "WITH t (¦",
    ],
)
def test_silence_where_no_name_belongs(editor, statement):
    assert editor.offers(statement) == []


def test_tables_of_other_schemas(editor):
    column = (Column("Total", "numeric", "number"),)
    tables = (
        Table("sales.Orders", "sales", "Orders", column),
        Table("orders", "public", "orders", (Column("id", "int", "number"),)),
        Table("Orders", "public", "Orders", column),
    )
    postgres = editor.speaking("postgres")
    postgres.catalog = Catalog("postgres", tables)
    assert postgres.offers("SELECT * FROM ord¦") == ["orders", '"Orders"', 'sales."Orders"']
    assert postgres.offers("SELECT * FROM sal¦") == ["sales"]
    assert postgres.offers("SELECT * FROM sales.¦") == ['"Orders"']
    assert postgres.offers('SELECT o.¦ FROM sales."Orders" o') == ['"Total"']
    assert postgres.offers("SELECT o.¦ FROM Orders o") == ["id"]
    assert postgres.offers("SELECT t.¦ FROM (SELECT 1 AS One) t") == ["one"]
