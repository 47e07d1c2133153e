"""Answers from a saved example whose question differs only in its values.

The result is trusted without a model, so any doubt about a difference rules the example out.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from hoisql.database.catalog import Catalog
from hoisql.database.quoting import literal
from hoisql.database.readonly import is_read
from hoisql.examples.example import Example
from hoisql.grounding.references import references
from hoisql.grounding.result import Grounding
from hoisql.grounding.schema.ranker import SURE_VALUE
from hoisql.index.matches import ValueMatch
from hoisql.sql.problems import Edit, apply_edits
from hoisql.sql.tokens import tokenize
from hoisql.text.folding import accented_form, fold, search_key

_WORD = re.compile(r"\w+(?:[.,/:-]\w+)*|[^\w\s,]")
_DIGITS = re.compile(r"(?<![^\W\d])\d+")
_IDIOMS = {"0", "1", "100"}  # Numbers that a query may hold without the question saying them.


@dataclass(frozen=True)
class Part:
    """A word of a question, or the words that name a stored value."""

    text: str
    readings: tuple[ValueMatch, ...] = ()


def adaptations(
    grounding: Grounding,
    examples: Sequence[Example],
    find_values: Callable[[str], Sequence[ValueMatch]],
    catalog: Catalog,
) -> Iterator[tuple[Example, str]]:
    if grounding.evidence:
        return  # It may give the same words another meaning.
    asked = _parts(grounding.question, grounding.values)
    for example in examples:
        saved = _parts(example.question, find_values(example.question))
        sql = _adapt(example.sql.rstrip("; \n"), saved, asked, catalog)
        if sql and is_read(sql, catalog.dialect):
            yield example, sql


def _parts(question: str, values: Sequence[ValueMatch]) -> list[Part]:
    sure = [value for value in values if value.score >= SURE_VALUE and value.end]
    parts, done = list[Part](), 0
    for start, end in sorted({(value.start, value.end) for value in sure}):
        if start >= done:
            readings = tuple(v for v in sure if (v.start, v.end) == (start, end))
            parts += map(Part, _WORD.findall(question[done:start]))
            parts.append(Part(question[start:end], readings))
            done = end
    return [*parts, *map(Part, _WORD.findall(question[done:].rstrip(" ?!.")))]


def _adapt(sql: str, saved: Sequence[Part], asked: Sequence[Part], catalog: Catalog) -> str | None:
    """`sql` answers `saved`. Gives it with the values of `asked`, if nothing else differs."""
    if len(saved) != len(asked):
        return None
    swaps: dict[str, str] = {}
    for old, new in zip(saved, asked, strict=True):
        if _reads_alike(old.text, new.text):
            continue
        swap = _value_swap(old, new, sql, catalog) or _number_swap(old, new, sql, saved, catalog)
        if not swap or sum(part.text == old.text for part in saved) > 1 or swap[0] in swaps:
            return None
        swaps[swap[0]] = swap[1]
    replaced = [token for token in tokenize(sql, catalog.dialect) if token.text in swaps]
    rest = apply_edits(sql, [Edit(*token.span, " ") for token in replaced])
    if any(f" {search_key(old)} " in f" {search_key(rest)} " for old in swaps):
        return None  # It lives on in an alias, a pattern or a comment.
    return apply_edits(sql, [Edit(*token.span, swaps[token.text]) for token in replaced])


def _reads_alike(old: str, new: str) -> bool:
    """Accents tell words apart only when both have them.

    >>> _reads_alike("bán", "Ban"), _reads_alike("bán", "bàn")
    (True, False)
    """
    form = fold if old.isascii() or new.isascii() else accented_form
    return list(map(form, old.split())) == list(map(form, new.split()))


def _value_swap(old: Part, new: Part, sql: str, catalog: Catalog) -> tuple[str, str] | None:
    written = {token.text for token in tokenize(sql, catalog.dialect)}
    used = references(sql, catalog)
    sources = [
        value
        for value in old.readings
        if (value.table, value.column) in used and literal(value.value, catalog.dialect) in written
    ]
    # In every column that the old value may stand for, the new one must have the same spelling.
    spellings = {
        tuple(v.value for v in new.readings if (v.table, v.column) == (source.table, source.column))
        for source in sources
    }
    match list({source.value for source in sources}), list(spellings):
        case [before], [(after,)]:
            return literal(before, catalog.dialect), literal(after, catalog.dialect)
    return None


def _number_swap(
    old: Part, new: Part, sql: str, saved: Sequence[Part], catalog: Catalog
) -> tuple[str, str] | None:
    """Not when the query has a number of its own, which may derive from the old one."""
    if not all(part.text.isascii() and part.text.isdigit() for part in (old, new)):
        return None
    said = {digits for part in saved for digits in _DIGITS.findall(part.text)}
    if old.text in _IDIOMS or not set(_DIGITS.findall(sql)) <= said | _IDIOMS:
        return None
    tokens = [token.text for token in tokenize(sql, catalog.dialect)]
    match [text for text in tokens if text.strip("'") == old.text]:
        case [text] if text == old.text or len(old.text) == len(new.text):
            return text, text.replace(old.text, new.text)
    return None
