"""The form in which two spellings of one text are equal."""

import re
import unicodedata

_MARKS = re.compile("[\u0300-\u036f]")
_STROKED = str.maketrans("đðøłħ", "ddolh")


def fold(text: str) -> str:
    """Lower case without accents. The length may change, so offsets do not carry over.

    >>> fold("Đà Nẵng")
    'da nang'
    """
    if text.isascii():
        return text.lower()
    return _MARKS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_STROKED)
