"""How soon 1,000 tables and 20,000 columns on PostgreSQL are usable, beside SQLAlchemy.

Each figure is the median of fresh processes, with its imports, on a throwaway server on loopback.
"""

import argparse
import os
import statistics
import subprocess
import sys
from pathlib import Path

from benchmarks.common import postgres_server, report, scratch_home

_COLUMNS = 20
_TYPES = ("text", "integer", "numeric(12, 2)", "timestamptz", "varchar(80)", "state")
_TIMED = """
import sys, time
url, started = sys.argv[1], time.perf_counter()
{work}
print(time.perf_counter() - started, sum(len(table.columns) for table in tables))
"""
_HOISQL = """
from pathlib import Path
from hoisql.config.connections import resolve_connection
from hoisql.database import Database
database = Database(resolve_connection(url, Path()))
tables = database.catalog().tables
"""
_SQLALCHEMY = """
import sqlalchemy
metadata = sqlalchemy.MetaData()
metadata.reflect(sqlalchemy.create_engine(url.replace("://", "+psycopg://", 1)), views=True)
tables = metadata.tables.values()
"""
_POLL = f"""{_HOISQL}
database.validate("SELECT 1")
started = time.perf_counter()
database.refresh_catalog()
"""


def schema(tables: int) -> str:
    """Each table has a primary key, a foreign key, enum columns and comments."""
    statements = ["CREATE TYPE state AS ENUM ('new', 'paid', 'sent')"]
    for number in range(tables):
        columns = ", ".join(
            f"field_{number % 100}_{n} {_TYPES[n % len(_TYPES)]}" for n in range(_COLUMNS - 2)
        )
        statements += [
            f"CREATE TABLE t{number} (id int PRIMARY KEY, "
            f"parent_id int REFERENCES t{number // 2}, {columns})",
            f"COMMENT ON TABLE t{number} IS 'Table number {number}'",
            f"COMMENT ON COLUMN t{number}.parent_id IS 'The parent of a row of table {number}'",
        ]
    return ";".join(statements)


def measure(work: str, url: str, homes: list[Path], columns: int) -> str:
    times = []
    for home in homes:
        output = subprocess.check_output(
            [sys.executable, "-c", _TIMED.format(work=work), url],
            env=os.environ | {"HOISQL_HOME": str(home)},
        )
        seconds, found = output.split()
        assert int(found) == columns
        times.append(float(seconds))
    return f"{statistics.median(times):.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="accepted like in the other benchmarks, and not needed")
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    columns = options.tables * _COLUMNS
    with scratch_home() as folder, postgres_server() as server:
        url = server.create_database("wide", schema(options.tables) + "; ANALYZE")
        homes = [folder / str(run) for run in range(options.runs)]
        cases = {
            "SQLAlchemy `MetaData.reflect`": _SQLALCHEMY,
            "HoiSQL, cold": _HOISQL,
            "HoiSQL, from its disk cache": _HOISQL,
            "HoiSQL, one check for a changed schema": _POLL,
        }
        rows = [(name, measure(work, url, homes, columns)) for name, work in cases.items()]
    report(
        f"Catalog of {options.tables:,} tables, {columns:,} columns", ["Reader", "Seconds"], rows
    )


if __name__ == "__main__":
    main()
