"""The checker as a whole: its memory, its limits, and any text at all."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hoisql.config.limits import MAX_CHECKED_STATEMENT, MAX_NESTING
from hoisql.messages import set_language
from hoisql.sql.analysis import MAX_PROBLEMS
from hoisql.sql.problems import apply_edits
from hoisql.sql.tokens import tokenize

QUERIES = [
    "SELECT c.name, SUM(total) AS t FROM customer c JOIN sale s ON s.customer_id = c.id"
    " WHERE city = 'Da Nang' AND id IN (SELECT sale_id FROM sale_line) GROUP BY c.name"
    " HAVING COUNT(*) > 1 ORDER BY t DESC LIMIT 3;",
    "WITH a AS (SELECT * FROM product) SELECT title, YEAR(price) FROM a UNION"
    " SELECT name, 1 FROM country",
]
STRAYS = [
    "(",
    ")",
    ",",
    "'",
    '"',
    "```",
    "\n",
    "-- 😀\n",
    "nmae",
    "TOP 1",
    "NULL",
    ".",
    "*",
    "?",
    ";",
    "[",
]


@st.composite
def damaged(draw):
    words = [token.text for token in tokenize(draw(st.sampled_from(QUERIES)), "sqlite")]
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 3))] = draw(
            st.lists(st.sampled_from(STRAYS + words), max_size=2)
        )
    return " ".join(words).replace(" . ", ".")


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(sql=damaged() | st.text(max_size=30))
def test_any_text_gives_spans_and_edits_that_lie_within_it(sqlite, sql):
    for problem in sqlite.session.check(sql):
        assert 0 <= problem.start < problem.end <= len(sql)
        for fix in problem.fixes:
            edges = [
                edge
                for e in sorted(fix.edits, key=lambda e: (e.start, e.end))
                for edge in (e.start, e.end)
            ]
            assert [0, *edges, len(sql)] == sorted([0, *edges, len(sql)])
    repaired = sqlite.session.repair(sql, guess=True)
    for fix in repaired.applied:
        sql = apply_edits(sql, fix.edits)
    assert sql == repaired.text


def test_only_a_changed_statement_goes_to_the_engine_again(shop, monkeypatch):
    statements = [f"SELECT ho_tn FROM khach_hang WHERE id = {n};\n" for n in range(20)]
    shop.check("".join(statements))
    asked, validate = [], shop.database.validate
    monkeypatch.setattr(shop.database, "validate", lambda sql: asked.append(sql) or validate(sql))
    text = "-- moved down\nSELECT 1;\n" + "".join(statements)
    problems = shop.check(text)
    assert asked == ["SELECT 1;"]
    assert [text[p.start : p.end] for p in problems] == ["ho_tn"] * 20


def test_problems_follow_the_schema_and_the_language(shop, shop_file):
    sql = "SELECT zebra FROM danh_muc"
    assert shop.check(sql)[0].message == "There is no column zebra in danh_muc."
    set_language("vi")
    assert shop.check(sql)[0].message == "Không có cột zebra trong danh_muc."
    with closing(sqlite3.connect(shop_file)) as writer:
        writer.execute("ALTER TABLE danh_muc ADD COLUMN zebra")
    assert shop.check(sql) == []


def test_threads_may_share_it(sqlite):
    texts = [f"SELECT nmae, {n} FROM customer" for n in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(sqlite.session.fix, texts)) == [
            t.replace("nmae", "name") for t in texts
        ]


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT " + "1 + " * (MAX_CHECKED_STATEMENT // 4) + "1",
        "SELECT " + "(" * (MAX_NESTING + 1) + "nmae",
    ],
    ids=["long", "deep"],
)
def test_a_statement_past_the_limits_is_refused_and_the_rest_is_checked(sqlite, sql):
    problems = sqlite.session.check(f"{sql};\nSELECT nmae FROM customer")
    assert [problem.code for problem in problems] == ["not-checked", "unknown-column"]
    assert sqlite.session.fix(sql, guess=True) == sql


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT " + "date(" * 40 + "zebra" + ")" * 40,
        "SELECT zebra FROM sale" + "".join(f" JOIN product p{n}" for n in range(40)),
    ],
    ids=["calls", "joins"],
)
def test_text_that_would_take_the_parser_years_is_left_to_the_engine(sqlite, sql):
    assert [problem.severity for problem in sqlite.session.check(sql)] == ["error"]


def test_a_flood_of_problems_is_cut_short(sqlite):
    sql = "SELECT id FROM sale WHERE " + " OR ".join(f"zebra{n} = 1" for n in range(900))
    assert len(sqlite.session.check(sql)) == MAX_PROBLEMS
