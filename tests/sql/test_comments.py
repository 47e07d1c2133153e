import pytest

from hoisql.sql.comments import database_directive, find_questions


def questions(script, dialect="sqlite"):
    return [(q.text, q.marked) for q in find_questions(script, dialect)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_question_goes_on_over_the_lines_below(line_end):
    lines = ["\ufeff-- @db shop", "-- report", "-- ? khách hàng", "  -- ở  Huế?", "", "-- later"]
    assert questions(line_end.join(lines)) == [
        ("report", False),
        ("khách hàng ở Huế?", True),
        ("later", False),
    ]


def test_a_mark_or_a_directive_ends_a_question():
    assert questions("--?one\n--\u00a0?\u00a0two\n-- @db shop\n-- three\n-- ?") == [
        ("one", True),
        ("two", True),
        ("three", False),
        ("", True),
    ]


def test_quoted_text_holds_no_question():
    assert questions("SELECT '-- ? no', $$\n-- ? no\n$$ /* -- ? no */ -- ? yes", "postgres") == [
        ("yes", True)
    ]


def test_the_span_covers_the_comment_lines():
    script = "SELECT 1;\n  -- ? a\u2028b\r\n-- c\r\nSELECT 2;"
    [question] = find_questions(script, "mysql")
    assert script[question.start : question.end] == "-- ? a\u2028b\r\n-- c"


@pytest.mark.parametrize(
    ("script", "name"),
    [
        ("\ufeff-- @db shop \r\n-- @db other", "shop"),
        ("SELECT 1;\n--\u00a0@DB\u00a0kho hàng;", "kho hàng"),
        ("/*\n-- @db old\n*/\n-- @db new", "new"),
        ("-- @db", ""),
    ],
)
def test_the_first_directive_counts(script, name):
    assert database_directive(script).name == name


@pytest.mark.parametrize("script", ["SELECT '-- @db shop'", "-- @dbt shop", "-- see @db shop"])
def test_no_directive(script):
    assert database_directive(script) is None
