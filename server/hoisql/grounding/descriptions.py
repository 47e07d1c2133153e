"""What tables and columns mean: the database's comments, and description files as BIRD has them."""

import csv
import io
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from hoisql.config.addresses import FileAddress
from hoisql.config.files import read_text
from hoisql.database import Database
from hoisql.database.catalog import Catalog, Table
from hoisql.errors import HoiSQLError
from hoisql.text.identifiers import name_words

_FOLDER = "database_description"
_ROWS_ABOVE_HEADER = 20
_NAMES = ("originalcolumnname", "columnname", "column", "tencot", "cot")
_TEXTS = ("columndescription", "description", "mota", "valuedescription")
# Published files have a stray byte here and there. More than that is another encoding.
_UNREADABLE, _UNREADABLE_SHARE = "\ufffd", 0.01


@dataclass(frozen=True)
class Described:
    text: str
    readable_name: str = ""


Descriptions = Mapping[str, Mapping[str, Described]]
"""By table, then by column. The table's own description is under the empty name."""


def description_files(database: Database, workspace: Path) -> list[Path]:
    """The later ones win: beside the database's file, then in the workspace."""
    address = database.connection.address
    roots = [address.path.parent, workspace] if isinstance(address, FileAddress) else [workspace]
    folders = [root / _FOLDER / name for root in roots for name in ("", database.name)]
    return [
        path
        for folder in dict.fromkeys(folders)
        for path in sorted(folder.glob("[!.~]*.[cC][sS][vV]"))
        if path.is_file()
    ]


def read_descriptions(catalog: Catalog, files: Sequence[Path]) -> Descriptions:
    """A file is named after its table. Those of other databases' tables are left unread."""
    found = {table.name: _comments(table) for table in catalog.tables}
    tables = {_plain(table.bare_name): table for table in reversed(catalog.tables)}
    for path in files:
        if table := catalog.table(path.stem) or tables.get(_plain(path.stem)):
            found[table.name] |= _read_file(path, table)
    return found


def _comments(table: Table) -> dict[str, Described]:
    comments = {"": table.comment} | {column.name: column.comment for column in table.columns}
    return {name: Described(_tidy(text)) for name, text in comments.items() if text.strip()}


def _read_file(path: Path, table: Table) -> Iterator[tuple[str, Described]]:
    columns = {_plain(column.name): column for column in table.columns}
    for row in _rows(path):
        name, *readable = (row[heading] for heading in _NAMES if heading in row)
        if column := table.column(name) or columns.get(_plain(name)):
            parts = [*readable[:1], *(row.get(heading, "") for heading in _TEXTS)]
            # Many files only repeat the column's name.
            said = {_plain(part): part.rstrip(".") for part in parts}
            told = [part for plain, part in said.items() if plain not in ("", _plain(name))]
            if told:
                yield column.name, Described(". ".join(told), "".join(readable[:1]))


def _rows(path: Path) -> list[dict[str, str]]:
    """The header, which may stand below a title, also shows what the separator is."""
    text = read_text(path, errors="replace")
    if "\0" in text or text.count(_UNREADABLE) > _UNREADABLE_SHARE * len(text):
        raise HoiSQLError("config.not_utf8", path=path)
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            opening = (list(map(_plain, cells)) for cells in islice(reader, _ROWS_ABOVE_HEADER))
            if header := next(filter(_is_header, opening), None):
                blanks = [""] * len(header)
                return [
                    dict(zip(header, map(_tidy, cells + blanks), strict=False)) for cells in reader
                ]
        except csv.Error as error:
            raise HoiSQLError(
                "grounding.bad_csv", path=path, line=reader.line_num, reason=error
            ) from None
    if text.strip():
        raise HoiSQLError("grounding.no_header", path=path)
    return []


def _is_header(headings: list[str]) -> bool:
    return any(name in headings for name in _NAMES) and any(text in headings for text in _TEXTS)


def _plain(name: str) -> str:
    return "".join(name_words(name))


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace(_UNREADABLE, " ").split())
