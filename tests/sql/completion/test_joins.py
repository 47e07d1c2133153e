import pytest

FROM = "SELECT * FROM "


@pytest.mark.parametrize(
    ("statement", "best"),
    [
        ("khach_hang k JOIN ¦", "don_hang dh ON dh.khach_hang_id = k.id"),
        ("danh_muc LEFT JOIN ¦", "san_pham ON san_pham.danh_muc_id = danh_muc.id"),
        ("don_hang d JOIN nh¦ WHERE 1", "nhan_vien nv ON nv.id = d.nhan_vien_id"),
        ("don_hang nv JOIN nh¦", "nhan_vien nv2 ON nv2.id = nv.nhan_vien_id"),
        ("nhan_vien JOIN nhan¦", "nhan_vien nv ON nv.id = nhan_vien.quan_ly_id"),
        ("khach_hang k JOIN don_hang d ¦", "ON d.khach_hang_id = k.id"),
        ("khach_hang k JOIN don_hang d ON ¦", "d.khach_hang_id = k.id"),
        ("khach_hang k JOIN don_hang d ON ¦ LEFT JOIN x", "d.khach_hang_id = k.id"),
        ("(SELECT khach_hang_id AS ma FROM don_hang) t JOIN khach_hang k ON ¦", "k.id = t.ma"),
    ],
)
def test_a_join_along_a_key_comes_first(editor, statement, best):
    first = editor.complete(FROM + statement)[0]
    assert (first.kind, first.insert) == ("join", best)


@pytest.mark.parametrize(
    "statement",
    [
        "khach_hang k JOIN ¦ d ON d.id = k.id",
        "khach_hang k JOIN don¦ ON 1",
        "khach_hang k CROSS JOIN ¦",
        "khach_hang k NATURAL LEFT JOIN don_hang d ¦",
        "khach_hang k JOIN don_hang d ON ¦ = k.id",
        "khach_hang k JOIN danh_muc d ON ¦",
        "(SELECT tinh FROM khach_hang) t JOIN ¦",
        "khach_hang k WHERE 1 jo¦",
    ],
)
def test_no_join_where_it_would_not_fit(editor, statement):
    assert editor.offers(FROM + statement, "join") == []


def test_typing_the_keyword_offers_whole_clauses_in_the_statements_case(editor):
    assert editor.offers("select * from danh_muc d left jo¦") == [
        "join",
        "join san_pham sp on sp.danh_muc_id = d.id",
    ]


def test_a_table_already_joined_is_not_offered_again(editor):
    offers = editor.offers(
        FROM + "danh_muc d JOIN san_pham s ON s.danh_muc_id = d.id JOIN ¦", "join"
    )
    assert {offer.split()[0] for offer in offers} == {
        "nha_cung_cap",
        "chi_tiet_don_hang",
        "danh_gia",
    }


def test_the_alias_that_the_select_list_waits_for_is_used(editor):
    assert editor.offers("SELECT d.tong_tien FROM khach_hang k JOIN don¦")[0].startswith(
        "don_hang d ON"
    )


def test_a_distant_table_is_offered_by_two_routes_after_its_bare_name(editor):
    statement = FROM + "khach_hang k LEFT JOIN san_p¦"
    assert [found.label for found in editor.complete(statement)] == [
        "san_pham",
        "danh_gia → san_pham",
        "don_hang → chi_tiet_don_hang → san_pham",
    ]
    for sql in editor.outcomes(statement, "join"):
        assert sql.count("LEFT JOIN") == sql.count("JOIN")
        assert editor.database.run(sql).rows


def test_two_keys_to_one_table_and_an_alias_that_would_be_a_keyword(editor_on):
    editor = editor_on("""
        CREATE TABLE air_strip (code TEXT PRIMARY KEY);
        CREATE TABLE trip (origin TEXT REFERENCES air_strip, goal TEXT REFERENCES air_strip);
    """)
    assert sorted(editor.offers(FROM + "trip t JOIN ¦", "join")) == [
        "air_strip as2 ON as2.code = t.goal",
        "air_strip as2 ON as2.code = t.origin",
    ]


def test_keys_that_are_only_implied_by_names(editor_on):
    editor = editor_on("""
        CREATE TABLE customers (id INTEGER PRIMARY KEY);
        CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER);
    """)
    assert editor.offers(FROM + "orders o JOIN ¦")[0] == "customers c ON c.id = o.customer_id"


def test_every_join_offered_on_the_shop_runs(editor):
    for table in editor.catalog.tables:
        outcomes = editor.outcomes(f"SELECT COUNT(*) FROM {table.name} x JOIN ¦", "join")
        assert outcomes
        for sql in outcomes:
            assert editor.database.run(sql).rows[0][0] > 0, sql
