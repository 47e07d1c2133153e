"""Keeps a protocol on stdio apart from whatever a library prints or reads."""

import os
from typing import BinaryIO


def take_stdio() -> tuple[BinaryIO, BinaryIO]:
    """Private copies of stdin and stdout. From here on, stdin is empty and stdout is stderr."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return incoming, outgoing
