"""A cell as the database gave it: no rounding, no time zone, no exponent added."""

import json
import math
from datetime import timedelta
from decimal import Decimal


def cell_text(value: object) -> str | None:
    """None for SQL NULL.

    >>> cell_text(Decimal("1E-7")), cell_text(b"\\x00\\xff"), cell_text(timedelta(hours=-26))
    ('0.0000001', '0x00ff', '-26:00:00')
    """
    match value:
        case None:
            return None
        case bool():
            return str(value).lower()
        case Decimal():
            return format(value, "f")
        case bytes() | memoryview():
            return f"0x{value.hex()}"
        case timedelta():
            return _duration(value)
        case list() | tuple() | dict():
            return json.dumps(value, ensure_ascii=False, default=cell_text)
    return str(value)


def json_cell(value: object) -> object:
    """The value itself where JSON has its type, and else its text."""
    if isinstance(value, int | str) or (isinstance(value, float) and math.isfinite(value)):
        return value
    return cell_text(value)


def _duration(value: timedelta) -> str:
    hours, rest = divmod(abs(value), timedelta(hours=1))
    return f"{'-' * (value < timedelta())}{hours:02}{str(rest)[1:]}"
