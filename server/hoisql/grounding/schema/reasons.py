"""Why each table and column was kept, in a few words for the user."""

from collections.abc import Iterator, Mapping, Sequence

from hoisql.grounding.result import Link
from hoisql.grounding.schema.ranking import Ranking
from hoisql.grounding.schema.selection import LIKELY, Selection
from hoisql.index.matches import ValueMatch
from hoisql.index.snapshot import ColumnName
from hoisql.messages import tr

_RESEMBLES = 0.45
_DESCRIBES = 0.7


class Reasons:
    """Each gets the strongest reason that holds for it."""

    def __init__(
        self,
        ranking: Ranking,
        selection: Selection,
        links: Sequence[Link],
        values: Sequence[ValueMatch],
        given: Mapping[ColumnName, str],
    ) -> None:
        self._ranking = ranking
        self._selection = selection
        self._given = given
        self._named = {(link.table, link.column): link.mention for link in reversed(links)}
        self._held = {(value.table, value.column): value.value for value in reversed(values)}
        self._partners = {key: j.other(key[0]) for j in reversed(selection.joins) for key in j.keys}
        self._otherwise = tr("grounding.whole") if selection.is_whole else tr("grounding.room")

    def of_table(self, table: str) -> str:
        return next(filter(None, self._table_reasons(table)))

    def _table_reasons(self, table: str) -> Iterator[str | None]:
        """Strongest first. One that does not hold is empty."""
        columns = [column for holder, column in self._selection.columns if holder == table]
        yield self._given.get((table, ""))
        if words := self._named.get((table, None)):
            yield tr("grounding.named", words=words)
        yield from (_by_column(column, self._direct(table, column)) for column in columns)
        if ends := self._selection.bridges.get(table):
            yield tr("grounding.bridge", one=ends[0], another=ends[1])
        if (table, "") in self._ranking.precedents:
            yield tr("grounding.precedent")
        yield self._indirect(table)
        plain = [column for column in columns[:3] if (table, column) not in self._partners]
        yield from (_by_column(column, self._indirect(table, column)) for column in plain)
        for join in self._selection.joins:
            other = join.other(table)
            if table in (join.table, join.target) and other != table and self._is_likely(other):
                yield tr("grounding.joins", table=other)
        yield tr("grounding.close") if self._is_likely(table) else self._otherwise

    def _is_likely(self, table: str) -> bool:
        return self._ranking.chance(table) >= LIKELY

    def of_column(self, table: str, column: str) -> str:
        if reason := self._direct(table, column):
            return reason
        if (table, column) in self._ranking.precedents:
            return tr("grounding.precedent")
        if partner := self._partners.get((table, column)):
            return tr("grounding.joins", table=partner)
        return self._indirect(table, column) or self._otherwise

    def _direct(self, table: str, column: str) -> str:
        if (table, column) in self._given:
            return self._given[table, column]
        if (table, column) in self._held:
            return tr("grounding.holds", value=self._held[table, column])
        words = self._named.get((table, column))
        return tr("grounding.named", words=words) if words else ""

    def _indirect(self, table: str, column: str | None = None) -> str:
        matches, naming = self._ranking.matches, self._ranking.schema.naming(table, column)
        if not matches.mentions:
            return ""
        names, descriptions = matches.names[:, naming], matches.descriptions[:, naming]
        if names.max() >= _RESEMBLES:
            return tr("grounding.resembles", words=matches.mentions[int(names.argmax())].text)
        if descriptions.max() >= _DESCRIBES:
            return tr(
                "grounding.described", words=matches.mentions[int(descriptions.argmax())].text
            )
        return ""


def _by_column(column: str, reason: str) -> str:
    return reason and f"{column}: {reason}"
