import subprocess
import sys
import unicodedata

import numpy as np
import pytest

from hoisql import ExamplePool, HoiSQLError, Task
from hoisql.config.settings import ModelSettings
from hoisql.errors import Cancelled
from hoisql.examples import corpus, lessons
from hoisql.examples.saved import save_example, saved_file
from hoisql.examples.shapes.outline import outline, shape
from hoisql.examples.shipped import shipped_vectors
from hoisql.examples.starter import starter_examples
from hoisql.examples.strategies import NEED_A_MODEL, STRATEGIES
from hoisql.text.encoder import Encoder, shared_encoder
from hoisql.text.folding import fold

LOCAL = sorted(STRATEGIES.keys() - NEED_A_MODEL)
REVENUE = (
    "Doanh thu thuần theo từng tháng",
    "SELECT thang, SUM(tien - hoan) FROM ban GROUP BY thang",
)


def test_every_strategy_gives_distinct_examples_verbatim_with_a_reason(school, pairs):
    for strategy in LOCAL:
        chosen = school.select("Có bao nhiêu lớp?", 4, strategy)
        assert len({(e.question, e.sql) for e in chosen} & set(pairs)) == 4
        assert all(e.reason and e.origin == "imported" and e.line for e in chosen)
        assert chosen == school.select("Có bao nhiêu lớp?", 4, strategy)


@pytest.mark.parametrize("size", [0, 1, 2])
def test_a_tiny_pool_gives_what_it_has(pool_of, pairs, size):
    pool = pool_of(pairs[:size] * 2)
    assert [len(pool.select("Có mấy lớp?", 3, strategy)) for strategy in LOCAL] == [size] * len(
        LOCAL
    )


def test_odd_questions_get_examples_too(school):
    for question in ["", "???", "😀", "a " * 100_000, "'", "İ\u0301 ß"]:
        assert [len(school.select(question, 3, s)) for s in ("vir2", "vir2-plus")] == [3, 3]


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"k": 0}, ">= 1"), ({"k": 11}, "<= 10"), ({"strategy": "vir3"}, "vir2-plus, vir2")],
)
def test_an_option_outside_its_range_is_named(school, options, cause):
    with pytest.raises(HoiSQLError, match=cause):
        school.select("Có mấy lớp?", **options)


def test_a_pool_from_a_file_follows_the_variables(pool_of, pairs, monkeypatch):
    monkeypatch.setenv("FEW_SHOT_EXAMPLES", "5")
    assert len(pool_of(pairs).select("Có mấy lớp?", strategy="random")) == 5


def test_a_broken_pool_file_is_refused_by_line(workspace):
    (workspace / "pool.jsonl").write_text('{"question": "a", "sql": "b"}\n{"question": "c"}\n')
    with pytest.raises(HoiSQLError, match="line 2: The example has no sql"):
        ExamplePool.from_file("pool.jsonl")


def test_shape_beats_topic_however_the_question_is_typed(school, pairs):
    for vietnamese, english, expected in [
        ("Kho nào có diện tích lớn nhất?", "Which warehouse has the largest area?", 3),
        ("Giá trung bình của từng hãng xe", "What is the average price for each make?", 4),
        ("Những tỉnh nào có hơn 5 bệnh viện?", "Which provinces have more than 5 hospitals?", 5),
        ("Học sinh nào chưa bao giờ đi muộn?", "Which pupils have never been late?", 6),
    ]:
        for typed in (
            vietnamese,
            fold(vietnamese),
            unicodedata.normalize("NFD", vietnamese),
            english,
        ):
            assert school.select(typed)[0].sql == pairs[expected][1], typed


def test_words_of_a_stored_value_are_no_cues(team):
    question = "có bao nhiêu khách ở thống nhất"
    [plain], [masked] = team.select(question, 1), team.select(question, 1, masked=["thống nhất"])
    assert shape(outline(masked.sql)) == ("SELECT", "COUNT", "WHERE", "=")
    assert masked.shape_match > plain.shape_match
    assert team.select(question, 1, masked=["", "nhi", "thống nhất"]) == [masked]


def test_a_querys_keywords_are_scored_against_the_question_even_with_no_examples(pool_of):
    queries = [
        "SELECT a FROM t ORDER BY b DESC LIMIT 1",
        "SELECT a FROM t ORDER BY b LIMIT 1",
        "SELECT MIN(a), SUM(b) OVER () FROM t WHERE c LIKE 'x' UNION SELECT 1, 2",
    ]
    for question in "Kho nào có diện tích lớn nhất?", "Which warehouse has the largest area?":
        right, reversed_, unheard_of = pool_of([]).shape_chances(question, queries)
        assert 0 > right > reversed_ > unheard_of >= -8


def test_paraphrases_of_one_query_take_one_place(pool_of, pairs):
    again = [("Đếm số giáo viên.", "select  count(*) from gv;"), ("Số giáo viên?", pairs[1][1])]
    chosen = pool_of([*pairs, *again]).select("Có bao nhiêu giáo viên?")
    assert [outline(e.sql) for e in chosen].count(("SELECT", "COUNT")) == 1


def test_starter_examples_speak_the_questions_language_and_the_databases_dialect(team):
    starter = starter_examples()
    for question, asked in [
        ("doanh thu theo tung thang", {e.vi for e in starter}),
        ("revenue for each month in Đà Nẵng", {e.en for e in starter}),
    ]:
        chosen = team.select(question, 10, dialect="postgres")
        assert len({e.sql for e in chosen}) == 10
        assert all(e.question in asked and e.dialect == "postgres" for e in chosen)
        assert not any("STRFTIME" in e.sql for e in chosen)


def test_an_example_that_the_dialect_cannot_express_makes_room_for_another(team, workspace):
    save_example(workspace, "Số ngày giao hàng", "SELECT JULIANDAY(b) FROM don", "a", "sqlite")
    assert team.select("Số ngày giao hàng", dialect="sqlite")[0].origin == "saved"
    assert [e.origin for e in team.select("Số ngày giao hàng", dialect="mysql")] == ["starter"] * 3


def test_a_saved_example_counts_at_once_and_first_on_its_own_database(team, workspace):
    assert team.saved_for("shop", "doanh thu thuan") == []
    path, line, _ = save_example(workspace, *REVENUE, "shop", "sqlite")

    first, *others = team.select("Có bao nhiêu khách hàng?", database="shop")

    assert (first.question, first.sql, first.path, first.line) == (*REVENUE, str(path), line)
    assert [e.origin for e in others] == ["starter"] * 2
    assert "saved" not in {e.origin for e in team.select("Có bao nhiêu khách hàng?", database="hr")}
    path.unlink()
    assert team.select(REVENUE[0], database="shop")[0].origin == "starter"


def test_among_saved_examples_the_nearest_is_found_without_accents(team, workspace, pairs):
    for question, sql in [*pairs, REVENUE]:
        save_example(workspace, question, sql, "shop", "sqlite")
    question = "doanh thu thuan thang 5 la bao nhieu"
    assert team.select(question, database="shop")[0].sql == REVENUE[1]
    assert team.saved_for("shop", question)[0].sql == REVENUE[1]
    assert team.saved_for("hr", question) == []


def test_examples_of_a_database_that_stays_local_serve_no_other(team, workspace):
    config = '[connections.hr]\nurl = "hr.sqlite"\nallow_remote_models = false\n'
    (workspace / "hoisql.toml").write_text(config)
    save_example(workspace, *REVENUE, "hr", "sqlite")
    for strategy in ("vir2-plus", "dicl"):
        assert team.select(REVENUE[0], 1, strategy, database="hr")[0].origin == "saved"
        assert team.select(REVENUE[0], 1, strategy, database="shop")[0].origin == "starter"


def test_a_hidden_question_leaves_no_trace(team, workspace):
    before = team.select(REVENUE[0], database="shop")
    save_example(workspace, *REVENUE, "shop", "sqlite")
    with team.without(REVENUE[0].upper()):
        assert team.select(REVENUE[0], database="shop") == before
        assert team.saved_for("shop", REVENUE[0]) == []
    assert team.select(REVENUE[0], database="shop")[0].origin == "saved"


def test_a_broken_line_is_logged_and_spoils_nothing(team, workspace, caplog):
    save_example(workspace, *REVENUE, "shop", "sqlite")
    with saved_file(workspace).open("a") as file:
        file.write("<<<<<<< HEAD\n")
    assert team.select(REVENUE[0])[0].origin == "saved"
    assert "line 2" in caplog.text


def test_nothing_is_worked_out_twice(pool_of, pairs, monkeypatch):
    def selections(pool):
        return [pool.select("Có mấy lớp?", 3, strategy) for strategy in ("vir2", "vir2-plus")]

    first = selections(pool_of(pairs))
    embedded, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda s, t, *a: embedded.extend(t) or encode(s, t, *a))
    monkeypatch.setattr(lessons, "learn", None)
    monkeypatch.setattr(corpus, "pos_tags", None)
    assert selections(pool_of(pairs)) == first
    pool_of([*pairs, REVENUE]).select("Có mấy lớp?", 3, "dicl")
    assert embedded == [REVENUE[0]]


def test_a_cancelled_preparation_keeps_what_it_had_embedded(pool_of):
    pool = pool_of((f"câu {number}", "SELECT 1") for number in range(300))
    stopped = Task(lambda _, done: done and stopped.cancel())
    with pytest.raises(Cancelled):
        pool.prepare(stopped)
    messages = []
    pool.prepare(Task(lambda message, _: messages.append(message)))
    assert "Embedding 172 texts" in messages


def test_the_shipped_vectors_are_those_of_todays_starter_pool():
    name = ModelSettings().encoder
    questions = [asked for example in starter_examples() for asked in (example.vi, example.en)]
    assert list(shipped_vectors(name)) == questions, "run scripts/embed_starter.py"
    sample = questions[::60]
    shipped = np.stack([shipped_vectors(name)[question] for question in sample])
    assert (shipped * shared_encoder(name).encode(sample)).sum(1).min() > 0.999


def test_a_first_question_loads_neither_torch_nor_the_tagger(workspace):
    script = """
import sys, pathlib
from hoisql.config.settings import Settings
from hoisql import ExamplePool
assert len(ExamplePool.for_workspace(pathlib.Path(), Settings()).select("how many")) == 3
assert not {"torch", "transformers", "underthesea"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
