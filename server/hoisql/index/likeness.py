"""How alike what was typed and a stored value are."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz.distance import OSA

from hoisql.index.hashes import TYPO_LETTERS, initials
from hoisql.index.matches import MatchKind
from hoisql.text.folding import accented_form
from hoisql.text.words import split_words

Likeness = tuple[float, MatchKind]

_NUMBERS = re.compile(r"\d+")
_LETTERS_PER_EDIT = 4


def key_likeness(typed: str, stored: str) -> Likeness | None:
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
        return _part_score(len(letters), len(stored_letters)), "part"
    if score := _typo_score(typed, stored):
        return score, "typo"
    words = stored.split(" ")
    if len(words) == 1:
        return None
    if len(letters) == len(stored_letters) and sorted(typed.split(" ")) == sorted(words):
        return 0.85, "typo"
    if len(letters) < len(stored_letters):
        return _as_initials(letters, words) or _as_mistyped_part(letters, typed, words)
    return None


def spelling_agreement(typed: str, value: str) -> float:
    """What folding hides: 1 for the same text, a little less for another case or for accents
    left out, and clearly less for each word that was typed with other accents.

    >>> [round(spelling_agreement(typed, "Hóa"), 2) for typed in ("Hoá", "hoa", "Hòa")]
    [0.99, 0.98, 0.85]
    """
    if typed == value:
        return 1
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


def _part_score(letters: int, stored_letters: int) -> float:
    return 0.6 + 0.3 * letters / stored_letters


def _as_initials(letters: str, words: list[str]) -> Likeness | None:
    if not initials(words).endswith(letters):
        return None
    for skipped, fewest, score in ((0, 2, 0.82), (1, 4, 0.78), (2, 5, 0.78)):
        if len(words) >= fewest and letters == initials(words[skipped:]):
            return score, "initials"
    return None


def _as_mistyped_part(letters: str, typed: str, words: list[str]) -> Likeness | None:
    size = typed.count(" ") + 1
    if len(letters) <= TYPO_LETTERS or size >= len(words):
        return None
    runs = (" ".join(words[start : start + size]) for start in range(len(words) - size + 1))
    if score := max(_typo_score(typed, run) for run in runs):
        return score * _part_score(len(letters), sum(map(len, words))), "typo"
    return None


def _same_numbers(one: str, other: str) -> bool:
    return _NUMBERS.findall(one) == _NUMBERS.findall(other)
