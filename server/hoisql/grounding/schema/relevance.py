"""Whether a question is about this database at all."""

import numpy as np

from hoisql.grounding.schema.ranking import Ranking

_READABLE_SCHEMA = 0.4
_SOME_MATCH = 0.3
_SOME_MEANING = 0.25


def anything_fits(ranking: Ranking) -> bool:
    """A refusal is final, so any doubt counts as a fit."""
    mentions = ranking.matches.mentions
    understood = [m for m in mentions if m.is_telling and m.gloss]
    if (
        ranking.precedents
        or not understood
        or ranking.schema.names.readable_share < _READABLE_SCHEMA
    ):
        return True
    strengths = ranking.evidence.tables.max(1)
    strengths[: len(mentions)] *= np.array([mention.weight for mention in mentions])
    return bool(strengths.max() >= _SOME_MATCH or ranking.closest_meaning() >= _SOME_MEANING)
