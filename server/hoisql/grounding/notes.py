"""The question's numbers and dates, spelled out for the model."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta

from hoisql.database.catalog import Dialect
from hoisql.grounding.date_columns import DateColumn
from hoisql.grounding.date_sql import day_sql, period_condition
from hoisql.index.matches import ValueMatch
from hoisql.index.profiles import are_dates
from hoisql.text.common_words import question_language
from hoisql.text.quantities.dates import find_periods
from hoisql.text.quantities.numbers import Number, find_numbers
from hoisql.text.quantities.periods import Period
from hoisql.text.words import split_words

_MAX_NOTES = 12
_SURE_VALUE = 0.95


class Quantities:
    def __init__(self, question: str, values: Sequence[ValueMatch]) -> None:
        self._text = unicodedata.normalize("NFC", question)
        self._vietnamese = question_language(split_words(question)) == "vi"
        # `Đường 3 Tháng 2` is a street, if the database has it.
        names = {v.mention for v in values if v.score >= _SURE_VALUE and not are_dates([v.value])}
        self._names = [
            found.span()
            for name in names
            for found in re.finditer(re.escape(unicodedata.normalize("NFC", name)), self._text)
        ]

    def periods(self, years: bool, column: DateColumn | None = None) -> list[Period]:
        """Without `years`, bare years are left out. English `05/03/2024` follows the column."""
        day_first = self._vietnamese or bool(column and (column.stored_as or "").startswith("D"))
        found = find_periods(self._text, day_first)
        return [p for p in found if (years or not p.is_year) and not self._in_name(p)]

    def notes(self, years: bool, column: DateColumn | None, dialect: Dialect) -> list[str]:
        """A period becomes a condition on `column`, if that is sure enough."""
        dated = {at for period in self.periods(True) for at in range(period.start, period.end)}
        notes = [
            self._note(number, str(number.value))
            for number in find_numbers(self._text, self._vietnamese)
            if number.start not in dated and not self._in_name(number)
        ]
        for period in self.periods(years, column):
            if column and column.is_sure:
                condition = period_condition(period, column.sql, column.stored_as, dialect)
                notes.append(self._note(period, condition))
            elif not period.is_year:
                notes.append(self._note(period, _in_words(period, dialect)))
        return list(dict.fromkeys(notes))[:_MAX_NOTES]

    def _in_name(self, found: Number | Period) -> bool:
        return any(
            start <= found.start and found.end <= end and end - start > found.end - found.start
            for start, end in self._names
        )

    def _note(self, found: Number | Period, meaning: str) -> str:
        return f'"{" ".join(self._text[found.start : found.end].split())}" means {meaning}'


def _in_words(period: Period, dialect: Dialect) -> str:
    since, until = period.since, period.until
    if isinstance(since, date) and until == since + timedelta(1):
        return f"the day {since} (year-month-day)"
    bounds = ("on or after", since), ("before", until)
    return " and ".join(f"{words} {day_sql(day, dialect)}" for words, day in bounds if day)
