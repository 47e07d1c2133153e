"""A PostgreSQL database and a pool of examples, of any size, from real schemas and strings."""

import json
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.common import read_rows
from benchmarks.schema_data import merged_catalog, widened_catalog
from benchmarks.value_strings import many_strings
from hoisql.database.catalog import Column, Table
from hoisql.examples.saved import saved_file

LARGE_TABLE = "events"

_WIDTH = 20
_ROWS_PER_TITLE = 10
_CATEGORIES = 8
_CATEGORY_WORDS = 500
_POOLS = ("spider/train_vi", "spider/train", "bird/dev_schema_only", "spider/dev_synonyms")

Connection = psycopg.Connection[Any]


def fill_database(url: str, data: Path, tables: int, values: int) -> None:
    """Half of the values are in one table, in ten rows each. Spider's tables share the rest."""
    strings = many_strings(data, values)
    titles, others = strings[: values // 2], strings[values // 2 :]
    schema = widened_catalog(merged_catalog(data), tables - 1, _WIDTH).tables
    with psycopg.connect(url, autocommit=True) as connection:
        _fill_large_table(connection, titles)
        _fill_tables(connection, schema, others)
        _declare_keys(connection, schema)


def write_pool(workspace: Path, data: Path, database: str, size: int) -> None:
    """As the team's own examples on this database."""
    rows = chain.from_iterable(read_rows(data / f"{name}.jsonl") for name in _POOLS)
    queries = list({row["question"]: row["sql"] for row in rows}.items())
    records = (
        {"question": question, "sql": sql, "database": database, "dialect": "sqlite"}
        for question, sql in random.Random(0).sample(queries, min(size, len(queries)))
    )
    saved_file(workspace).write_text("".join(f"{json.dumps(record)}\n" for record in records))


def _fill_large_table(connection: Connection, titles: Sequence[str]) -> None:
    connection.execute("CREATE TEMP TABLE titles (amount int, title text)")
    _copy(connection, "titles", enumerate(titles))
    _create(connection, LARGE_TABLE, ["amount int", "channel text", "title text"])
    for turn in range(_ROWS_PER_TITLE):
        channel = ("web", "store", "phone")[turn % 3]
        connection.execute(
            f"INSERT INTO {LARGE_TABLE} SELECT amount, %s, title FROM titles", [channel]
        )


def _fill_tables(connection: Connection, tables: Sequence[Table], strings: Sequence[str]) -> None:
    """Every third text column holds categories. The others hold each string once."""
    texts = {table.name: _text_columns(table) for table in tables}
    distinct = sum(len(names) - len(names) // 3 for names in texts.values())
    rows, unused, draw = -(-len(strings) // distinct), iter(strings), random.Random(0)

    def cells(table: Table, column: Column) -> Sequence[object]:
        if column not in texts[table.name]:
            return range(rows)
        if texts[table.name].index(column) % 3 == 2:
            return draw.choices(draw.sample(strings[:_CATEGORY_WORDS], _CATEGORIES), k=rows)
        return list(islice(chain(unused, [None] * rows), rows))

    for table in tables:
        types = {_name(c.name): "text" if c in texts[table.name] else "int" for c in table.columns}
        columns = {_name(column.name): cells(table, column) for column in table.columns}
        _create(connection, _name(table.name), map(" ".join, types.items()))
        _copy(connection, _name(table.name), zip(*columns.values(), strict=True))


def _text_columns(table: Table) -> list[Column]:
    """Keys are whole numbers here, whatever they were."""
    keys = {*table.primary_key, *(name for key in table.foreign_keys for name in key.columns)}
    return [c for c in table.columns if c.kind == "text" and c.name not in keys]


def _declare_keys(connection: Connection, tables: Sequence[Table]) -> None:
    primary = {table.name: table.primary_key for table in tables if len(table.primary_key) == 1}
    for name, (column,) in primary.items():
        connection.execute(f"ALTER TABLE {_name(name)} ADD PRIMARY KEY ({_name(column)})")
    for table in tables:
        for key in table.foreign_keys:
            if primary.get(key.target) == key.target_columns:
                connection.execute(
                    f"ALTER TABLE {_name(table.name)} ADD FOREIGN KEY ({_name(key.columns[0])})"
                    f" REFERENCES {_name(key.target)} NOT VALID"
                )


def _create(connection: Connection, table: str, columns: Iterable[str]) -> None:
    """The server does nothing behind the benchmark's back: no log, and no vacuum."""
    connection.execute(
        f"CREATE UNLOGGED TABLE {table} ({', '.join(columns)}) WITH (autovacuum_enabled = off)"
    )


def _copy(connection: Connection, table: str, rows: Iterator[Sequence[object]]) -> None:
    with connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)


def _name(name: str) -> str:
    return '"' + re.sub(r"\W", "_", name.lower()) + '"'
