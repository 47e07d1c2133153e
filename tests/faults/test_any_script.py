"""Properties of the splitter and the comment readers, on any text at all."""

from typing import get_args

from hypothesis import given
from hypothesis import strategies as st

from hoisql.database.catalog import Dialect
from hoisql.database.quoting import literal
from hoisql.sql.comments import database_directive, find_questions
from hoisql.sql.statements import split_statements

PIECES = [*"'\"`;[]\n\r\\#\0\ufeff\u2028\xa0 ", "--", "-- ?", "-- @db", "@DB ", "/*", "*/", "$$"]
scripts = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=20).map("".join)
dialects = st.sampled_from(get_args(Dialect))
lines = st.text(st.characters(exclude_characters="\r\n"))


@given(scripts)
def test_a_directive_is_one_comment_line_that_holds_its_name(script):
    for text in script, f"{script}\n-- @db shop":
        if directive := database_directive(text):
            line = text[directive.start : directive.end]
            assert line.startswith("--")
            assert not {"\r", "\n"} & set(line)
            assert directive.name in line
            assert directive.name == directive.name.strip()


@given(st.from_regex(r"\w[\w-]{0,20}", fullmatch=True), scripts)
def test_nothing_below_a_directive_changes_it(name, script):
    assert database_directive(f"-- @db {name}\n{script}").name == name


@given(scripts, dialects)
def test_questions_are_comments_in_order(script, dialect):
    position = 0
    for question in find_questions(script, dialect):
        assert position <= question.start < question.end <= len(script)
        assert script.startswith("--", question.start)
        position = question.end


@given(scripts, lines, dialects)
def test_no_value_or_comment_passes_for_structure(value, comment, dialect):
    statements = [f"SELECT {literal(value, dialect)};", "SELECT 2;"]
    script = f"{statements[0]} -- {comment}\n{statements[1]}"
    assert [found.text for found in split_statements(script, dialect)] == statements
    assert all(found.start > len(statements[0]) for found in find_questions(script, dialect))
