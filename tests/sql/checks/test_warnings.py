"""Queries that run, and are wrong."""

import sqlite3
from contextlib import closing

import pytest

from hoisql.sql.checker import Checker
from hoisql.sql.problems import WRONG_ENTITIES

IDS = "SELECT id FROM customer WHERE"


@pytest.mark.parametrize(
    ("marked", "guess"),
    [
        (f"{IDS} city = ‹'Da Nang'›", f"{IDS} city = 'Đà Nẵng'"),
        (f"{IDS} city IN ('Đà Nẵng', ‹'ha noi'›)", f"{IDS} city IN ('Đà Nẵng', 'Hà Nội')"),
        (f"{IDS} ‹'OBrien'› <> name", f"{IDS} 'O''Brien' <> name"),
        (f"{IDS} city LIKE ‹'%nang%'›", f"{IDS} city LIKE '%Nẵng%'"),
        (
            "SELECT total FROM sale WHERE customer_id = ‹'Minh'›",
            "SELECT total FROM sale JOIN customer ON sale.customer_id = customer.id"
            " WHERE customer.name = 'Minh'",
        ),
        (f"{IDS} vip = ‹'Yes'›", f"{IDS} vip = 'T'"),
        (f"{IDS} vip = ‹0›", f"{IDS} vip = 'F'"),
        (f"{IDS} name = ‹'Ha Noi'›", f"{IDS} city = 'Hà Nội'"),
        (
            f"{IDS} country_code = ‹'Việt Nam'›",
            "SELECT id FROM customer JOIN country ON customer.country_code = country.code"
            " WHERE country.name = 'Việt Nam'",
        ),
    ],
)
def test_a_literal_that_the_column_does_not_hold(sqlite, marked, guess):
    sqlite.expect(marked, guess=guess)
    (problem,) = sqlite.session.check(marked.replace("‹", "").replace("›", ""))
    assert problem.code in WRONG_ENTITIES


@pytest.mark.parametrize(
    "sql",
    [
        f"{IDS} city = 'Đà Nẵng'",
        f"{IDS} city = 'Reykjavik'",
        f"{IDS} city = 'Quận 2'",
        f"{IDS} country_code = 'LAO'",
        f"{IDS} lower(name) = 'lan' OR name LIKE 'lan'",
        "UPDATE customer SET city = 'Da Nang', vip = NULL",
    ],
)
def test_a_literal_that_may_be_right_is_left_alone(sqlite, sql):
    sqlite.expect(sql)


def test_a_spelling_that_the_collation_accepts_is_not_wrong(mariadb):
    mariadb.expect(f"{IDS} city = 'ha noi'")


def test_no_value_is_missing_on_the_word_of_a_stale_or_absent_index(shop, shop_file):
    checker = Checker(shop.database, shop.values)
    sql = "SELECT id FROM khach_hang WHERE tinh = 'Da Nang'"
    assert checker.check(sql) == []
    shop.index()
    assert [problem.code for problem in checker.check(sql)] == ["unknown-value"]
    with closing(sqlite3.connect(shop_file)) as writer, writer:
        writer.execute("UPDATE khach_hang SET tinh = 'Da Nang' WHERE id = 1")
    assert checker.check(sql) == []


def test_comparing_with_null(anywhere):
    anywhere.expect(
        f"{IDS} ‹birth_year + 1 = NULL› OR ‹NULL <> city›",
        safe=f"{IDS} birth_year + 1 IS NULL OR city IS NOT NULL",
    )


def test_a_warning_on_a_write_changes_nothing(sqlite):
    sqlite.expect("DELETE FROM customer WHERE ‹city = NULL›")


def test_sqlites_double_quoted_strings(sqlite):
    sqlite.expect(f'{IDS} "name" = ‹"Lan"›', safe=f"{IDS} \"name\" = 'Lan'", code="quoted-string")
    sqlite.expect('SELECT ‹"nmae"› FROM customer', safe="SELECT name FROM customer")
    sqlite.expect('SELECT ‹"wingspan"› FROM customer')


@pytest.mark.parametrize(
    ("marked", "guess"),
    [
        (
            "SELECT total FROM customer c JOIN sale s ON ‹c.id = s.id›",
            "SELECT total FROM customer c JOIN sale s ON c.id = s.customer_id",
        ),
        (
            "SELECT title FROM sale s JOIN product p ON ‹s.id = p.id›",
            "SELECT title FROM sale s JOIN sale_line ON s.id = sale_line.sale_id"
            " JOIN product p ON sale_line.product_id = p.id",
        ),
        (
            "SELECT total FROM customer JOIN ‹sale› WHERE total > 1",
            "SELECT total FROM customer JOIN sale ON customer.id = sale.customer_id"
            " WHERE total > 1",
        ),
        (
            "SELECT name FROM country WHERE code IN (SELECT ‹code› FROM customer)",
            "SELECT name FROM country WHERE code IN (SELECT country_code FROM customer)",
        ),
        (
            f"{IDS} ‹name = 'Lan' AND name = 'Minh'›",
            f"{IDS} name IN ('Lan', 'Minh')",
        ),
        (
            "SELECT customer_id FROM sale WHERE ‹status = 'paid' AND status = 'refunded'›",
            "SELECT customer_id FROM sale WHERE status = 'paid'"
            " INTERSECT SELECT customer_id FROM sale WHERE status = 'refunded'",
        ),
        (
            "SELECT ‹SUM(total > 25) / COUNT(*)› FROM sale",
            "SELECT 1.0 * SUM(total > 25) / COUNT(*) FROM sale",
        ),
    ],
)
def test_logic_that_cannot_be_meant(sqlite, marked, guess):
    sqlite.expect(marked, guess=guess)


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT 1 FROM customer c JOIN country k ON c.name = k.name",
        "SELECT 1 FROM customer c JOIN sale s ON c.id = s.customer_id AND c.id = s.id",
        "SELECT 1 FROM customer, sale",
        "SELECT 1 FROM customer CROSS JOIN sale",
        "SELECT 1 FROM customer c JOIN sale s WHERE s.customer_id = c.id",
        "SELECT 100.0 * COUNT(city) / COUNT(*) FROM customer",
    ],
)
def test_logic_that_can_be_meant(sqlite, sql):
    sqlite.expect(sql)
