"""The one path to the user's database. It can only read."""

from hoisql.database.database import Database
from hoisql.database.distinct import ColumnValues
from hoisql.database.reading import Result

__all__ = ["ColumnValues", "Database", "Result"]
