"""Which words of the question name which table or column."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from hoisql.grounding.result import Link
from hoisql.grounding.schema.labels import Label
from hoisql.grounding.schema.mentions import Mention
from hoisql.grounding.schema.names import Naming
from hoisql.grounding.schema.ranker import SURE_VALUE
from hoisql.grounding.schema.ranking import Ranking
from hoisql.grounding.schema.selection import Selection
from hoisql.grounding.vocabulary import Term
from hoisql.index.matches import ValueMatch
from hoisql.text.folding import fold

_NAMES_IT, _SURE, _BEYOND_DOUBT = 0.55, 0.62, 0.88
_LIKELY, _VERY_LIKELY = 0.12, 0.4
_SHORTENED, _ONE_WORD, _PART_OF_PHRASE = 0.92, 0.72, 0.7
_LONGER_BONUS, _CHANCE_BONUS, _TABLE_BONUS, _OWNER_BONUS = 0.2, 0.3, 0.2, 0.18
_UNNAMED_COST = 0.22
_MARGIN = 0.03
_INSIDE_A_NAME = {"", "of", "of the", "per", "cua", "s", "'s", "’s", "-", "_"}


@dataclass(frozen=True)
class _Candidate:
    link: Link
    first: int
    last: int
    """The numbers of its first and last mentions."""
    merit: float

    def overlaps(self, other: "_Candidate") -> bool:
        return self.first <= other.last and other.first <= self.last


def find_links(
    question: str,
    ranking: Ranking,
    selection: Selection,
    values: Sequence[ValueMatch],
) -> list[Link]:
    """A word is left alone rather than linked to a guess."""
    linker = _Linker(question, ranking)
    of_tables = [
        c for name in selection.tables for c in linker.candidates(name, None, ranking.chance(name))
    ]
    owners = [c for c in of_tables if not _is_part_of_value(c.link, values)] or of_tables
    named = {owner.link.table for owner in owners}
    of_columns = []
    for (table, column), chance in selection.columns.items():
        # A key or a value's column is likely to be used, which says little on what words mean.
        doubt = _UNNAMED_COST * chance if named and table not in named else 0
        for found in linker.candidates(table, column, max(chance, _LIKELY * (table in named))):
            merit = found.merit + linker.owner_bonus(found, owners) - doubt
            of_columns.append(replace(found, merit=merit))
    rivals = sorted((c for c in (*of_tables, *of_columns) if c.merit > 0), key=lambda c: -c.merit)
    links = []
    while rivals:
        best, *rivals = rivals
        is_contested = any(_contests(rival, best) for rival in rivals)
        if not is_contested and not _is_part_of_value(best.link, values):
            links.append(best.link)
        rivals = [rival for rival in rivals if not rival.overlaps(best)]
    return sorted(links, key=lambda link: link.start)


def _contests(rival: _Candidate, best: _Candidate) -> bool:
    """Columns of one name in two tables are mostly a key and its copy, and either will do."""
    one, other = best.link, rival.link
    if (one.start, one.end) != (other.start, other.end) or one.column in (None, other.column):
        return False
    # `họ tên` hints at `first_name` as much as at `last_name`, and means both.
    is_twin = one.table == other.table and _BEYOND_DOUBT > one.score == other.score
    return is_twin or rival.merit > best.merit - _MARGIN


def _is_part_of_value(link: Link, values: Sequence[ValueMatch]) -> bool:
    return any(
        value.score >= SURE_VALUE and value.start <= link.start and link.end <= value.end
        for value in values
        if link.score < _BEYOND_DOUBT or len(value.mention) > len(link.mention)
    )


class _Linker:
    def __init__(self, question: str, ranking: Ranking) -> None:
        self._question = question
        self._schema = ranking.schema
        self._mentions = [m for m in ranking.matches.mentions if m.end <= len(question)]
        self._terms = ranking.matches.terms[: len(self._mentions)]
        self._best = ranking.matches.names[: len(self._mentions)].max(0, initial=0)

    def candidates(self, table: str, column: str | None, chance: float) -> Iterator[_Candidate]:
        """Each run of words that spells its name."""
        namings, number = self._schema.names.namings, self._schema.naming(table, column)
        if self._best[number] < (1 if column and chance < _LIKELY else _NAMES_IT / 2):
            return
        owner = namings[self._schema.naming(table)] if column else None
        in_part = bool(column) and chance >= _VERY_LIKELY
        for label, factor in _forms(namings[number], owner, in_part):
            for first, last, strength in self._runs(label):
                score = strength * factor
                if self._is_credible(first, last, score, chance, bool(column)):
                    start, end = self._mentions[first].start, self._mentions[last].end
                    words = self._question[start:end]
                    link = Link(words, start, end, table, column, round(score, 2))
                    merit = score + _LONGER_BONUS * (last - first) + _CHANCE_BONUS * chance
                    yield _Candidate(link, first, last, merit + (0 if column else _TABLE_BONUS))

    def owner_bonus(self, column: _Candidate, tables: Sequence[_Candidate]) -> float:
        """In `name and age of the singer`, they are the singer's, whoever else has a name."""
        others = [table for table in tables if not table.overlaps(column)]
        owners = self._owners(column, others)
        holder, name = column.link.table, column.link.column or ""
        if any(owner.link.table == holder for owner in owners):
            return _OWNER_BONUS
        is_title = self._schema.is_title[self._schema.column_numbers[holder, name]]
        if is_title and any(o.first == column.last + 1 and self._is_glued(o.first) for o in owners):
            return -column.merit  # The name of something else.
        return _OWNER_BONUS / 3 * any(table.link.table == holder for table in others)

    def _owners(self, column: _Candidate, tables: list[_Candidate]) -> list[_Candidate]:
        """The table just before it in English (`singer names`), or else the next one."""
        before = [table for table in tables if table.last == column.first - 1]
        is_english = not self._mentions[column.first].term.vietnamese
        if before and is_english and self._is_glued(column.first):
            return before
        following = min((t.first for t in tables if t.first > column.last), default=None)
        return [table for table in tables if table.first == following] or tables

    def _is_credible(
        self, first: int, last: int, score: float, chance: float, is_column: bool
    ) -> bool:
        if any(mention.is_telling for mention in self._mentions[first : last + 1]):
            return score >= _SURE if chance >= _LIKELY else not is_column and score >= _BEYOND_DOUBT
        # `số lượng` and `total` before another word count or add it up.
        following = self._mentions[last + 1 : last + 2]
        qualifies = bool(following) and not following[0].text.isdigit() and self._is_glued(last + 1)
        if self._mentions[first].is_ambiguous and score == 1:
            # As a verb, it opens the question or comes before a word such as `tổng`.
            is_verb = qualifies and not (following[0].is_telling or following[0].is_ambiguous)
            return self._mentions[first].start > 0 and not is_verb
        return score >= _BEYOND_DOUBT and chance >= _VERY_LIKELY and not qualifies

    def _runs(self, label: Label) -> Iterator[tuple[int, int, float]]:
        """Neighbouring mentions that have every term between them, and each some term."""
        hits = self._terms[:, [self._schema.names.terms[term] for term in label]]
        best = hits.max(1)
        for first in np.flatnonzero(best >= _NAMES_IT).tolist():
            for last in range(first, min(first + len(label) + 2, len(hits))):
                if best[last] < _NAMES_IT or (last > first and not self._is_glued(last)):
                    break
                found = hits[first : last + 1].max(0)
                is_lean = last - first < len(label) or best[first : last + 1].min() == 1
                if is_lean and found.min() >= _NAMES_IT:
                    partial = any(
                        _is_partly_used(m, label) for m in self._mentions[first : last + 1]
                    )
                    yield first, last, float(found.mean()) * (_PART_OF_PHRASE if partial else 1)

    def _is_glued(self, at: int) -> bool:
        """Whether the mention follows the one before it as the words of one name would."""
        between = self._question[self._mentions[at - 1].end : self._mentions[at].start]
        return " ".join(fold(between).split()) in _INSIDE_A_NAME


def _is_partly_used(mention: Mention, label: Label) -> bool:
    """`first name` is not `name`."""
    words = [Term.of([word], mention.term.vietnamese) for word in fold(mention.text).split()]
    return not mention.term.vietnamese and 0 < sum(word in label for word in words) < len(words)


def _forms(naming: Naming, table: Naming | None, in_part: bool) -> Iterator[tuple[Label, float]]:
    """A column's name may repeat its table's, which the question need not do.

    With `in_part`, one word of it will do: `price` for `base_price`.
    """
    repeated = {term for label in table.labels for term in label} if table else set()
    for label in naming.labels:
        yield label, 1.0
        if (short := tuple(term for term in label if term not in repeated)) and short != label:
            yield short, _SHORTENED
        if in_part and len(short) > 1:
            yield from (((term,), _ONE_WORD) for term in short)
