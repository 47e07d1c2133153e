"""What the wording of a question says about its query, with the topic taken out."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import combinations, groupby
from pathlib import Path

from hoisql.examples.terms import Codes, encode_terms
from hoisql.text.folding import fold

_TOKEN = re.compile(
    r"""(?P<quoted>(?<!\w)["'“‘][^"'“”‘’]{1,80}["'”’])|(?P<number>\d+(?:[.,:/-]\d+)*)|\w+|[,.?%$]"""
)
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_NUMBER_WORDS = {"hai", "ba", "bốn", "two", "three", "four", "five", "six", "ten", "twice", "once"}
_VALUE, _NUMBER, _TOPIC = "$", "#", "_"
_LONGEST_CUE = 4
_MAX_TOKENS = 120


def wording_features(question: str, masked: Sequence[str] = ()) -> Codes:
    """Runs of words, and runs and pairs of cues. `masked` are phrases known to be stored values."""
    words = _words(question, masked)
    skeleton = ["^", *_skeleton(words), "."]
    cues = [cue for cue in skeleton[1:-1] if cue != _TOPIC]
    folded = ["^", *map(fold, words)]
    return encode_terms(
        {
            *(f"w {run}" for size in (1, 2) for run in _runs(folded, size)),
            *(f"s {run}" for size in (1, 2, 3) for run in _runs(skeleton, size)),
            *(f"p {a} {b}" for a, b in combinations(cues, 2)),
        }
    )


def _words(question: str, masked: Sequence[str]) -> list[str]:
    """In lower case, with one sign for each value and number."""
    text = unicodedata.normalize("NFC", question)
    for phrase in sorted(filter(None, masked), key=len, reverse=True):
        whole_words = rf"(?<!\w){re.escape(unicodedata.normalize('NFC', phrase))}(?!\w)"
        text = re.sub(whole_words, _VALUE, text)
    words: list[str] = []
    for token in _TOKEN.finditer(text):
        word = token[0].lower()
        opens_sentence = not words or words[-1] in (".", "?")
        if (
            token["quoted"]
            or _YEAR.fullmatch(word)
            or (token[0][0].isupper() and not opens_sentence)
        ):
            word = _VALUE
        elif token["number"] or word in _NUMBER_WORDS:
            word = _NUMBER
        if word != _VALUE or words[-1:] != [_VALUE]:
            words.append(word)
    while words[-1:] in (["."], ["?"]):
        words.pop()
    return words[:_MAX_TOKENS]


def _skeleton(words: list[str]) -> list[str]:
    parts: list[str] = []
    position = 0
    while position < len(words):
        cue, size = _cue_at(words, position)
        parts += cue.split()
        position += size
    return [part for part, _ in groupby(parts)]


def _cue_at(words: list[str], position: int) -> tuple[str, int]:
    for size in range(min(_LONGEST_CUE, len(words) - position), 0, -1):
        if cue := _cues().get(" ".join(words[position : position + size])):
            return cue, size
    word = words[position]
    return (word if word in "$#,.?" else _TOPIC), 1


@cache
def _cues() -> dict[str, str]:
    table = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))
    typed = {phrase.strip(): cue for cue, listed in table.items() for phrase in listed.split(",")}
    return {fold(phrase): cue for phrase, cue in reversed(typed.items())} | typed


def _runs(parts: list[str], size: int) -> list[str]:
    return [" ".join(parts[start : start + size]) for start in range(len(parts) - size + 1)]
