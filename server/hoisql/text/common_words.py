"""Tells the words that any question may have from those that name something."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from hoisql.messages import Language
from hoisql.text.folding import accented_form, fold
from hoisql.text.identifiers import singular
from hoisql.text.words import Word

WordList = Literal["function", "asking", "before_names", "before_people", "conjunctions"]

_LONGEST_PHRASE = 2


def question_language(words: Sequence[Word]) -> Language:
    """By its common words and the shape of the others. Names and missing accents do not mislead.

    >>> from hoisql.text.words import split_words
    >>> [question_language(split_words(t)) for t in ("ds kh", "top kenh ban", "sales in Đà Nẵng")]
    ['vi', 'vi', 'en']
    """
    vietnamese, english = (
        set[int]().union(*find_listed(words, code, "function"), *find_listed(words, code, "asking"))
        for code in ("vi", "en")
    )
    lead = 0.0
    for at, word in enumerate(words):
        if at in vietnamese or at in english:
            lean = float((at in vietnamese) - (at in english))
        else:
            lean = (0.5 if word.text.isascii() else 1) if word.is_syllable else -0.5
        is_name = at > 0 and not word.text.islower()
        lead += (lean / 10 if is_name else lean) * word.folded.isalpha()
    return "vi" if lead > 0 else "en"


def find_listed(words: Sequence[Word], language: Language, name: WordList) -> list[range]:
    """The positions of the list's words and phrases. Accents count if the text has any."""
    if language == "en":
        forms, folded = [word.folded for word in words], True
    else:
        folded = all(word.text.isascii() for word in words if word.text.islower())
        forms = [word.folded if folded else accented_form(word.text) for word in words]
    entries = _entries(language, name, folded)
    return [
        range(start, start + size)
        for size in range(1, _LONGEST_PHRASE + 1)
        for start in range(len(words) - size + 1)
        if (phrase := " ".join(forms[start : start + size])) in entries
        or (name == "asking" and singular(phrase) in entries)
    ]


@cache
def _entries(language: Language, name: WordList, folded: bool) -> frozenset[str]:
    form = fold if folded else accented_form
    return frozenset(" ".join(map(form, e.split("_"))) for e in _lists()[language][name].split())


@cache
def _lists() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
