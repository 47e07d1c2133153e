"""Repair without a model: real models' failing queries, false errors, and speed beside sqlfluff."""

import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from statistics import mean, median
from typing import Any

import hoisql
from benchmarks.common import (
    argument_parser,
    database_file,
    read_rows,
    report,
    scratch_home,
)
from hoisql.api.session import Session
from hoisql.database import Result
from hoisql.errors import HoiSQLError
from hoisql.evaluation.scoring import same_rows
from hoisql.sql.problems import WRONG_ENTITIES

GOLD = ("spider/train", "spider/dev", "bird/dev", "bird/dev_schema_only")
SCRIPTS = {
    "sqlite": ("chinook/sqlite.sql",),
    "postgres": (
        "chinook/postgresql.sql",
        "sakila/postgresql_schema.sql",
        "sakila/postgresql_data.sql",
    ),
    "mysql": ("chinook/mysql.sql", "sakila/mysql_schema.sql"),
}
LIMITS = {"limits": {"max_rows": 100_000, "timeout_seconds": 5}}


@cache
def session(data: Path, db_id: str) -> Session:
    return hoisql.connect(database_file(data, db_id), overrides=LIMITS)


@cache
def result(db: Session, sql: str) -> Result | None:
    try:
        return db.run(sql)
    except HoiSQLError:
        return None


def is_right(db: Session, sql: str, gold: str) -> bool:
    found, expected = result(db, sql), result(db, gold)
    return bool(found and expected and same_rows(found, expected))


def halves(rows: list[dict[str, Any]]) -> dict[str, list[dict[str, Any]]]:
    """By database: every second one in alphabetical order was looked at while writing the rules."""
    tuned = sorted({row["db_id"] for row in rows})[1::2]
    return {
        "tuned on": [row for row in rows if row["db_id"] in tuned],
        "held out": [row for row in rows if row["db_id"] not in tuned],
        "all": rows,
    }


def outcomes(db: Session, sql: str, gold: str) -> list[bool]:
    """In the order of the columns of the report."""
    found = [any(problem.severity == "error" for problem in db.check(sql)), bool(result(db, sql))]
    for text in (db.fix(sql), db.fix(sql, guess=True)):
        found += bool(result(db, text)), is_right(db, text, gold)
    return found


def failures(data: Path) -> None:
    lines = []
    for name in ("spider", "bird"):
        rows = read_rows(data / name / "failures.jsonl")
        for row in rows:
            row["outcomes"] = outcomes(session(data, row["db_id"]), row["predicted"], row["sql"])
        for half, part in halves(rows).items():
            columns = zip(*(row["outcomes"] for row in part), strict=True)
            lines.append([name, half, len(part), *(f"{mean(column):.1%}" for column in columns)])
    header = ["Set", "Half", "Queries", "Error shown", "Runs as it is"]
    header += ["Safe fixes: runs", "gold rows", "With guesses: runs", "gold rows"]
    report("Failing queries", header, lines)


def gold_queries(data: Path) -> None:
    lines = []
    for name in GOLD:
        queries = {(row["db_id"], row["sql"]) for row in read_rows(data / f"{name}.jsonl")}
        counts: Counter[str] = Counter()
        for db_id, sql in sorted(queries):
            db = session(data, db_id)
            if db.database.validate(sql) is None:
                problems = db.check(sql)
                # The engine accepts no statement on a table that the script has yet to make.
                unaided = db.check(
                    f"CREATE TABLE fresh (x); SELECT x, EXISTS ({sql.rstrip('; ')}) FROM fresh"
                )
                counts["valid"] += 1
                counts["errors"] += any(problem.severity == "error" for problem in problems)
                counts["unaided"] += any(problem.severity == "error" for problem in unaided)
                counts.update({problem.code for problem in problems})
        totals = [counts.pop(key) for key in ("valid", "errors", "unaided")]
        lines.append([name, *totals, ", ".join(f"{code} {n}" for code, n in counts.most_common())])
    report(
        "Gold queries",
        ["Set", "Distinct and valid", "With an error", "By rules alone", "Warnings"],
        lines,
    )


def scripts(data: Path, urls: list[str], scratch: Path) -> None:
    empty = scratch / "empty.sqlite"
    with closing(sqlite3.connect(empty)) as connection:
        connection.execute("PRAGMA user_version = 1")
    sakila = database_file(data, "sakila")
    with closing(sqlite3.connect(f"file:{sakila}?mode=ro", uri=True)) as connection:
        dump = "\n".join(connection.iterdump())
    lines = []
    for target in (str(empty), str(database_file(data, "chinook")), *urls):
        with hoisql.connect(target) as db:
            dialect = db.database.dialect
            texts = {name: (data / name).read_text("utf-8-sig") for name in SCRIPTS[dialect]}
            if target == str(empty):
                texts["sakila.sqlite, dumped"] = dump
            if dialect == "postgres":  # Its rows need its tables.
                texts[SCRIPTS[dialect][2]] = texts[SCRIPTS[dialect][1]] + texts[SCRIPTS[dialect][2]]
            for name, text in texts.items():
                errors = sum(problem.severity == "error" for problem in db.check(text))
                lines.append([name, f"{dialect}, {len(db.catalog().tables)} tables", errors])
    report("Scripts", ["Script", "Checked against", "Errors"], lines)


def candidates(data: Path) -> None:
    counts = {"safe": Counter[str](), "with guesses": Counter[str]()}
    for row in read_rows(data / "spider/candidates.jsonl"):
        db, gold = session(data, row["db_id"]), row["sql"]
        # Some gold queries misspell a value and find nothing: mending that counts as wrong.
        misspelt = any(problem.code in WRONG_ENTITIES for problem in db.check(gold))
        for sql in row["candidates"].values():
            before = is_right(db, sql, gold)
            for fixes, count in counts.items():
                after = is_right(db, db.fix(sql, guess=fixes != "safe"), gold)
                count["Right before"] += before
                count["Made right"] += after and not before
                count["Made wrong"] += before and not after
                count["of which the gold query misspells a value"] += (
                    before and not after and misspelt
                )
    lines = [[fixes, *count.values()] for fixes, count in counts.items()]
    report("Seven systems' answers", ["Fixes", *counts["safe"]], lines)


def command_speed(data: Path, sqlfluff: Path | None, scratch: Path) -> None:
    rows = read_rows(data / "spider/dev.jsonl")
    queries = sorted({row["sql"].rstrip("; ") for row in rows if row["db_id"] == "world_1"})
    # Each is made different, so that none is served from the cache.
    statements = [f"{queries[n % len(queries)]} /* {n} */;\n" for n in range(1000)]
    many, one = scratch / "many.sql", scratch / "one.sql"
    many.write_text("".join(statements))
    one.write_text(statements[0])
    check = [
        Path(sys.executable).with_name("hoisql"),
        "check",
        "--db",
        database_file(data, "world_1"),
    ]
    commands = {"hoisql check, 1 statement": [*check, one], "hoisql check, 1,000": [*check, many]}
    timings = {
        name: median(_timed(command) for _ in range(5)) for name, command in commands.items()
    }
    if sqlfluff:
        # It skips a file of over 20 kB unless told not to.
        (scratch / ".sqlfluff").write_text(
            "[sqlfluff]\ndialect = sqlite\nlarge_file_skip_byte_limit = 0\nmax_parse_nodes = 0\n"
        )
        timings["sqlfluff lint, 1,000"] = _timed(
            [sqlfluff, "lint", "--config", scratch / ".sqlfluff", many]
        )
    report("The command", ["Command", "Seconds"], [(n, f"{t:.2f}") for n, t in timings.items()])


def _timed(command: list[Any]) -> float:
    """Both programs exit with 1 when they find something, and with more when they fail."""
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(done.stdout + done.stderr)
    return time.perf_counter() - start


def main() -> None:
    parser = argument_parser(__doc__)
    parts = ["failures", "gold", "scripts", "candidates", "command"]
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--sqlfluff", type=Path, help="its program, installed anywhere")
    parser.add_argument(
        "--server", action="append", default=[], help="a PostgreSQL or MySQL URL, for their scripts"
    )
    options = parser.parse_args()
    data = options.data.resolve()
    with scratch_home() as scratch:
        runs = {
            "failures": partial(failures, data),
            "gold": partial(gold_queries, data),
            "scripts": partial(scripts, data, options.server, scratch),
            "candidates": partial(candidates, data),
            "command": partial(command_speed, data, options.sqlfluff, scratch),
        }
        for part in options.only:
            runs[part]()


if __name__ == "__main__":
    main()
