"""How strongly each mention of a question fits each table and column."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from hoisql.grounding.schema.arrays import Postings, Scores, maximum_by, unit_rows
from hoisql.grounding.schema.index import SchemaIndex
from hoisql.grounding.schema.mentions import Mention
from hoisql.grounding.schema.names import Names
from hoisql.grounding.vocabulary import Term, stem, vocabulary
from hoisql.text.encoder import Vectors

_SAME_STEM, _CUT_OFF, _TYPO = 0.8, 0.7, 0.8
_UNRELATED_COSINE, _SAME_MEANING = 0.45, 0.8
_PARTIAL_NAME = 0.35


@dataclass(frozen=True)
class Matches:
    """Each array has a row for each mention, and holds strengths from 0 to 1."""

    mentions: Sequence[Mention]
    terms: Scores
    names: Scores
    """By naming. A name counts for less when the question has only some of its words."""
    descriptions: Scores
    """By naming."""
    families: Scores
    """By table."""
    coverage: Scores
    """By naming, with no rows: the share of its words that the whole question has."""
    vector: Vectors
    """The mean of the mentions' vectors, which needs no accents."""


def match(mentions: Sequence[Mention], vectors: Vectors, schema: SchemaIndex) -> Matches:
    """`vectors` has a row for each mention's gloss."""
    names = schema.names
    closeness = (vectors @ schema.meanings.terms.T - _UNRELATED_COSINE) / (1 - _UNRELATED_COSINE)
    terms = (_SAME_MEANING * np.clip(closeness, 0, 1)).astype(np.float32)
    for row, mention in zip(terms, mentions, strict=True):
        for number, strength in _spelled_alike(mention, names):
            row[number] = max(row[number], strength)

    labels, count = names.labels, len(names.namings)
    found = terms.max(0, initial=0)[labels.terms] * names.shares
    label_coverage = np.bincount(labels.owners, found).astype(np.float32)
    coverage = np.zeros(count, np.float32)
    np.maximum.at(coverage, names.label_namings, label_coverage)
    discounts = (_PARTIAL_NAME + (1 - _PARTIAL_NAME) * label_coverage)[labels.owners]
    by_naming = Postings(labels.terms, names.label_namings[labels.owners])
    weights = np.array([mention.weight for mention in mentions], np.float32)
    return Matches(
        mentions,
        terms,
        _best(terms, by_naming, count, discounts),
        _best(terms, names.descriptions, count),
        _best(terms, names.families, len(schema.catalog.tables)),
        coverage,
        unit_rows(weights @ vectors),
    )


def _best(terms: Scores, postings: Postings, count: int, discounts: Scores | None = None) -> Scores:
    live = np.flatnonzero(terms.max(0, initial=0)[postings.terms])
    strengths = terms[:, postings.terms[live]]
    if discounts is not None:
        strengths *= discounts[live]
    return maximum_by(strengths, postings.owners[live], count)


def _spelled_alike(mention: Mention, names: Names) -> list[tuple[int, float]]:
    found = []
    for term, strength in mention.readings.items():
        if term in names.terms:
            found.append((names.terms[term], strength))
        if term.vietnamese or strength < _SAME_STEM:
            continue
        found += [(at, strength * _SAME_STEM) for at in names.stems.get(stem(term.spelling), ())]
        if term == mention.term or term in vocabulary().glosses:
            beginnings = (
                Term(term.spelling[:end], False) for end in range(3, len(term.spelling) - 1)
            )
            cut_off = [t for t in beginnings if t in names.terms and t not in vocabulary().glosses]
            found += [(names.terms[term], strength * _CUT_OFF) for term in cut_off]
    if not mention.known and mention.term not in names.terms and len(mention.text) > 4:
        near = process.extract(
            mention.term.spelling, names.spellings, scorer=OSA.distance, score_cutoff=1
        )
        found += [(at, _TYPO) for _, _, at in near]
    return found
