"""How alike what was typed and a stored value are."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from hoisql.index.hashes import INITIALS_OF, TYPO_LETTERS, initials
from hoisql.index.matches import MatchKind
from hoisql.text.folding import accented_form
from hoisql.text.titles import without_title
from hoisql.text.words import split_words

Likeness = tuple[float, MatchKind]
Looseness = frozenset[MatchKind]
"""The kinds of match to accept besides equal words."""

ANY_WAY: Looseness = frozenset({"typo", "part", "initials"})

_NUMBERS = re.compile(r"\d+")
_LETTERS_PER_EDIT = 4
_SIGNED_LENGTH = 5


def key_likeness(typed: str, stored: str, loosely: Looseness = ANY_WAY) -> Likeness | None:
    """Of two search keys. None if the one cannot mean the other.

    >>> key_likeness("tp hcm", "thanh pho ho chi minh")
    (0.82, 'initials')
    >>> key_likeness("quan 12", "quan 13")
    """
    if typed == stored:
        return 1, "folded"
    letters, stored_letters = typed.replace(" ", ""), stored.replace(" ", "")
    if letters == stored_letters:
        # "1 2" is not "12".
        return (0.95, "folded") if _same_numbers(typed, stored) else None
    if f" {typed} " in f" {stored} ":
        if typed == without_title(stored):
            # 'Quận Ba Đình' is Ba Đình, but 'Mexico City' may not be Mexico.
            return 0.93 if stored.endswith(typed) else 0.87, "untitled"
        return (_part_score(typed, stored), "part") if "part" in loosely else None
    if "initials" in loosely and (score := _initials_score(letters, stored)):
        return score, "initials"
    if "typo" in loosely and (score := _typo_score(typed, stored) or _garbled_score(typed, stored)):
        return score, "typo"
    return None


def spelling_agreement(typed: str, value: str) -> float:
    """What folding hides: 1 for the same text, a little less for another case or for accents
    left out, and clearly less for each word that was typed with other accents.

    >>> [round(spelling_agreement(typed, "Hóa"), 2) for typed in ("Hoá", "hoa", "Hòa")]
    [0.99, 0.98, 0.85]
    """
    if typed == value:
        return 1
    if _sign(typed) != _sign(value):
        return 0.8
    if typed.isascii():
        return 0.99 if typed.lower() == value.lower() else 0.98
    if unicodedata.normalize("NFC", typed).lower() == unicodedata.normalize("NFC", value).lower():
        return 0.995
    agreement = 0.99
    stored = _accented_forms(value)
    for folded, forms in _accented_forms(typed).items():
        if folded not in stored or forms & stored[folded]:
            continue
        if forms == {folded}:
            agreement *= 0.94  # The user types accents, and gave this word none.
        else:
            agreement *= 0.98 if value.isascii() else 0.86
    return agreement


@lru_cache(maxsize=4096)
def _accented_forms(text: str) -> dict[str, set[str]]:
    forms: dict[str, set[str]] = {}
    for word in split_words(text):
        forms.setdefault(word.folded, set()).add(accented_form(word.text))
    return forms


def _typo_score(typed: str, stored: str) -> float:
    letters, stored_letters = typed.replace(" ", ""), stored.replace(" ", "")
    length = max(len(letters), len(stored_letters))
    allowed = length // _LETTERS_PER_EDIT
    edits = OSA.distance(letters, stored_letters, score_cutoff=allowed)
    if edits > allowed or not _same_numbers(letters, stored_letters):
        return 0
    # The words that agree earn no edits: "Công ty Hòa Phát" is no typo for 'Công ty Hòa Bình'.
    if edits > 1 and edits * 3 > sum(map(len, set(typed.split()) ^ set(stored.split()))) / 2:
        return 0
    return 0.95 * (1 - edits / (length + 2))


def _garbled_score(typed: str, stored: str) -> float:
    """Of the same words in another order, or of a part of the value with a typo."""
    if " " not in stored or len(typed) <= TYPO_LETTERS:
        return 0
    if len(typed) == len(stored) and sorted(typed.split()) == sorted(stored.split()):
        return 0.85
    if len(typed) >= len(stored) or not fuzz.partial_ratio(typed, stored, score_cutoff=75):
        return 0
    words, size = stored.split(), typed.count(" ") + 1
    runs = (" ".join(words[start : start + size]) for start in range(len(words) - size + 1))
    as_part = max((_typo_score(typed, run) for run in runs), default=0) * _part_score(typed, stored)
    return max(as_part, 0.93 * _typo_score(typed, without_title(stored)))


def _part_score(typed: str, stored: str) -> float:
    return 0.6 + 0.3 * len(typed) / len(stored)


def _initials_score(letters: str, stored: str) -> float:
    if " " not in stored or letters[-1] not in stored[stored.rindex(" ") :]:
        return 0
    words = stored.split()
    for skipped, fewest in INITIALS_OF:
        if len(words) >= fewest and letters == initials(words[skipped:]):
            return 0.78 if skipped else 0.82
    return 0


def _sign(text: str) -> str:
    """What tells 'A+' from 'A-', and 'C#' from 'C'."""
    return text[len(text.rstrip("+#-")) :] if len(text) <= _SIGNED_LENGTH else ""


def _same_numbers(one: str, other: str) -> bool:
    return _NUMBERS.findall(one) == _NUMBERS.findall(other)
