from typing import get_args

import pytest
import sqlglot
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlglot import exp
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import traverse_scope

from hoisql.database.catalog import Dialect
from hoisql.examples.starter import starter_examples, starter_schema
from hoisql.sql.completion import complete
from hoisql.sql.hover import describe

FRAGMENTS = [
    *("SELECT", "FROM", "JOIN", "LEFT", "ON", "USING", "WHERE", "GROUP BY", "ORDER", "WITH", "AS"),
    *("UNION", "IN", "NOT", "IS", "DISTINCT", "CASE", "WHEN", "END", "LATERAL", "LIKE", "VALUES"),
    *("INSERT INTO", "UPDATE", "SET", "TABLE", "khach_hang", "don_hang", "k", "k.", "tinh", "id"),
    *("nhan_vien", "mat_khau =", "tinh =", "(SELECT", "FROM khach_hang k", "JOIN don_hang d", "N'"),
    *"()(),,.*=;'\"`[]\\:$1\n\r\u2028\u0301😀ß",
    *("--", "/*", "*/", "$$", "{{", "}}", "''"),
]
STATEMENTS = st.lists(
    st.tuples(st.sampled_from(FRAGMENTS), st.sampled_from([" ", " ", ""])).map("".join), max_size=14
).map("".join)


def check_every_offset(text, editor):
    for offset in range(len(text) + 1):
        for found in complete(text, offset, editor.catalog, editor.index):
            assert 0 <= found.start <= offset <= found.end <= len(text)
            assert not {"\n", "\r"} & set(text[found.start : found.end])
            assert "not-a-real-password" not in found.insert
            assert "hoisql_cursor" not in found.insert
        if found := describe(text, offset, editor.catalog, editor.index):
            assert found.start <= offset < found.end <= len(text)


@settings(max_examples=150)
@given(text=STATEMENTS | st.text(max_size=30), dialect=st.sampled_from(get_args(Dialect)))
def test_any_text_gives_sound_spans_at_every_offset(editor, text, dialect):
    check_every_offset(text, editor.speaking(dialect))


def test_every_stage_of_typing_a_query(editor):
    text = (
        "WITH t (a) AS (SELECT d.khach_hang_id FROM don_hang d JOIN nhan_vien n USING (id))\n"
        'SELECT "tinh", COUNT(*) n FROM khach_hang k LEFT JOIN t ON t.a = k.id -- it\'s\n'
        "WHERE tinh IN ('Huế', 'Hà Nội') GROUP BY 1 ORDER BY n DESC;"
    )
    check_every_offset(text, editor)
    for length in range(len(text)):
        for found in complete(text[:length], length, editor.catalog, editor.index):
            assert found.start <= found.end == length


@pytest.mark.parametrize(
    "start",
    ["SELECT " + "(" * 5000, "SELECT * FROM (" * 5000, "SELECT " + "id, " * 30_000],
    ids=["parentheses", "subqueries", "length"],
)
def test_statements_past_the_limits_are_left_alone(editor, start):
    assert editor.offers(start + "SELECT ¦ FROM danh_muc") == []
    assert editor.hover(start + "SELECT ¦id FROM danh_muc") is None


def test_a_long_chain_of_ctes(editor):
    chain = "".join(f", t{n + 1} AS (SELECT *, * FROM t{n})" for n in range(1500))
    statement = f"WITH t0 AS (SELECT * FROM danh_muc){chain} SELECT t1500.¦ FROM t1500"
    assert editor.offers(statement) == ["id", "ten_danh_muc"]


@pytest.mark.parametrize("schema", ["company", "freight", "truong_hoc"])
def test_columns_resolve_as_a_real_parser_resolves_them(editor_on, schema):
    editor = editor_on(starter_schema(schema), indexed=False)
    tables = {t.name: {c.name: c.type for c in t.columns} for t in editor.catalog.tables}
    checked = 0
    for sql in (example.sql for example in starter_examples() if example.schema == schema):
        tree = qualify(sqlglot.parse_one(sql, "sqlite"), dialect="sqlite", schema=tables)
        for scope in traverse_scope(tree):
            for column in scope.columns:
                source, start = scope.sources.get(column.table), column.this.meta.get("start")
                if isinstance(source, exp.Table) and start is not None:
                    end = column.this.meta["end"] + 1
                    title = editor.hover(f"{sql[:start]}¦{sql[start:]}").title
                    assert title.lower() == f"{source.name}.{column.name}", sql
                    offers = editor.offers(f"{sql[:start]}¦{sql[end:]}", "column")
                    assert sql[start:end] in [offer.split(".")[-1] for offer in offers], sql
                    checked += 1
    assert checked > 100
