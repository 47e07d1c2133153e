"""The stretches of a question that may name a value, and what their typing says about that."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from hoisql.grounding.vocabulary import Entry, vocabulary
from hoisql.text.common_words import WordList, find_listed, question_language
from hoisql.text.folding import accented_form
from hoisql.text.identifiers import singular
from hoisql.text.words import split_words

_SPAN_WORDS = 12
_QUOTED = re.compile(r"""(?<!\w)(?:"([^"]+)"|“([^”]+)”|`([^`]+)`|['‘](.+?)['’](?!\w))""")
_SENTENCE_END = re.compile(r"[.?!]\s|\n")
_SIGN = re.compile(r"[+#-]{1,2}(?![\w+#-])")  # As in A+ and C#.
_LIST_WORDS = 4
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
    """It stands out: by a capital, by mixing letters and digits, or as foreign in Vietnamese."""
    syllable: bool = False
    """It is one Vietnamese syllable, which many words and names share."""
    cued: bool = False
    """It follows a word such as `ở` or `named`."""
    personal: bool = False
    """It follows a word such as `anh` or `Mrs`."""
    ordinary: bool = False
    """All its words are those that any question has."""
    schema: bool = False
    """Its other words all name tables and columns, in either language."""
    ragged: bool = False
    """It starts or ends with a grammar word, or in the middle of a usual phrase."""
    cut: bool = False
    """It is only a piece of a name or of a code."""
    grammar: frozenset[str] = frozenset()
    """Its grammar words, folded."""
    entries: tuple[Entry, ...] = field(default=(), compare=False)
    """What the vocabulary knows it as."""

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


class Question:
    def __init__(self, text: str, schema_words: frozenset[str]) -> None:
        self.text = text
        self.words = words = split_words(text)
        self.language = question_language(words)
        self._quotes = [found.span(found.lastindex or 0) for found in _QUOTED.finditer(text)]
        asking = self._listed("asking") + self._years()
        inside_asking = {at for found in asking for at in found[1:]}
        # "khach hang nam" does not end in "hàng năm".
        self._entries = {
            found: entries
            for found, entries in self._known_phrases()
            if inside_asking.isdisjoint((found.start, found.stop))
        }
        self._schema = {at for at, w in enumerate(words) if singular(w.folded) in schema_words}
        self._marked = self._marked_words()
        self._schema |= self._translated(schema_words) - self._marked
        self._function = set[int]().union(*self._listed("function")) - self._marked
        self._ordinary = self._function.union(*asking)
        inside_known = {at for found in self._entries for at in found[1:] if self.language == "vi"}
        self._inside_phrase = (inside_asking | inside_known) - self._marked
        self._cued = self._cued_words()
        self._personal = {found.stop for found in self._listed("before_people")}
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
        if sign := _SIGN.match(self.text, end):
            end = sign.end()
        return Span(
            start,
            end,
            self.text[start:end],
            words,
            marked=not self._marked.isdisjoint(words),
            syllable=self.language == "vi" and first == last and self.words[first].is_syllable,
            cued=first in self._cued,
            personal=first in self._personal,
            ordinary=self._ordinary.issuperset(words),
            schema=all(at in self._schema or at in self._ordinary for at in words),
            ragged=not self._function.isdisjoint((first, last))
            or not self._inside_phrase.isdisjoint((first, last + 1)),
            cut=not self._joined.isdisjoint((first, last + 1)),
            grammar=frozenset(self.words[at].folded for at in self._function.intersection(words)),
            entries=self._entries.get(words, ()),
        )

    def is_labelled(self, span: Span, name: Collection[str]) -> bool:
        """Whether one of a column's words stands next to the span, as in "level 8"."""
        beside = (span.words.start - 2, span.words.start - 1, span.words.stop)
        return any(0 <= at < len(self.words) and self.words[at].folded in name for at in beside)

    def _known_phrases(self) -> Iterator[tuple[range, tuple[Entry, ...]]]:
        """Without accents, one syllable may be any of several words, so it is left unknown."""
        folded, is_vietnamese = [word.folded for word in self.words], self.language == "vi"
        for piece in vocabulary().phrases(folded, is_vietnamese):
            entries = vocabulary().entries(folded[piece], is_vietnamese)
            if is_vietnamese and not self.text.isascii():
                typed = [accented_form(word.text) for word in self.words[piece]]
                entries = [e for e in entries if list(map(accented_form, e.text.split())) == typed]
            elif is_vietnamese and len(folded[piece]) == 1:
                continue
            if entries:
                yield range(piece.start, piece.stop), tuple(entries)

    def _translated(self, schema_words: frozenset[str]) -> set[int]:
        """The words whose English names a table or a column."""
        return {
            at
            for found, entries in self._entries.items()
            if any(e.gloss and schema_words.issuperset(e.gloss.split()) for e in entries)
            for at in found
        }

    def _years(self) -> list[range]:
        """`nam` is a year in "nam 2024", and a man elsewhere."""
        return [
            range(at, at + 1)
            for at, (word, after) in enumerate(pairwise(self.words))
            if word.folded == "nam" and after.text.isdigit()
        ]

    def _listed(self, name: WordList) -> list[range]:
        return find_listed(self.words, self.language, name)

    def _cued_words(self) -> set[int]:
        """A cue carries over to the next of a list: "ở Mỹ, Anh và Đức"."""
        cued = {found.stop for found in self._listed("before_names")}
        listed = {found.stop for found in self._listed("conjunctions")}
        for at in range(1, len(self.words)):
            is_next = at in listed or self._gap(at) == ", "
            if is_next and not cued.isdisjoint(range(at - _LIST_WORDS, at)):
                cued.add(at)
        return cued

    def _marked_words(self) -> set[int]:
        shouted = len(self.words) > 3 and not any(word.text.islower() for word in self.words)
        return {
            at
            for at, word in enumerate(self.words)
            if not word.folded.isdigit()
            and (self._is_unusual(at) or (not shouted and self._is_capitalised(at)))
        }

    def _is_unusual(self, at: int) -> bool:
        word = self.words[at]
        is_foreign = self.language == "vi" and not word.is_syllable and at not in self._schema
        return not word.folded.isalpha() or (is_foreign and len(word.folded) > 3)

    def _is_capitalised(self, at: int) -> bool:
        text = self.words[at].text
        if text.islower() or text == "I":
            return False
        return not self._starts_sentence(at) or text[1:] != text[1:].lower()

    def _starts_sentence(self, at: int) -> bool:
        if at == 0:
            return True
        before = self.words[at - 1]
        is_abbreviation = before.text[0].isupper() and len(before.folded) <= 2  # "TP. Huế"
        return bool(_SENTENCE_END.search(self._gap(at))) and not is_abbreviation

    def _is_joined(self, at: int) -> bool:
        """Whether the word goes on from the one before it, in one name or one code."""
        gap, before, word = self._gap(at), self.words[at - 1], self.words[at]
        if any(start < word.start < end and start <= before.start for start, end in self._quotes):
            return True
        if gap == " ":
            is_model_number = word.text.isdigit() and len(word.text) < 4
            return at - 1 in self._marked and (at in self._marked or is_model_number)
        return gap in _JOINERS and word.folded != "s" and (gap != "," or word.text.isdigit())

    def _gap(self, at: int) -> str:
        return self.text[self.words[at - 1].end : self.words[at].start]
