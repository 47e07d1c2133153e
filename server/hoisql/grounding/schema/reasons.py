"""Why each table and column was kept, in a few words for the user."""

from collections.abc import Sequence

from hoisql.grounding.result import Link
from hoisql.grounding.schema.ranking import Ranking
from hoisql.grounding.schema.selection import Selection, keys_of
from hoisql.index.matches import ValueMatch
from hoisql.messages import tr

_RESEMBLES = 0.45
_DESCRIBES = 0.7
_LIKELY = 0.3


class Reasons:
    """Each gets the strongest reason that holds for it."""

    def __init__(
        self,
        ranking: Ranking,
        selection: Selection,
        links: Sequence[Link],
        values: Sequence[ValueMatch],
        is_whole: bool,
    ) -> None:
        self._ranking = ranking
        self._selection = selection
        self._named = {(link.table, link.column): link.mention for link in reversed(links)}
        self._held = {(value.table, value.column): value.value for value in reversed(values)}
        self._partners = {
            key: j.other(key[0]) for j in reversed(selection.joins) for key in keys_of(j)
        }
        self._otherwise = tr("grounding.whole") if is_whole else tr("grounding.room")

    def of_table(self, table: str) -> str:
        if words := self._named.get((table, None)):
            return tr("grounding.named", words=words)
        columns = [column for holder, column in self._selection.columns if holder == table]
        for column in columns:
            if reason := self._direct(table, column):
                return tr("grounding.by_column", column=column, reason=reason)
        if ends := self._selection.bridges.get(table):
            return tr("grounding.bridge", one=ends[0], another=ends[1])
        if (table, "") in self._ranking.precedents:
            return tr("grounding.precedent")
        schema = self._ranking.schema
        if reason := self._indirect(int(schema.table_namings[schema.table_numbers[table]])):
            return reason
        for column in columns[:3]:
            if reason := self._indirect(self._naming(table, column)):
                return tr("grounding.by_column", column=column, reason=reason)
        partners = (self._partners.get((table, column)) for column in columns)
        if partner := next(
            (p for p in partners if p and p != table and self._ranking.chance(p) >= _LIKELY), None
        ):
            return tr("grounding.joins", table=partner)
        is_likely = self._ranking.chance(table) >= _LIKELY
        return tr("grounding.close") if is_likely else self._otherwise

    def of_column(self, table: str, column: str) -> str:
        if reason := self._direct(table, column):
            return reason
        if (table, column) in self._ranking.precedents:
            return tr("grounding.precedent")
        if partner := self._partners.get((table, column)):
            return tr("grounding.joins", table=partner)
        return self._indirect(self._naming(table, column)) or self._otherwise

    def _naming(self, table: str, column: str) -> int:
        schema = self._ranking.schema
        return int(schema.column_namings[schema.column_numbers[table, column]])

    def _direct(self, table: str, column: str) -> str:
        if (table, column) in self._held:
            return tr("grounding.holds", value=self._held[table, column])
        words = self._named.get((table, column))
        return tr("grounding.named", words=words) if words else ""

    def _indirect(self, naming: int) -> str:
        matches = self._ranking.matches
        if not matches.mentions:
            return ""
        names, descriptions = matches.names[:, naming], matches.descriptions[:, naming]
        if names.max() >= _RESEMBLES:
            return tr("grounding.resembles", words=matches.mentions[names.argmax()].text)
        if descriptions.max() >= _DESCRIBES:
            return tr("grounding.described", words=matches.mentions[descriptions.argmax()].text)
        return ""
