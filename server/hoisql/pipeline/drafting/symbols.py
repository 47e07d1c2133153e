"""A question as English words around symbols for all that grounding has matched."""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby

import sqlglot
from sqlglot import exp

from hoisql.database.catalog import Catalog
from hoisql.database.quoting import literal
from hoisql.grounding.result import Grounding, Link
from hoisql.index.matches import ValueMatch
from hoisql.pipeline.drafting.plan import Condition, Term, Unclear
from hoisql.pipeline.english import in_english
from hoisql.pipeline.hints import UNSURE_VALUE, is_condition, is_sure, likely_values, meanings
from hoisql.text.common_words import question_language
from hoisql.text.words import split_words

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_TOKEN = re.compile(r"§\w+|(?<!\w)-?\d+(?:\.\d+)?(?!\w)|\w+|[^\w\s'\"’“”]")
_ARTICLES = {"a", "an", "the"}


@dataclass
class Symbols:
    text: str = ""
    """Lower-case words, numbers and symbols, with a space on both sides of each.

    `T0` is a table, `C1` a column, `M2` an aggregate and `V3` a value or a period.
    """
    terms: dict[str, Term] = field(default_factory=dict)
    readings: dict[str, list[Condition]] = field(default_factory=dict)

    def for_term(self, term: Term) -> str:
        symbol = f"{'M' if term.aggregate else 'C' if term.column else 'T'}{len(self.terms)}"
        self.terms[symbol] = term
        return symbol

    def for_readings(self, readings: list[Condition]) -> str:
        symbol = f"V{len(self.readings)}"
        self.readings[symbol] = readings
        return symbol


def in_symbols(grounding: Grounding, catalog: Catalog) -> Symbols:
    symbols, question = Symbols(), grounding.question
    fixed = _quantities(grounding, symbols, catalog)
    for _, values in groupby(likely_values(grounding), lambda value: value.mention):
        first, *_ = found = list(values)
        if max(value.score for value in found) < UNSURE_VALUE and first.kind != "initials":
            raise Unclear
        symbol = symbols.for_readings(_value_readings(found, catalog))
        fixed.append(replace(first, value=f"§{symbol}"))
    links = [
        replace(link, column=link.column and name, table=name)
        for link in filter(is_sure, grounding.links)
        if (name := f"§{symbols.for_term(Term(link.table, link.column))}")
    ]
    is_vietnamese = question_language(split_words(question)) == "vi"
    restate = partial(in_english, strict=True) if is_vietnamese else _substituted
    text = restate(question, fixed, links)
    words = (t[1:] if t[0] == "§" else t.lower() for t in _TOKEN.findall(text))
    symbols.text = f" {' '.join(word for word in words if word not in _ARTICLES)} "
    return symbols


def _quantities(grounding: Grounding, symbols: Symbols, catalog: Catalog) -> list[ValueMatch]:
    """Each number and period of the notes, with what is to stand in its place."""
    found = []
    for words, meaning in meanings(grounding).items():
        if (start := grounding.question.find(words)) < 0:
            raise Unclear
        if not _NUMBER.fullmatch(meaning):
            meaning = "§" + symbols.for_readings([_period(meaning, grounding, catalog)])
        found.append(ValueMatch("", "", meaning, 1, words, start, start + len(words)))
    return found


def _period(condition: str, grounding: Grounding, catalog: Catalog) -> Condition:
    if not is_condition(condition):
        raise Unclear
    column = sqlglot.parse_one(condition, read=catalog.dialect).find(exp.Column)
    for table, name in grounding.columns:
        if column and column.name == name and column.table in ("", table):
            test = condition.replace(column.sql(catalog.dialect), "{}")
            return Condition(Term(table, name), test)
    raise Unclear


def _value_readings(values: list[ValueMatch], catalog: Catalog) -> list[Condition]:
    """One for each column. Spellings that match equally well are all meant."""
    readings = []
    for term in dict.fromkeys(Term(value.table, value.column) for value in values):
        own = [value for value in values if Term(value.table, value.column) == term]
        if len({value.score for value in own}) > 1:
            raise Unclear
        listed = ", ".join(literal(value.value, catalog.dialect) for value in own)
        if "{}" in listed:
            raise Unclear
        readings.append(Condition(term, f"{{}} IN ({listed})" if own[1:] else f"{{}} = {listed}"))
    return readings


def _substituted(question: str, values: list[ValueMatch], links: list[Link]) -> str:
    spans = [(v.start, v.end, v.value) for v in values] + [(x.start, x.end, x.table) for x in links]
    pieces, done = [], 0
    for start, end, symbol in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= done:
            pieces += [question[done:start], symbol]
            done = end
    return " ".join([*pieces, question[done:]])
