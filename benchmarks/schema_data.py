"""Spider's schemas as one large database, and what the gold queries use of a schema."""

import json
import random
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from benchmarks.common import read_rows
from hoisql.database.catalog import Catalog, Column, ForeignKey, Table
from hoisql.grounding.references import references
from hoisql.text.identifiers import name_words


@dataclass(frozen=True)
class Question:
    database: str
    text: str
    evidence: str
    tables: frozenset[str]
    columns: frozenset[tuple[str, str]]

    def merged(self) -> "Question":
        """As asked of the one large database."""
        prefix = f"{self.database}__"
        tables = frozenset(prefix + table for table in self.tables)
        columns = frozenset((prefix + table, column) for table, column in self.columns)
        return Question(self.database, self.text, self.evidence, tables, columns)


def read_questions(path: Path, catalogs: dict[str, Catalog], every: int = 1) -> list[Question]:
    questions = []
    for row in read_rows(path)[::every]:
        used = references(row["sql"], catalogs[row["db_id"]])
        if tables := frozenset(table for table, _ in used):
            columns = frozenset(pair for pair in used if pair[1])
            questions.append(
                Question(row["db_id"], row["question"], row.get("evidence", ""), tables, columns)
            )
    return questions


def spider_catalogs(data: Path) -> dict[str, Catalog]:
    return {s["db_id"]: Catalog("sqlite", tuple(_tables(s, ""))) for s in _schemas(data)}


def merged_catalog(data: Path) -> Catalog:
    """Every table, named `<database>__<table>`."""
    return Catalog(
        "sqlite", tuple(t for s in _schemas(data) for t in _tables(s, f"{s['db_id']}__"))
    )


def widened_catalog(catalog: Catalog, tables: int, width: int) -> Catalog:
    """Grown with copies of its tables, and with columns whose names mix its own words anew."""
    draw = random.Random(0)
    words = [w for table in catalog.tables for c in table.columns for w in name_words(c.name)]
    copies = (replace(table, name=f"{table.name}_archive") for table in catalog.tables)
    grown = []
    for table in islice(chain(catalog.tables, copies), tables):
        columns = {column.name.lower(): column for column in table.columns}
        while len(columns) < width:
            name = "_".join(draw.sample(words, 2))
            columns.setdefault(name, Column(name, "number", "number"))
        grown.append(replace(table, columns=tuple(columns.values())))
    return Catalog("sqlite", tuple(grown))


def write_database(catalog: Catalog, path: Path) -> Path:
    """An SQLite file with these tables and keys, and no rows."""

    def listed(names: tuple[str, ...]) -> str:
        return ", ".join(f'"{name}"' for name in names)

    statements = []
    for table in catalog.tables:
        parts = [f'"{column.name}" {column.type}' for column in table.columns]
        if table.primary_key:
            parts.append(f"PRIMARY KEY ({listed(table.primary_key)})")
        for key in table.foreign_keys:
            target = f'"{key.target}" ({listed(key.target_columns)})'
            parts.append(f"FOREIGN KEY ({listed(key.columns)}) REFERENCES {target}")
        statements.append(f'CREATE TABLE "{table.name}" ({", ".join(parts)});')
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"BEGIN; {' '.join(statements)} COMMIT;")
    return path


def _schemas(data: Path) -> list[dict[str, Any]]:
    schemas: list[dict[str, Any]] = json.loads((data / "spider/tables.json").read_text("utf-8"))
    return schemas


def _tables(schema: dict[str, Any], prefix: str) -> Iterator[Table]:
    names = [prefix + name for name in schema["table_names_original"]]
    places = schema["column_names_original"]
    for number, name in enumerate(names):
        own = [at for at, (table, _) in enumerate(places) if table == number]
        types = schema["column_types"]
        yield Table(
            name,
            "main",
            name,
            tuple(
                Column(places[at][1], types[at], "number" if types[at] == "number" else "text")
                for at in own
            ),
            tuple(places[at][1] for at in schema["primary_keys"] if at in own),
            tuple(
                ForeignKey((places[at][1],), names[places[to][0]], (places[to][1],))
                for at, to in schema["foreign_keys"]
                if at in own
            ),
        )
