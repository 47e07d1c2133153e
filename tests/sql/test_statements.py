import pytest
from hypothesis import given
from hypothesis import strategies as st

from hoisql.sql.masking import mask
from hoisql.sql.statements import split_statements

DIALECTS = ["sqlite", "postgres", "mysql", "duckdb", "trino"]


def texts(script, dialect="sqlite"):
    return [statement.text for statement in split_statements(script, dialect)]


@pytest.mark.parametrize(
    ("dialect", "whole"),
    [
        ("sqlite", "SELECT 'a;b', \"c;d\", `e;f`, [g;h], 'it''s;';"),
        ("sqlite", "SELECT 'a\\', 1 -- one; two\n/* three; */ FROM t;"),
        ("sqlite", "SELECT a\n\nFROM t\n\n\nWHERE b = 'x;\n\nSELECT y';"),
        ("sqlite", "WITH a AS (SELECT 1)\n\nSELECT * FROM a;"),
        ("sqlite", "SELECT 1\n\nUNION ALL\n\n-- more\nSELECT 2;"),
        ("sqlite", "SELECT * FROM (\n\nSELECT 1\n\n);"),
        ("sqlite", "INSERT INTO t\n\nSELECT 1;"),
        ("sqlite", "SELECT * FROM {{ ref('a;b') }} {# it's; #} WHERE 1;"),
        (
            "sqlite",
            "CREATE TEMP TRIGGER t AFTER INSERT ON a BEGIN\n"
            "  UPDATE b SET c = CASE WHEN new.end THEN 1 END;\n\n  SELECT 1;\nEND;",
        ),
        ("postgres", "CREATE FUNCTION f() RETURNS int AS $x$ BEGIN RETURN $$;$$; END; $x$;"),
        ("postgres", "CREATE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT 1; SELECT 2; END;"),
        ("postgres", "CREATE RULE r AS ON INSERT TO t DO INSTEAD (SELECT 1; SELECT 2);"),
        ("postgres", "DO $$ BEGIN PERFORM 1; END $$;"),
        ("postgres", "SELECT E'it\\'s;', $1, a$b$ /* a /* b; */ c; */ FROM t;"),
        ("postgres", "BEGIN;"),
        ("mysql", "SELECT 'it\\'s;', 5--3 # it's;\nFROM t;"),
        ("mysql", "SELECT a FROM t GROUP BY a\n\nWITH ROLLUP;"),
        ("mysql", "/*!40101 SET NAMES utf8 */;"),
        (
            "mysql",
            "CREATE DEFINER=`a`@`b` PROCEDURE p() BEGIN IF a THEN SELECT 1; END IF;"
            " CASE b WHEN 1 THEN SELECT 2; END CASE; END;",
        ),
    ],
)
def test_a_statement_stays_whole(dialect, whole):
    assert texts(f"-- first\n{whole} -- done\nSELECT 0", dialect) == [whole, "SELECT 0"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("first", "between", "second"),
    [
        ("SELECT a FROM t", "\n\n", "SELECT b FROM u"),
        ("SELECT a FROM t", " -- note\n\n-- next\n", "WITH c AS (SELECT 1) SELECT * FROM c"),
        ("SELECT a FROM t", "\n-- ? next\n", "SELECT 2;"),
        ("SELECT (a FROM", "\n\n-- ? next\n", "SELECT 2;"),
        ("SELECT a FROM t WHERE b = 'da n", "\n\n", "SELECT 'Huế';"),
        ("SELECT a FROM t WHERE b = 'da n;", "\n", "SELECT 1;"),
    ],
)
def test_an_unfinished_statement_spares_the_next(first, between, second, line_end):
    assert texts(first + between.replace("\n", line_end) + second) == [first, second]


def test_commands_of_database_shells_are_not_statements():
    assert texts(".mode csv\nSELECT 1;") == ["SELECT 1;"]
    dump = "\\connect a\nCOPY t FROM stdin;\n1\tit's;\n\\.\nSELECT 1;"
    assert texts(dump, "postgres") == ["COPY t FROM stdin;", "SELECT 1;"]


def test_mysql_delimiter():
    body = "CREATE PROCEDURE p() BEGIN SELECT 1; END"
    script = f"DELIMITER $$\n{body} $$\nDELIMITER ;\nSELECT 2;"
    assert texts(script, "mysql") == [body, "SELECT 2;"]


@pytest.mark.parametrize("script", ["", "\ufeff", " ;; \n;", "-- only\n/* comments", "\ufeff-- a"])
def test_nothing_to_run(script):
    assert texts(script) == []


PIECES = [*"'\"`;()[]\n\r\\#$ đ😀", "--", "-- ?", "/*", "*/", "$$", "\n\n", "{{", "}}", "SELECT "]
PIECES += ["CREATE TRIGGER ", "BEGIN ", "END", "DELIMITER //", "//"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from(DIALECTS))
def test_spans_are_exact_and_in_order(script, dialect):
    assert len(mask(script, dialect).code) == len(script)
    position = 0
    for statement in split_statements(script, dialect):
        assert position <= statement.start < statement.end <= len(script)
        assert script[statement.start : statement.end] == statement.text
        position = statement.end
