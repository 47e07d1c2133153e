"""Tells Vietnamese from English, with or without accents."""

import re

from hoisql.messages import Language
from hoisql.text.words import split_words

_SYLLABLE = re.compile(
    r"(?:ngh?|[cgknpt]h|tr|gi|qu|[bcdghklmnprstvx])?"
    r"(?:[iuy]e|uye|uo|oa|oe|ua|uy|ia|[aeiouy])(?:ch|ng|nh|[cimnoptuy])?"
)
_ENGLISH_LOOK_ALIKES = {"a", "an", "at", "by", "in", "it", "me", "on", "than", "the", "to", "top"}


def question_language(text: str) -> Language:
    """Names say nothing about the language around them, so capitalised words do not count.

    >>> [question_language(text) for text in ("top 5 san pham", "customers in Đà Nẵng")]
    ['vi', 'en']
    """
    words = [word for word in split_words(text) if word.folded.isalpha()]
    plain = words[:1] + [word for word in words[1:] if word.text.islower()]
    votes = [
        bool(_SYLLABLE.fullmatch(word.folded))
        for word in (plain if len(plain) > 1 else words)
        if word.text.lower() not in _ENGLISH_LOOK_ALIKES
    ]
    return "vi" if sum(votes) > 0.55 * len(votes) else "en"
