"""Finds the periods that a question names: `quý 3/2023`, `05/03/2024`, `tháng trước`, `last 7 days`."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from hoisql.text.folding import fold
from hoisql.text.quantities.patterns import COUNT, count, loosely
from hoisql.text.quantities.periods import Day, Period, Relative, Unit, moved

Bounds = tuple[Day, Day]

_TODAY = Relative("day")
_TOMORROW = Relative("day", days=1)
_UNITS: dict[str, Unit] = {
    "ngay": "day", "hom": "day", "tuan": "week", "thang": "month", "nam": "year",
    "quy": "quarter", "qui": "quarter", "day": "day", "week": "week", "month": "month",
    "quarter": "quarter", "year": "year",
}
_STEPS = {"nay": 0, "hien tai": 0, "this": 0, "current": 0, "sau": 1, "toi": 1, "next": 1}
_STEPS |= {"mai": 1, "tomorrow": 1, "today": 0, "kia": -2}  # Any other word means the one before.
_MONTHS = "january february march april may june july august september october november december"
_ORDINALS = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "first": 1, "second": 2, "third": 3, "fourth": 4}
_ORDINALS |= {name[:3]: number for number, name in enumerate(_MONTHS.split(), 1)}
_ORDINALS |= {"dau": 1, "cuoi": 2, "gieng": 1, "tu": 4, "chap": 12, "muoi mot": 11, "muoi hai": 12}

_UNIT = r"(?P<unit>ngày|tuần|tháng|quý|quí|năm|day|week|month|quarter|year)s?"
_LONG_UNIT = _UNIT.replace("ngày|", "").replace("day|", "")
_FOUR_DIGITS = r"(?:1[89]|2[01])\d\d"
_YEAR = rf"(?P<year>{_FOUR_DIGITS}|năm (?:nay|ngoái|trước|sau)|(?:this|last|next) year)"
_OF_YEAR = rf"(?: ?[/,.-] ?| (?:của |of |in )?(?:năm (?=\d))?){_YEAR}"
_MONTH_NAME = rf"(?P<month>{'|'.join(f'{m[:3]}(?:{m[3:]})?' for m in _MONTHS.split())})"
_MONTH = rf"tháng (?P<month>mười một|mười hai|giêng|chạp|tư|(?!năm \d|năm n){COUNT})"
_QUARTER = r"(?:(?:quý|quí|quarter) ?|q)(?P<quarter>[1-4]|iv|i{1,3}|một|hai|ba|bốn)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
# `năm sau 2010` and `Việt Nam trước năm 1975` do not mean next year or last year.
_NOT_A_PLACE = r"(?<!việt )(?<!miền )(?<!phía )(?<!quảng )(?<!các )(?<!những )"
_NOT_A_PREPOSITION = r"(?! (?:\d|khi\b|đó\b|cùng\b|(?:ngày|tháng|năm|quý) \d|of\b))"

_SAME_PERIOD = loosely(
    r"\b(?:cùng (?:kỳ|kì)(?: năm (?:ngoái|trước))?|same (?:period|time|month|quarter) (?:of )?last year)\b"
)
_OPEN_END = loosely(
    r"\b(?:(?P<before>trước|before|prior to)|(?P<after>sau|after)|(?P<since>kể từ|từ|since)"
    r"|(?P<until>(?:tính |cho )?đến(?: hết)?|until|up to))(?: ngày| the)? $"
)
_RANGE = loosely(
    r" ?(?:[-–]|(?:cho )?(?:đến|tới)(?: hết)?|to|until|through|(?P<both>and|và))(?: ngày)? ?"
)
_RANGE_START = loosely(r"\b(?:(?P<between>between|giữa)|từ|from)(?: ngày)? $")
_NEXT_YEAR = loosely(rf"^.{{0,30}}?\b{_YEAR}\b")


def find_periods(text: str, day_first: bool) -> list[Period]:
    """In NFC `text`, in order. `day_first` settles a date such as `05/03/2024`."""
    periods: list[Period] = []
    for found in _SAME_PERIOD.finditer(text):
        periods.append(Period(*found.span(), None, None))
    for pattern, read in _FORMS:
        for found in pattern.finditer(text):
            is_free = all(found.end() <= p.start or p.end <= found.start() for p in periods)
            if is_free and (bounds := _try(read, found, day_first)):
                periods.append(Period(*found.span(), *bounds, is_year=read is _year))
    periods = _join_ranges(text, sorted(periods, key=lambda period: period.start))
    return [_a_year_earlier(p, periods) if p.since is p.until is None else p for p in periods]


def _try(read: "Reader", found: re.Match[str], day_first: bool) -> Bounds | None:
    try:
        return read(found, day_first)
    except ValueError:  # There is no 31 February.
        return None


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
    """A month or quarter without a year takes the next one that the text names, or this year."""
    named = (
        found if found.groupdict().get("year") else _NEXT_YEAR.match(found.string[found.end() :])
    )
    year = named["year"] if named else "this year"
    if year.isdigit():
        return date(int(year), 1, 1)
    first, second = year.split()
    return moved(Relative("year"), _step(first if second.lower() == "year" else second), "year")


def _day(found: re.Match[str], _: bool) -> Bounds:
    return _day_of(_new_year(found), _ordinal(found["month"]), int(found["day"]))


def _day_of(year: Day, month: int, day: int) -> Bounds:
    date(year.year if isinstance(year, date) else 2000, month, day)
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


def _year(found: re.Match[str], _: bool) -> Bounds:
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
        return _TODAY, moved(_TOMORROW, steps, _unit(found))
    return moved(_TODAY, -steps, _unit(found)), _TOMORROW


def _to_date(found: re.Match[str], _: bool) -> Bounds:
    return Relative(_unit(found)), _TOMORROW


Reader = Callable[[re.Match[str], bool], Bounds]

# Where two forms overlap, the earlier one wins.
_FORMS: list[tuple[re.Pattern[str], Reader]] = [
    (loosely(rf"(?<![\w/.])(?:{pattern})(?![\w/]|[.,]\d)"), read)
    for pattern, read in (
        (rf"(?P<year>{_FOUR_DIGITS})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)", _day),
        (rf"(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.](?P<year>{_FOUR_DIGITS})", _numeric_day),
        (
            rf"(?:ngày |(?<=từ )|(?<=đến ))(?P<first>\d\d?)/(?P<second>\d\d?)(?:{_OF_YEAR})?",
            _numeric_day,
        ),
        (rf"(?:ngày |mùng )?{_DAY} {_MONTH}(?:{_OF_YEAR})?", _day),
        (rf"{_MONTH_NAME} {_DAY}{_OF_YEAR}", _day),
        (rf"{_DAY} (?:of )?{_MONTH_NAME}{_OF_YEAR}", _day),
        (rf"(?:nửa|(?P<count>{COUNT}) tháng) (?P<half>đầu|cuối)(?:{_OF_YEAR}| năm)", _end_of_year),
        (rf"(?P<half>first|second) half{_OF_YEAR}", _end_of_year),
        (
            rf"(?P<count>{COUNT}) {_UNIT} (?P<step>(?:vừa )?qua|gần đây|gần nhất|trở lại đây|(?:sắp )?tới)",
            _rolling,
        ),
        (
            rf"(?P<step>last|past|next|previous) (?:(?P<count>{COUNT}) |(?<=past )){_UNIT}(?! of)",
            _rolling,
        ),
        (rf"(?P<count>{COUNT}) {_UNIT} (?:ago|trước{_NOT_A_PREPOSITION})", _ago),
        (rf"{_MONTH}{_OF_YEAR}", _month),
        (rf"{_MONTH_NAME}{_OF_YEAR}", _month),
        (rf"{_QUARTER}{_OF_YEAR}", _quarter),
        (rf"(?P<quarter>first|second|third|fourth) quarter{_OF_YEAR}", _quarter),
        (rf"(?P<month>\d\d?)/(?P<year>{_FOUR_DIGITS})", _month),
        (rf"từ đầu {_LONG_UNIT}(?! \d| ngoái| trước)(?: (?:đến|tới) (?:nay|giờ))?", _to_date),
        (rf"{_LONG_UNIT}[\s-]to[\s-]date", _to_date),
        (r"(?:hôm|ngày(?= mai)) (?P<step>nay|qua|kia|mai)", _calendar),
        (r"(?P<step>today|yesterday|tomorrow)", _calendar),
        (
            rf"{_NOT_A_PLACE}{_LONG_UNIT} (?P<step>này|nay|hiện tại|ngoái|(?:vừa )?(?:rồi|qua)|(?:trước|sau|tới){_NOT_A_PREPOSITION})",
            _calendar,
        ),
        (rf"(?P<step>this|current|last|previous|next) {_LONG_UNIT}(?! of)", _calendar),
        (r"tháng (?P<month>\d\d?)", _month),
        (rf"(?=qu){_QUARTER}", _quarter),
        (
            rf"(?:năm |year |(?<=in )|(?<=before )|(?<=after )|(?<=since )|(?<=during )|(?<=between )|(?<=from )|(?<=\d and )|(?<=\d to )|(?<=\d đến )|(?<=\d và ))(?P<year>{_FOUR_DIGITS})",
            _year,
        ),
    )
]


def _join_ranges(text: str, periods: list[Period]) -> list[Period]:
    """Takes in the words around each period: `từ A đến B`, `before A`."""
    joined = []
    while periods:
        period, *periods = periods
        before = text[max(0, period.start - 20) : period.start]
        opening = _RANGE_START.search(before)
        link = _RANGE.fullmatch(text[period.end : periods[0].start]) if periods else None
        if period.since is None:
            joined.append(period)
        elif (
            link
            and periods[0].until
            and (
                not link["both"]
                or (opening and opening["between"] and not period.until == periods[0].since)
            )
        ):
            last, *periods = periods
            start = period.start - (len(opening[0]) if opening else 0)
            joined.append(
                Period(start, last.end, period.since, last.until, period.is_year and last.is_year)
            )
        elif word := _OPEN_END.search(before):
            since = period.until if word["after"] else period.since if word["since"] else None
            until = period.since if word["before"] else period.until if word["until"] else None
            joined.append(
                replace(period, start=period.start - len(word[0]), since=since, until=until)
            )
        else:
            joined.append(period)
    return joined


def _a_year_earlier(same: Period, periods: list[Period]) -> Period:
    """`cùng kỳ năm ngoái` is of the nearest other period, or else of this year so far."""
    others = [period for period in periods if period.since and period.until]
    other = min(others, key=lambda period: abs(period.start - same.start), default=None)
    since, until = (other.since, other.until) if other else (Relative("year"), _TOMORROW)
    if (since, until) == _span(Relative("year"), 1, "year"):
        until = _TOMORROW
    return replace(
        same, since=since and moved(since, -1, "year"), until=until and moved(until, -1, "year")
    )
