"""What a test does when a program that it needs is not installed."""

import os
from contextlib import ExitStack, contextmanager

import pytest

from support.servers import NotInstalled


def missing(what):
    """Skips on a developer's machine, and fails in CI, where nothing may be left out."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


@contextmanager
def started(server):
    with ExitStack() as stack:
        try:
            stack.enter_context(server)
        except NotInstalled as program:
            missing(program)
        yield server
