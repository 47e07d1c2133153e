"""What a column's values look like."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

CATEGORY_SIZE = 60
"""The most distinct values that a column of categories has."""

_DATE = re.compile(
    r"(?:(?P<year>\d{4})(?P<a>[-/.])(?P<month>\d\d?)(?P=a)(?P<day>\d\d?)"
    r"|(?P<first>\d\d?)(?P<b>[-/.])(?P<second>\d\d?)(?P=b)\d{4})"
    r"(?:(?P<gap>[ T])\d\d?:\d\d(?P<seconds>:\d\d)?.{0,16})?",
    re.ASCII,
)
_DATED_SHARE = 0.9


@dataclass(frozen=True)
class ColumnProfile:
    distinct: int
    """At least this many, and exactly this many if `complete`."""
    complete: bool
    is_category: bool
    samples: tuple[str, ...]
    """Every value of a category column, and the most frequent few of any other."""
    date_format: str | None = None


def date_format(values: Sequence[str]) -> str | None:
    """How these texts write dates. None if they are no dates, or do not tell day from month.

    >>> date_format(["05/03/2024", "25/12/2023"]), date_format(["8/29/2015 9:05"])
    ('DD/MM/YYYY', 'M/D/YYYY HH:MM')
    """
    if not (dates := _dates(values)):
        return None
    model = dates[0]
    fields = [date[name] for date in dates for name in ("month", "day", "first", "second")]
    day, month = ("DD", "MM") if all(len(field) == 2 for field in fields if field) else ("D", "M")
    if any(bool(date["year"]) != bool(model["year"]) for date in dates):
        return None
    if model["year"]:
        text = model["a"].join(("YYYY", month, day))
    else:
        day_first, month_first = (any(int(d[n]) > 12 for d in dates) for n in ("first", "second"))
        if day_first == month_first:
            return None
        text = model["b"].join((day, month, "YYYY") if day_first else (month, day, "YYYY"))
    if model["gap"]:
        text += model["gap"] + ("HH:MM:SS" if model["seconds"] else "HH:MM")
    return text


def are_dates(values: Sequence[str]) -> bool:
    return bool(_dates(values))


def _dates(values: Sequence[str]) -> list[re.Match[str]]:
    dates = [date for value in values if (date := _DATE.fullmatch(value))]
    return dates if len(dates) >= _DATED_SHARE * sum(map(bool, values)) else []
