"""How likely it is that a span names a value at all, rather than resembling one by chance."""

from hoisql.grounding.values.spans import Span
from hoisql.index.hashes import initials
from hoisql.index.likeness import ANY_WAY, Looseness, spelling_agreement
from hoisql.index.matches import MatchKind, ValueMatch
from hoisql.index.profiles import CATEGORY_SIZE
from hoisql.text.folding import search_key
from hoisql.text.titles import is_title

_LOOSE_WORDS = 8
_INITIALS_COLUMN = 100  # In a larger column, two letters are the initials of something by chance.


def believable_ways(span: Span) -> Looseness:
    """The looser kinds of match that could be believed of a span, and are worth a search."""
    if span.quoted:
        return ANY_WAY
    if span.ordinary or len(span.words) > _LOOSE_WORDS:
        return frozenset()
    if span.ragged:  # Without its accents, the `Đà` of "o da nagn" looks like grammar.
        is_name = span.cued and 1 < len(span.words) <= 3 and not span.schema
        return frozenset({"typo"} if is_name else ())
    key = search_key(span.text)
    ways: set[MatchKind] = set()
    is_abbreviated = span.text.isupper() or initials(key.split()) == key.replace(" ", "")
    if is_abbreviated and not (span.schema and key.isalpha()):
        ways.add("initials")
    is_distinct = len(key) > 2 if span.marked else len(key) > 4 and not span.cut
    if is_distinct and not (span.schema or span.syllable):
        ways |= {"part"} if span.entries and not span.marked else {"typo", "part"}
    if span.personal and span.marked:
        ways.add("part")
    return frozenset(ways)


def plausibility(span: Span, match: ValueMatch, column_size: int) -> float:
    """From 0 to 1. The more values a column has, the more words are in it by chance."""
    if span.quoted:
        return 1
    key = search_key(span.text)
    is_small = column_size <= CATEGORY_SIZE
    if key.replace(" ", "").isdigit():
        return _of_number(span, match, key)
    if is_title(key) and not (span.marked and span.text.istitle()):
        return 0.68 if is_small and match.kind in ("exact", "folded") else 0
    if match.kind == "initials":
        return _of_initials(span, key, column_size)
    if match.kind in ("typo", "part"):
        return _of_resemblance(span, match, key, is_small)
    of_equal = _of_equal_words if len(span.words) > 1 else _of_equal_word
    return of_equal(span, match, key, is_small) * (0.9 if span.cut else 1)


def _of_number(span: Span, match: ValueMatch, key: str) -> float:
    """Most numbers are quantities. Long ones, and those with leading zeros, are codes."""
    if span.cut or match.kind != "exact":
        return 0
    if len(key) > 4 or (key.startswith("0") and len(key) > 1):
        return 0.9
    return 0.65 if len(key) == 4 else 0  # A year, kept as text.


def _of_initials(span: Span, key: str, column_size: int) -> float:
    has_digit = any(map(str.isdigit, key))
    if len(key) == 2 and not has_digit:
        return 0.85 if column_size <= _INITIALS_COLUMN else 0
    return 0.9 if span.cut or (len(key) == 3 and not has_digit) else 1.05


def _of_resemblance(span: Span, match: ValueMatch, key: str, is_small: bool) -> float:
    stored = search_key(match.value).split()
    if len(span.words) > len(stored) or (span.ragged and not span.grammar.issubset(stored)):
        return 0
    if span.marked:
        return 0.72 if span.cut else 0.85 if len(key) <= 4 and not span.personal else 1
    if match.kind == "part":
        several = len(span.words) > 1
        return 0.95 if several and (is_small or span.cued) else 0.8 if several or is_small else 0
    if key[0] not in (word[0] for word in stored):
        return 0  # People seldom get the first letter wrong.
    if len(key) <= 5:
        return 0.9 if is_small and span.cued else 0
    return 0.9 if is_small or span.cued or len(key) > 11 else 0.72


def _of_equal_words(span: Span, match: ValueMatch, key: str, is_small: bool) -> float:
    is_split = match.kind == "folded" and " " not in search_key(match.value)
    if is_split and (span.ragged or (match.value.isascii() and not span.text.isascii())):
        return 0  # "sĩ và" is not 'Siva'.
    if span.marked:
        return 0.85 if span.schema else 1
    if span.ordinary:
        return 0.72 if span.cued or (len(span.words) > 3 and not span.ragged) else 0
    if is_small or span.cued or len(span.words) > 2:
        return 0.85 if span.schema else 0.97
    return 0.75 if span.schema or span.ragged else 0.93


def _of_equal_word(span: Span, match: ValueMatch, key: str, is_small: bool) -> float:
    has_accents = not span.text.isascii()
    if spelling_agreement(span.text, match.value) < 0.9:  # Other accents make another word.
        return 0.75 if span.marked else 0
    loses_accents = has_accents and match.kind == "folded" and match.value.isascii()
    if span.marked and not (loses_accents and len(key) <= 2):
        return 0.5 if span.ordinary and match.kind != "exact" else 0.85 if span.schema else 1
    if match.kind == "untitled" and not (is_small or span.cued):
        return 0
    if span.ragged or loses_accents:
        return 0
    if span.ordinary:
        return 0.7 if is_small and span.cued else 0
    if span.schema:
        return 0.68 if is_small else 0
    if len(key) <= 2 and not has_accents and not (is_small and match.kind == "translated"):
        return 0.8 if span.cued else 0.65 if is_small and match.kind == "exact" else 0
    if is_small or (span.cued and not match.value.isupper()):
        return 0.93
    return 0 if span.syllable else 0.85 if len(key) > 4 else 0.65
