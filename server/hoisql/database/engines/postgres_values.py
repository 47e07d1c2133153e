"""Values that Python's types would round, or could not hold, stay the text that PostgreSQL sent."""

import psycopg
from psycopg.abc import AdaptContext, Buffer
from psycopg.adapt import Loader
from psycopg.types import datetime
from psycopg.types.string import TextLoader

_AS_TEXT = (
    *("interval", "json", "jsonb", "inet", "cidr", "int4range", "int8range", "numrange"),
    *("daterange", "tsrange", "tstzrange"),
)
_CALENDAR: dict[str, type[Loader]] = {
    "date": datetime.DateLoader,
    "time": datetime.TimeLoader,
    "timetz": datetime.TimetzLoader,
    "timestamp": datetime.TimestampLoader,
    "timestamptz": datetime.TimestamptzLoader,
}


def use_exact_values(context: AdaptContext) -> None:
    for name in _AS_TEXT:
        context.adapters.register_loader(name, TextLoader)
    for name in _CALENDAR:
        context.adapters.register_loader(name, _CalendarLoader)


class _CalendarLoader(Loader):
    """For `infinity`, `24:00`, and years before 1 or after 9999."""

    def __init__(self, oid: int, context: AdaptContext | None = None) -> None:
        super().__init__(oid, context)
        self._exact = _CALENDAR[psycopg.postgres.types[oid].name](oid, context)

    def load(self, data: Buffer) -> object:
        try:
            return self._exact.load(data)
        except psycopg.DataError:
            return bytes(data).decode()
