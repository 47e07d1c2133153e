"""The plumbing of the two strategies that ask a model. A scripted model proves no accuracy."""

import pytest

from hoisql.examples.example import Example
from hoisql.examples.pool import ExamplePool

QUESTION = "Có bao nhiêu giáo viên?"


@pytest.fixture
def pool(endpoint, pool_of, pairs):
    return pool_of(pairs)


def test_astres_ranks_by_the_drafts_tree_whatever_its_names(pool, endpoint, pairs):
    endpoint.replies = ["```sql\nSELECT p.city FROM p GROUP BY p.city HAVING COUNT(*) > 7\n```"]

    first, second, _ = pool.select(QUESTION, 3, "astres", schema="p(city)")

    assert (first.sql, first.shape_match) == (pairs[5][1], 1)
    assert second.shape_match < 1
    assert len(endpoint.requests) == 1
    assert QUESTION in endpoint.prompt()
    assert "p(city)" in endpoint.prompt()


def test_skill_knn_ranks_by_the_named_skills_and_shows_the_model_no_example(pool, endpoint, pairs):
    endpoint.replies = ["<think>counting?</think>\ngroup the rows, take an average"]

    first, *_ = pool.select(QUESTION, 3, "skill-knn")

    assert first.sql == pairs[4][1]
    assert "take an average, group rows" in first.reason
    assert len(endpoint.requests) == 1
    assert pairs[4][0] not in endpoint.prompt()


@pytest.mark.parametrize(("strategy", "reply"), [("astres", "Sorry."), ("skill-knn", " ")])
def test_an_unusable_reply_leaves_the_nearest_questions(pool, endpoint, strategy, reply):
    endpoint.replies = [reply]
    assert pool.select(QUESTION, 3, strategy) == pool.select(QUESTION, 3, "dicl")


def test_the_model_is_asked_once_though_examples_drop_out(pool, endpoint):
    queries = ["SELECT JULIANDAY(a) FROM t", "SELECT FROM (", "SELECT a FROM t WHERE b > 1"]
    mixed = ExamplePool([Example(sql, sql, dialect="sqlite") for sql in queries], pool.settings)
    endpoint.replies = [queries[0]]
    assert [e.sql for e in mixed.select(QUESTION, 1, "astres", dialect="postgres")] == queries[2:]
    assert len(endpoint.requests) == 1
