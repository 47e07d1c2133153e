"""Settles which spans of a question are mentions of values, when they overlap and compete."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from hoisql.grounding.values.spans import Question, Span
from hoisql.index.matches import ValueMatch, fair_share
from hoisql.text.folding import search_key
from hoisql.text.titles import is_title

LEAST_SCORE = 0.6

_FIRST_PAGE = 10
_MATCHES_OF_A_MENTION = 20
_SURE = 0.85
_GUESSES = 3


@dataclass(frozen=True)
class Mention:
    span: Span
    matches: list[ValueMatch]
    """Best first."""

    @property
    def score(self) -> float:
        return self.matches[0].score


def choose_mentions(
    question: Question, found: Iterable[tuple[Span, ValueMatch]], longest: bool = True
) -> list[Mention]:
    """Of overlapping spans the surer wins or, with `longest`, the longer unless far less sure."""
    by_span: dict[Span, list[ValueMatch]] = defaultdict(list)
    for span, match in found:
        if match.score >= LEAST_SCORE:
            by_span[span].append(match)
    rivals = [Mention(span, _close_to_best(span, matches)) for span, matches in by_span.items()]
    rivals = [mention for mention in rivals if mention.matches]
    rivals = [mention for mention in rivals if not _is_several_values(mention, rivals)]
    rivals.sort(key=lambda rival: -(rival.score**2) * (len(rival.span.text) if longest else 1))
    chosen: list[Mention] = []
    for mention in rivals:
        for winner in chosen:
            if mention.matches and winner.span.overlaps(mention.span):
                mention = Mention(mention.span, _surviving(mention, winner, question))
        if mention.matches:
            chosen.append(mention)
    return chosen


def placed(mentions: Iterable[Mention]) -> list[ValueMatch]:
    """Their matches, best first and each once, with the words and the place that they came from."""
    matches = [
        replace(match, mention=mention.span.text, start=mention.span.start, end=mention.span.end)
        for mention in mentions
        for match in mention.matches
    ]
    distinct: dict[tuple[str, str, str], ValueMatch] = {}
    for match in sorted(matches, key=lambda match: -match.score):
        distinct.setdefault((match.table, match.column, match.value), match)
    return list(distinct.values())


def rank(mentions: Iterable[Mention]) -> list[ValueMatch]:
    """Best first. Every mention has its share of the first ten, and the rest follow."""
    ordered = placed(mentions)
    first = fair_share(ordered, _FIRST_PAGE, lambda match: match.end or match.mention)
    rest = (match for match in ordered if match not in first)
    return first + [replace(match, score=min(match.score, first[-1].score)) for match in rest]


def _close_to_best(span: Span, matches: list[ValueMatch]) -> list[ValueMatch]:
    matches.sort(key=lambda match: -match.score)
    best = matches[0]
    close = [match for match in matches if match.score >= best.score - _margin(span, match, best)]
    if best.kind in ("exact", "folded", "untitled"):
        close = [match for match in close if match.kind != "typo"]
    keys = list(dict.fromkeys(search_key(match.value) for match in close))
    if best.kind in ("typo", "part", "initials") and best.score < _SURE and len(keys) > _GUESSES:
        # Words that are in many values pick out none of them.
        doubted = (replace(match, score=round(match.score * 0.85, 3)) for match in close)
        close = [
            m for m in doubted if m.score >= LEAST_SCORE and search_key(m.value) in keys[:_GUESSES]
        ]
    return fair_share(close, _MATCHES_OF_A_MENTION, lambda match: None)


def _margin(span: Span, match: ValueMatch, best: ValueMatch) -> float:
    """Wide for what may be the same value, written another way."""
    if match.kind not in ("translated", "initials"):
        return 0.1
    if (match.table, match.column) == (best.table, best.column):
        return 0.3
    # A stored 'France' settles what "France" means. A stored 'Đức' or 'US' may be something else.
    is_settled = best.kind in ("exact", "folded") and len(span.text) > 3
    return 0 if is_settled else 0.2 if match.kind == "translated" else 0.1


def _is_several_values(mention: Mention, rivals: list[Mention]) -> bool:
    """A first name and a last name explain "Ann Lee" better than a part of an email address."""
    if mention.matches[0].kind != "part" or mention.score >= _SURE:
        return False
    pieces = [r.span for r in rivals if r.score > mention.score and mention.span.contains(r.span)]
    return bool(pieces) and set[int]().union(*(p.words for p in pieces)) == set(mention.span.words)


def _surviving(loser: Mention, winner: Mention, question: Question) -> list[ValueMatch]:
    """What is left of a mention that overlaps a stronger one."""
    if not winner.span.contains(loser.span):
        return []
    if winner.matches[0].kind == "typo" and loser.score > winner.score:
        return [match for match in loser.matches if match.score > winner.score]
    extra = (question.words[at].folded for at in winner.span.words if at not in loser.span.words)
    # "iPhone 15" may be meant by "iPhone 15 Pro", if that is only a part of some value.
    is_surer = winner.matches[0].kind == "part" and loser.score > winner.score
    # "thành phố Huế" is still 'Huế' in a column that leaves the title out.
    if not (is_surer or is_title(" ".join(extra))):
        return []
    taken = {(match.table, match.column) for match in winner.matches}
    return [
        replace(match, score=score)
        for match in loser.matches
        if match.kind not in ("part", "untitled")
        and (match.table, match.column) not in taken
        and (score := round(min(match.score, winner.score) * 0.9, 3)) >= LEAST_SCORE
    ]
