"""What a search of the value index returns."""

from dataclasses import dataclass
from typing import Literal

MatchKind = Literal["exact", "folded", "typo", "part", "initials", "translated"]


@dataclass(frozen=True)
class ValueMatch:
    table: str
    column: str
    value: str
    """Exactly as stored."""
    score: float
    """From 0 to 1: how sure it is that the words mean this value."""
    mention: str = ""
    """The words that matched, as typed."""
    start: int = 0
    end: int = 0
    """Where `mention` lies in the question."""
    kind: MatchKind = "exact"
