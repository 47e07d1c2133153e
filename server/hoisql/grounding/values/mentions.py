"""Settles which spans of a question are mentions of values, when they overlap and compete."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from hoisql.grounding.values.spans import Question, Span
from hoisql.index.matches import ValueMatch, fair_share
from hoisql.text.common_words import title_words
from hoisql.text.folding import search_key

LEAST_SCORE = 0.6

_FIRST_PAGE = 10
_MATCHES_OF_A_MENTION = 20
_MARGIN = 0.1
_GUESSES = 3


@dataclass(frozen=True)
class Mention:
    span: Span
    matches: list[ValueMatch]
    """Best first."""

    @property
    def score(self) -> float:
        return self.matches[0].score


def choose_mentions(question: Question, found: Iterable[tuple[Span, ValueMatch]]) -> list[Mention]:
    """The longer of two overlapping spans wins, unless it is much less sure."""
    by_span: dict[Span, list[ValueMatch]] = defaultdict(list)
    for span, match in found:
        if match.score >= LEAST_SCORE:
            by_span[span].append(match)
    rivals = [Mention(span, _close_to_best(matches)) for span, matches in by_span.items()]
    chosen: list[Mention] = []
    for mention in sorted(rivals, key=lambda m: -(m.score**2) * len(m.span.text)):
        for winner in chosen:
            if mention.matches and winner.span.overlaps(mention.span):
                mention = _beside(winner, mention, question)
        if mention.matches:
            chosen.append(mention)
    return chosen


def rank(mentions: Iterable[Mention]) -> list[ValueMatch]:
    """Best first. Every mention has its share of the first ten, and the rest follow."""
    matches = [
        replace(match, mention=m.span.text, start=m.span.start, end=m.span.end)
        for m in mentions
        for match in m.matches
    ]
    distinct: dict[tuple[str, str, str], ValueMatch] = {}
    for match in sorted(matches, key=lambda match: -match.score):
        distinct.setdefault((match.table, match.column, match.value), match)
    ordered = list(distinct.values())
    first = fair_share(ordered, _FIRST_PAGE, lambda match: match.end or match.mention)
    rest = (match for match in ordered if match not in first)
    return first + [replace(match, score=min(match.score, first[-1].score)) for match in rest]


def _close_to_best(matches: list[ValueMatch]) -> list[ValueMatch]:
    matches.sort(key=lambda match: -match.score)
    best = matches[0]
    close = [match for match in matches if match.score >= best.score - _MARGIN]
    if best.kind in ("exact", "folded"):
        close = [match for match in close if match.kind != "typo"]
    keys = list(dict.fromkeys(search_key(match.value) for match in close))
    if best.kind in ("typo", "part", "initials") and best.score < 0.9 and len(keys) > _GUESSES:
        # Words that are in many values pick out none of them.
        close = [
            replace(match, score=max(match.score * 0.85, LEAST_SCORE))
            for match in close
            if search_key(match.value) in keys[:_GUESSES]
        ]
    return fair_share(close, _MATCHES_OF_A_MENTION, lambda match: None)


def _beside(winner: Mention, loser: Mention, question: Question) -> Mention:
    """What is left of a mention that overlaps a stronger one."""
    if not winner.span.contains(loser.span):
        return replace(loser, matches=[])
    if loser.score > winner.score:
        return replace(loser, matches=[m for m in loser.matches if m.score > winner.score])
    extra = (question.words[at].folded for at in winner.span.words if at not in loser.span.words)
    if not title_words().issuperset(extra):
        return replace(loser, matches=[])
    # "thành phố Huế" is still 'Huế' in a column that leaves the title out.
    taken = {(match.table, match.column) for match in winner.matches}
    return replace(
        loser,
        matches=[
            replace(match, score=round(match.score * 0.9, 3))
            for match in loser.matches
            if match.kind != "part" and (match.table, match.column) not in taken
        ],
    )
