"""Which words of the question name which table or column."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from hoisql.grounding.result import Link
from hoisql.grounding.schema.index import Naming
from hoisql.grounding.schema.labels import Label
from hoisql.grounding.schema.ranking import Ranking
from hoisql.grounding.vocabulary import Term
from hoisql.index.matches import ValueMatch

_NAMES_IT = 0.55
_SURE = 0.6
_LIKELY = 0.12
_WORDS_BETWEEN = 2
_LONGER_BONUS = 0.12
_CHANCE_BONUS = 0.35
_TABLE_BONUS = 0.1
_OWNER_BONUS = 0.15
_SURE_VALUE = 0.85


def find_links(
    question: str,
    ranking: Ranking,
    tables: Sequence[str],
    columns: Mapping[tuple[str, str], float],
    values: Sequence[ValueMatch],
) -> list[Link]:
    """A word is left alone rather than linked to a guess. `columns` holds their chances."""
    linker = _Linker(question, ranking)
    named = [c for table in tables for c in linker.candidates(table, None, ranking.chance(table))]
    named_tables = [link for _, link in named]
    for (table, column), chance in columns.items():
        for merit, link in linker.candidates(table, column, chance):
            named.append((merit + _owner_bonus(question, link, named_tables), link))
    stored = [(v.start, v.end) for v in values if v.score >= _SURE_VALUE]
    links: list[Link] = []
    for _, link in sorted(named, key=lambda pair: -pair[0]):
        in_value = any(
            start <= link.start and link.end <= end and end - start > len(link.mention)
            for start, end in stored
        )
        if not in_value and all(link.end <= o.start or o.end <= link.start for o in links):
            links.append(link)
    return sorted(links, key=lambda link: link.start)


def _owner_bonus(question: str, link: Link, tables: Sequence[Link]) -> float:
    """`tên` beside `khách hàng` is the customer's name, whatever other tables have names."""
    gaps = [
        len(question[min(link.end, other.end) : max(link.start, other.start)].split())
        for other in tables
        if other.table == link.table and (other.end <= link.start or link.end <= other.start)
    ]
    return _OWNER_BONUS / (1 + min(gaps) / 4) if gaps else 0.0


class _Linker:
    def __init__(self, question: str, ranking: Ranking) -> None:
        self._question = question
        self._schema = ranking.schema
        self._mentions = [m for m in ranking.matches.mentions if m.end <= len(question)]
        self._terms = ranking.matches.terms[: len(self._mentions)]
        self._best = ranking.matches.names[: len(self._mentions)].max(0, initial=0)

    def candidates(
        self, table: str, column: str | None, chance: float
    ) -> Iterator[tuple[float, Link]]:
        """Each run of words that spells its name, with its merit among rivals for those words."""
        schema = self._schema
        own = schema.table_namings[schema.table_numbers[table]]
        number = (
            own if column is None else schema.column_namings[schema.column_numbers[table, column]]
        )
        if chance < _LIKELY or self._best[number] < _NAMES_IT / 2:
            return
        for label, factor in _forms(
            schema.namings[number], schema.namings[own] if column else None
        ):
            for first, last, strength in self._runs(label):
                run = self._mentions[first : last + 1]
                weight = max(mention.weight for mention in run)
                score = strength * factor
                if score >= _SURE and (weight > 0.5 or (score > 0.9 and chance > 0.5)):
                    start, end = run[0].start, run[-1].end
                    merit = score + _LONGER_BONUS * (last - first) + _CHANCE_BONUS * chance
                    link = Link(
                        self._question[start:end], start, end, table, column, round(score, 2)
                    )
                    yield merit + (0 if column else _TABLE_BONUS), link

    def _runs(self, label: Label) -> Iterator[tuple[int, int, float]]:
        """Neighbouring mentions that have every term between them, and each some term."""
        hits = self._terms[:, [self._schema.terms[term] for term in label]]
        useful = hits.max(1) >= _NAMES_IT
        for first in np.flatnonzero(useful).tolist():
            for last in range(first, min(first + len(label) + 1, len(hits))):
                if not useful[last] or (last > first and not self._adjacent(last)):
                    break
                found = hits[first : last + 1].max(0)
                is_compound = hits[first : last + 1].max(1).min() == 1
                is_lean = last - first < len(label) or is_compound
                if is_lean and found.min() >= _NAMES_IT:
                    yield first, last, float(found.mean())

    def _adjacent(self, at: int) -> bool:
        between = self._question[self._mentions[at - 1].end : self._mentions[at].start]
        return len(between.split()) <= _WORDS_BETWEEN and not set(between) & set(",;?.")


def _forms(naming: Naming, table: Naming | None) -> Iterator[tuple[Label, float]]:
    """A column's name may repeat its table's, which the question need not do."""
    repeated: set[Term] = {term for label in table.labels for term in label} if table else set()
    for label in naming.labels:
        yield label, 1.0
        if (short := tuple(term for term in label if term not in repeated)) and short != label:
            yield short, 0.95
