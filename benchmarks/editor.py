"""How quickly the language server replies, as an editor sees it over stdio.

The database has 1,000 tables and the file 5,000 lines. The load of "generating" is a stream of
questions to an endpoint on loopback, unless --embedded asks for the configured model.
"""

import argparse
import asyncio
import random
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing, nullcontext, suppress
from pathlib import Path
from typing import Any

import hoisql
from benchmarks.common import instant_model, percentile, report, scratch_home
from benchmarks.lsp_client import language_server
from benchmarks.typist import Typist, make_script, start_up

_TABLES = 1000
_LINES = 5000
_ROWS = 100
_SAMPLES = 100
_STARTS = 3
_WORDS = "khach hang don san pham kho nhan vien hoa chi tiet thanh toan giao lo".split()  # noqa: SIM905


def table_name(number: int) -> str:
    return "_".join([*random.Random(number).sample(_WORDS, 2), str(number)])


def make_database(path: Path) -> None:
    rng = random.Random(0)
    amounts = ", ".join(f"so_{word} REAL" for word in _WORDS)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("BEGIN")
        for number in range(_TABLES):
            name, parent = table_name(number), table_name(number // 2)
            database.execute(
                f"CREATE TABLE {name} (id INTEGER PRIMARY KEY, cha_id REFERENCES {parent} (id),"
                f" ten TEXT, loai TEXT, ghi_chu TEXT, {amounts})"
            )
            rows = [
                (" ".join(rng.sample(_WORDS, 4)), _WORDS[row % len(_WORDS)], f"{name} {row}")
                for row in range(_ROWS)
            ]
            database.executemany(f"INSERT INTO {name} (ten, loai, ghi_chu) VALUES (?, ?, ?)", rows)


async def under_load(typist: Typist, work: Callable[[], Awaitable[Any]]) -> dict[str, list[float]]:
    async def repeat() -> None:
        while True:
            assert await work()

    assert await work()  # Once first, so that the worker is at full stretch when timing begins.
    load = asyncio.create_task(repeat())
    samples = await typist.measure(_SAMPLES)
    load.cancel()
    with suppress(asyncio.CancelledError):
        await load
    return samples


async def measure_replies(database: Path, script: str) -> None:
    async with language_server(str(database), database.parent) as client:
        typist = Typist(client, script)
        await typist.open()
        runs = {"Idle": await typist.measure(_SAMPLES)}
        runs["Indexing"] = await under_load(typist, lambda: client.command("reindex", {}))
        await client.open("file:///ask.sql", f"-- ? ten cua {table_name(1)} co loai la kho")
        place = {"uri": "file:///ask.sql", "position": {"line": 0, "character": 0}}
        runs["Generating"] = await under_load(typist, lambda: client.command("generate", place))
    rows = [
        (name, *(f"{1000 * percentile(run[name], 0.95):.0f}" for run in runs.values()))
        for name in runs["Idle"]
    ]
    report(f"Replies in ms, p95 of {_SAMPLES}", ["Request", *runs], rows)


async def measure_starts(database: Path, script: str) -> None:
    rows = []
    for name, text in ("One statement", script.partition(";")[0]), (f"{_LINES:,} lines", script):
        times = await start_up(str(database), database.parent, text, _STARTS)
        rows.append([name, *(f"{seconds:.2f}" for seconds in times)])
    title = f"Seconds from the server's start, warm cache, median of {_STARTS}"
    report(title, ["File", "First diagnostics", "All diagnostics"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not used: the database is generated")
    parser.add_argument("--embedded", action="store_true", help="generate with the real model")
    embedded = parser.parse_args().embedded
    model = nullcontext() if embedded else instant_model(f"SELECT ten FROM {table_name(1)}")
    with scratch_home() as folder, model:
        database = folder / "wide.sqlite"
        make_database(database)
        with hoisql.connect(database) as db:
            db.index()
            script = make_script(db, _LINES)
        asyncio.run(measure_replies(database, script))
        asyncio.run(measure_starts(database, script))


if __name__ == "__main__":
    main()
