"""Cuts Vietnamese words into known phrases, each with its English."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hoisql.grounding.vocabulary import phrase_cost, vocabulary
from hoisql.text.folding import accented_form, fold
from hoisql.text.words import Word

UNSAID = ("silent", "vague")
_LONGEST_PHRASE = 5
_UNKNOWN_COST = 1.5


@dataclass(frozen=True)
class Phrase:
    english: str
    kind: str
    """A section of phrasebook.txt, or else `noun`, `value` or `unknown`."""
    start: int
    end: int


def translate(words: Sequence[Word], accented: bool) -> list[Phrase]:
    """In as few phrases as can be. With `accented`, a word typed without accents has none."""
    best: list[tuple[float, list[Phrase]]] = [(0, [])]
    folded = [word.folded for word in words]
    for end, last in enumerate(words, 1):
        options = [
            (best[start][0] + phrase_cost(folded[start:end]), [*best[start][1], phrase])
            for start in range(max(0, end - _LONGEST_PHRASE), end)
            if (phrase := _known(words[start:end], accented))
        ]
        unknown = Phrase(last.text, "unknown", last.start, last.end)
        options.append((best[-1][0] + _UNKNOWN_COST, [*best[-1][1], unknown]))
        best.append(min(options, key=lambda option: option[0]))
    return best[-1][1]


def _known(words: Sequence[Word], accented: bool) -> Phrase | None:
    typed = [accented_form(word.text) for word in words]
    unmarked = not accented and all(word.text.isascii() for word in words)
    meanings = _meanings([word.folded for word in words])
    # Typed without accents, `ban` is far more often "sold" than a filler.
    for written, english, kind in sorted(meanings, key=lambda meaning: meaning[2] in UNSAID):
        if unmarked or typed == list(map(accented_form, written.split())):
            return Phrase(english, kind, words[0].start, words[-1].end)
    return None


def _meanings(folded: list[str]) -> Iterator[tuple[str, str, str]]:
    yield from _phrasebook().get(" ".join(folded), ())
    yield from ((e.text, e.gloss, "noun") for e in vocabulary().entries(folded, True) if e.gloss)


@cache
def _phrasebook() -> dict[str, list[tuple[str, str, str]]]:
    meanings, kind = defaultdict(list), ""
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            phrases, _, english = line.partition(" = ")
            for phrase in phrases.split(", "):
                meanings[fold(phrase)].append((phrase, english, kind))
    return meanings
