"""How talking to a database fails."""

from hoisql.errors import HoiSQLError


class QueryError(HoiSQLError):
    """The engine rejected the query, or failed while running it."""

    def __init__(self, reason: str, redacted: str, offset: int | None = None) -> None:
        super().__init__("database.query_failed", reason=reason)
        self.reason = reason
        """In the engine's words, which may quote a cell."""
        self.redacted = redacted
        """The reason without cell values: the only form that a model may see."""
        self.offset = offset


class TimedOut(QueryError):
    def __init__(self, seconds: float) -> None:
        HoiSQLError.__init__(self, "database.timed_out", seconds=f"{seconds:g}")
        self.reason = self.redacted = f"the query was stopped after {seconds:g} seconds"
        self.offset = None


class NotARead(HoiSQLError):
    """The text is not one statement that only reads, so it was not run."""


class Unreachable(HoiSQLError):
    """The database cannot be used just now. A later operation tries again."""


class LoginRefused(Unreachable):
    """The server wants a password, or another one."""
