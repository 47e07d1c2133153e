"""From a question's ranking to the part of the schema that its prompt shows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from hoisql.grounding.descriptions import Descriptions
from hoisql.grounding.notes import Quantities, first_date_column
from hoisql.grounding.render import count_tokens, render_schema
from hoisql.grounding.result import Grounding
from hoisql.grounding.schema.links import find_links
from hoisql.grounding.schema.ranking import Ranking
from hoisql.grounding.schema.reasons import Reasons
from hoisql.grounding.schema.relevance import anything_fits
from hoisql.grounding.schema.selection import ColumnName, Selection, fit, select
from hoisql.index.values import ValueIndex
from hoisql.sql.joins import join_graph

_LEAST_TOKENS_A_COLUMN = 3
_WORTH_DESCRIBING = 0.1
_DATE_CHANCE = 0.5


class Pruner:
    """`grounding` brings the question, its values and its evidence. `budget` is in tokens."""

    def __init__(
        self,
        grounding: Grounding,
        ranking: Ranking,
        descriptions: Descriptions,
        index: ValueIndex,
        budget: int,
    ) -> None:
        self._grounding = grounding
        self._ranking = ranking
        self._catalog = ranking.schema.catalog
        self._descriptions = descriptions
        self._index = index
        self._budget = budget
        self._quantities = Quantities(grounding.question, grounding.values)
        self._describes_all = False

    def whole(self, max_tables: int | None = None) -> Selection | None:
        """The whole schema with every description, if that fits."""
        tables, columns = len(self._catalog.tables), len(self._ranking.schema.columns)
        if (max_tables or tables) < tables or columns * _LEAST_TOKENS_A_COLUMN > self._budget:
            return None
        selection = self._select(tables, ())
        self._describes_all = True
        self._describes_all = self._fits(selection)
        return selection if self._describes_all else None

    def best(self, max_tables: int, required: Sequence[str] = ()) -> Selection:
        """Only the likelier columns keep their descriptions."""
        return fit(self._select(max_tables, required), self._fits)

    def render(self, selection: Selection) -> str:
        return render_schema(self._with(selection), self._catalog, self._index)

    def explain(
        self, selection: Selection, given: Mapping[ColumnName, str] | None = None
    ) -> Grounding:
        """With its links, notes and reasons. `given` are reasons that go before our own."""
        given, asked = given or {}, self._grounding
        # A value in a table that the model cannot see would only mislead it.
        values = [v for v in asked.values if (v.table, v.column) in selection.columns]
        links = find_links(
            asked.question, self._ranking, selection.tables, selection.columns, values
        )
        is_whole = len(selection.columns) == len(self._ranking.schema.columns)
        reasons = Reasons(self._ranking, selection, links, values, is_whole)
        column_reasons: dict[str, dict[str, str]] = defaultdict(dict)
        for table, column in selection.columns:
            reason = given.get((table, column)) or reasons.of_column(table, column)
            column_reasons[table][column] = reason
        return replace(
            self._with(selection),
            values=values,
            table_reasons={t: given.get((t, "")) or reasons.of_table(t) for t in selection.tables},
            column_reasons=dict(column_reasons),
            links=links,
            notes=self._quantities.notes(selection.columns, self._catalog, self._index),
            fits=bool(asked.evidence) or asked.partial_index or anything_fits(self._ranking),
        )

    def _select(self, limit: int, required: Sequence[str]) -> Selection:
        graph = join_graph(self._catalog)
        selection = select(self._ranking, graph, limit, required)
        if self._quantities.needs_dates:
            # "Last month" names no column, yet the query needs one that holds dates.
            if dates := first_date_column(selection.columns, self._catalog, self._index):
                floors = {(dates.table, dates.column): _DATE_CHANCE}
                return select(self._ranking, graph, limit, [*required, dates.table], floors)
        return selection

    def _fits(self, selection: Selection) -> bool:
        return count_tokens(self.render(selection)) <= self._budget

    def _with(self, selection: Selection) -> Grounding:
        chances = selection.columns | {(t, ""): self._ranking.chance(t) for t in selection.tables}
        descriptions: dict[str, dict[str, str]] = defaultdict(dict)
        for (table, column), chance in chances.items():
            described = self._descriptions.get(table, {}).get(column)
            if described and (self._describes_all or chance >= _WORTH_DESCRIBING):
                descriptions[table][column] = described.text
        return replace(
            self._grounding,
            tables=selection.tables,
            columns=list(selection.columns),
            joins=selection.joins,
            descriptions=dict(descriptions),
        )
