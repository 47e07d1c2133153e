"""The words of a text, with their offsets."""

import re
from dataclasses import dataclass

from hoisql.text.folding import fold

# Combining marks are not `\w`, yet decomposed Vietnamese has them inside its words.
_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*")
_SYLLABLE = re.compile(
    r"(?:ngh?|[cgkpt]h|nh|tr|gi|qu|[bcdghklmnprstvx])?[aeiouy]{1,3}(?:ng|[cn]h|[cmnpt])?"
)


@dataclass(frozen=True)
class Word:
    start: int
    end: int
    text: str
    folded: str

    @property
    def is_syllable(self) -> bool:
        """Whether it could be Vietnamese, with or without its accents."""
        return bool(_SYLLABLE.fullmatch(self.folded))


def split_words(text: str) -> list[Word]:
    """Runs of letters and digits. A Vietnamese syllable is one word.

    >>> [(word.start, word.folded) for word in split_words("ở Q.1, Đà_Nẵng")]
    [(0, 'o'), (2, 'q'), (4, '1'), (7, 'da'), (10, 'nang')]
    """
    return [Word(*found.span(), found[0], fold(found[0])) for found in _WORD.finditer(text)]
