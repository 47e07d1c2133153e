"""A made-up Vietnamese shop to try HoiSQL on. `scripts/make_sample.py` builds it."""

from pathlib import Path


def sample_path() -> Path:
    return Path(__file__).with_name("shop.sqlite")
