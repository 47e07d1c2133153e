"""How likely it is that a name which does not exist was meant as one that does."""

from functools import lru_cache

from rapidfuzz.distance import OSA, LCSseq, Prefix

from hoisql.sql.naming.synonyms import meanings
from hoisql.text.identifiers import name_words, singular

Words = tuple[str, ...]

_LONG_NAME = 7
_SAME_WORDS = 0.92
_SAME_MEANINGS = 0.88


@lru_cache(maxsize=65536)
def letters(name: str) -> str:
    """Without case, accents or separators."""
    return "".join(name_words(name))


def is_slip(written: str, real: str) -> bool:
    """They differ by a slip of the hand, and not as two words or two numbered columns do.

    >>> is_slip("nmae", "name"), is_slip("data", "date"), is_slip("address2", "address1")
    (True, False, False)
    """
    one, other = letters(written), letters(real)
    if one == other or singular(one) == singular(other):
        return bool(one)
    if OSA.distance(one, other) > 1 or len(other) < 4 or one[:1] != other[:1]:
        return False
    if [c for c in one if c.isdigit()] != [c for c in other if c.isdigit()]:
        return False
    return len(one) != len(other) or sorted(one) == sorted(other) or len(other) >= _LONG_NAME


def likeness(written: str, real: str, table: str = "") -> float:
    """From 0 to 1. A column's name may repeat or leave out the name of its `table`.

    >>> likeness("ten_khach_hang", "Name", "customers") > likeness("surname", "Name") > 0.5
    True
    """
    score = _likeness(written, real)
    if not table:
        return score
    one, other, prefix = letters(written), letters(real), letters(table)
    if prefix + other == one or prefix + one == other:
        return max(score, _SAME_WORDS)
    for split, weight in ((_words, _SAME_WORDS), (meanings, _SAME_MEANINGS)):
        ours, theirs, redundant = split(written), split(real), set(split(table))
        if not redundant.isdisjoint(ours + theirs):
            bare = (tuple(w for w in words if w not in redundant) for words in (ours, theirs))
            score = max(score, weight * _overlap(*bare))
    return score


@lru_cache(maxsize=65536)
def _likeness(written: str, real: str) -> float:
    one, other = letters(written), letters(real)
    if not one or not other:
        return float(written == real)
    if is_slip(written, real):
        return 1.0 if one == other else 0.96
    spelling = OSA.normalized_similarity(one, other)
    shorter, longer = sorted((singular(one), singular(other)), key=len)
    inside = len(shorter) > 3 and shorter in longer
    return max(
        _SAME_WORDS * _overlap(_words(written), _words(real)),
        _SAME_MEANINGS * _overlap(meanings(written), meanings(real)),
        0.9 * spelling if spelling >= 0.7 else 0.0,
        0.45 + 0.35 * len(shorter) / len(longer) if inside else 0.0,
        0.7 if len(one) > 2 and one == "".join(word[0] for word in name_words(real)) else 0.0,
    )


@lru_cache(maxsize=65536)
def _words(name: str) -> Words:
    return tuple(map(singular, name_words(name)))


@lru_cache(maxsize=65536)
def _overlap(one: Words, other: Words) -> float:
    if not one or not other:
        return 0.0
    scores = [[_word_likeness(a, b) for b in other] for a in one]
    covered = sum(map(max, scores)) / len(one)
    covering = sum(map(max, zip(*scores, strict=True))) / len(other)
    return 0.6 * covered + 0.4 * covering


def _word_likeness(one: str, other: str) -> float:
    if one == other:
        return 1.0
    if one[0] != other[0]:
        return 0.0
    shorter, longer = sorted((one, other), key=len)
    if Prefix.similarity(one, other) >= max(3, min(len(shorter), 5)) or is_slip(one, other):
        return 0.85
    abbreviates = len(shorter) > 2 and LCSseq.similarity(shorter, longer) == len(shorter)
    return 0.6 if abbreviates else 0.0
