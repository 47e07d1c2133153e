"""The stretches of a question that may name a value, and what their typing says about that."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from hoisql.text.common_words import WordList, find_listed, question_language
from hoisql.text.identifiers import singular
from hoisql.text.words import Word, split_words

MAX_WORDS = 200
"""Words of a question in which values are looked for."""

_SPAN_WORDS = 12
_QUOTED = re.compile(r"""(?<!\w)(?:"([^"]+)"|“([^”]+)”|`([^`]+)`|['‘](.+?)['’](?!\w))""")
_SENTENCE_END = re.compile(r"[.?!]\s|\n")
_JOINERS = frozenset("_-./@'’,:")


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    text: str
    words: range
    """Positions among the question's words."""
    quoted: bool = False
    marked: bool = False
    """It stands out, by a capital letter or by mixing letters and digits."""
    cued: bool = False
    """It follows a word such as `ở` or `named`."""
    ordinary: bool = False
    """All its words are those that any question has."""
    schema: bool = False
    """Its other words are all in the names of tables and columns."""
    ragged: bool = False
    """It starts or ends with a grammar word, or in the middle of a usual phrase."""
    cut: bool = False
    """It is only a piece of a name or of a code."""

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


class Question:
    def __init__(self, text: str, schema_words: Collection[str]) -> None:
        self.text = text
        self.words = words = split_words(text)[:MAX_WORDS]
        self.language = question_language(words)
        self._quotes = [found.span(found.lastindex or 0) for found in _QUOTED.finditer(text)]
        self._marked = self._marked_words()
        phrases = self._listed("asking") + self._listed("titles")
        self._function = {at for found in self._listed("function") for at in found} - self._marked
        asking = {at for found in self._listed("asking") for at in found}
        self._ordinary = self._function | asking
        self._inside_phrase = {at for found in phrases for at in found[1:]} - self._marked
        self._cues = {found[-1] for found in self._listed("before_names")}
        self._schema = {at for at, w in enumerate(words) if singular(w.folded) in schema_words}
        self._joined = {at for at in range(1, len(words)) if self._is_joined(at)}

    def spans(self) -> Iterator[Span]:
        for start, end in self._quotes:
            inside = [at for at, word in enumerate(self.words) if start <= word.start < end]
            words = range(inside[0], inside[-1] + 1) if inside else range(0)
            yield Span(start, end, self.text[start:end], words, quoted=True)
        for first in range(len(self.words)):
            for stop in range(first + 1, min(first + _SPAN_WORDS, len(self.words)) + 1):
                span = self.span(range(first, stop))
                if (span.start, span.end) not in self._quotes:
                    yield span

    def span(self, words: range) -> Span:
        first, last = words[0], words[-1]
        start, end = self.words[first].start, self.words[last].end
        return Span(
            start,
            end,
            self.text[start:end],
            words,
            marked=not self._marked.isdisjoint(words),
            cued=first - 1 in self._cues,
            ordinary=self._ordinary.issuperset(words),
            schema=all(at in self._schema or at in self._ordinary for at in words),
            ragged=not self._function.isdisjoint((first, last))
            or not self._inside_phrase.isdisjoint((first, last + 1)),
            cut=not self._joined.isdisjoint((first, last + 1)),
        )

    def _listed(self, name: WordList) -> list[range]:
        return find_listed(self.words, self.language, name)

    def _marked_words(self) -> set[int]:
        shouted = not any(word.text.islower() for word in self.words) and len(self.words) > 3
        capitals = {at for at, word in enumerate(self.words) if not word.text.islower()}
        return {
            at
            for at, word in enumerate(self.words)
            if _is_code(word)
            or (
                at in capitals
                and not (shouted or word.text.isdigit() or word.text == "I")
                and not (self._starts_sentence(at) and not word.text[1:].isupper())
            )
        }

    def _starts_sentence(self, at: int) -> bool:
        # A full stop after a short word ends an abbreviation, as in "TP. Huế".
        return at == 0 or (
            bool(_SENTENCE_END.search(self._gap(at))) and not self.words[at - 1].text.isupper()
        )

    def _is_joined(self, at: int) -> bool:
        """Whether the word goes on from the one before it, in one name or one code."""
        gap, before, word = self._gap(at), self.words[at - 1], self.words[at]
        if any(start < word.start < end and start <= before.start for start, end in self._quotes):
            return True
        if gap == " ":
            return {at - 1, at} <= self._marked
        return gap in _JOINERS and word.folded != "s" and (gap != "," or word.text.isdigit())

    def _gap(self, at: int) -> str:
        return self.text[self.words[at - 1].end : self.words[at].start]


def _is_code(word: Word) -> bool:
    return not word.folded.isalpha() and not word.folded.isdigit()
