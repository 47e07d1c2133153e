"""Small SQLite files of text columns."""

import sqlite3
from contextlib import closing
from itertools import zip_longest


def write_tables(path, tables):
    """`tables` maps each table's name to its columns, and each column's name to its values."""
    with closing(sqlite3.connect(path)) as connection, connection:
        for name, columns in tables.items():
            declared = ", ".join(f'"{column}" TEXT' for column in columns)
            connection.execute(f'CREATE TABLE IF NOT EXISTS "{name}" ({declared})')
            marks = ", ".join("?" * len(columns))
            rows = zip_longest(*columns.values())
            connection.executemany(f'INSERT INTO "{name}" VALUES ({marks})', rows)
    return path


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
