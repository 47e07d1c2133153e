import pytest

from hoisql.models.names import KnownNames

NAMES = KnownNames({"shop.City": ["id", "Name"], "person": ["id", "city_id", "age"]})


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT c.name, COUNT(*) AS n FROM city AS c JOIN person p ON p.city_id = c.id ORDER BY n",
        "SELECT strftime('%Y', age), CAST(age AS REAL) FROM shop.city, person WHERE id = 'a b'",
        "WITH old AS (SELECT age FROM person), young AS (SELECT 1) SELECT o.age FROM old o, young",
        "SELECT AVG(n) FROM (SELECT COUNT(*) n FROM person GROUP BY city_id) counts",
    ],
)
def test_a_right_query_has_no_unknown_name_when_it_is_whole(sql):
    assert NAMES.count_unknown(sql, finished=True) == 0


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("SELECT ag", 0),
        ("SELECT salary FROM", 1),
        ("SELECT p.city_", 0),
        ("SELECT p.sal", 1),
        ("SELECT x.name, x.age FROM", 1),
        ("SELECT id FROM pers", 0),
        ("SELECT id FROM peo", 1),
        ("SELECT p.name FROM person p WHERE", 1),
        ("SELECT id FROM person WHERE age = 'unfinished te", 0),
    ],
)
def test_a_query_that_is_being_written(text, unknown):
    assert NAMES.count_unknown(text, finished=False) == unknown
