"""ViR2 against worked arithmetic, and against its definition written out the slow way."""

from collections import Counter
from itertools import combinations
from math import log2
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from underthesea import pos_tag

from hoisql.config.settings import ExampleSettings, ModelSettings, Settings
from hoisql.examples.beam import beam_search, best
from hoisql.examples.starter import starter_examples
from hoisql.text.encoder import shared_encoder
from hoisql.text.tagging import pos_match, pos_tags

QUESTIONS = ["Có bao nhiêu học sinh trong lớp 10A?", "Cửa hàng nào ở Huế bán được nhiều áo nhất?"]


def set_score(chosen, own, overlap, weight):
    pairs = [overlap[a][b] for a, b in combinations(chosen, 2)]
    return mean(own[i] for i in chosen) + weight * (1 - mean(pairs) if pairs else 0)


def slow_beam_search(own, overlap, k, width, weight):
    beams = [frozenset()]
    for _ in range(k):
        longer = {beam | {i} for beam in beams for i in range(len(own)) if i not in beam}
        beams = sorted(
            longer, key=lambda s: (-round(set_score(s, own, overlap, weight), 9), sum(s))
        )[:width]
    return beams[0]


def slow_pos_match(first, second):
    def shares(text):
        tags = Counter(tag for _, tag in pos_tag(text))
        return {tag: count / tags.total() for tag, count in tags.items()}

    def from_middle(p, q):
        return sum(share * log2(2 * share / (share + q.get(tag, 0))) for tag, share in p.items())

    p, q = shares(first), shares(second)
    return 1 - (from_middle(p, q) + from_middle(q, p)) / 2


def test_pos_match_of_the_papers_sentence_worked_by_hand():
    # P = (V 1/6, M 1/3, N 1/3, E 1/6), Q = (1/3, 1/3, 1/3, 0), their mean (1/4, 1/3, 1/3, 1/12).
    divergence = (log2(2 / 3) / 6 + log2(2) / 6 + log2(4 / 3) / 3) / 2
    [match] = pos_match(["V", "M", "N", "E", "N", "M"], [["V", "M", "N"]])
    assert match == pytest.approx(1 - divergence) == pytest.approx(0.8962, abs=1e-4)


def test_every_tag_counts_as_underthesea_gives_it():
    assert pos_tags(QUESTIONS[0]) == ["V", "P", "N", "E", "N", "N", "CH"]
    assert pos_match(["Np"], [["N"], ["Nc"], ["Np"]]).tolist() == [0, 0, 1]


def test_diversity_outweighs_a_slightly_better_twin():
    own = np.array([0.9, 0.88, 0.7])
    overlap = np.array([[1, 0.95, 0.1], [0.95, 1, 0.2], [0.1, 0.2, 1]])
    # {0, 1} scores 0.89 + 0.3 * 0.05 = 0.905, and {0, 2} scores 0.8 + 0.3 * 0.9 = 1.07.
    assert beam_search(own, overlap, 2, 5, 0.3).tolist() == [0, 2]
    assert beam_search(own, overlap, 2, 5, 0).tolist() == [0, 1]


def test_the_earlier_of_equal_scores_wins():
    assert best(np.array([1.0, 2, 1, 2, 1]), 3).tolist() == [1, 3, 0]


@given(st.integers(0, 10_000), st.integers(1, 6), st.integers(1, 6), st.floats(0.01, 1))
def test_a_wide_beam_finds_what_exhaustive_search_does(seed, size, k, weight):
    draw = np.random.default_rng(seed)
    own, overlap = draw.random(size), draw.random((size, size))
    overlap = (overlap + overlap.T) / 2
    sets = combinations(range(size), min(k, size))
    expected = max(sets, key=lambda chosen: set_score(chosen, own, overlap, weight))
    assert sorted(beam_search(own, overlap, k, 20, weight)) == list(expected)


@given(st.integers(0, 10_000), st.integers(1, 5), st.integers(1, 4))
def test_a_narrow_beam_holds_each_set_once(seed, k, width):
    draw = np.random.default_rng(seed)
    own, overlap = draw.random(12), draw.random((12, 12))
    overlap = (overlap + overlap.T) / 2
    assert set(beam_search(own, overlap, k, width, 1)) == slow_beam_search(
        own, overlap, k, width, 1
    )


@pytest.mark.parametrize(
    "strategy", ["vir2", "vir2-no-pos", "vir2-no-diversity", "vir2-no-beam-search", "dicl"]
)
def test_each_strategy_is_its_definition(pool_of, strategy):
    pairs = [(f"{example.vi} nhé", example.sql) for example in starter_examples()[:30]]
    tuning = ExampleSettings(candidate_pool_size=12, beam_size=2, diversity_weight=0.6)
    pool = pool_of(pairs, Settings(examples=tuning))
    encoder = shared_encoder(ModelSettings().encoder)
    vectors = encoder.encode([question for question, _ in pairs]).astype(float)
    for question in QUESTIONS:
        cosines = vectors @ encoder.encode_one(question)
        near = np.argsort(-cosines)[:12]
        by_cosine = strategy in ("vir2-no-pos", "dicl")
        own = [cosines[i] if by_cosine else slow_pos_match(question, pairs[i][0]) for i in near]
        weight = 0.6 if strategy in ("vir2", "vir2-no-pos") else 0
        expected = slow_beam_search(own, vectors[near] @ vectors[near].T, 4, 2, weight)

        chosen = pool.select(question, 4, strategy)

        assert {(e.question, e.sql) for e in chosen} == {pairs[near[i]] for i in expected}
        scores = [e.similarity if by_cosine else e.pos_match for e in chosen]
        assert scores == pytest.approx(sorted((own[i] for i in expected), reverse=True), abs=1e-5)
