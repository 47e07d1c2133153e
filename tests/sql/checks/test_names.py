"""Unknown and ambiguous tables, columns, aliases and functions."""

import pytest

JOIN = "FROM customer c JOIN sale s ON s.customer_id = c.id"


def test_all_problems_of_a_statement_show_at_once(anywhere):
    anywhere.expect(
        f"SELECT «nmae», c.«total», «id» {JOIN} WHERE s.«stauts» = 'paid' AND ‹city = NULL›",
        safe=f"SELECT name, s.total, id {JOIN} WHERE s.status = 'paid' AND city IS NULL",
        guess=f"SELECT name, s.total, c.id {JOIN} WHERE s.status = 'paid' AND city IS NULL",
    )


def test_names_are_checked_behind_a_slip_of_syntax(anywhere):
    anywhere.expect(
        "«SELCT» «nmae» FROM customer WHERE «cty» = 'Hà Nội'",
        safe="SELECT name FROM customer WHERE city = 'Hà Nội'",
    )


@pytest.mark.parametrize(
    ("marked", "safe"),
    [
        ("SELECT «BirthYear» FROM customer", "SELECT birth_year FROM customer"),
        (
            "SELECT customers.name FROM «customers» -- keep me",
            "SELECT customer.name FROM customer -- keep me",
        ),
        ("SELECT «customer».name FROM customer AS c", "SELECT c.name FROM customer AS c"),
        (f"SELECT «x».total {JOIN}", f"SELECT s.total {JOIN}"),
        (
            "WITH best AS (SELECT 1 AS n) SELECT n FROM «bests»",
            "WITH best AS (SELECT 1 AS n) SELECT n FROM best",
        ),
        ("SELECT «cuont»(id) FROM sale", "SELECT count(id) FROM sale"),
    ],
)
def test_the_only_reading_is_safe(anywhere, marked, safe):
    anywhere.expect(marked, safe=safe)


@pytest.mark.parametrize(
    ("marked", "guess"),
    [
        ("SELECT «address2» FROM Staff", "SELECT address1 FROM Staff"),
        ("SELECT «customer_name» FROM customer", "SELECT name FROM customer"),
        ("SELECT ten FROM «khach_hang»", "SELECT name FROM customer"),
        ("SELECT «ten», «nam_sinh» FROM customer", "SELECT name, birth_year FROM customer"),
        ("SELECT «birth» year FROM customer", "SELECT birth_year FROM customer"),
        ("SELECT «country_code» FROM country", "SELECT code FROM country"),
        ("SELECT «country» FROM country", "SELECT name FROM country"),
        (
            "SELECT id FROM sale WHERE «condition» = 'paid'",
            "SELECT id FROM sale WHERE status = 'paid'",
        ),
        ("SELECT title FROM «goods»", "SELECT title FROM product"),
        ("SELECT MAX(«price»)", "SELECT MAX(price) FROM product"),
        (
            "SELECT t.«city» FROM (SELECT name FROM customer) t",
            "SELECT t.city FROM (SELECT name, customer.city FROM customer) t",
        ),
    ],
)
def test_a_likely_name_is_a_guess(sqlite, marked, guess):
    sqlite.expect(marked, guess=guess)


@pytest.mark.parametrize(
    ("marked", "guess"),
    [
        (
            "SELECT «name», id FROM sale WHERE total > 5",
            "SELECT customer.name, sale.id FROM sale"
            " JOIN customer ON sale.customer_id = customer.id"
            " WHERE total > 5",
        ),
        (
            "select *\r\n  from sale s\r\n where «title» = 'Coffee'",
            "select s.*\r\n  from sale s\r\n  join sale_line on s.id = sale_line.sale_id\r\n"
            "  join product on sale_line.product_id = product.id\r\n"
            " where product.title = 'Coffee'",
        ),
        (
            "SELECT «k».population, c.city FROM customer c",
            "SELECT k.population, c.city FROM customer c JOIN country k ON c.country_code = k.code",
        ),
        (
            "SELECT city, «quantity» FROM customer c LEFT JOIN sale s ON s.customer_id = c.id",
            "SELECT city, sale_line.quantity FROM customer c LEFT"
            " JOIN sale s ON s.customer_id = c.id"
            " LEFT JOIN sale_line ON s.id = sale_line.sale_id",
        ),
        (
            "SELECT title FROM sale s JOIN product p ON s.«product_id» = p.id",
            "SELECT title FROM sale s JOIN sale_line ON s.id = sale_line.sale_id"
            " JOIN product p ON sale_line.product_id = p.id",
        ),
        (
            "SELECT name FROM customer WHERE «status» <> 'refunded'",
            "SELECT name FROM customer WHERE NOT EXISTS (SELECT 1 FROM sale"
            " WHERE customer.id = sale.customer_id AND sale.status = 'refunded')",
        ),
        (
            "SELECT name FROM customer WHERE «sold_on» IS NULL",
            "SELECT name FROM customer LEFT JOIN sale ON customer.id = sale.customer_id"
            " WHERE sale.sold_on IS NULL",
        ),
        (
            "SELECT name FROM customer WHERE «total» > 20 AND «total» < 60",
            "SELECT name FROM customer JOIN sale ON customer.id = sale.customer_id"
            " WHERE sale.total > 20 AND total < 60",
        ),
        (
            "SELECT c.id FROM customer c JOIN «city» t ON c.city = t.id WHERE t.name = 'Hà Nội'",
            "SELECT c.id FROM customer c WHERE c.city = 'Hà Nội'",
        ),
    ],
)
def test_a_missing_table_comes_in_along_its_keys(sqlite, marked, guess):
    sqlite.expect(marked, guess=guess)


@pytest.mark.parametrize(
    "marked",
    [
        "SELECT name, «wingspan» FROM customer",
        "SELECT name FROM customer WHERE «wingspan» > 2",
        "SELECT * FROM «zebra»",
        "SELECT «frobnicate»(id) FROM customer",
    ],
)
def test_nothing_is_dropped_to_make_a_query_run(anywhere, marked):
    anywhere.expect(marked)


def test_an_ambiguous_column_is_safe_to_qualify_only_if_the_choices_are_equal(anywhere):
    tables = "FROM sale_line a {} sale_line b ON a.sale_id = b.sale_id"
    inner, outer = tables.format("JOIN"), tables.format("LEFT JOIN")
    anywhere.expect(f"SELECT «sale_id» {inner}", safe=f"SELECT a.sale_id {inner}")
    anywhere.expect(f"SELECT «sale_id» {outer}", guess=f"SELECT a.sale_id {outer}")


def test_an_ambiguous_column_goes_to_the_table_that_fits_its_comparison(sqlite):
    tables = "FROM customer JOIN country ON country_code = code"
    sqlite.expect(
        f"SELECT city {tables} WHERE «name» = 'Laos'",
        guess=f"SELECT city {tables} WHERE country.name = 'Laos'",
    )
    sqlite.expect(
        "SELECT total FROM sale JOIN customer ON «id» = customer_id",
        guess="SELECT total FROM sale JOIN customer ON customer.id = customer_id",
    )


def test_names_that_need_quotes_get_them(anywhere):
    anywhere.expect(
        "SELECT id FROM product WHERE «unit cost» > 5",
        safe=anywhere.spell('SELECT id FROM product WHERE "unit cost" > 5'),
    )
    anywhere.expect(
        "SELECT id, «order» FROM sale ORDER BY id",
        safe=anywhere.spell('SELECT id, "order" FROM sale ORDER BY id'),
    )


def test_postgres_tells_letter_cases_apart(postgres):
    postgres.expect("SELECT FullName FROM «Staff»", safe='SELECT "FullName" FROM "Staff"')
    postgres.expect('SELECT NAME, «"City"» FROM Customer', safe="SELECT NAME, city FROM Customer")


def test_mariadb_tells_letter_cases_of_tables_apart(mariadb):
    mariadb.expect("SELECT fullname FROM «staff»", safe="SELECT fullname FROM Staff")


def test_a_value_in_double_quotes_becomes_a_string(postgres):
    postgres.expect(
        'SELECT id FROM sale WHERE status = «"paid"»',
        safe="SELECT id FROM sale WHERE status = 'paid'",
    )


def test_an_alias_is_spelled_out_where_the_engine_cannot_see_it(postgres):
    postgres.expect(
        "SELECT price + 1 AS gross FROM product WHERE «gross» * 2 > 5 ORDER BY gross",
        safe="SELECT price + 1 AS gross FROM product WHERE (price + 1) * 2 > 5 ORDER BY gross",
    )


def test_functions_of_other_dialects_are_translated(sqlite, postgres):
    sqlite.expect(
        "SELECT «YEAR»(sold_on), «NVL»(total, 0) FROM sale",
        safe="SELECT CAST(strftime('%Y', sold_on) AS INTEGER), COALESCE(total, 0) FROM sale",
    )
    sqlite.expect(
        "SELECT «DIVIDE»(total + 1, id) FROM sale",
        guess="SELECT (1.0 * (total + 1) / id) FROM sale",
    )
    postgres.expect(
        "SELECT «IFNULL»(total, 0) FROM sale", safe="SELECT COALESCE(total, 0) FROM sale"
    )
    postgres.expect(
        "SELECT «strftime»('%Y', sold_on) FROM sale",
        guess="SELECT TO_CHAR(CAST(sold_on AS TIMESTAMP), 'YYYY') FROM sale",
    )


def test_a_known_function_with_wrong_arguments_gets_the_engines_words(postgres):
    (problem,) = postgres.session.check("SELECT date_trunc('day', total) FROM sale")
    assert "date_trunc(unknown, integer)" in problem.message


@pytest.mark.parametrize(
    "marked",
    [
        "UPDATE customer SET «nmae» = 'x' WHERE id = 1",
        "DELETE FROM «custmer» WHERE id = 1",
        "INSERT INTO customer (id, «nmae») VALUES (9, 'x')",
    ],
)
def test_a_write_is_checked_but_never_changed(anywhere, marked):
    anywhere.expect(marked)
    (problem,) = anywhere.session.check(marked.translate(dict.fromkeys(map(ord, "«»‹›"))))
    assert [fix.safe for fix in problem.fixes[:1]] == [False]
