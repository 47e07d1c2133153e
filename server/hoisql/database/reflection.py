"""From the rows that an engine reports about itself to a catalog."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import translate
from functools import cache
from typing import NamedTuple

import msgspec

from hoisql.config.definitions import Connection
from hoisql.database.catalog import Catalog, Column, ColumnKind, Dialect, ForeignKey, Table
from hoisql.database.sensitive import is_sensitive

TableId = tuple[str, str]  # The schema and the bare name.


class TableRow(NamedTuple):
    id: TableId
    on_search_path: bool
    is_view: bool
    comment: str | None = None


class ColumnRow(NamedTuple):
    table: TableId
    name: str
    type: str
    nullable: bool
    comment: str | None = None
    enum_values: Sequence[str] = ()
    kind: ColumnKind | None = None
    """Only where the name of the type does not tell."""


class KeyRow(NamedTuple):
    """A foreign key, or without a target the primary key."""

    table: TableId
    columns: Sequence[str]
    target: TableId | None = None
    target_columns: Sequence[str] = ()


@dataclass(frozen=True)
class Reflection:
    tables: Sequence[TableRow]
    columns: Sequence[ColumnRow]
    keys: Sequence[KeyRow] = ()


_KINDS: dict[ColumnKind, str] = {
    "other": r"\]$|^(array|map|row|struct|union|interval|\w*point)\b|range|binary|blob",
    "boolean": r"^bool|^(tinyint|bit)\(1\)|^bit$",
    "text": r"char|text|clob|string|^(enum|set|name)\b",
    "date": r"date|^time",
    "number": r"int|real|floa|doub|dec|num|money|serial|^year",
}
_QUOTED_LABEL = re.compile(r"'((?:[^']|'')*)'")


def build_catalog(reflection: Reflection, connection: Connection, dialect: Dialect) -> Catalog:
    included, excluded = _matcher(connection.include or ("*",)), _matcher(connection.exclude)
    marked = _matcher(connection.sensitive)
    rows = [t for t in reflection.tables if included(*t.id) and not excluded(*t.id)]
    names = {t.id: t.id[1] if t.on_search_path else ".".join(t.id) for t in rows}

    columns: dict[TableId, list[Column]] = defaultdict(list)
    for row in reflection.columns:
        if row.table in names:
            columns[row.table].append(_column(row, marked(*row.table, row.name)))
    visible = {table: {column.name for column in found} for table, found in columns.items()}

    primary: dict[TableId, tuple[str, ...]] = {}
    foreign: dict[TableId, dict[ForeignKey, None]] = defaultdict(dict)
    for table, own, target, theirs in reflection.keys:
        if not visible.get(table, set()).issuperset(own):
            continue
        if target is None:
            primary[table] = tuple(own)
        elif len(own) == len(theirs) and visible.get(target, set()).issuperset(theirs):
            foreign[table][ForeignKey(tuple(own), names[target], tuple(theirs))] = None

    tables = tuple(
        Table(
            names[t.id],
            *t.id,
            tuple(columns[t.id]),
            primary.get(t.id, ()),
            tuple(foreign[t.id]),
            bool(t.is_view),
            t.comment or "",
        )
        for t in rows
        if t.id in visible
    )
    return Catalog(dialect, tables, hashlib.sha256(msgspec.msgpack.encode(tables)).hexdigest()[:16])


@cache
def kind_of(type_name: str) -> ColumnKind:
    """
    >>> [kind_of(name) for name in ("NVARCHAR(40)", "timestamptz", "interval", "int[]")]
    ['text', 'date', 'other', 'other']
    """
    name = _QUOTED_LABEL.sub("", type_name.lower())
    return next((kind for kind, pattern in _KINDS.items() if re.search(pattern, name)), "other")


def quoted_labels(text: str) -> list[str]:
    """
    >>> quoted_labels("enum('mới','it''s')")
    ['mới', "it's"]
    """
    return [label.replace("''", "'") for label in _QUOTED_LABEL.findall(text)]


def _column(row: ColumnRow, marked: bool) -> Column:
    kind = row.kind or kind_of(row.type)
    comment = row.comment or ""
    sensitive = marked or (kind != "boolean" and is_sensitive(row.table[1], row.name, comment))
    labels = () if sensitive else tuple(row.enum_values)
    return Column(row.name, row.type, kind, bool(row.nullable), comment, labels, sensitive)


def _matcher(patterns: Iterable[str]) -> Callable[..., bool]:
    """Tests a dotted path, with or without its leading parts, in any letter case."""
    globs = [(p.count(".") + 1, re.compile(translate(_normal(p)))) for p in patterns]

    def matches(*path: str) -> bool:
        return any(glob.match(_normal(".".join(path[-parts:]))) for parts, glob in globs)

    return matches


def _normal(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip()).lower()
