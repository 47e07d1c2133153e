"""Looks a question's spans up in the index: as typed, and under the other names they may have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from hoisql.grounding.values.equivalents import Name, equivalents
from hoisql.grounding.values.plausibility import believable_ways
from hoisql.grounding.values.spans import Question, Span
from hoisql.index.hashes import initials
from hoisql.index.likeness import spelling_agreement
from hoisql.index.matches import MatchKind, ValueMatch
from hoisql.index.profiles import CATEGORY_SIZE
from hoisql.index.search import Phrase
from hoisql.index.values import ValueIndex
from hoisql.text.folding import search_key
from hoisql.text.identifiers import singular
from hoisql.text.titles import without_title

_ABBREVIATED_WORDS = 3
_TRANSLATION = 0.8
_SAME_ACCENTS = 0.97


@dataclass(frozen=True)
class _Variant:
    span: Span
    name: Name
    kind: MatchKind
    weight: float
    only_categories: bool = False


def search_spans(
    index: ValueIndex, spans: Sequence[Span], terms: int
) -> Iterator[tuple[Span, ValueMatch]]:
    variants = [variant for span in spans for variant in _variants(span)]
    phrases = [Phrase(span.text, believable_ways(span)) for span in spans]
    phrases += [Phrase(variant.name.text, frozenset()) for variant in variants]
    found = index.search_many(phrases, terms)
    for span, matches in zip(spans, found, strict=False):
        yield from ((span, match) for match in matches)
    for variant, matches in zip(variants, found[len(spans) :], strict=True):
        for match in matches:
            if _is_believable(variant, match, index.size(match.table, match.column)):
                score = round(match.score * variant.weight, 3)
                yield variant.span, replace(match, score=score, kind=variant.kind)


def with_abbreviation(question: Question, span: Span, match: ValueMatch) -> tuple[Span, ValueMatch]:
    """Takes in the words before a part of a value, if they and its beginning abbreviate each other.

    `Q. Ba Đình` means 'Quận Ba Đình', and `Đại học Huế` means 'ĐH Huế'.
    """
    if match.kind not in ("untitled", "part", "initials") or not span.words:
        return span, match
    typed, stored = search_key(span.text).split(), search_key(match.value).split()
    for size in range(1, min(_ABBREVIATED_WORDS + 1, len(stored))):
        head, name = stored[:size], stored[size:]
        if typed not in (name, [initials(name)]):
            continue
        for first in range(max(span.words.start - _ABBREVIATED_WORDS, 0), span.words.start):
            before = [word.folded for word in question.words[first : span.words.start]]
            if _abbreviates(before, head) or _abbreviates(head, before):
                longer = question.span(range(first, span.words.stop))
                score = 0.95 * spelling_agreement(span.text, match.value)
                return longer, replace(match, score=score, kind="folded")
    return span, match


def _abbreviates(short: list[str], long: list[str]) -> bool:
    return "".join(short) == initials(short) == initials(long)


def _variants(span: Span) -> Iterator[_Variant]:
    key = search_key(span.text)
    for spelling, names in equivalents(key):
        agreement = spelling_agreement(span.text, spelling)
        if agreement > _SAME_ACCENTS and (spelling.islower() or _could_be_a_place(span)):
            for name in names:
                if name.text != spelling:
                    weight = agreement * (0.85 if name.is_code else 0.93)
                    yield _Variant(span, name, "translated", weight)
    if span.ragged or span.ordinary or not key:
        return
    if span.quoted and (bare := without_title(key)) != key:
        yield _Variant(span, Name(bare), "untitled", 0.95)
    if not span.schema:
        for text in _translations(span):
            yield _Variant(span, Name(text), "translated", 0.8, only_categories=True)
    *head, last = words = key.split()
    if span.text.isascii() and len(words) <= 3 and len(key) > 2:
        other = singular(last) if singular(last) != last else last + "s"
        yield _Variant(span, Name(" ".join([*head, other])), "folded", 0.94)
    is_name = span.text.istitle() and not span.cut
    if not span.grammar and len(words) >= (2 if is_name else 4):
        abbreviation = Name(initials(words).upper())
        yield _Variant(span, abbreviation, "initials", 0.8, only_categories=not is_name)


def _could_be_a_place(span: Span) -> bool:
    """`Đức` is a man's name too, and `ao` a shirt."""
    return not span.syllable or (not span.personal and (span.marked or span.cued))


def _translations(span: Span) -> Iterator[str]:
    """By the vocabulary, whose English nouns are singular."""
    for entry in span.entries:
        is_vietnamese = entry.text != entry.gloss
        for term, weight in entry.related.items():
            if term.vietnamese != is_vietnamese and weight > _TRANSLATION:
                yield term.spelling
                if is_vietnamese:
                    yield term.spelling + "s"


def _is_believable(variant: _Variant, match: ValueMatch, column_size: int) -> bool:
    if variant.only_categories and column_size > CATEGORY_SIZE:
        return False
    if variant.kind == "initials":
        return match.value.isupper()
    if variant.kind == "translated":
        # 'Y' is not 'Ý', though 'Han Quoc' is 'Hàn Quốc'.
        least = 0.9 if len(variant.name.text) > 3 else 0.985
        return match.score > least and variant.name.suits(match.table, match.column)
    return True
