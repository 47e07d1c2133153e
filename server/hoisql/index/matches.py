"""What a search of the value index returns."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Literal

MatchKind = Literal["exact", "folded", "untitled", "typo", "part", "initials", "translated"]

_REPEAT_COST = 0.04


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


def fair_share(
    matches: Sequence[ValueMatch], limit: int, group: Callable[[ValueMatch], Hashable]
) -> list[ValueMatch]:
    """The best `limit` of the sorted matches, where no group crowds out another.

    Within a group, each spelling comes before any second column with the same spelling.
    """
    repeats: Counter[Hashable] = Counter()
    by_spelling = []
    for position, match in enumerate(matches):
        by_spelling.append(
            (_REPEAT_COST * repeats[group(match), match.value] - match.score, position)
        )
        repeats[group(match), match.value] += 1
    by_group = []
    for cost, position in sorted(by_spelling):
        by_group.append((cost + _REPEAT_COST * repeats[group(matches[position])], position))
        repeats[group(matches[position])] += 1
    return [matches[at] for at in sorted(position for _, position in sorted(by_group)[:limit])]
