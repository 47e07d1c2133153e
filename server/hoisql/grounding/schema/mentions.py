"""Cuts a question into the words and phrases that may name a table or a column."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from hoisql.grounding.vocabulary import Entry, Term, strengthen, vocabulary
from hoisql.text.folding import accented_form
from hoisql.text.identifiers import name_words
from hoisql.text.words import Word, split_words

_QUOTED = re.compile(r"""(?<!\w)(?:"[^"]{1,80}"|'[^']{1,80}'|“[^”]{1,80}”|‘[^’]{1,80}’)(?!\w)""")
_WEAK, _AMBIGUOUS, _PROPER_NAME = 0.35, 0.5, 0.6
_INFLECTION, _ENGLISH_PART, _VIETNAMESE_PART, _INITIALS = 0.85, 0.9, 0.5, 0.75


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    text: str
    term: Term
    weight: float
    """How likely it is to name anything at all, from 0 to 1."""
    readings: dict[Term, float]
    """What a schema may call it, and how surely."""
    gloss: str
    """What the encoder is given for it. Empty when that would only mislead."""
    known: bool


def find_mentions(text: str) -> list[Mention]:
    """In order, and never overlapping."""
    words = _words(text)
    vietnamese = vocabulary().reads_as_vietnamese(words)
    accented = vietnamese and _is_accented(words)
    quoted = [found.span() for found in _QUOTED.finditer(text)]
    mentions = []
    for cut in vocabulary().phrases([word.folded for word in words], vietnamese):
        if mention := _mention(text, words[cut], vietnamese, accented):
            is_name = cut.start > 0 and mention.text.istitle() and not mention.known
            if is_name or any(start < mention.start < end for start, end in quoted):
                mention = replace(mention, weight=mention.weight * _PROPER_NAME)
            mentions.append(mention)
    _add_compounds(mentions, words)
    return _gloss_unknown_compounds(text, mentions) if accented else mentions


def _is_accented(words: Sequence[Word]) -> bool:
    return sum(not word.text.isascii() for word in words) >= 0.3 * len(words)


def _words(text: str) -> list[Word]:
    """Names written in camel case are split as they are in the schema."""
    words = []
    for word in split_words(text):
        parts = name_words(word.text) if word.text.isascii() else (word.folded,)
        start = word.start
        for part in parts:
            end = start + len(part) if len(parts) > 1 else word.end
            words.append(Word(start, end, text[start:end], part))
            start = end
    return words


def _mention(text: str, words: Sequence[Word], vietnamese: bool, accented: bool) -> Mention | None:
    folded = [word.folded for word in words]
    typed = " ".join(word.text for word in words)
    entries = vocabulary().entries(folded, vietnamese)
    if vietnamese and (accented or not typed.isascii()):
        exact = [entry for entry in entries if accented_form(typed) == accented_form(entry.text)]
        entries = exact or (entries if len(words) > 1 else [])
    if vietnamese and not entries and typed.isascii() and len(typed) > 3:
        # Vietnamese questions borrow English words: `email`, `album`.
        if english := vocabulary().entries(folded, False):
            entries, vietnamese = english, False
    if not (weight := _weight(entries)):
        return None
    term = Term.of(folded, vietnamese)
    readings = {term: 1.0} | _related(folded, entries, vietnamese)
    readings[term] = 1.0
    if not entries and (typed.isascii() or not vietnamese):
        readings[Term(term.spelling, not vietnamese)] = 1.0
    glosses = [entry.gloss for entry in entries if entry.gloss and entry.role != "skip"]
    readable = not vietnamese or not typed.isascii() or len(typed) > 5
    gloss = glosses[0] if glosses else typed.lower() if readable else ""
    if typed.isdigit():
        weight, gloss = _WEAK, ""
    start, end = words[0].start, words[-1].end
    return Mention(start, end, text[start:end], term, weight, readings, gloss, bool(entries))


def _weight(entries: Sequence[Entry]) -> float:
    roles = {entry.role for entry in entries} or {"content"}
    if "content" in roles:
        return 1.0 if roles == {"content"} else _AMBIGUOUS
    return _WEAK if "weak" in roles else 0.0


def _related(folded: list[str], entries: Sequence[Entry], vietnamese: bool) -> dict[Term, float]:
    known = vocabulary()
    readings: dict[Term, float] = {}
    for entry in entries:
        if entry.role != "skip":
            strengthen(readings, entry.related)
    if len(folded) > 1:
        part = _VIETNAMESE_PART if vietnamese else _ENGLISH_PART
        strengthen(readings, {Term.of([word], vietnamese): part for word in folded})
    elif not entries:
        for entry in known.inflections(folded[0]):
            strengthen(readings, entry.related, _INFLECTION)
        if full := known.abbreviations.get(folded[0]):
            strengthen(readings, {full: 1.0})
            for entry in known.entries(known.glosses.get(full, "").split(), False):
                strengthen(readings, entry.related | {Term.of(entry.text.split(), False): 1.0}, 0.9)
    return readings


def _add_compounds(mentions: list[Mention], words: Sequence[Word]) -> None:
    """Schemas run words together (`airdate`) and use initials (`mpg`)."""
    inside = {w.start: m for m in mentions for w in words if m.start <= w.start < m.end}
    for size in 2, 3, 4:
        for at in range(len(words) - size + 1):
            run = words[at : at + size]
            if run[0].start not in inside or run[-1].start not in inside:
                continue
            folded = [word.folded for word in run]
            spellings = {Term.of(folded, False).spelling: 1.0}
            if size > 2:
                spellings["".join(word[0] for word in folded)] = _INITIALS
            terms = {Term(s, v): weight for s, weight in spellings.items() for v in (False, True)}
            terms = {t: w for t, w in terms.items() if w == 1.0 or t not in vocabulary().glosses}
            for word in run:
                if word.start in inside:
                    strengthen(inside[word.start].readings, terms)


def _gloss_unknown_compounds(text: str, mentions: list[Mention]) -> list[Mention]:
    """One syllable says little, so the encoder reads an unknown one with the syllable beside it."""
    glosses = {}
    for one, another in pairwise(mentions):
        adjacent = text[one.end : another.start].isspace()
        if adjacent and all(m.term.vietnamese and m.text.isalpha() for m in (one, another)):
            for mention in one, another:
                if not mention.known:
                    glosses.setdefault(mention.start, text[one.start : another.end].lower())
    return [replace(m, gloss=glosses.get(m.start, m.gloss)) for m in mentions]
