"""The workspace's business terms: `doanh thu = SUM(tong_tien) of delivered orders`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from hoisql.config.files import read_text
from hoisql.errors import HoiSQLError
from hoisql.text.folding import accented_form
from hoisql.text.identifiers import singular
from hoisql.text.words import Word, split_words

_MAX_APPLIED = 8
_SECTION = re.compile(r"\[([^\]]*)\]")
_ENTRY = re.compile(r"(?:[-*•]\s+)?([^=:\t]+)[=:\t](.*)")


@dataclass(frozen=True)
class Definition:
    terms: tuple[str, ...]
    meaning: str

    def __str__(self) -> str:
        return f"{', '.join(self.terms)} = {self.meaning}"


def glossary_file(workspace: Path) -> Path:
    return workspace / "hoisql-glossary.txt"


class Glossary:
    """The entries above any `[section]`, and those under the database's own name, which win."""

    def __init__(self, path: Path, database: str) -> None:
        self._terms: dict[str, dict[str, Definition]] = defaultdict(dict)
        for definition in _definitions(path, database):
            for term in definition.terms:
                self._terms[_key(split_words(term)[0])][term.lower()] = definition

    def applying_to(self, question: str) -> list[Definition]:
        """Those whose term the question uses, then those that these definitions use."""
        found: list[Definition] = []
        texts = [question]
        while texts and len(found) < _MAX_APPLIED:
            for definition in self._used_in(texts.pop(0)):
                if definition not in found:
                    found.append(definition)
                    texts.append(definition.meaning)
        return found[:_MAX_APPLIED]

    def _used_in(self, text: str) -> Iterator[Definition]:
        """The longest term wins: `doanh thu thuần` is not also `doanh thu`."""
        words, at = split_words(text), 0
        while at < len(words):
            terms = self._terms.get(_key(words[at]), {})
            lengths = {term: _length_at(split_words(term), words, at) for term in terms}
            longest = max(lengths.values(), default=0)
            yield from (terms[term] for term, length in lengths.items() if length == longest > 0)
            at += max(longest, 1)


def _key(word: Word) -> str:
    return singular(word.folded)


def _length_at(term: Sequence[Word], words: Sequence[Word], at: int) -> int:
    """The term's length if it stands there. Accents count where both have them."""
    there = words[at : at + len(term)]
    stands = len(there) == len(term) and all(
        _key(own) == _key(word)
        and (
            own.text.isascii()
            or word.text.isascii()
            or accented_form(word.text) == accented_form(own.text)
        )
        for own, word in zip(term, there, strict=True)
    )
    return len(term) if stands else 0


def _definitions(path: Path, database: str) -> Iterator[Definition]:
    applies, begun = True, False
    for number, text in _paragraphs(unicodedata.normalize("NFC", read_text(path))):
        if section := _SECTION.fullmatch(text):
            applies = section[1].strip().casefold() == database.casefold()
        elif definition := _definition(text):
            begun = True
            if applies:
                yield definition
        elif begun:  # What comes before the first entry is a title.
            raise HoiSQLError("grounding.bad_glossary", path=path, line=number)


def _definition(text: str) -> Definition | None:
    if not (entry := _ENTRY.fullmatch(text)):
        return None
    terms = tuple(
        " ".join(term.split()) for term in re.split("[,;|]", entry[1]) if split_words(term)
    )
    meaning = " ".join(entry[2].lstrip().removeprefix("=").split())
    return Definition(terms, meaning) if terms and meaning else None


def _paragraphs(text: str) -> list[tuple[int, str]]:
    """Each with its first line's number. A line indented further goes on from the one above."""
    paragraphs: list[tuple[int, list[str]]] = []
    margin = None
    for number, line in enumerate(text.split("\n"), 1):
        content, indent = line.strip(), len(line) - len(line.lstrip())
        if not content or content.startswith(("#", "--")):
            continue
        if margin is not None and indent > margin:
            paragraphs[-1][1].append(content)
        else:
            paragraphs.append((number, [content]))
            margin = indent if _ENTRY.fullmatch(content) else None
    return [(number, " ".join(lines)) for number, lines in paragraphs]
