"""Spans of time, fixed or counted from today."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal

Unit = Literal["day", "week", "month", "quarter", "year"]

_MONTHS_AND_DAYS: dict[Unit, tuple[int, int]] = {
    "day": (0, 1),
    "week": (0, 7),
    "month": (1, 0),
    "quarter": (3, 0),
    "year": (12, 0),
}


@dataclass(frozen=True)
class Relative:
    """The first day of the current `anchor`, moved by months and days. Weeks start on Monday."""

    anchor: Unit
    months: int = 0
    days: int = 0


Day = date | Relative

TODAY = Relative("day")
TOMORROW = Relative("day", days=1)


@dataclass(frozen=True)
class Period:
    """From `since`, up to but without `until`. None is an open end."""

    start: int
    end: int
    since: Day | None
    until: Day | None
    is_year: bool = False
    """A bare year, which a table may as well hold as a number."""


def moved(day: Day, steps: int, unit: Unit) -> Day:
    """
    >>> moved(date(2024, 2, 29), -1, "year"), moved(Relative("month"), -1, "quarter")
    (datetime.date(2023, 2, 28), Relative(anchor='month', months=-3, days=0))
    """
    months, days = (steps * size for size in _MONTHS_AND_DAYS[unit])
    if isinstance(day, Relative):
        return replace(day, months=day.months + months, days=day.days + days)
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    last = date(year + (month == 11), (month + 1) % 12 + 1, 1) - timedelta(1)
    return last.replace(day=min(day.day, last.day)) + timedelta(days)
