"""Other names for what a phrase names: `Đức` is also `Germany`, `DE` and `DEU`."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hoisql.text.folding import search_key
from hoisql.text.identifiers import name_words

_PLACE = frozenset({"country", "countries", "nation", "nationality", "quoc", "nuoc", "iso"})
_NATIONALITY = frozenset({"nationality", "citizenship", "tich"})
_LANGUAGE = frozenset({"language", "languages", "lang", "locale", "ngu"})
_CURRENCY = frozenset({"currency", "currencies", "ccy", "te"})
_GENDER = frozenset({"sex", "gender", "gioi"})


@dataclass(frozen=True)
class Name:
    text: str
    only_in: frozenset[str] = frozenset()
    """Words one of which the table or column must have: `DE` is also Delaware."""

    @property
    def is_code(self) -> bool:
        return bool(self.only_in) and len(self.text) <= 3

    def suits(self, table: str, column: str) -> bool:
        return not self.only_in or not self.only_in.isdisjoint(name_words(f"{table} {column}"))


def equivalents(key: str) -> list[tuple[str, tuple[Name, ...]]]:
    """For each name that has this search key: its spelling, and all the names of the same thing."""
    return _by_key().get(key, [])


@cache
def _by_key() -> dict[str, list[tuple[str, tuple[Name, ...]]]]:
    table = defaultdict(list)
    for group in _groups():
        names = tuple(dict.fromkeys(group))
        for name in names:
            if not name.is_code:
                table[search_key(name.text)].append((name.text, names))
    return table


def _groups() -> Iterator[list[Name]]:
    from babel import Locale
    from babel.core import get_global

    own = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    for line in own["words"]:
        yield [Name(text, _GENDER) if len(text) == 1 else Name(text) for text in line.split(", ")]
    vi, en = Locale("vi"), Locale("en")
    long_codes = {
        targets[0]: alias
        for alias, targets in get_global("territory_aliases").items()
        if len(alias) == 3 and alias.isalpha() and len(targets) == 1
    }
    for code, english in en.territories.items():
        usual = own["territories"].get(code, "").split(", ")
        codes = (code, long_codes.get(code, code)) if code.isalpha() else ()
        names = filter(None, (english, vi.territories.get(code), *usual))
        group = [*map(Name, names), *(Name(text, _PLACE) for text in codes)]
        if adjective := own["nationalities"].get(code):
            group.append(Name(adjective, _NATIONALITY))
        yield group
    for code, vietnamese in vi.languages.items():
        if len(code) == 2 and code in en.languages:
            yield [Name(vietnamese), Name(en.languages[code]), Name(code, _LANGUAGE)]
    for code, vietnamese in vi.currencies.items():
        yield [Name(vietnamese), Name(en.currencies.get(code, vietnamese)), Name(code, _CURRENCY)]
    for zone, names in vi.time_zones.items():
        if "city" in names:
            yield [Name(names["city"]), Name(zone.rpartition("/")[2].replace("_", " "))]
    for day, vietnamese in vi.days["format"]["wide"].items():
        yield [Name(vietnamese), Name(en.days["format"]["wide"][day])]
