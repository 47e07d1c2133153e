"""The message catalogue: everything that HoiSQL says to a user, in English and Vietnamese.

The key `database.not_found` is the table `[not_found]` of `database.toml`, with `en` and `vi`.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

Language = Literal["en", "vi"]

_language: Language = "en"


def set_language(locale: str) -> None:
    """Speak Vietnamese for a locale such as `vi` or `vi_VN`, and English for any other."""
    global _language
    _language = "vi" if locale.lower().startswith("vi") else "en"


def language() -> Language:
    return _language


def tr(key: str, /, **fields: object) -> str:
    """The message in the current language. An entry with `en_one` uses it when `count` is 1."""
    area, name = key.split(".")
    entry = _area(area)[name]
    singular = entry.get(f"{_language}_one") if fields.get("count") == 1 else None
    return (singular or entry[_language]).format(**fields)


@cache
def _area(name: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
