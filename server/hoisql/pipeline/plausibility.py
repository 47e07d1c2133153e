"""Judges, without a model, how well a query answers the question.

A small model's likeliest query often leaves out part of the question, or adds something of its
own, while its second or third does not. Each sign of that costs some log probability.
"""

import re

from hoisql.database.catalog import Catalog
from hoisql.grounding.references import references
from hoisql.grounding.result import Grounding
from hoisql.pipeline.hints import likely_values, meanings
from hoisql.text.folding import fold

_WEIGHTS = {
    "unused_values": -3.0,
    "invented_text": -1.5,
    "unused_numbers": -2.5,
    "invented_numbers": -2.0,
    "unused_columns": -1.5,
    "unused_tables": -0.7,
    "unasked_columns": -0.5,
    "unasked_tables": -0.5,
}

_TEXT = re.compile(r"'((?:[^']|'')*)'")
_NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d+)?(?!\w)")
_ORDINARY_NUMBERS = {0, 1, 100}
_DOUBT = 3  # The power of a match's score, so that leaving out a guess costs little.


def plausibility(sql: str, grounding: Grounding, catalog: Catalog) -> float:
    signs = _literal_signs(sql, grounding) | _name_signs(sql, grounding, catalog)
    return sum(_WEIGHTS[name] * amount for name, amount in signs.items())


def unused_values(sql: str, grounding: Grounding) -> dict[str, float]:
    """The mentions that no literal stands for, each with how surely it names a value."""
    texts, values = _texts(sql), likely_values(grounding)
    written = [v for v in grounding.values if texts & {fold(v.value), fold(v.mention)}]
    used = {v.mention for v in values for w in written if v.start <= w.start <= w.end <= v.end}
    return {value.mention: value.score for value in values if value.mention not in used}


def _literal_signs(sql: str, grounding: Grounding) -> dict[str, float]:
    told = " ".join([grounding.question, *grounding.evidence, *grounding.notes])
    known = fold(" ".join([told, *(value.value for value in grounding.values)]))
    texts, values = _texts(sql), likely_values(grounding)
    asked = grounding.question
    for words in [*(v.mention for v in values), *meanings(grounding)]:
        asked = asked.replace(words, " ")  # Those numbers reach the query in another form.
    return {
        "unused_values": sum(score**_DOUBT for score in unused_values(sql, grounding).values()),
        "invented_text": sum(text not in known and "%" not in text for text in texts),
        "unused_numbers": len(_numbers(asked) - _numbers(sql)),
        "invented_numbers": len(_numbers(_TEXT.sub("", sql)) - _numbers(known) - _ORDINARY_NUMBERS),
    }


def _name_signs(sql: str, grounding: Grounding, catalog: Catalog) -> dict[str, float]:
    used = references(sql, catalog)
    tables, columns = {table for table, _ in used}, {column for _, column in used if column}
    links, values = grounding.links, grounding.values
    keys = {name for join in grounding.joins for name in (*join.columns, *join.target_columns)}
    asked_columns = {link.column for link in links} | {value.column for value in values}
    asked_tables = {link.table for link in links} | {value.table for value in values}
    return {
        "unused_columns": sum(
            x.score**_DOUBT for x in links if x.column and x.column not in columns
        ),
        "unused_tables": sum(
            x.score**_DOUBT for x in links if not x.column and x.table not in tables
        ),
        "unasked_columns": len(columns - asked_columns - keys),
        "unasked_tables": len(tables - asked_tables),
    }


def _texts(sql: str) -> set[str]:
    return {fold(text.replace("''", "'")).strip("%") for text in _TEXT.findall(sql)}


def _numbers(text: str) -> set[float]:
    return set(map(float, _NUMBER.findall(text)))
