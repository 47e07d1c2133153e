"""How likely it is that a span names a value at all, rather than resembling one by chance."""

from hoisql.grounding.values.spans import Span
from hoisql.index.hashes import initials
from hoisql.index.likeness import ANY_WAY, Looseness, spelling_agreement
from hoisql.index.matches import MatchKind, ValueMatch
from hoisql.index.profiles import CATEGORY_SIZE
from hoisql.text.folding import search_key
from hoisql.text.titles import is_title

_CERTAIN, _SURE, _LIKELY, _POSSIBLE, _DOUBTFUL, _CHANCE = 1.0, 0.94, 0.85, 0.74, 0.67, 0.0
_CUT = 0.9

_SHORT = 4  # Letters. So few are often inside, or one edit from, some value.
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
    is_distinct = len(key) > 2 if span.marked else len(key) > _SHORT and not span.cut
    if is_distinct and not (span.schema or span.syllable):
        ways |= {"part"} if span.entries and not span.marked else {"typo", "part"}
    if span.personal and span.marked:
        ways.add("part")
    return frozenset(ways)


def plausibility(span: Span, match: ValueMatch, column_size: int) -> float:
    """From 0 to 1. The more values a column has, the more words are in it by chance."""
    if span.quoted:
        return _CERTAIN
    key = search_key(span.text)
    is_small = column_size <= CATEGORY_SIZE
    if key.replace(" ", "").isdigit():
        return _of_number(span, match, key)
    if is_title(key) and not (span.marked and span.text.istitle()):
        return _DOUBTFUL if is_small and match.kind in ("exact", "folded") else _CHANCE
    if match.kind == "initials":
        return _of_initials(span, key, column_size)
    if match.kind in ("typo", "part"):
        return _of_resemblance(span, match, key, is_small)
    if len(span.words) > 1:
        level = _of_equal_phrase(span, match, is_small)
    else:
        level = _of_equal_word(span, match, key, is_small)
    return level * _CUT if span.cut else level


def _of_number(span: Span, match: ValueMatch, key: str) -> float:
    """Most numbers are quantities. Long ones, and those with leading zeros, are codes."""
    if span.cut or match.kind != "exact" or len(key) == 1:
        return _CHANCE
    if len(key) > 4 or key.startswith("0"):
        return _SURE
    return _DOUBTFUL if len(key) == 4 or (len(key) == 3 and span.cued) else _CHANCE


def _of_initials(span: Span, key: str, column_size: int) -> float:
    if len(key) == 2 and key.isalpha():
        return _LIKELY if column_size <= _INITIALS_COLUMN else _CHANCE
    return _CUT if span.cut or (len(key) == 3 and key.isalpha()) else _CERTAIN


def _of_resemblance(span: Span, match: ValueMatch, key: str, is_small: bool) -> float:
    stored = search_key(match.value).split()
    if len(span.words) > len(stored) or (span.ragged and not span.grammar.issubset(stored)):
        return _CHANCE
    if span.marked and span.cut:
        return _POSSIBLE
    if span.marked:
        return _CERTAIN if len(key) > _SHORT or span.personal else _LIKELY
    if match.kind == "part":
        if len(span.words) > 1:
            return _SURE if is_small or span.cued else _LIKELY
        return _LIKELY if is_small else _CHANCE
    if not any(word.startswith(key[0]) for word in stored):
        return _CHANCE  # People seldom get the first letter wrong.
    if len(key) <= _SHORT + 1:
        return _SURE if is_small and span.cued else _CHANCE
    return _SURE if is_small or span.cued or len(key) >= 3 * _SHORT else _POSSIBLE


def _of_equal_phrase(span: Span, match: ValueMatch, is_small: bool) -> float:
    is_run_together = match.kind == "folded" and " " not in search_key(match.value)
    if is_run_together and (span.ragged or _loses_accents(span, match)):
        return _CHANCE  # "sĩ và" is not 'Siva'.
    if span.marked:
        return _LIKELY if span.schema else _CERTAIN
    if span.ordinary:
        return _POSSIBLE if span.cued or (len(span.words) > 3 and not span.ragged) else _CHANCE
    if is_small or span.cued or len(span.words) > 2:
        return _LIKELY if span.schema else _CERTAIN
    return _POSSIBLE if span.schema or span.ragged else _SURE


def _of_equal_word(span: Span, match: ValueMatch, key: str, is_small: bool) -> float:
    if spelling_agreement(span.text, match.value) < 0.9:  # Other accents make another word.
        return _POSSIBLE if span.marked else _CHANCE
    if _loses_accents(span, match) and not (span.marked and len(key) > 2):
        return _CHANCE  # "lớn" is not 'LON'.
    if span.marked and span.ordinary and match.kind != "exact":
        return _CHANCE
    if span.marked:
        return _LIKELY if span.schema else _CERTAIN
    return _CHANCE if span.ragged else _of_plain_word(span, match, key, is_small)


def _of_plain_word(span: Span, match: ValueMatch, key: str, is_small: bool) -> float:
    """One word in lower case, which only its place or a small column can vouch for."""
    if span.ordinary:
        return _POSSIBLE if is_small and span.cued else _CHANCE
    if span.schema:
        return _DOUBTFUL if is_small else _CHANCE
    if len(key) <= 2 and span.text.isascii() and not (is_small and match.kind == "translated"):
        if span.cued:
            return _LIKELY
        return _DOUBTFUL if is_small and match.kind == "exact" else _CHANCE
    if is_small or (span.cued and not match.value.isupper()):
        return _SURE
    if span.syllable or match.kind == "untitled":
        return _CHANCE
    return _DOUBTFUL if span.entries or len(key) <= _SHORT else _LIKELY


def _loses_accents(span: Span, match: ValueMatch) -> bool:
    return match.kind == "folded" and match.value.isascii() and not span.text.isascii()
