"""From a question's ranking to the part of the schema that its prompt shows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from hoisql.grounding.date_columns import DateColumn, choose_date_column
from hoisql.grounding.notes import Quantities
from hoisql.grounding.render import SchemaWriter, count_tokens
from hoisql.grounding.result import Grounding
from hoisql.grounding.schema.links import find_links
from hoisql.grounding.schema.ranking import Ranking
from hoisql.grounding.schema.reasons import Reasons
from hoisql.grounding.schema.relevance import anything_fits
from hoisql.grounding.schema.selection import Selection, fit, select
from hoisql.index.snapshot import ColumnName
from hoisql.index.values import ValueIndex
from hoisql.messages import tr

_LEAST_TOKENS_A_COLUMN = 3
_WORTH_DESCRIBING = 0.1
_LIKELY_YEAR = 0.15


class Pruner:
    """`grounding` brings the question, its values and its evidence. `budget` is in tokens."""

    def __init__(
        self, grounding: Grounding, ranking: Ranking, index: ValueIndex, budget: int
    ) -> None:
        self._grounding = grounding
        self._ranking = ranking
        self._schema = ranking.schema
        self._index = index
        self._writer = SchemaWriter(ranking.schema.catalog, index)
        self._budget = budget
        self._quantities = Quantities(grounding.question, grounding.values)

    def whole(self) -> Selection | None:
        """The whole schema with every description, if that fits."""
        if len(self._schema.columns) * _LEAST_TOKENS_A_COLUMN > self._budget:
            return None
        selection = replace(self._select(len(self._schema.widths), ()), is_whole=True)
        return selection if self._fits(selection) else None

    def best(self, max_tables: int, required: Sequence[str] = ()) -> Selection:
        """Only the likelier columns keep their descriptions."""
        return fit(self._select(max_tables, required), self._fits)

    def render(self, selection: Selection) -> str:
        return self._writer.write(self._with(selection))

    def explain(self, selection: Selection, given: Mapping[ColumnName, str]) -> Grounding:
        """With its links, notes and reasons. `given` are reasons that go before our own."""
        asked, dates = self._grounding, self._date_column(selection)
        # A value in a table that the model cannot see would only mislead it.
        values = [v for v in asked.values if (v.table, v.column) in selection.columns]
        links = find_links(asked.question, self._ranking, selection, values)
        given = {dates.name: tr("grounding.dates"), **given} if dates else given
        reasons = Reasons(self._ranking, selection, links, values, given)
        column_reasons: dict[str, dict[str, str]] = defaultdict(dict)
        for table, column in selection.columns:
            column_reasons[table][column] = reasons.of_column(table, column)
        return replace(
            self._with(selection),
            values=values,
            table_reasons={table: reasons.of_table(table) for table in selection.tables},
            column_reasons=dict(column_reasons),
            links=links,
            notes=self._quantities.notes(
                self._years_are_dates(selection), dates, self._schema.catalog.dialect
            ),
            fits=bool(asked.evidence or dates)
            or asked.partial_index
            or anything_fits(self._ranking),
        )

    def _select(self, limit: int, required: Sequence[str]) -> Selection:
        # "Last month" names no column, yet the query needs one that holds dates.
        selection = select(self._ranking, limit, required)
        dates = self._date_column(selection)
        return select(self._ranking, limit, required, dates.name) if dates else selection

    def _date_column(self, selection: Selection) -> DateColumn | None:
        if not self._quantities.periods(self._years_are_dates(selection)):
            return None
        return choose_date_column(self._ranking, selection, self._index)

    def _years_are_dates(self, selection: Selection) -> bool:
        """Otherwise a likely column holds years as plain numbers."""
        likely = (name for name, chance in selection.columns.items() if chance >= _LIKELY_YEAR)
        return not any(self._schema.is_year[self._schema.column_numbers[name]] for name in likely)

    def _fits(self, selection: Selection) -> bool:
        return count_tokens(self.render(selection)) <= self._budget

    def _with(self, selection: Selection) -> Grounding:
        chances = selection.columns | {(t, ""): self._ranking.chance(t) for t in selection.tables}
        descriptions: dict[str, dict[str, str]] = defaultdict(dict)
        for (table, column), chance in chances.items():
            described = self._schema.descriptions.get(table, {}).get(column)
            if described and (selection.is_whole or chance >= _WORTH_DESCRIBING):
                descriptions[table][column] = described.text
        return replace(
            self._grounding,
            tables=selection.tables,
            columns=list(selection.columns),
            joins=selection.joins,
            descriptions=dict(descriptions),
        )
