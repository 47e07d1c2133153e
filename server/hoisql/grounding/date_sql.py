"""A period as a condition on a column, in each dialect, that is still right tomorrow."""

import re
from datetime import date

from hoisql.database.catalog import Dialect
from hoisql.text.quantities.periods import Day, Period, Relative, Unit

_SQLITE_ANCHORS: dict[Unit, list[str]] = {
    "day": [],
    "week": ["'-6 days'", "'weekday 1'"],
    "month": ["'start of month'"],
    "quarter": [
        "'start of year'",
        "((strftime('%m', 'now', 'localtime') - 1) / 3 * 3) || ' months'",
    ],
    "year": ["'start of year'"],
}
_MYSQL_ANCHORS: dict[Unit, str] = {
    "day": "CURDATE()",
    "week": "CURDATE() - INTERVAL WEEKDAY(CURDATE()) DAY",
    "month": "CURDATE() - INTERVAL (DAYOFMONTH(CURDATE()) - 1) DAY",
    "quarter": "MAKEDATE(YEAR(CURDATE()), 1) + INTERVAL (QUARTER(CURDATE()) - 1) QUARTER",
    "year": "MAKEDATE(YEAR(CURDATE()), 1)",
}
_FIELDS = re.compile(r"YYYY|MM?|DD?")


def period_condition(period: Period, column: str, stored_as: str | None, dialect: Dialect) -> str:
    """`stored_as` is the format of a column that holds its dates as text, such as `DD/MM/YYYY`.

    >>> period_condition(Period(0, 0, Relative("month", -1), None), "paid", None, "postgres")
    "paid >= DATE_TRUNC('month', CURRENT_DATE) - INTERVAL '1' MONTH"
    """
    value = _as_date(column, stored_as, dialect) if stored_as else column
    bounds = (">=", period.since), ("<", period.until)
    return " AND ".join(f"{value} {sign} {day_sql(day, dialect)}" for sign, day in bounds if day)


def day_sql(day: Day, dialect: Dialect) -> str:
    if isinstance(day, date):
        return f"'{day}'" if dialect in ("sqlite", "mysql") else f"DATE '{day}'"
    shifts = [(amount, unit) for amount, unit in _shifts(day) if amount]
    if dialect == "sqlite":
        modifiers = ["'localtime'", *_SQLITE_ANCHORS[day.anchor]]
        modifiers += [f"'{amount:+} {unit}'" for amount, unit in shifts]
        return f"date('now', {', '.join(modifiers)})"
    if dialect == "mysql":
        anchor = _MYSQL_ANCHORS[day.anchor]
    else:
        anchor = (
            "CURRENT_DATE" if day.anchor == "day" else f"DATE_TRUNC('{day.anchor}', CURRENT_DATE)"
        )
    return anchor + "".join(
        f" {'-' if n < 0 else '+'} INTERVAL '{abs(n)}' {unit.upper()}" for n, unit in shifts
    )


def _shifts(day: Relative) -> list[tuple[int, str]]:
    months = (day.months, "month") if day.months % 12 else (day.months // 12, "year")
    return [months, (day.days, "day")]


def _as_date(column: str, stored_as: str, dialect: Dialect) -> str:
    """Leaves out the time of day."""
    layout = re.split("[ T]", stored_as)[0]
    has_time = layout != stored_as
    if layout == "YYYY-MM-DD":
        if dialect in ("sqlite", "mysql"):
            return column
        return f"CAST(SUBSTR({column}, 1, 10) AS DATE)" if has_time else f"CAST({column} AS DATE)"
    if dialect == "sqlite":
        return _sqlite_iso(column, layout)
    if dialect == "postgres":
        padded = _FIELDS.sub(lambda field: field[0].ljust(2, field[0][0]), layout)
        return f"TO_DATE({column}, '{padded}')"
    codes = _FIELDS.sub(lambda field: {"Y": "%Y", "M": "%m", "D": "%d"}[field[0][0]], layout)
    if has_time:
        split = "SUBSTRING_INDEX" if dialect == "mysql" else "SPLIT_PART"
        column = f"{split}({column}, '{stored_as[len(layout)]}', 1)"
    parse = {"mysql": "STR_TO_DATE", "duckdb": "TRY_STRPTIME", "trino": "DATE_PARSE"}[dialect]
    return f"{parse}({column}, '{codes}')"


def _sqlite_iso(column: str, layout: str) -> str:
    """SQLite parses no other format than ISO, so the fields are cut out and put in its order."""
    fields = list(_FIELDS.finditer(layout))
    if len(layout) == len("YYYY-MM-DD"):
        cuts = {f[0][0]: f"substr({column}, {f.start() + 1}, {len(f[0])})" for f in fields}
        return " || '-' || ".join(cuts[letter] for letter in "YMD")
    # `%d` reads the digits that a text begins with.
    separator, rests = layout[fields[0].end()], [column]
    for _ in fields[1:]:
        rests.append(f"substr({rests[-1]}, instr({rests[-1]}, '{separator}') + 1)")
    cuts = {field[0][0]: rest for field, rest in zip(fields, rests, strict=True)}
    return f"printf('%04d-%02d-%02d', {', '.join(cuts[letter] for letter in 'YMD')})"
