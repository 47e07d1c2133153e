"""The lines of a text, as editors count them."""

import io
from itertools import accumulate


def line_starts(text: str) -> list[int]:
    """Unlike `str.splitlines`, only CR, LF and CR LF end a line.

    >>> line_starts("a\\r\\nb\\fc\\r\\rd\\n")
    [0, 3, 7, 8, 10]
    """
    lines = io.StringIO(text + " ", newline="")  # The space keeps an empty last line.
    return list(accumulate(map(len, lines), initial=0))[:-1]
