"""Chooses among attempts by their results."""

from collections import Counter
from collections.abc import Sequence

from hoisql.pipeline.answer import Attempt


def elect(attempts: Sequence[Attempt]) -> Attempt:
    """Errors and empty results lose. Then the commonest result wins, and then the earliest."""
    votes = Counter(attempt.rows_digest for attempt in attempts if attempt.rows_digest)
    return max(
        attempts,
        key=lambda attempt: (
            attempt.error is None,
            attempt.row_count != 0,
            not attempt.warnings,
            votes[attempt.rows_digest or ""],
        ),
    )
