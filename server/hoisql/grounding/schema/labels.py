"""Reads the names of a schema as terms: `MaKH` is `mã` and `khách hàng`."""

from collections.abc import Iterable
from functools import cache

from hoisql.database.catalog import Catalog, Table
from hoisql.grounding.vocabulary import Term, vocabulary
from hoisql.sql.implied_keys import own_words
from hoisql.text.identifiers import name_words, singular

Label = tuple[Term, ...]
"""One way to read a name."""

_TABLE_PREFIXES = {"tbl", "tb", "t", "dm", "dim", "fact", "fct", "stg", "vw", "v", "ref", "mst"}
_FILLERS = {"of", "in", "the", "and", "to", "by", "at", "is", "has", "for", "on", "a"}
# `ngày sinh` is a set phrase, yet `sinh` alone points to it too.
_HEADS = {"ngay", "nam", "noi", "tong", "ten"}
_ENDINGS = ("name", "code", "type", "date", "id", "no")
_LONGEST_WORD = 40


def table_words(table: Table) -> tuple[str, ...]:
    """Without a prefix such as `tbl` or `dim`."""
    words = own_words(table)
    return words[1:] if len(words) > 1 and words[0] in _TABLE_PREFIXES else words


class NameReader:
    """Knows the schema's own words, which tell how its run-together names divide."""

    def __init__(self, catalog: Catalog) -> None:
        self._known = vocabulary()
        names = {column.name for table in catalog.tables for column in table.columns}
        names |= {table.bare_name for table in catalog.tables}
        self._own_words = {singular(w) for name in names for w in name_words(name) if len(w) > 3}
        # `hd` is mostly `hóa đơn`, but not beside a table `hop_dong`.
        tables = {Term.of(table_words(table), True) for table in catalog.tables}
        initials = {self._known.initials[t]: t for t in sorted(tables) if t in self._known.initials}
        usual = self._known.abbreviations
        self._abbreviations = usual | initials | {s: t for s, t in usual.items() if t in tables}
        self._divide = cache(self._divide_word)
        self._terms = cache(self._read_terms)
        self._in_either = cache(self._term_in_either)
        self._spelled_out = cache(self._spell_out)
        self._looks_vietnamese = cache(self._is_mostly_vietnamese)
        self.labels = cache(self._labels)

    def is_vietnamese(self, table: Table) -> bool:
        names = [own_words(table), *(name_words(column.name) for column in table.columns)]
        found = sum(map(self._looks_vietnamese, names))
        return found >= min(3, len(names) / 3)

    def _is_mostly_vietnamese(self, words: tuple[str, ...]) -> bool:
        terms = [t for term in self._terms(words, True) for t in self._spelled_out(term)]
        known = self._known.glosses
        ours = sum(term.vietnamese and term in known for term in terms)
        english = (Term(term.spelling, False) in known for term in terms)
        return 2 * ours >= len(terms) and ours > sum(english)

    def _labels(self, words: tuple[str, ...], vietnamese: bool) -> tuple[Label, ...]:
        """As written, then with its short forms spelled out."""
        readings = [self._terms(words, vietnamese)]
        if not vietnamese:
            readings.append(_without_fillers(Term.of([word], False) for word in words))
        elif len(words) > 1 and words[0] in _HEADS and Term.of(words, True) in self._known.glosses:
            readings.append(self._terms(words[:1], True) + self._terms(words[1:], True))
        readings.append(tuple(t for term in readings[0] for t in self._spelled_out(term)))
        return tuple(label for label in dict.fromkeys(readings) if label)

    def _read_terms(self, words: tuple[str, ...], vietnamese: bool) -> Label:
        terms = []
        for cut in self._known.phrases(words, vietnamese):
            term = Term.of(words[cut], vietnamese)
            if term in self._known.glosses:
                terms.append(term)
            else:
                # Vietnamese tables have English columns too.
                terms += [self._in_either(word, vietnamese) for word in words[cut]]
        return _without_fillers(terms)

    def _term_in_either(self, word: str, vietnamese: bool) -> Term:
        term, english = Term.of([word], vietnamese), Term.of([word], False)
        is_english = term not in self._known.glosses and english in self._known.glosses
        return english if is_english else term

    def _spell_out(self, term: Term) -> Label:
        full = self._abbreviations.get(term.spelling)
        is_word = term.vietnamese and term in self._known.glosses
        if full and not is_word and (term.vietnamese or not full.vietnamese):
            return (full,)
        if term in self._known.glosses or len(term.spelling) > _LONGEST_WORD:
            return (term,)
        return self._divide(term.spelling, term.vietnamese) or _split_ending(term)

    def _divide_word(self, word: str, vietnamese: bool) -> Label | None:
        """Into two or more known pieces, as few as can be."""
        options = []
        for cut in range(len(word) - 2, 1, -1):
            if head := self._piece(word[:cut], vietnamese):
                last = self._piece(word[cut:], vietnamese)
                if rest := (last,) if last else self._divide(word[cut:], vietnamese):
                    options.append((head, *rest))
        return min(options, key=len, default=None)

    def _piece(self, piece: str, vietnamese: bool) -> Term | None:
        term = Term.of([piece], vietnamese)
        full = self._abbreviations.get(piece)
        if full and full.vietnamese == vietnamese and (vietnamese or len(piece) > 2):
            return full
        if piece == "id":
            return Term(piece, False)
        if term in self._known.glosses and (vietnamese or len(piece) > 2):
            return term
        is_initials = vietnamese and len(piece) <= 3 and not set(piece) & set("aeiouy")
        return term if is_initials or term.spelling in self._own_words else None


def _split_ending(term: Term) -> Label:
    """`stuid` and `pname` end in a known word, whatever comes before it."""
    for ending in _ENDINGS:
        head = term.spelling.removesuffix(ending)
        if head != term.spelling and (len(head) >= 3 or len(ending) > 2):
            heads = (Term(head, term.vietnamese),) if len(head) > 1 else ()
            return (*heads, Term("number" if ending == "no" else ending, False))
    return (term,)


def _without_fillers(terms: Iterable[Term]) -> Label:
    label = tuple(terms)
    return tuple(t for t in label if t.vietnamese or t.spelling not in _FILLERS) or label
