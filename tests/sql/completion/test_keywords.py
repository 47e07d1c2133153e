import pytest

FROM = "SELECT * FROM khach_hang "


@pytest.mark.parametrize(
    ("statement", "best"),
    [
        ("¦", "SELECT"),
        ("sel¦", "SELECT"),
        ("SELECT * ¦", "FROM"),
        ("select id fr¦", "from"),
        ("SELECT cou¦ FROM khach_hang", "COUNT"),
        ("SELECT COUNT(dis¦", "DISTINCT"),
        ("SELECT CASE WHEN id > 1 ¦", "THEN"),
        ("SELECT RANK() OVER (par¦", "PARTITION BY"),
        ("WITH t AS (¦", "SELECT"),
        ("WITH t AS (SELECT 1) ¦", "SELECT"),
        ("SELECT * FROM (¦", "SELECT"),
        ("SELECT 1 UNION ¦", "SELECT"),
        (FROM + "k ¦", "WHERE"),
        (FROM + "LEFT ¦", "JOIN"),
        (FROM + "gr¦", "GROUP BY"),
        (FROM + "ORDER ¦", "BY"),
        (FROM + "ORDER BY id ¦", "DESC"),
        (FROM + "WHERE id = 1 ¦", "AND"),
        (FROM + "WHERE id = ? ¦", "AND"),
        (FROM + "WHERE email IS ¦", "NULL"),
        (FROM + "WHERE email IS NOT ¦", "NULL"),
        (FROM + "WHERE email NOT l¦", "LIKE"),
        (FROM + "WHERE id IN (sel¦", "SELECT"),
        (FROM + "GROUP BY tinh ¦", "HAVING"),
    ],
)
def test_the_keyword_that_fits_comes_first(editor, statement, best):
    assert editor.offers(statement)[0] == best


def test_each_dialect_gets_its_own_words(editor):
    postgres = editor.speaking("postgres")
    assert editor.offers("SELECT strf¦") == ["STRFTIME"]
    assert postgres.offers("SELECT strf¦") == []
    assert editor.offers(FROM + "WHERE tinh il¦") == []
    assert postgres.offers(FROM + "WHERE tinh il¦") == ["ILIKE"]
