"""A script for any database, and a user who opens it and works in it."""

import asyncio
import itertools
import random
import time
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.common import seconds_awaited
from benchmarks.lsp_client import Client, Json, language_server
from hoisql import Session
from hoisql.database.catalog import Table
from hoisql.database.quoting import literal

_URI = "file:///script.sql"
_LINES_PER_STATEMENT = 5
_FAULTY = 10
_PAUSE_SECONDS = 0.02


def make_script(db: Session, lines: int) -> str:
    """Distinct statements, each with a join and a stored value. One in ten misspells a column."""
    joins = [
        (table.name, key, *text)
        for table in db.catalog().tables
        for key in table.foreign_keys[:1]
        if (text := next(_stored_texts(db, table), None))
    ]
    numbered = zip(range(lines // _LINES_PER_STATEMENT), itertools.cycle(joins))
    return "".join(
        f"SELECT a.{column}{'' if number % _FAULTY else 'x'}, COUNT(b.{key.target_columns[0]})\n"
        f"FROM {table} a JOIN {key.target} b ON b.{key.target_columns[0]} = a.{key.columns[0]}\n"
        f"WHERE a.{column} = {value} AND a.{key.columns[0]} > {number}\n"
        f"GROUP BY a.{column};\n\n"
        for number, (table, key, column, value) in numbered
    )


def _stored_texts(db: Session, table: Table) -> Iterator[tuple[str, str]]:
    """Each text column, with one of its values as a literal."""
    for name, profile in db.values.profiles(table).items():
        if profile.samples and not profile.date_format:
            yield name, literal(profile.samples[0], db.database.dialect)


async def start_up(database: str, workspace: Path, script: str, runs: int) -> list[float]:
    """The median seconds from starting a server to its first diagnostics, and to its last."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        async with language_server(database, workspace) as client:
            typist = Typist(client, script)
            first = await typist.open()
            times.append((first - start, time.perf_counter() - start))
    return [median(column) for column in zip(*times, strict=True)]


class Typist:
    """Edits a statement, waits for its diagnostics, then asks what an editor would ask."""

    def __init__(self, client: Client, script: str) -> None:
        self._client, self._script = client, script
        self._faulty_lines = range(0, script.count("\n") or 1, _FAULTY * _LINES_PER_STATEMENT)
        self._versions = itertools.count(1)
        self._rng = random.Random(1)

    async def open(self) -> float:
        """Waits until the last fault is reported, and returns the time when the first one was."""
        assert await self._client.open(_URI, self._script)
        first = time.perf_counter()
        while self._client.diagnostics[_URI][-1]["range"]["start"]["line"] < self._faulty_lines[-1]:
            await self._client.expect((_URI, 0))
        return first

    async def measure(self, rounds: int) -> dict[str, list[float]]:
        samples: dict[str, list[float]] = {}
        for _ in range(rounds):
            for name, action in self._actions(self._rng.choice(self._faulty_lines)).items():
                await asyncio.sleep(_PAUSE_SECONDS)
                samples.setdefault(name, []).append(await seconds_awaited(action))
        return samples

    def _actions(self, line: int) -> dict[str, Callable[[], Awaitable[Any]]]:
        def ask(method: str, line: int, character: int) -> Awaitable[Any]:
            at = {"line": line, "character": character}
            place = {"position": at, "range": {"start": at, "end": at}}
            extra: Json = {"context": {"diagnostics": []}} if method == "codeAction" else {}
            params = {"textDocument": {"uri": _URI}, **place, **extra}
            return self._client.request(f"textDocument/{method}", params)

        return {
            "Diagnostics after an edit": lambda: self._edit(line + 2),
            "Completion of a column": lambda: ask("completion", line, len("SELECT a.")),
            "Completion of a table": lambda: ask("completion", line + 1, len("FROM k")),
            "SQL hover": lambda: ask("hover", line + 1, len("FROM k")),
            "Code-action list": lambda: ask("codeAction", line, len("SELECT a.t")),
        }

    def _edit(self, line: int) -> Awaitable[Any]:
        version, at = next(self._versions), {"line": line, "character": len("WHERE ")}
        change = {"range": {"start": at, "end": at}, "text": f"{version} > 0 AND "}
        target = {"uri": _URI, "version": version}
        params = {"textDocument": target, "contentChanges": [change]}
        self._client.notify("textDocument/didChange", params)
        return self._client.expect((_URI, version))
