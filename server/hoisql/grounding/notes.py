"""The question's numbers and dates, spelled out for the model."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from hoisql.database.catalog import Catalog
from hoisql.database.quoting import quote_name, table_sql
from hoisql.grounding.date_sql import day_sql, period_condition
from hoisql.grounding.vocabulary import vocabulary
from hoisql.index.matches import ValueMatch
from hoisql.index.profiles import are_dates
from hoisql.index.values import ValueIndex
from hoisql.text.quantities.dates import find_periods
from hoisql.text.quantities.numbers import Number, find_numbers
from hoisql.text.quantities.periods import Period
from hoisql.text.words import split_words

_MAX_NOTES = 12
_SURE_VALUE = 0.95
_YEAR_NAME = re.compile(r"year|(?<![a-z])(?:nam|yr)(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True)
class DateColumn:
    table: str
    column: str
    stored_as: str | None
    """The format of dates that are held as text."""


class Quantities:
    def __init__(self, question: str, values: Sequence[ValueMatch]) -> None:
        self._text = unicodedata.normalize("NFC", question)
        self._vietnamese = vocabulary().reads_as_vietnamese(split_words(question))
        # `Đường 3 Tháng 2` is a street, if the database has it.
        names = {
            unicodedata.normalize("NFC", v.mention)
            for v in values
            if v.score >= _SURE_VALUE and not are_dates([v.value])
        }
        self._names = [f.span() for name in names for f in re.finditer(re.escape(name), self._text)]
        self._periods = self._periods_read(self._vietnamese)

    @property
    def needs_dates(self) -> bool:
        return any(not period.is_year for period in self._periods)

    def notes(
        self, columns: Iterable[tuple[str, str]], catalog: Catalog, index: ValueIndex
    ) -> list[str]:
        """A period becomes a condition on the first of `columns` that holds dates."""
        numbers = [
            f'"{self._said(number)}" means {number.value}'
            for number in find_numbers(self._text, self._vietnamese)
            if not self._in_name(number)
            and not any(p.start < number.end and number.start < p.end for p in self._periods)
        ]
        dates = self._dates(list(columns), catalog, index) if self._periods else []
        return list(dict.fromkeys([*numbers, *dates]))[:_MAX_NOTES]

    def _dates(
        self, columns: list[tuple[str, str]], catalog: Catalog, index: ValueIndex
    ) -> list[str]:
        found = first_date_column(columns, catalog, index)
        before = columns[: columns.index((found.table, found.column))] if found else columns
        holds_years = not found or any(_YEAR_NAME.search(column) for _, column in before)
        day_first = self._vietnamese or bool(found and (found.stored_as or "").startswith("D"))
        notes = []
        for period in self._periods_read(day_first):
            if period.is_year and holds_years:
                continue
            if found and (table := catalog.table(found.table)):
                name = f"{table_sql(table, catalog.dialect)}.{quote_name(found.column, catalog.dialect)}"
                meaning = period_condition(period, name, found.stored_as, catalog.dialect)
            else:
                meaning = _in_words(period, catalog)
            notes.append(f'"{self._said(period)}" means {meaning}')
        return notes

    def _periods_read(self, day_first: bool) -> list[Period]:
        return [p for p in find_periods(self._text, day_first) if not self._in_name(p)]

    def _in_name(self, found: Number | Period) -> bool:
        return any(
            start <= found.start and found.end <= end and end - start > found.end - found.start
            for start, end in self._names
        )

    def _said(self, found: Number | Period) -> str:
        return " ".join(self._text[found.start : found.end].split())


def first_date_column(
    columns: Iterable[tuple[str, str]], catalog: Catalog, index: ValueIndex
) -> DateColumn | None:
    for table_name, name in columns:
        table = catalog.table(table_name)
        column = table and table.column(name)
        profile = index.profile(table_name, name)
        stored_as = profile.date_format if profile else None
        if stored_as or (column and column.kind == "date" and not (profile and profile.samples)):
            return DateColumn(table_name, name, stored_as)
    return None


def _in_words(period: Period, catalog: Catalog) -> str:
    since, until = period.since, period.until
    if isinstance(since, date) and until == since + timedelta(1):
        return f"the day {since} (year-month-day)"
    bounds = ("on or after", since), ("before", until)
    return " and ".join(f"{words} {day_sql(day, catalog.dialect)}" for words, day in bounds if day)
