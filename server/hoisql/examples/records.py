"""From a record in a file to an example, or to the reason that it is none."""

import codecs
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import get_args

import msgspec

from hoisql.config.limits import MAX_EXAMPLE_SQL, MAX_INPUT_MEGABYTES, MAX_QUESTION
from hoisql.database.catalog import Dialect
from hoisql.errors import HoiSQLError
from hoisql.examples.example import Example, Origin
from hoisql.messages import tr
from hoisql.text.folding import fold

# What Spider, BIRD, ViText2SQL and spreadsheets call each field, folded, best first.
_NAMES = {
    "question": ("question", "cauhoi"),
    "sql": ("sql", "query", "truyvan", "cautruyvan"),
    "database": ("database", "dbid", "db", "cosodulieu"),
    "dialect": ("dialect",),
}


@dataclass(frozen=True)
class Broken:
    """A record that holds no usable example."""

    line: int
    message: str
    """Names the file, the place and the cause."""


Entry = Example | Broken


def sort_out(entries: Iterable[Entry]) -> tuple[list[Example], list[Broken]]:
    listed = list(entries)
    return [e for e in listed if isinstance(e, Example)], [
        e for e in listed if isinstance(e, Broken)
    ]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_INPUT_MEGABYTES * 1_000_000 + 1)
    except OSError as error:
        raise HoiSQLError("examples.unreadable", path=path, reason=error.strerror) from error
    if len(content) > MAX_INPUT_MEGABYTES * 1_000_000:
        raise HoiSQLError("examples.too_large", path=path, limit=MAX_INPUT_MEGABYTES)
    if b"\0" in content[:64]:  # UTF-16, or a workbook: no line of it could be read or added.
        raise HoiSQLError("examples.not_utf8", path=path)
    return content.removeprefix(codecs.BOM_UTF8)


def json_lines(lines: Iterable[bytes], path: Path, origin: Origin) -> Iterator[Entry]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = msgspec.json.decode(line)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            yield broken(path, number, tr("examples.not_json"))
        else:
            yield entry(record, path, number, origin)


def entry(record: object, path: Path, line: int, origin: Origin = "imported") -> Entry:
    try:
        return example_from(record, origin, str(path), line)
    except HoiSQLError as error:
        return broken(path, line, str(error))


def example_from(
    record: object, origin: Origin, path: str | None = None, line: int | None = None
) -> Example:
    """The question and the SQL are taken verbatim."""
    if not isinstance(record, dict):
        raise HoiSQLError("examples.not_an_object")
    # Spider has a parsed tree under "sql", and the text under "query".
    texts = {_plain(key): v for key, v in record.items() if isinstance(v, str) and v.strip()}
    question, sql, database, dialect = (
        next((texts[name] for name in names if name in texts), "") for names in _NAMES.values()
    )
    if not question or not sql:
        raise HoiSQLError("examples.field_missing", field="sql" if question else "question")
    if len(question) > MAX_QUESTION or len(sql) > MAX_EXAMPLE_SQL:
        raise HoiSQLError("examples.too_long", question=MAX_QUESTION, sql=MAX_EXAMPLE_SQL)
    dialect = dialect.strip().lower() or ("sqlite" if "dbid" in texts else "")  # As those sets are.
    return Example(
        question,
        sql,
        "imported" if texts.get("origin") == "imported" else origin,
        database.strip(),
        dialect if dialect in get_args(Dialect) else "",
        path,
        line,
        texts.get("evidence", ""),
        texts.get("difficulty", ""),
    )


def is_header(cells: Iterable[str]) -> bool:
    names = set(map(_plain, cells))
    return all(names.intersection(_NAMES[field]) for field in ("question", "sql"))


def broken(path: Path, line: int, reason: str) -> Broken:
    return Broken(line, tr("examples.broken_line", path=path, line=line, reason=reason))


@lru_cache(maxsize=256)
def _plain(name: str) -> str:
    return "".join(fold(name).replace("_", " ").split())
