"""What a column's values look like."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hoisql.text.identifiers import name_words, singular

CATEGORY_SIZE = 60
"""The most distinct values that a column of categories has."""

_DATE = re.compile(
    r"(?:(?P<year>\d{4})(?P<a>[-/.])(?P<month>\d\d?)(?P=a)(?P<day>\d\d?)"
    r"|(?P<first>\d\d?)(?P<b>[-/.])(?P<second>\d\d?)(?P=b)\d{4})"
    r"(?:(?P<gap>[ T])\d\d?:\d\d(?P<seconds>:\d\d)?.{0,16})?",
    re.ASCII,
)
_DATED_SHARE = 0.9
_PERSONAL = re.compile(
    r"\b(e ?mail|phone|mobile|tel|fax|address|street|dien thoai|sdt|dia chi|ho ten|hoten|surname"
    r"|(first|last|given|family|middle|user|login|contact|[fl]) ?name)\b"
)
_BARE_NAMES = ("name", "full name", "ten")
_PEOPLE = (
    *("customer", "client", "employee", "staff", "user", "member", "patient", "student", "person"),
    *("khach hang", "nhan vien", "nguoi dung", "benh nhan", "sinh vien", "hoc sinh"),
)


@dataclass(frozen=True)
class ColumnProfile:
    distinct: int
    """At least this many, and exactly this many if `complete`."""
    complete: bool
    is_category: bool
    samples: tuple[str, ...]
    """Every value of a category column, and the most frequent few of any other."""
    date_format: str | None = None


def is_about_people(table: str, column: str) -> bool:
    """Such a column is no list of categories, however few rows it has yet.

    >>> is_about_people("KhachHang", "Ten"), is_about_people("customer_types", "name")
    (True, False)
    """
    owner, own = (" ".join(map(singular, name_words(name))) for name in (table, column))
    if own.endswith(("type", "code", "status")):
        return False
    is_name = own.endswith("name") or own.startswith("ten")
    of_person = any(person in own for person in _PEOPLE) or (
        own in _BARE_NAMES and owner.endswith(_PEOPLE)
    )
    return bool(_PERSONAL.search(own) or (is_name and of_person))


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
