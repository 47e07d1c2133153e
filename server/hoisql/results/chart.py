"""Suggests a chart from the shape of a result."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal

from hoisql.text.identifiers import name_words

_Role = Literal["time", "label", "measure"]

_SAMPLED_ROWS = 200
_MAX_BARS = 100
_MAX_SERIES = 4
_PERIOD = re.compile(r"\d{4}(-\d\d(-\d\d([ T].*)?)?|-?[QW]\d+)?")
_TIME_WORDS = {
    "year",
    "quarter",
    "month",
    "week",
    "day",
    "hour",
    "nam",
    "quy",
    "thang",
    "tuan",
    "ngay",
    "gio",
}
_KEY_WORDS = {"id", "code", "key", "ma", "stt"}


@dataclass(frozen=True)
class Chart:
    kind: Literal["bar", "line", "scatter"]
    x: int
    y: tuple[int, ...]
    """Positions of columns."""


def suggest_chart(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> Chart | None:
    """A line over time, bars by label, or one measure against another. None if none would help."""
    if len(rows) < 2:
        return None
    positions: dict[_Role | None, list[int]] = {"time": [], "label": [], "measure": [], None: []}
    for position, name in enumerate(columns):
        cells = [row[position] for row in rows[:_SAMPLED_ROWS] if row[position] is not None]
        positions[_role(name, cells)].append(position)
    measures = tuple(positions["measure"][:_MAX_SERIES])
    if not measures:
        return None

    def names_each_row(position: int) -> bool:
        return len({str(row[position]) for row in rows}) == len(rows)

    if len(rows) <= _MAX_BARS:
        # Text before numeric keys: a name says more than its id.
        labels = sorted(positions["label"], key=lambda at: not isinstance(rows[0][at], str))
        for x in filter(names_each_row, labels):
            if isinstance(rows[0][x], str) or not positions["time"]:
                return Chart("bar", x, measures)
    for x in filter(names_each_row, positions["time"]):
        return Chart("line", x, measures)
    return Chart("scatter", measures[0], measures[1:2]) if len(measures) > 1 else None


def _role(name: str, cells: Sequence[object]) -> _Role | None:
    words = name_words(name)
    if not cells or not words:
        return None
    if all(isinstance(c, date) or (isinstance(c, str) and _PERIOD.fullmatch(c)) for c in cells):
        return "time"
    if len(words) == 1 and words[0] in _TIME_WORDS:
        return "time"
    if not all(isinstance(c, int | float | Decimal) and not isinstance(c, bool) for c in cells):
        return "label"
    is_key = "(" not in name and _KEY_WORDS & {words[0], words[-1]}
    return "label" if is_key else "measure"
