"""A Vietnamese question in rough English, with the schema's own names and values in it.

Small models hardly read Vietnamese, and less still without accents. This needs no model.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hoisql.grounding.result import Link
from hoisql.index.matches import ValueMatch
from hoisql.pipeline.english.phrasebook import UNSAID, Phrase, translate
from hoisql.pipeline.english.word_order import english_order
from hoisql.pipeline.hints import is_sure
from hoisql.text.words import split_words

_VERBATIM = re.compile(
    r"""["“][^"”]+["”]|(?<!\w)'[^']+'|\w*\d(?:[\w/:.,-]*\w)?%?|\w+_\w+|[,;:.?!()<>=]"""
)
_SENTENCE_ENDS = {".", "?", "!", ";"}


def in_english(
    question: str,
    values: Sequence[ValueMatch] = (),
    links: Sequence[Link] = (),
    *,
    strict: bool = False,
) -> str:
    """With `strict`, a word that may carry meaning is kept as typed rather than dropped.

    >>> in_english("Lương trung bình của nhân viên theo từng phòng ban là bao nhiêu?")
    'what is average salary of employee for each department?'
    >>> in_english("khach hang nao co nhieu don hang nhat")
    'which customer with the most order'
    """
    words: list[str] = []
    sentence: list[Phrase] = []
    for phrase in _with_names(list(_phrases(question, values)), links):
        if phrase.english in _SENTENCE_ENDS:
            words += [*(part.english for part in english_order(sentence)), phrase.english]
            sentence = []
        elif strict and phrase.kind == "vague":
            sentence.append(replace(phrase, english=question[phrase.start : phrase.end]))
        elif phrase.kind not in UNSAID:
            sentence.append(phrase)
    words += [part.english for part in english_order(sentence)]
    return re.sub(r" (?=[,;:.?!])|(?<= of) of\b", "", " ".join(words))


def _phrases(question: str, values: Sequence[ValueMatch]) -> Iterator[Phrase]:
    """Values, numbers, quotations and punctuation are kept; what lies between is translated."""
    kept = [Phrase(f"'{v.value}'", "value", v.start, v.end) for v in values if v.end]
    kept += [Phrase(found[0], "value", *found.span()) for found in _VERBATIM.finditer(question)]
    words = split_words(question)
    plain = [w for w in words if not any(k.start <= w.start < k.end for k in kept)]
    accented = sum(not word.text.isascii() for word in plain) * 3 > len(plain)
    done = 0
    for phrase in sorted(kept, key=lambda phrase: (phrase.start, -phrase.end)):
        if phrase.start >= done:
            yield from translate([w for w in plain if done <= w.start < phrase.start], accented)
            yield phrase
            done = phrase.end
    yield from translate([word for word in plain if word.start >= done], accented)


def _with_names(phrases: list[Phrase], links: Sequence[Link]) -> list[Phrase]:
    """Nouns that surely mean a table or a column give way to its name."""
    for link in links:
        inside = [p for p in phrases if p.start < link.end and link.start < p.end]
        # One syllable may have been misread as grammar: `tinh` is "find", and also "province".
        grammar = {"modifiers", "value"} | ({"words"} if " " in link.mention else set())
        if is_sure(link) and inside and not grammar & {p.kind for p in inside}:
            at = phrases.index(inside[0])
            phrases[at : at + len(inside)] = [
                replace(inside[0], english=link.column or link.table, kind="noun")
            ]
    return phrases
