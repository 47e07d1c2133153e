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
    if len(matches) <= limit:
        return list(matches)
    costs = {at: -match.score for at, match in enumerate(matches)}
    groups = [group(match) for match in matches]
    spellings = [(own, match.value) for own, match in zip(groups, matches, strict=True)]
    for keys in spellings, groups:
        repeats: Counter[Hashable] = Counter()
        for at in sorted(costs, key=costs.__getitem__):
            costs[at] += _REPEAT_COST * repeats[keys[at]]
            repeats[keys[at]] += 1
    return [matches[at] for at in sorted(sorted(costs, key=costs.__getitem__)[:limit])]
