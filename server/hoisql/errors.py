"""The two exceptions that callers handle."""

from hoisql.messages import tr


class HoiSQLError(Exception):
    """A failure that the user can act on: its text names the cause and the next step.

    `key` is the entry of the message catalogue, and stays the same in every language.
    """

    def __init__(self, key: str, /, **fields: object) -> None:
        super().__init__(tr(key, **fields))
        self.key = key

    def __reduce__(self) -> tuple[object, ...]:
        # Crosses from the worker process as it is, without being formatted again.
        return Exception.__new__, (type(self),), {"args": self.args, **vars(self)}


class Cancelled(Exception):
    """The user stopped the work."""
