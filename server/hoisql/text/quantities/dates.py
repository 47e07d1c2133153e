"""Finds the periods in a text: `quý 3/2023`, `05/03/2024`, `tháng trước`, `last 7 days`."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from hoisql.text.quantities.date_forms import FORMS, read_year
from hoisql.text.quantities.patterns import loosely
from hoisql.text.quantities.periods import TOMORROW, Period, Relative, moved

_LOOK_BACK = 24
_SAME_PERIOD = loosely(
    r"\b(?:cùng (?:kỳ|kì)(?: năm (?:ngoái|trước))?(?! năm \d| tháng| quý)"
    r"|same (?:period|time|month|quarter) (?:of )?last year)\b"
)
_OPEN_END = loosely(
    r"\b(?:(?P<before>trước|before|prior to)|(?P<after>sau|after)|(?P<since>kể từ|từ|since)"
    r"|(?P<until>(?:tính |cho )?đến(?: hết)?|until|up to))(?: ngày| the)? $"
)
_RANGE_START = loosely(r"\b(?:(?P<between>between|giữa)|từ|from)(?: ngày)? $")
_RANGE = loosely(
    r" ?(?:[-–]|(?:cho )?(?:đến|tới)(?: hết)?|to|until|through|(?P<both>and|và))(?: ngày)? ?"
)
_ONWARDS = loosely(
    r" (?:(?P<since>trở đi|trở lại đây|về sau|onwards?|or later)|(?:trở )?về trước|or earlier)\b"
)


def find_periods(text: str, day_first: bool) -> list[Period]:
    """In NFC `text`, in order. `day_first` settles a date such as `05/03/2024`."""
    same = [found.span() for found in _SAME_PERIOD.finditer(text)]
    taken = {at for span in same for at in range(*span)}
    single = []
    for pattern, read in FORMS:
        for found in pattern.finditer(text):
            if taken.isdisjoint(range(*found.span())):
                with suppress(ValueError):
                    single.append(Period(*found.span(), *read(found, day_first), read is read_year))
                    taken.update(range(*found.span()))
    periods: list[Period] = []
    for period in sorted(single, key=lambda period: period.start):
        if periods and (both := _as_range(text, periods[-1], period)):
            periods[-1] = both
        else:
            periods.append(period)
    periods = [_with_open_end(text, period) for period in periods]
    periods += [_a_year_earlier(*span, periods) for span in same]
    return sorted(periods, key=lambda period: period.start)


def _as_range(text: str, first: Period, last: Period) -> Period | None:
    """`từ A đến B` and `between A and B`, but not `A và B`."""
    opening = _RANGE_START.search(text, max(0, first.start - _LOOK_BACK), first.start)
    link = _RANGE.fullmatch(text, first.end, last.start)
    if not link:
        return None
    # `giữa tháng này và tháng trước` compares them.
    is_fixed = isinstance(first.since, date)
    if link["both"] and not (opening and opening["between"] and is_fixed):
        return None
    since = first.since
    if isinstance(since, date) and isinstance(last.until, date) and since >= last.until:
        since = moved(since, -1, "year")  # `từ tháng 11 đến tháng 2/2024`
    start = opening.start() if opening else first.start
    return Period(start, last.end, since, last.until, first.is_year and last.is_year)


def _with_open_end(text: str, period: Period) -> Period:
    """`trước A`, `since A`, `A trở đi`."""
    before = _OPEN_END.search(text, max(0, period.start - _LOOK_BACK), period.start)
    start = before.start() if before else period.start
    if after := _ONWARDS.match(text, period.end):
        since, until = (period.since, None) if after["since"] else (None, period.until)
        return replace(period, start=start, end=after.end(), since=since, until=until)
    if not before:
        return period
    since = period.until if before["after"] else period.since if before["since"] else None
    until = period.since if before["before"] else period.until if before["until"] else None
    return replace(period, start=start, since=since, until=until)


def _a_year_earlier(start: int, end: int, periods: list[Period]) -> Period:
    """`cùng kỳ năm ngoái` is of the nearest other period, or else of this year so far."""
    closed = [(abs(p.start - start), p.since, p.until) for p in periods if p.since and p.until]
    this_year = Relative("year")
    _, since, until = min(closed, key=lambda entry: entry[0], default=(0, this_year, TOMORROW))
    if (since, until) == (this_year, moved(this_year, 1, "year")):
        until = TOMORROW
    return Period(start, end, moved(since, -1, "year"), moved(until, -1, "year"))
