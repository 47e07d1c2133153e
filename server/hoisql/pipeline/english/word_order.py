"""Puts translated phrases in the order of English."""

from dataclasses import replace
from itertools import pairwise

from hoisql.pipeline.english.phrasebook import Phrase

_NOUNS = ("noun", "unknown", "classifiers")
_AMOUNTS = {"many": "the most", "few": "the fewest"}
_NEGATIONS = {"not", "never", "without any"}
_OF = Phrase("of", "words", 0, 0)


def english_order(sentence: list[Phrase]) -> list[Phrase]:
    ordered: list[Phrase] = []
    for phrase, following in pairwise([*sentence, _OF]):
        amounts = [at for at, earlier in enumerate(ordered) if earlier.english in _AMOUNTS]
        if phrase.kind == "classifiers" and following.kind in ("noun", "classifiers"):
            continue
        if phrase.english == "most" and amounts:
            amount = ordered[amounts[-1]]
            ordered[amounts[-1]] = replace(amount, english=_AMOUNTS[amount.english])
        elif phrase.english == "least" and (
            following.english == "a" or following.english[:1].isdigit()
        ):
            ordered.append(replace(phrase, english="at least"))
        elif phrase.kind == "giving":
            opens = not ordered or ordered[-1].english in (",", ":")
            ordered.append(replace(phrase, english="show" if opens else "for"))
        elif phrase.kind == "closing":
            ordered = [phrase, *_asked_first(ordered)]
        elif phrase.english == "which" and _NEGATIONS & {earlier.english for earlier in ordered}:
            continue  # After a negation it means "any".
        elif phrase.kind == "modifiers" or phrase.english == "which":
            ordered.insert(_noun_start(ordered), phrase)
        else:
            ordered.append(phrase)
    return _with_prepositions(ordered)


def _asked_first(phrases: list[Phrase]) -> list[Phrase]:
    """ "The flight has id and price (is what)" asks for "id and price of the flight"."""
    for at, phrase in reversed(list(enumerate(phrases))):
        if phrase.english == "with" and 0 < at < len(phrases) - 1:
            return [*phrases[at + 1 :], _OF, *phrases[:at]]
        if phrase.kind not in _NOUNS and phrase.english not in ("and", ","):
            break
    return phrases


def _noun_start(phrases: list[Phrase]) -> int:
    start = len(phrases)
    while start and phrases[start - 1].kind in _NOUNS:
        start -= 1
    return start


def _with_prepositions(phrases: list[Phrase]) -> list[Phrase]:
    """Of two nouns in a row, the first is the head."""
    joined = phrases[:1]
    for before, phrase in pairwise(phrases):
        if before.kind == "noun" and (phrase.kind == "noun" or phrase.english == "all"):
            joined.append(_OF)
        joined.append(phrase)
    return joined
