"""The figures of a run."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from hoisql.pipeline.answer import Usage

_Z = 1.96


@dataclass(frozen=True)
class Outcome:
    database: str
    question: str
    difficulty: str
    gold: str
    sql: str
    error: str | None
    right: bool
    exact: bool
    has_tables: bool
    """Grounding kept every table of the gold query."""
    has_columns: bool
    usage: Usage
    seconds: float


@dataclass(frozen=True)
class Figures:
    """Shares, and means for a question."""

    questions: int
    accuracy: float
    interval: tuple[float, float]
    """Of the accuracy, at 95% confidence."""
    exact_match: float
    valid: float
    table_recall: float
    column_recall: float
    calls: float
    tokens: float
    seconds: float


@dataclass(frozen=True)
class Report:
    overall: Figures
    by_difficulty: dict[str, Figures]
    misses: list[Outcome]
    skipped: list[str]
    """Why a question of the file was not asked."""


def report_on(outcomes: Sequence[Outcome], skipped: list[str]) -> Report:
    levels = sorted({outcome.difficulty for outcome in outcomes})
    by_level = {level: _figures([o for o in outcomes if o.difficulty == level]) for level in levels}
    return Report(_figures(outcomes), by_level, [o for o in outcomes if not o.right], skipped)


def wilson_interval(share: float, count: int) -> tuple[float, float]:
    """
    >>> [round(end, 3) for end in wilson_interval(0.5, 100)]
    [0.404, 0.596]
    """
    middle = share + _Z**2 / (2 * count)
    spread = _Z * math.sqrt(share * (1 - share) / count + _Z**2 / (4 * count**2))
    scale = 1 + _Z**2 / count
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)


def _figures(outcomes: Sequence[Outcome]) -> Figures:
    accuracy = fmean(o.right for o in outcomes)
    return Figures(
        questions=len(outcomes),
        accuracy=accuracy,
        interval=wilson_interval(accuracy, len(outcomes)),
        exact_match=fmean(o.exact for o in outcomes),
        valid=fmean(o.error is None for o in outcomes),
        table_recall=fmean(o.has_tables for o in outcomes),
        column_recall=fmean(o.has_columns for o in outcomes),
        calls=fmean(o.usage.calls for o in outcomes),
        tokens=fmean(o.usage.prompt_tokens + o.usage.reply_tokens for o in outcomes),
        seconds=fmean(o.seconds for o in outcomes),
    )
