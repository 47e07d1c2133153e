"""The ways to write one period, each with the function that reads it."""

import re
from collections.abc import Callable
from datetime import date
from typing import get_args

from hoisql.text.folding import fold
from hoisql.text.quantities.patterns import COUNT, count, loosely
from hoisql.text.quantities.periods import TODAY, TOMORROW, Day, Relative, Unit, moved

Bounds = tuple[Day, Day]
Reader = Callable[[re.Match[str], bool], Bounds]
"""Also told whether days come before months. Raises ValueError if there is no such period."""

_UNITS: dict[str, Unit] = {unit: unit for unit in get_args(Unit)}
_UNITS |= {"ngay": "day", "tuan": "week", "thang": "month", "nam": "year"}
_UNITS |= {"quy": "quarter", "qui": "quarter"}
_STEPS = {"nay": 0, "hien tai": 0, "this": 0, "current": 0, "sau": 1, "toi": 1, "next": 1}
_STEPS |= {"mai": 1, "tomorrow": 1, "today": 0, "kia": -2}  # Any other word means the one before.
_MONTHS = "january february march april may june july august september october november december"
_ORDINALS = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "first": 1, "second": 2, "third": 3, "fourth": 4}
_ORDINALS |= {name[:3]: number for number, name in enumerate(_MONTHS.split(), 1)}
_ORDINALS |= {"dau": 1, "cuoi": 2, "gieng": 1, "tu": 4, "chap": 12, "muoi mot": 11, "muoi hai": 12}

_LEAP_YEAR = 2000

_UNIT = r"(?P<unit>ngày|tuần|tháng|quý|quí|năm|day|week|month|quarter|year)s?"
_LONG_UNIT = _UNIT.replace("ngày|", "").replace("day|", "")
_DIGITS = r"(?:1[89]|2[01])\d\d"
_RECENT = r"(?:19[5-9]|20[0-4])\d"
_YEAR = rf"(?P<year>{_DIGITS}|năm (?:nay|ngoái|trước|sau)|(?:this|last|next) year)"
_OF_YEAR = rf"(?: ?[/,.-] ?| (?:của |of |in )?(?:năm (?=\d))?){_YEAR}"
_MONTH_NAME = rf"(?P<month>{'|'.join(f'{m[:3]}(?:{m[3:]})?' for m in _MONTHS.split())})"
_MONTH = rf"tháng (?P<month>mười một|mười hai|giêng|chạp|tư|(?!năm \d|năm n){COUNT})"
_QUARTER = r"(?:(?:quý|quí|quarter) ?|q)(?P<quarter>[1-4]|iv|i{1,3}|một|hai|ba|bốn)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_BEFORE_DAY = r"(?:ngày |mùng |(?<=từ )|(?<=đến ))"
# `top 10 tháng trước`, `chuyen bay thang truoc` and `khach nam tuan qua` count no months or weeks.
_SO_MANY = (
    r"(?<!top )(?<!quận )(?<!phường )(?<!lớp )(?<!số )(?<!mã )(?<!hạng )(?<!loại )"
    rf"(?!nam |bay |sau )(?P<count>{COUNT})"
)
_AROUND_NOW = r"(?P<step>(?:vừa )?qua|gần đây|gần nhất|trở lại đây|(?:sắp )?tới)"
# `năm sau 2010` and `Việt Nam trước năm 1975` do not mean next year or last year.
_NO_PLACE = r"(?<!việt )(?<!miền )(?<!phía )(?<!quảng )(?<!các )(?<!những )"
_NO_PREPOSITION = rf"(?! (?:{_DIGITS}|\d+/|khi\b|đó\b|(?:ngày|tháng|năm|quý) \d))"
_STEP = rf"(?P<step>này|nay|hiện tại|ngoái|(?:vừa )?(?:rồi|qua)|(?:trước|sau|tới){_NO_PREPOSITION})"
_BEFORE_YEAR = r"(?:(?<=\bin )|(?<=before )|(?<=after )|(?<=since )|(?<=during )|(?<=until ))"
_LINKS = (" and ", " to ", " và ", " đến ", " tới ", "-", "–", " - ")
_AFTER_YEAR = "|".join(rf"(?<=\b{_RECENT}{link})" for link in _LINKS)
_FIRST_OF_TWO = rf"(?=\d+(?:{'|'.join(_LINKS)}){_RECENT}\b)"

_LATER_YEAR = loosely(
    r"(?: ?(?:[,–-]|và|(?:đến|tới)(?: hết)?|so với|hoặc|and|to) ?(?:(?:ngày|tháng|quý|quí) ?)?"
    rf"[\div]{{1,3}}(?:(?:/| tháng )\d\d?)?){{1,11}}{_OF_YEAR}\b"
)


def _span(since: Day, steps: int, unit: Unit) -> Bounds:
    return since, moved(since, steps, unit)


def _ordinal(text: str) -> int:
    word = " ".join(fold(text).split())
    return (
        _ORDINALS.get(word)
        or (_ORDINALS.get(word[:3]) if word[:3] in _MONTHS else 0)
        or count(word)
    )


def _step(text: str) -> int:
    return _STEPS.get(" ".join(fold(text).split()), -1)


def _new_year(found: re.Match[str]) -> Day:
    """A form without a year shares that of the list or range that it opens."""
    named = found if found.groupdict().get("year") else _LATER_YEAR.match(found.string, found.end())
    # `tháng 3` alone may be that of any year, while `ngày 5/3` is this year's.
    if not named and "year" not in found.groupdict():
        raise ValueError(found[0])
    year = named["year"] if named else "this year"
    if year.isdigit():
        return date(int(year), 1, 1)
    first, second = year.split()
    return moved(Relative("year"), _step(first if second.lower() == "year" else second), "year")


def _day(found: re.Match[str], _: bool) -> Bounds:
    return _day_of(_new_year(found), _ordinal(found["month"]), int(found["day"]))


def _day_of(year: Day, month: int, day: int) -> Bounds:
    date(year.year if isinstance(year, date) else _LEAP_YEAR, month, day)  # Or raises.
    return _span(moved(moved(year, month - 1, "month"), day - 1, "day"), 1, "day")


def _numeric_day(found: re.Match[str], day_first: bool) -> Bounds:
    first, second = int(found["first"]), int(found["second"])
    is_day_first = first > 12 or (day_first and second <= 12)
    return _day_of(_new_year(found), *((second, first) if is_day_first else (first, second)))


def _month(found: re.Match[str], _: bool) -> Bounds:
    return _span(_day_of(_new_year(found), _ordinal(found["month"]), 1)[0], 1, "month")


def _quarter(found: re.Match[str], _: bool) -> Bounds:
    return _span(moved(_new_year(found), _ordinal(found["quarter"]) - 1, "quarter"), 1, "quarter")


def _end_of_year(found: re.Match[str], _: bool) -> Bounds:
    months = count(found.groupdict().get("count") or "6")
    skipped = 0 if _ordinal(found["half"]) == 1 else 12 - months
    return _span(moved(_new_year(found), skipped, "month"), months, "month")


def read_year(found: re.Match[str], _: bool) -> Bounds:
    return _span(_new_year(found), 1, "year")


def _unit(found: re.Match[str]) -> Unit:
    return _UNITS[fold(found.groupdict().get("unit") or "day")]


def _calendar(found: re.Match[str], _: bool) -> Bounds:
    unit = _unit(found)
    return _span(moved(Relative(unit), _step(found["step"]), unit), 1, unit)


def _ago(found: re.Match[str], _: bool) -> Bounds:
    unit = _unit(found)
    return _span(moved(Relative(unit), -count(found["count"]), unit), 1, unit)


def _rolling(found: re.Match[str], _: bool) -> Bounds:
    steps = count(found["count"] or "1")
    if fold(found["step"]).endswith(("toi", "next")):
        return TODAY, moved(TOMORROW, steps, _unit(found))
    return moved(TODAY, -steps, _unit(found)), TOMORROW


def _to_date(found: re.Match[str], _: bool) -> Bounds:
    return Relative(_unit(found)), TOMORROW


# Where two forms overlap, the earlier one wins.
FORMS: list[tuple[re.Pattern[str], Reader]] = [
    (loosely(rf"(?<![\w/.])(?:{pattern})(?![\w/]|[.,]\d)"), read)
    for pattern, read in (
        (rf"(?P<year>{_DIGITS})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)", _day),
        (rf"(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.](?P<year>{_DIGITS})", _numeric_day),
        (rf"{_BEFORE_DAY}(?P<first>\d\d?)/(?P<second>\d\d?)(?:{_OF_YEAR})?", _numeric_day),
        (rf"{_BEFORE_DAY}{_DAY} {_MONTH}(?:{_OF_YEAR})?", _day),
        (rf"{_MONTH_NAME} {_DAY}{_OF_YEAR}", _day),
        (rf"{_DAY} (?:of )?{_MONTH_NAME}{_OF_YEAR}", _day),
        (rf"(?:nửa|(?P<count>{COUNT}) tháng) (?P<half>đầu|cuối)(?:{_OF_YEAR}| năm)", _end_of_year),
        (rf"(?P<half>first|second) half{_OF_YEAR}", _end_of_year),
        (rf"{_MONTH}{_OF_YEAR}", _month),
        (rf"{_MONTH_NAME}{_OF_YEAR}", _month),
        (rf"{_QUARTER}{_OF_YEAR}", _quarter),
        (rf"(?P<quarter>first|second|third|fourth) quarter{_OF_YEAR}", _quarter),
        (rf"(?P<month>\d\d?)/(?P<year>{_DIGITS})", _month),
        (rf"{_SO_MANY} {_UNIT} {_AROUND_NOW}", _rolling),
        (rf"(?P<step>last|past|next) (?:(?P<count>{COUNT}) |(?<=past )){_UNIT}(?! of)", _rolling),
        (rf"{_SO_MANY} {_UNIT} (?:ago|trước{_NO_PREPOSITION})", _ago),
        (rf"từ đầu {_LONG_UNIT}(?! \d| ngoái| trước)(?: (?:đến|tới) (?:nay|giờ))?", _to_date),
        (rf"{_LONG_UNIT}[\s-]to[\s-]date", _to_date),
        (r"(?:hôm|ngày(?= mai)) (?P<step>nay|qua|kia|mai)", _calendar),
        (r"(?P<step>today|yesterday|tomorrow)", _calendar),
        (rf"{_NO_PLACE}{_LONG_UNIT} {_STEP}", _calendar),
        (rf"(?P<step>this|current|last|previous|next) {_LONG_UNIT}(?! of)", _calendar),
        (r"tháng (?P<month>\d\d?)", _month),
        (rf"(?=qu){_QUARTER}", _quarter),
        (rf"(?:năm|year) (?P<year>{_DIGITS})", read_year),
        (rf"(?:{_BEFORE_YEAR}|{_FIRST_OF_TWO}|{_AFTER_YEAR})(?P<year>{_RECENT})", read_year),
    )
]
