"""What the pipeline returns."""

from dataclasses import dataclass, field
from typing import Literal

from hoisql.grounding.result import Grounding

Stage = Literal["given", "adaptation", "draft", "generation", "revision", "review"]


@dataclass(frozen=True)
class Attempt:
    """One query that was tried, after the repairs that need no model."""

    stage: Stage
    sql: str
    repairs: list[str] = field(default_factory=list)
    error: str | None = None
    """Why the database rejects it, without any cell value."""
    warnings: list[str] = field(default_factory=list)
    row_count: int | None = None
    """None if it was not run to its end: it is invalid, it writes, or it takes too long."""
    more_rows: bool = False
    blank: bool = False
    """Its one cell is 0 or NULL, which is how an aggregate finds nothing."""
    rows_digest: str | None = None
    """The same for two queries that give the same rows in any order."""
    score: float = 0.0
    """The logarithm of its weight in a vote. Only a search tells its candidates apart by it."""

    @property
    def sound(self) -> bool:
        return self.error is None and not self.warnings and self.row_count != 0


@dataclass
class Usage:
    calls: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0


@dataclass(frozen=True)
class Answer:
    sql: str
    summary: str
    """For the user: whether it ran, its rows, what was repaired, and any doubt."""
    error: str | None
    """Set if `sql` is still invalid."""
    row_count: int | None
    repairs: list[str]
    grounding: Grounding
    attempts: list[Attempt]
    timings: dict[str, float]
    """Seconds spent on `grounding`, in the `model`, on `checking` and on `running`."""
    usage: Usage
