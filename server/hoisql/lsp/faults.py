"""What the user and the log learn of a bug."""

import sys
import traceback

from hoisql.errors import HoiSQLError


def explained(error: BaseException) -> HoiSQLError:
    """The error itself if it is meant for the user. Any other is logged, and named in one that is.

    The text of an unexpected error may hold a password or a cell, so only its place is written.
    """
    if isinstance(error, HoiSQLError):
        return error
    kind = type(error).__name__
    places = "".join(traceback.format_tb(error.__traceback__))
    print(f"Unexpected {kind}:\n{places}", file=sys.stderr, flush=True)
    return HoiSQLError("editor.unexpected", kind=kind)
