"""Chooses among attempts by their results."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence

from hoisql.database.catalog import Dialect
from hoisql.pipeline.answer import Attempt
from hoisql.sql.masking import mask

_BLANK_COST = 1.5
_CONDITION = re.compile(r"\b(?:WHERE|HAVING|AND|INTERSECT|EXCEPT)\b", re.IGNORECASE)


def elect(attempts: Sequence[Attempt]) -> Attempt:
    """Errors and empty results lose. Then the result with the most weight behind it wins."""
    votes: dict[str, float] = defaultdict(float)
    for attempt in attempts:
        votes[attempt.rows_digest or attempt.sql] += math.exp(
            attempt.score - _BLANK_COST * attempt.blank
        )
    return max(
        attempts,
        key=lambda attempt: (
            attempt.error is None,
            attempt.row_count != 0,
            not attempt.warnings,
            votes[attempt.rows_digest or attempt.sql],
            attempt.score,
        ),
    )


def evades(rival: Attempt, earlier: Attempt, dialect: Dialect) -> bool:
    """Whether it mends a query that runs, but finds nothing, merely by asking for less."""
    before, after = (len(_CONDITION.findall(mask(a.sql, dialect).code)) for a in (earlier, rival))
    return earlier.error is None and not earlier.sound and after < before
