"""Looks a question's spans up in the index: as typed, and under the other names they may have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from hoisql.grounding.values.equivalents import Name, equivalents
from hoisql.grounding.values.plausibility import believable_ways
from hoisql.grounding.values.spans import Question, Span
from hoisql.index.hashes import initials
from hoisql.index.likeness import spelling_agreement
from hoisql.index.matches import MatchKind, ValueMatch
from hoisql.index.search import Phrase
from hoisql.index.values import ValueIndex
from hoisql.text.common_words import title_words
from hoisql.text.folding import search_key
from hoisql.text.identifiers import singular

_TERMS = 5
_TITLE_WORDS = 3
_TITLED_SCORE = 0.93


@dataclass(frozen=True)
class _Variant:
    span: Span
    name: Name
    kind: MatchKind
    weight: float


def search_spans(index: ValueIndex, spans: Sequence[Span]) -> Iterator[tuple[Span, ValueMatch]]:
    variants = [variant for span in spans for variant in _variants(span)]
    phrases = [Phrase(span.text, believable_ways(span)) for span in spans]
    phrases += [Phrase(variant.name.text, frozenset()) for variant in variants]
    found = index.search_many(phrases, _TERMS)
    for span, matches in zip(spans, found, strict=False):
        yield from ((span, match) for match in matches)
    for variant, matches in zip(variants, found[len(spans) :], strict=True):
        for match in matches:
            if _is_believable(variant, match):
                score = match.score * variant.weight
                yield variant.span, replace(match, score=score, kind=variant.kind)


def with_title(question: Question, span: Span, match: ValueMatch) -> tuple[Span, ValueMatch]:
    """A part is as good as the whole if it lacks only a title, or the question abbreviates that.

    `Ba Đình` and `Q. Ba Đình` both mean `Quận Ba Đình`.
    """
    if match.kind not in ("part", "initials") or not span.words:
        return span, match
    typed, stored = search_key(span.text).split(), search_key(match.value).split()
    for size in range(1, min(_TITLE_WORDS + 1, len(stored))):
        head, name = stored[:size], stored[size:]
        if typed not in (name, [initials(name)]):
            continue
        for first in range(max(span.words.start - _TITLE_WORDS, 0), span.words.start):
            before = [word.folded for word in question.words[first : span.words.start]]
            if _abbreviates(before, head) or _abbreviates(head, before):
                longer = question.span(range(first, span.words.stop))
                return longer, replace(match, score=_TITLED_SCORE, kind="folded")
    if match.kind == "part" and title_words().issuperset(set(stored) - set(typed)):
        agreement = spelling_agreement(span.text, match.value)
        return span, replace(match, score=_TITLED_SCORE * agreement)
    return span, match


def _abbreviates(short: list[str], long: list[str]) -> bool:
    return "".join(short) == initials(short) == initials(long)


def _variants(span: Span) -> Iterator[_Variant]:
    key = search_key(span.text)
    for spelling, names in equivalents(key):
        weight = 0.93 * spelling_agreement(span.text, spelling)
        if weight > 0.9:
            yield from (
                _Variant(span, n, "translated", weight) for n in names if n.text != spelling
            )
    if span.ragged or span.ordinary or not key:
        return
    if span.text.isascii() and len(span.words) <= 3 and len(key) > 2:
        *head, last = key.split()
        other = singular(last) if singular(last) != last else last + "s"
        yield _Variant(span, Name(" ".join([*head, other])), "folded", 0.94)
    is_name = span.text.istitle() and not span.cut
    if len(span.words) >= (2 if is_name else 3) and len(span.words) <= 6:
        yield _Variant(span, Name(initials(key.split())), "initials", 0.8)


def _is_believable(variant: _Variant, match: ValueMatch) -> bool:
    if variant.kind == "initials":
        return match.value.isupper() and (variant.span.marked or len(variant.name.text) > 3)
    if variant.kind == "translated":
        # 'Y' is not 'Ý', though 'Han Quoc' is 'Hàn Quốc'.
        least = 0.93 if len(variant.name.text) > 3 else 0.985
        return match.score > least and variant.name.suits(match.table, match.column)
    return True
