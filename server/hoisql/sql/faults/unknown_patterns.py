"""A LIKE that matches none of a column's few values, but would with their accents and case."""

import unicodedata
from collections.abc import Iterator

from sqlglot import exp

from hoisql.database.quoting import literal
from hoisql.messages import tr
from hoisql.sql.problems import Problem, warning
from hoisql.sql.reading.parsing import span
from hoisql.sql.reading.query import Query, excerpt
from hoisql.text.folding import fold


def find(query: Query) -> Iterator[Problem]:
    # MySQL's usual collations ignore both.
    for like in query.find_all(exp.Like, exp.ILike) if query.dialect != "mysql" else ():
        reference, pattern = query.names.of(like.this), query.string(like.expression) or ""
        table, column = (reference.table, reference.column) if reference else (None, None)
        words = pattern.strip("%")
        if not (table and column and words) or query.holds(table, column.name, words) is not False:
            continue
        profile = query.index.profile(table.name, column.name)
        values = profile.samples if profile and profile.is_category else ()
        caseless = isinstance(like, exp.ILike) or "citext" in column.type.lower()
        if any(_compared(query, words, caseless) in _compared(query, v, caseless) for v in values):
            continue
        if stored := next(filter(None, (_as_stored(words, value) for value in values)), None):
            place, text = (
                span(like.expression),
                literal(pattern.replace(words, stored), query.dialect),
            )
            message = tr(
                "checks.unknown_value",
                column=f"{table.name}.{column.name}",
                value=excerpt(query.written(like.expression)),
                stored=excerpt(literal(stored, query.dialect)),
            )
            yield warning("unknown-value", place, message, query.change(place, text))


def _compared(query: Query, text: str, caseless: bool) -> str:
    if query.dialect == "sqlite":  # Its LIKE ignores the case of ASCII letters only.
        return text.encode().lower().decode()
    return text.lower() if caseless else text


def _as_stored(words: str, value: str) -> str | None:
    """The part of `value` that is `words` but for accents and case."""
    if fold(value) == fold(words):
        return value
    aligned = unicodedata.is_normalized("NFC", value) and len(fold(value)) == len(value)
    start = fold(value).find(fold(words)) if aligned else -1
    return value[start : start + len(fold(words))] if start >= 0 else None
