"""Text that the engine cannot read."""

import pytest

NAMES = "SELECT name FROM customer"


@pytest.mark.parametrize(
    ("marked", "safe"),
    [
        ("SELECT name«,» FROM customer", NAMES),
        ("SELECT name «FORM» customer", NAMES),
        (f"{NAMES} «WEHRE» id = 1", f"{NAMES} WHERE id = 1"),
        (f"{NAMES} «ORDER» name", f"{NAMES} ORDER BY name"),
        (f"{NAMES} WHERE name = «'O'Brien'»", f"{NAMES} WHERE name = 'O''Brien'"),
        (f"{NAMES} WHERE name = «‘Lan’»", f"{NAMES} WHERE name = 'Lan'"),
        ("SELECT birth«\\»_year FROM customer", "SELECT birth_year FROM customer"),
        (f"«```sql\n»{NAMES};\n```", f"{NAMES};\n"),
        ("SELECT «TOP 3» name FROM customer ORDER BY id;", f"{NAMES} ORDER BY id LIMIT 3;"),
    ],
)
def test_slips_with_one_reading(anywhere, marked, safe):
    if anywhere.engine == "duckdb" and "«,»" in marked:
        marked, safe = marked.replace("«,»", ","), None  # It allows a last comma.
    anywhere.expect(marked, safe=safe)


@pytest.mark.parametrize(
    ("marked", "guess"),
    [
        (f"«Here is the query:\n»{NAMES}", NAMES),
        (f"«Đây là câu truy vấn:\n»{NAMES}", NAMES),
        (f"{NAMES}\n«This query lists all the names.»", NAMES),
        (f"{NAMES};\n\n«It's the list that you want.»", f"{NAMES};\n\n"),
        (f"{NAMES} WHERE name = «'Lan»", f"{NAMES} WHERE name = 'Lan'"),
        (f"{NAMES} WHERE name = «'Lan ORDER BY id»", f"{NAMES} WHERE name = 'Lan' ORDER BY id"),
        ("SELECT COUNT«(»* FROM customer", "SELECT COUNT(*) FROM customer"),
        (f"{NAMES} WHERE id = 1«)»", f"{NAMES} WHERE id = 1"),
        (
            f"{NAMES} WHERE id IN «SELECT» id FROM customer",
            f"{NAMES} WHERE id IN (SELECT id FROM customer)",
        ),
        (
            "SELECT name «COUNT»(*) FROM customer GROUP BY name",
            "SELECT name, COUNT(*) FROM customer GROUP BY name",
        ),
        (f"{NAMES} ORDER BY id «WHERE» id > 1", f"{NAMES} WHERE id > 1 ORDER BY id"),
        (
            f"{NAMES} WHERE id = 1 OR id = 2 «WHERE» id > 1",
            f"{NAMES} WHERE (id = 1 OR id = 2) AND id > 1",
        ),
        (f"{NAMES}\n«SELECT» 1", f"{NAMES};\nSELECT 1"),
    ],
)
def test_slips_that_take_a_guess(anywhere, marked, guess):
    anywhere.expect(marked, guess=guess)


@pytest.mark.parametrize(
    "sql",
    [
        f"{NAMES}\nWHERE id = 1\nALSO city = 'Hà Nội'",
        f"{NAMES}\nWERHE city is not null",
        f"{NAMES} WHERE id >",
        f"{NAMES} WHERE id IN (SELECT id FROM sale WHERE total >",
        "Nothing in here is a query at all",
        "```sql\nDELETE FROM customer;\n```",
        "Run this one next:\nDELETE FROM customer",
        "DELTE FROM customer",
        "WITH old AS (SELECT 1) DELETE FROM customer WHERE nmae = 'x'",
    ],
)
def test_conditions_and_writes_are_never_taken_for_prose(sqlite, sql):
    assert sqlite.session.check(sql)
    assert sqlite.session.fix(sql, guess=True) == sql


def test_what_looks_like_a_parameter_in_prose_is_none(sqlite):
    sqlite.expect(f"{NAMES}\n«Does this query give the names that you want?»", guess=NAMES)
    sqlite.expect(f"{NAMES} «\\end{{code}} Thanks, @lan»", guess=NAMES)


def test_the_engines_objection_lands_on_its_token(anywhere):
    anywhere.expect(f"{NAMES} WHERE id = 1 AND «AND» id > 0 AND id < 9;", code="syntax")


def test_sqlite_lacks_some_standard_syntax(sqlite):
    totals = "(SELECT total FROM sale)"
    sqlite.expect(f"{NAMES} WHERE id «= ANY» {totals}", safe=f"{NAMES} WHERE id IN {totals}")
    sqlite.expect(
        f"{NAMES} WHERE id «> ALL» {totals}",
        guess=f"{NAMES} WHERE id > (SELECT MAX(total) FROM sale)",
    )
    sqlite.expect(f"{NAMES} «FETCH FIRST 2 ROWS ONLY»", safe=f"{NAMES} LIMIT 2")
    sqlite.expect(
        f"{NAMES} WHERE «name ILIKE 'l%'»", safe=f"{NAMES} WHERE LOWER(name) LIKE LOWER('l%')"
    )
    sqlite.expect("SELECT «id::text» FROM sale", guess="SELECT CAST(id AS TEXT) FROM sale")
    sqlite.expect(
        "SELECT «EXTRACT(MONTH FROM sold_on)» FROM sale",
        safe="SELECT CAST(strftime('%m', sold_on) AS INTEGER) FROM sale",
    )
    sqlite.expect(
        f"{NAMES} LIMIT 1 «UNION» {NAMES}", guess=f"SELECT * FROM ({NAMES} LIMIT 1) UNION {NAMES}"
    )


def test_postgres_rounds_a_float_once_it_is_numeric(postgres):
    postgres.expect(
        "SELECT ROUND(total, 1), «ROUND(random() * (total + 1), 2)» FROM sale",
        safe="SELECT ROUND(total, 1), ROUND(CAST(random() * (total + 1) AS NUMERIC), 2) FROM sale",
    )
    assert postgres.session.fix("select round(pi(), 1), round(sqrt(2), 2)") == (
        "select round(cast(pi() as numeric), 1), round(cast(sqrt(2) as numeric), 2)"
    )


def test_postgres_gets_its_own_quotes_and_limits(postgres):
    postgres.expect("SELECT «`unit cost`» FROM «[product]»", safe='SELECT "unit cost" FROM product')
    postgres.expect(f"{NAMES} «LIMIT 20, 10»", safe=f"{NAMES} LIMIT 10 OFFSET 20")
