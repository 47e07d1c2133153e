"""Valid SQL stays clean, whether or not the engine can be asked."""

import pytest

import hoisql
from hoisql.database.errors import Unreachable
from hoisql.sql.checker import Checker
from support import servers
from support.needs import missing

EVERYWHERE = [
    "SELECT ';', 'a\n\nb' FROM customer\n\n\nWHERE id = 1; -- 😀\u2028 x\r\nSELECT 2",
    "SELECT name AS n, COUNT(*) AS c FROM customer GROUP BY name ORDER BY c, n",
    "SELECT c.name FROM customer c JOIN country k ON k.code = c.country_code ORDER BY c.name",
    "SELECT id FROM customer JOIN sale USING (id) WHERE id > 0",
    "SELECT name FROM customer c WHERE EXISTS (SELECT 1 FROM sale"
    " WHERE customer_id = c.id AND vip = 'T')",
    "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT i FROM n",
    "WITH customer AS (SELECT 1 AS x) SELECT x FROM customer",
    "SELECT t.city, t.n FROM (SELECT customer.*, 1 AS n FROM customer) t",
    "SELECT name FROM customer UNION SELECT title FROM product ORDER BY name",
    "SELECT SUM(SUM(total)) OVER (), RANK() OVER (ORDER BY COUNT(*)) FROM sale GROUP BY status",
    "SELECT id FROM sale WHERE total > (SELECT AVG(total) FROM sale)",
    "SELECT CURRENT_DATE, CASE WHEN id = 1 THEN 'a' END AS top, id AS form FROM sale",
    "SELECT total FROM (customer c JOIN sale s ON s.customer_id = c.id)",
]
BY_ENGINE = {
    "sqlite": [
        "SELECT rowid, [unit cost], max(id, price) AS m FROM main.product WHERE m > 1",
        "SELECT j.value, key FROM customer, json_each('[1]') j",
        "SELECT name FROM sqlite_master",
        "SELECT id FROM sale WHERE max(id, total) > 1",
    ],
    "postgres": [
        "SELECT id::text, ctid, c, (ARRAY[1, 2])[1:id], '{\"a\": 1}'::jsonb ? 'a'"
        " FROM public.customer c",
        "SELECT DISTINCT ON (n) name AS n, current_user, make_interval(days => id) FROM customer",
        "SELECT g, x FROM generate_series(1, 3) g, LATERAL (SELECT g AS x) l",
        "SELECT relname FROM pg_class, information_schema.tables",
        "SELECT count FROM (SELECT COUNT(*) FROM sale) t",
        "SELECT $a$it's; (odd$a$, E'\\'', EXTRACT(YEAR FROM sold_on) FROM sale",
        "UPDATE sale SET total = c.id FROM customer c WHERE c.id = customer_id RETURNING total",
        "INSERT INTO product (id) VALUES (1) ON CONFLICT (id) DO UPDATE SET id = excluded.id",
        "CREATE FUNCTION f() RETURNS int AS $$ BEGIN\n\n RETURN (1); END $$ LANGUAGE plpgsql",
    ],
    "mariadb": [
        'SELECT TIMESTAMPDIFF(DAY, sold_on, NOW()), @n := 1, @@version, "it\'s" FROM sale',
        "SELECT 'a\\'b', utc_date FROM dual # it's (",
        "SELECT GROUP_CONCAT(name ORDER BY id SEPARATOR ',') FROM customer LIMIT 1, 2",
        "UPDATE sale s JOIN customer c ON c.id = s.customer_id SET s.total = birth_year",
    ],
    "duckdb": [
        "FROM customer SELECT name, id + 1 AS n, n + 1, list_transform([1], lambda x: x + id),",
        "SELECT s.a, [x for x in [1]] FROM (SELECT {'a': 1} AS s)",
        "SELECT * EXCLUDE (id) FROM customer QUALIFY row_number() OVER () = 1",
        "SELECT paid FROM (SELECT status, total FROM sale)"
        " PIVOT (SUM(total) FOR status IN ('paid'))",
    ],
}


def test_valid_queries(anywhere, monkeypatch):
    def server_is_down(_):
        raise Unreachable("database.no_statement")

    session, queries = anywhere.session, EVERYWHERE + BY_ENGINE.get(anywhere.engine, [])
    for sql in queries:
        anywhere.expect(sql)
    monkeypatch.setattr(session.database, "validate", server_is_down)
    rules_alone = Checker(session.database, session.values)
    assert {sql: problems for sql in queries if (problems := rules_alone.check(sql))} == {}


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT id FROM customer WHERE name = :name AND id = 5 AND id = :id",
        "SELECT id FROM customer WHERE name = $1 AND vip = ? AND city = %s",
        "SELECT id FROM customer WHERE id IN %(ids)s LIMIT :n",
        "SELECT {column} FROM {table} {where}",
        "SELECT x FROM {{ ref('orders') }} WHERE {% if a %} y {% endif %}",
        "SELECT id FROM sale WHERE sold_on > '{{ ds }}' AND id = ${id}",
        "CREATE TABLE made (a INT);\nINSERT INTO made (a) VALUES (1);\nSELECT m.a, name"
        " FROM made m, customer",
        "CREATE VIEW rich AS SELECT id FROM customer;\nSELECT id FROM rich;\nDROP VIEW rich",
        "ALTER TABLE customer ADD COLUMN age INT;\nSELECT age FROM customer",
        "ALTER TABLE customer RENAME TO client;\nSELECT name FROM client",
        "DROP TABLE sale_line;\nCREATE TABLE sale_line (z INT);\nSELECT z FROM sale_line",
        "-- only a comment\n;;",
    ],
)
def test_parameters_templates_and_tables_of_the_same_file(anywhere, sql):
    anywhere.expect(sql)


def test_parameters_and_new_tables_hide_no_real_error(anywhere):
    anywhere.expect(
        "SELECT «nmae» FROM customer WHERE id = :id",
        safe="SELECT name FROM customer WHERE id = :id",
    )
    anywhere.expect("SELECT id FROM customer WHERE id = :id AND «AND» 1 = 1")
    anywhere.expect("SELECT * FROM «zebra»;\nCREATE TABLE zebra (a INT);\nSELECT * FROM zebra")


def test_a_trigger_body_stays_whole(sqlite):
    sqlite.expect(
        "CREATE TRIGGER t AFTER INSERT ON sale BEGIN\n  UPDATE sale SET total = new.total;\n\n"
        "  SELECT CASE WHEN 1 THEN 2 END;\nEND;\nSELECT * FROM «zebra»"
    )


def test_schemas_and_a_server_that_goes_down(workspace):
    script = "CREATE SCHEMA hr; CREATE TABLE hr.staff (name text); CREATE TABLE note (body text)"
    try:
        with servers.PostgresServer() as server:
            url = server.create_database("office", script)
            with hoisql.connect(url) as online:
                assert online.check("SELECT name FROM hr.staff") == []
                assert online.check("SET search_path = hr; SELECT name FROM staff") == []
                assert online.fix("SELECT name FROM staff") == "SELECT name FROM hr.staff"
    except servers.NotInstalled as program:
        missing(program)
    with hoisql.connect(url) as offline:
        assert offline.check("SELECT body, odd_function(1) FROM note, pg_class") == []
        assert offline.fix("SELCT bdoy, FROM notes") == "SELECT body FROM note"
