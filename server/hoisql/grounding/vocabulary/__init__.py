"""Everyday words of data in Vietnamese and English, read from the text files beside this one.

The encoder alone is poor at unaccented Vietnamese, and at names such as `khach_hang` or `qty`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from hoisql.text.folding import fold
from hoisql.text.identifiers import singular

Role = Literal["skip", "weak", "content"]

_LONGEST_PHRASE = 4
_TRANSLATION, _LATER_TRANSLATION, _SYNONYM, _HINT, _PART = 0.95, 0.85, 0.72, 0.7, 0.5
_LATER_SENSE = 0.92
_VERB_ENDINGS = ("ing", "ed", "e")
_ENDINGS = ("ation", "ment", "ance", "ence", "ion", "er", "or", "al", *_VERB_ENDINGS)


class Term(NamedTuple):
    """A word or a set phrase: folded, singular and without spaces, so any spelling finds it."""

    spelling: str
    vietnamese: bool

    @classmethod
    def of(cls, words: Sequence[str], vietnamese: bool) -> "Term":
        return cls("".join(map(singular, words)), vietnamese)


@dataclass
class Entry:
    """One word or phrase, as it is properly written."""

    text: str
    role: Role = "content"
    gloss: str = ""
    """Its most usual meaning in English, which the encoder understands best."""
    related: dict[Term, float] = field(default_factory=dict)
    """What else it may be called in a schema, and how surely."""


class Vocabulary:
    def __init__(self) -> None:
        self._entries: dict[tuple[tuple[str, ...], bool], list[Entry]] = defaultdict(list)
        self.glosses: dict[Term, str] = {}
        """Every term that may name a table or a column."""
        self.initials: dict[Term, str] = {}
        """Of each Vietnamese term of several syllables."""
        self.abbreviations: dict[str, Term] = {}
        for vietnamese, english in _lines("words.txt"):
            self._add_meaning(vietnamese, english)
        for language in "en", "vi":
            for words, columns in _lines(f"hints_{language}.txt"):
                self._add_hint(words, columns, language == "vi")
        for shorts, (full,) in _lines("abbreviations.txt"):
            self.abbreviations |= dict.fromkeys(shorts, _term(full, not full.isascii()))
        for (heading,), words in _lines("grammar.txt"):
            role, language = heading.split()
            for text in words:
                self._entry(text, language == "vi").role = "skip" if role == "skip" else "weak"
        self._stems = {
            stem(words[0]): entries
            for (words, vietnamese), entries in reversed(self._entries.items())
            if not vietnamese and len(words) == 1 and entries[0].role == "content"
        }

    def entries(self, words: Sequence[str], vietnamese: bool) -> list[Entry]:
        """For folded words. Several entries differ in their accents alone."""
        return self._entries.get((tuple(map(singular, words)), vietnamese), [])

    def inflections(self, word: str) -> list[Entry]:
        """The entries of an English word with another ending: `enroll` for `enrolled`."""
        return self._stems.get(stem(singular(word)), [])

    def phrases(self, words: Sequence[str], vietnamese: bool) -> list[slice]:
        """Cuts folded words into as few phrases as can be. An unknown word stands alone."""
        best: list[tuple[float, list[slice]]] = [(0.0, [])]
        for end in range(1, len(words) + 1):
            options = []
            for start in range(max(0, end - _LONGEST_PHRASE), end):
                known = self.entries(words[start:end], vietnamese)
                if known or start == end - 1:
                    cost = best[start][0] + (phrase_cost(words[start:end]) if known else 1.5)
                    options.append((cost, [*best[start][1], slice(start, end)]))
            best.append(min(options, key=lambda option: option[0]))
        return best[-1][1]

    def _entry(self, text: str, vietnamese: bool) -> Entry:
        entries = self._entries[tuple(map(singular, fold(text).split())), vietnamese]
        for entry in entries:
            if not vietnamese or entry.text == text:
                return entry
        entries.append(Entry(text))
        return entries[-1]

    def _add_meaning(self, vietnamese: list[str], english: list[str]) -> None:
        for own, other, is_vietnamese in (vietnamese, english, True), (english, vietnamese, False):
            for place, text in enumerate(own):
                entry = self._entry(text, is_vietnamese)
                entry.gloss = entry.gloss or (english[0] if is_vietnamese else text)
                self.glosses.setdefault(_term(text, is_vietnamese), entry.gloss)
                if is_vietnamese and " " in text:
                    self.initials[_term(text, True)] = "".join(
                        word[0] for word in fold(text).split()
                    )
                parts = english[0].split() if is_vietnamese else []
                related = {_term(part, False): _PART for part in parts}
                related |= {_term(word, is_vietnamese): _SYNONYM for word in own}
                related |= {_term(word, not is_vietnamese): _LATER_TRANSLATION for word in other}
                related[_term(other[0], not is_vietnamese)] = _TRANSLATION
                strengthen(entry.related, related, _LATER_SENSE if place else 1.0)

    def _add_hint(self, words: list[str], columns: list[str], vietnamese: bool) -> None:
        related: dict[Term, float] = {}
        for column in columns:
            translations = self._entry(column, False).related.items()
            related |= {term: _HINT for term, weight in translations if weight > _SYNONYM}
            related[_term(column, False)] = _HINT
        for text in words:
            entry = self._entry(text, vietnamese)
            entry.gloss = entry.gloss or (columns[0] if vietnamese else text)
            strengthen(entry.related, related)


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary()


def phrase_cost(words: Sequence[str]) -> float:
    """A tie goes to the negation: `khách hàng không mua` has no `hàng không`, an airline, in it."""
    return 1.01 if words[1:] and words[-1] == "khong" else 1.0


def terms_for(*english: str) -> set[Term]:
    """These words, with their synonyms and translations."""
    entries = [entry for word in english for entry in vocabulary().entries(word.split(), False)]
    return {term for e in entries for term, weight in e.related.items() if weight > _PART}


def strengthen(terms: dict[Term, float], more: dict[Term, float], factor: float = 1.0) -> None:
    """Adds `more` to `terms`, where each keeps its greater weight."""
    for term, weight in more.items():
        terms[term] = max(terms.get(term, 0.0), weight * factor)


def stem(word: str) -> str:
    """What an English word shares with its relatives.

    >>> {stem(word) for word in ("enroll", "enrolled", "enrolment")}
    {'enrol'}
    """
    for ending in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= (
            3 if ending in _VERB_ENDINGS else 4
        ):
            word = word.removesuffix(ending)
            break
    return word[:-1] if len(word) > 4 and word[-1] == word[-2] else word


def _term(text: str, vietnamese: bool) -> Term:
    return Term.of(fold(text).split(), vietnamese)


def _lines(name: str) -> Iterator[tuple[list[str], list[str]]]:
    for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            left, right = line.split(" = ")
            yield left.split(", "), right.split(", ")
