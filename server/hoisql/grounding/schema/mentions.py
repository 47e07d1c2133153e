"""Cuts a question into the words and phrases that may name a table or a column."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hoisql.grounding.vocabulary import Entry, Term, strengthen, vocabulary
from hoisql.text.common_words import question_language
from hoisql.text.folding import accented_form
from hoisql.text.identifiers import name_words
from hoisql.text.words import Word, split_words

_QUOTED = re.compile(r"""(?<!\w)(?:"[^"]{1,80}"|'[^']{1,80}'|“[^”]{1,80}”|‘[^’]{1,80}’)(?!\w)""")
_LONGEST_SYLLABLE = 6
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
    """Whether the vocabulary has it."""

    @property
    def is_telling(self) -> bool:
        """Unlike `total` or `năm`, which any question may have."""
        return self.weight > _AMBIGUOUS

    @property
    def is_ambiguous(self) -> bool:
        """It may be grammar, as `tinh` may be `tính` rather than `tỉnh`."""
        return self.weight == _AMBIGUOUS


def find_mentions(text: str) -> list[Mention]:
    """In order, and never overlapping."""
    words = _words(text)
    vietnamese = question_language(words) == "vi"
    accented = vietnamese and _is_accented(words)
    quoted = [found.span() for found in _QUOTED.finditer(text)]
    mentions = []
    for cut in vocabulary().phrases([word.folded for word in words], vietnamese):
        if mention := _mention(text, words[cut], vietnamese, accented):
            is_name = cut.start > 0 and mention.text.istitle() and not mention.known
            if is_name or any(start < mention.start < end for start, end in quoted):
                mention = replace(mention, weight=mention.weight * _PROPER_NAME)
            mentions.append(mention)
    _add_compounds(mentions, words, vietnamese)
    return _gloss_unknown_compounds(text, mentions) if accented else mentions


def content_terms(text: str) -> list[Term]:
    """The terms that a description can be found by."""
    words = split_words(text)
    vietnamese = question_language(words) == "vi"
    terms = []
    for cut in vocabulary().phrases([word.folded for word in words], vietnamese):
        entries, is_vietnamese = _look_up(words[cut], vietnamese, accented=False)
        if _weight(entries) > _WEAK:
            terms.append(Term.of([word.folded for word in words[cut]], is_vietnamese))
    return terms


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
    entries, vietnamese = _look_up(words, vietnamese, accented)
    start, end = words[0].start, words[-1].end
    typed, folded = text[start:end], [word.folded for word in words]
    weight = _weight(entries)
    if not weight and len(typed) > 1 and typed.isupper() and not text.isupper():
        entries, weight = [], _AMBIGUOUS  # An acronym that happens to spell a common word.
    if not weight:
        return None
    term = Term.of(folded, vietnamese)
    if typed.isdigit():
        return Mention(start, end, typed, term, _WEAK, _in_either_language(typed, 1.0), "", False)
    if entries:
        readings = _related(entries, folded, term)
        gloss = next((entry.gloss for entry in entries if entry.gloss and entry.role != "skip"), "")
    else:
        readings = _guessed(typed, term)
        is_bare_syllable = vietnamese and typed.isascii() and len(typed) <= _LONGEST_SYLLABLE
        gloss = "" if is_bare_syllable else typed.lower()
    return Mention(start, end, typed, term, weight, readings | {term: 1.0}, gloss, bool(entries))


def _look_up(words: Sequence[Word], vietnamese: bool, accented: bool) -> tuple[list[Entry], bool]:
    """The entries, and whether they are Vietnamese. Accents that were typed decide."""
    folded, typed = [word.folded for word in words], " ".join(word.text for word in words)
    entries = vocabulary().entries(folded, vietnamese)
    if vietnamese and (accented or not typed.isascii()):
        exact = [entry for entry in entries if accented_form(typed) == accented_form(entry.text)]
        may_be_careless = len(words) > 1 or (typed.isascii() and typed.islower())
        entries = exact or (entries if may_be_careless else [])
    # Vietnamese questions borrow English words: `email`, `album`.
    if vietnamese and not entries and typed.isascii() and len(typed) > 3:
        english = vocabulary().entries(folded, False)
        return english, not english
    return entries, vietnamese


def _weight(entries: Sequence[Entry]) -> float:
    roles = {entry.role for entry in entries} or {"content"}
    if "content" in roles:
        return 1.0 if roles == {"content"} else _AMBIGUOUS
    return _WEAK if "weak" in roles else 0.0


def _related(entries: Sequence[Entry], words: Sequence[str], term: Term) -> dict[Term, float]:
    part = _VIETNAMESE_PART if term.vietnamese else _ENGLISH_PART
    readings = {Term.of([word], term.vietnamese): part for word in words}
    for entry in entries:
        if entry.role != "skip":
            strengthen(readings, entry.related)
    initials = Term(vocabulary().initials.get(term, ""), True)
    if initials.spelling and initials not in vocabulary().glosses:
        strengthen(readings, {initials: _INITIALS})
    return readings


def _guessed(typed: str, term: Term) -> dict[Term, float]:
    """For a word that the vocabulary lacks, at least in this form."""
    known = vocabulary()
    readings = _in_either_language(term.spelling, 1.0) if typed.isascii() else {}
    for entry in known.inflections(term.spelling):
        strengthen(readings, entry.related, _INFLECTION)
    if full := known.abbreviations.get(term.spelling):
        for entry in known.entries(known.glosses.get(full, "").split(), False):
            strengthen(
                readings, entry.related | {Term.of(entry.text.split(), False): 1.0}, _INFLECTION
            )
        readings[full] = 1.0
    return readings


def _in_either_language(spelling: str, weight: float) -> dict[Term, float]:
    return {Term(spelling, False): weight, Term(spelling, True): weight}


def _add_compounds(mentions: list[Mention], words: Sequence[Word], vietnamese: bool) -> None:
    """Schemas run words together (`airdate`) and use initials (`mpg`)."""
    holders = {at: mention for mention in mentions for at in range(mention.start, mention.end)}
    for size in 2, 3, 4:
        for run in (words[at : at + size] for at in range(len(words) - size + 1)):
            if run[0].start not in holders or run[-1].start not in holders:
                continue
            terms = {Term.of([word.folded for word in run], vietnamese): 1.0}
            initials = Term("".join(word.folded[0] for word in run), vietnamese)
            if size > 2 and initials not in vocabulary().glosses:
                terms[initials] = _INITIALS
            for word in run:
                if word.start in holders:
                    strengthen(holders[word.start].readings, terms)


def _gloss_unknown_compounds(text: str, mentions: list[Mention]) -> list[Mention]:
    """One syllable says little, so the encoder reads an unknown one with the words beside it."""

    def belong_together(one: Mention, another: Mention) -> bool:
        alike = one.text.istitle() == another.text.istitle() or one.start == 0
        plain = all(m.term.vietnamese and m.weight > _WEAK for m in (one, another))
        return alike and plain and text[one.end : another.start].isspace()

    glossed = []
    for before, mention, after in zip(
        [None, *mentions], mentions, [*mentions[1:], None], strict=False
    ):
        first = before if before and belong_together(before, mention) else mention
        last = after if after and belong_together(mention, after) else mention
        is_compound = not mention.known and first is not last
        gloss = text[first.start : last.end].lower() if is_compound else mention.gloss
        glossed.append(replace(mention, gloss=gloss))
    return glossed
