"""Regular expressions that read Vietnamese with or without its accents."""

import re

from hoisql.text.folding import fold

_VIETNAMESE = "một hai ba bốn năm sáu bảy tám chín mười"
_ENGLISH = "one two three four five six seven eight nine ten eleven twelve"
DIGIT_WORDS = {
    word: value for words in (_VIETNAMESE, _ENGLISH) for value, word in enumerate(words.split(), 1)
}
COUNT = rf"(?:\d{{1,4}}|{'|'.join(DIGIT_WORDS)})"

_FOLDED_DIGIT_WORDS = {fold(word): value for word, value in DIGIT_WORDS.items()}


def loosely(pattern: str) -> re.Pattern[str]:
    """For NFC text. An accent may be left out but not replaced, and a space is any white space.

    >>> [bool(loosely("trăm").match(word)) for word in ("Trăm", "tram", "trạm")]
    [True, True, False]
    """
    letters = (c if c.isascii() or fold(c) == c else f"[{c}{fold(c)}]" for c in pattern)
    return re.compile("".join(letters).replace(" ?", r"\s?").replace(" ", r"\s"), re.IGNORECASE)


def count(text: str) -> int:
    """The value of what `COUNT` matched."""
    return int(text) if text.isdigit() else _FOLDED_DIGIT_WORDS[fold(text)]
