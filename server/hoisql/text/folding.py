"""The forms in which two spellings of one text are equal."""

import re
import unicodedata

_MARKS = re.compile("[\u0300-\u036f]")
_STROKED = str.maketrans("đðøłħı", "ddolhi")
_TONES = frozenset("\u0300\u0301\u0303\u0309\u0323")


def fold(text: str) -> str:
    """Lower case without accents. The length may change, so offsets do not carry over.

    >>> fold("Đà Nẵng")
    'da nang'
    """
    if text.isascii():
        return text.lower()
    return _MARKS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_STROKED)


class _KeyCharacters(dict[int, str]):
    """A table for `str.translate` that folds each character the first time it is met."""

    def __missing__(self, code: int) -> str:
        self[code] = "".join(c if c.isalnum() else " " for c in fold(chr(code)))
        return self[code]


_KEY_CHARACTERS = _KeyCharacters()


def search_key(text: str) -> str:
    """The folded words, one space apart. Text with no word keeps its symbols.

    >>> search_key("TP. Hồ  Chí Minh"), search_key(" + ")
    ('tp ho chi minh', '+')
    """
    return " ".join(text.translate(_KEY_CHARACTERS).split() or text.split())


def accented_form(word: str) -> str:
    """One word in lower case with its accents, however they were encoded or placed.

    >>> accented_form("Hoà") == accented_form("hòa") != accented_form("hóa")
    True
    """
    letters = unicodedata.normalize("NFKD", word).casefold().replace("ð", "đ")
    return "".join(sorted(letters, key=_TONES.__contains__))
