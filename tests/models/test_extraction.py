import pytest
from hypothesis import given
from hypothesis import strategies as st

from hoisql.models.base import Reply
from hoisql.models.extraction import NoQuery, extract_sql

QUERY = "SELECT a FROM t WHERE b = 'x; y'"
CTE = "WITH big AS (\n  SELECT a FROM t\n)\n\nSELECT a FROM big"


@pytest.mark.parametrize(
    "reply",
    [
        QUERY,
        f"{QUERY};",
        f"{QUERY};\n```",
        f"{QUERY}\n```\nThis will select the rows.",
        f"```sql\n{QUERY};\n```",
        f"```SQL\r\n{QUERY}\r\n```",
        f"```\n{QUERY}\n```",
        f"```sql {QUERY}```",
        f"Select the column like this:\n```sql\n{QUERY}\n```\nIt selects a.",
        f"With pleasure. Here it is:\n\n{QUERY}\n\nThis query lists the rows.",
        f"The query is {QUERY}; hope that helps",
        f"Use `{QUERY}` for that.",
        f"Đây là truy vấn: {QUERY};",
        f"<think>SELECT 1 or ```sql\nSELECT 2\n```</think>\n{QUERY}",
        f"Maybe SELECT 1?</think>{QUERY}",
        f"A first try:\n```sql\nSELECT 1\n```\nBetter:\n```sql\n{QUERY}\n```\n```text\na\n1\n```",
        f"Given\n```sql\nCREATE TABLE t (a, b);\n```\nuse\n```sql\n{QUERY}\n```",
        f"```sql\n{QUERY}\n```\nFor speed:\n```sql\nCREATE INDEX i ON t (b);\n```",
        f"```sql\n-- the rows\n{QUERY} -- of t\n```",
    ],
)
def test_finds_the_query(reply):
    assert extract_sql(Reply(reply), "sqlite") == QUERY


@pytest.mark.parametrize(
    "sql", [CTE, "select a\nfrom t", "(SELECT 1) UNION (SELECT 2)", "DELETE FROM t"]
)
def test_keeps_a_statement_whole(sql):
    assert extract_sql(Reply(f"Here:\n{sql}"), "postgres") == sql


@pytest.mark.parametrize(
    ("reply", "key"),
    [
        (Reply(""), "models.no_sql"),
        (Reply("Sorry, I cannot select anything with that."), "models.no_sql"),
        (Reply("NO_ANSWER"), "models.nothing_fits"),
        (Reply("```sql\nSELECT a FROM t WHERE b", cut_off=True), "models.cut_off"),
        (Reply("<think>I would SELECT a FROM t; but", cut_off=True), "models.cut_off"),
    ],
)
def test_names_the_cause(reply, key):
    with pytest.raises(NoQuery) as raised:
        extract_sql(reply, "sqlite")
    assert raised.value.key == key


@pytest.mark.parametrize("text", [f"```sql\n{QUERY}\n```\nIt wor", f"{QUERY};", f"{QUERY}; It wor"])
def test_a_whole_query_survives_a_cut_after_it(text):
    assert extract_sql(Reply(text, cut_off=True), "sqlite") == QUERY


PIECES = [
    "SELECT ",
    "WITH a AS ",
    "```",
    "sql",
    "\n",
    "'",
    '"',
    ";",
    "--",
    "(",
    "</think>",
    "đ ",
    "`",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.booleans())
def test_any_reply_gives_part_of_itself_or_a_message(text, cut_off):
    try:
        sql = extract_sql(Reply(text, cut_off), "postgres")
    except NoQuery:
        return
    assert sql
    assert sql in text
