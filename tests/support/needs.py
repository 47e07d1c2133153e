"""What a test does when a program that it needs is not installed."""

import os

import pytest


def missing(what):
    """Skips on a developer's machine, and fails in CI, where nothing may be left out."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
