"""How quickly the language server replies, as an editor sees it over stdio.

The database has 1,000 tables and the file 5,000 lines. The load of "generating" is a stream of
questions to an endpoint on loopback, unless --embedded asks for the configured model.
"""

import argparse
import asyncio
import itertools
import json
import os
import random
import sqlite3
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Any

from benchmarks.common import percentile, report, scratch_home

_TABLES = 1000
_LINES_PER_STATEMENT = 5
_STATEMENTS = 1000
_ROWS = 100
_SAMPLES = 100
_PAUSE_SECONDS = 0.02
_WORDS = "khach hang don san pham kho nhan vien hoa chi tiet thanh toan giao lo".split()  # noqa: SIM905
_CAPABILITIES = {
    "workspace": {"applyEdit": True},
    "textDocument": {
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
    },
}

Json = dict[str, Any]


class Client:
    """Plain JSON, so that a client library's parsing is not counted as the server's time."""

    def __init__(self, incoming: asyncio.StreamReader, outgoing: asyncio.StreamWriter) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._ids = itertools.count()
        self._awaited: dict[object, asyncio.Future[Any]] = {}

    def notify(self, method: str, params: object) -> None:
        self._send({"method": method, "params": params})

    async def request(self, method: str, params: object) -> Any:
        number = next(self._ids)
        self._send({"id": number, "method": method, "params": params})
        return await self.expect(number)

    def command(self, name: str, argument: Json) -> Awaitable[Any]:
        params = {"command": f"hoisql.server.{name}", "arguments": [argument]}
        return self.request("workspace/executeCommand", params)

    def open(self, uri: str, text: str) -> Awaitable[Any]:
        item = {"uri": uri, "languageId": "sql", "version": 0, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return self.expect((uri, 0))

    def expect(self, key: object) -> asyncio.Future[Any]:
        """A reply by its id, or diagnostics by their document and version."""
        return self._awaited.setdefault(key, asyncio.get_running_loop().create_future())

    async def listen(self) -> None:
        while True:
            header = await self._incoming.readuntil(b"\r\n\r\n")
            message = json.loads(await self._incoming.readexactly(int(header.split()[1])))
            method, params = message.get("method"), message.get("params")
            if method == "workspace/applyEdit":
                self._send({"id": message["id"], "result": {"applied": True}})
            elif method == "textDocument/publishDiagnostics":
                self._deliver((params["uri"], params.get("version")), params["diagnostics"])
            elif method is None:
                self._deliver(message["id"], message.get("result"))

    def _deliver(self, key: object, value: object) -> None:
        if (future := self._awaited.pop(key, None)) and not future.done():
            future.set_result(value)

    def _send(self, message: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._outgoing.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))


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


def make_script() -> str:
    """Distinct statements, each with a join and a value. One in ten has a misspelt column."""
    return "".join(
        f"SELECT a.{'tenn' if number % 10 == 0 else 'ten'}, SUM(b.so_kho)\n"
        f"FROM {table_name(number)} a JOIN {table_name(number // 2)} b ON b.id = a.cha_id\n"
        f"WHERE a.loai = 'kho' AND a.id > {number}\n"
        "GROUP BY a.ten;\n\n"
        for number in range(_STATEMENTS)
    )


@asynccontextmanager
async def language_server(database: Path) -> AsyncIterator[Client]:
    pipe = asyncio.subprocess.PIPE
    command = [sys.executable, "-m", "hoisql", "lsp"]
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
    assert process.stdin
    assert process.stdout
    client = Client(process.stdout, process.stdin)
    listening = asyncio.create_task(client.listen())
    params = {"capabilities": _CAPABILITIES, "rootUri": database.parent.as_uri()}
    await client.request("initialize", params | {"initializationOptions": {"db": str(database)}})
    client.notify("initialized", {})
    try:
        yield client
    finally:
        listening.cancel()
        process.stdin.close()
        await process.wait()


class Typist:
    """Edits a statement, waits for its diagnostics, then asks what an editor would ask."""

    def __init__(self, client: Client, uri: str) -> None:
        self._client, self._uri = client, uri
        self._versions = itertools.count(1)
        self._rng = random.Random(1)

    async def measure(self) -> dict[str, list[float]]:
        samples: dict[str, list[float]] = {}
        for _ in range(_SAMPLES):
            line = self._rng.randrange(0, _STATEMENTS, 10) * _LINES_PER_STATEMENT
            for name, action in self._actions(line).items():
                await asyncio.sleep(_PAUSE_SECONDS)
                start = time.perf_counter()
                assert await action(), name
                samples.setdefault(name, []).append(time.perf_counter() - start)
        return samples

    def _actions(self, line: int) -> dict[str, Callable[[], Awaitable[Any]]]:
        def ask(method: str, line: int, character: int) -> Awaitable[Any]:
            at = {"line": line, "character": character}
            place = {"position": at, "range": {"start": at, "end": at}}
            extra: Json = {"context": {"diagnostics": []}} if method == "codeAction" else {}
            params = {"textDocument": {"uri": self._uri}, **place, **extra}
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
        change = {"range": {"start": at, "end": at}, "text": f"a.id <> {version} AND "}
        target = {"uri": self._uri, "version": version}
        params = {"textDocument": target, "contentChanges": [change]}
        self._client.notify("textDocument/didChange", params)
        return self._client.expect((self._uri, version))


async def reply_like_a_model(incoming: asyncio.StreamReader, out: asyncio.StreamWriter) -> None:
    await incoming.readuntil(b"\r\n\r\n")
    message = {"role": "assistant", "content": f"SELECT ten FROM {table_name(1)}"}
    body = json.dumps({"choices": [{"message": message, "finish_reason": "stop"}]}).encode()
    head = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nConnection: close\r\n"
    out.write(head + b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    await incoming.read()
    out.close()


async def under_load(typist: Typist, work: Callable[[], Awaitable[Any]]) -> dict[str, list[float]]:
    async def repeat() -> None:
        while True:
            assert await work()

    assert await work()  # Once first, so that the worker is at full stretch when timing begins.
    load = asyncio.create_task(repeat())
    samples = await typist.measure()
    load.cancel()
    with suppress(asyncio.CancelledError):
        await load
    return samples


async def start_up(database: Path, text: str) -> float:
    start = time.perf_counter()
    async with language_server(database) as client:
        assert await client.open("file:///start.sql", text)
        return time.perf_counter() - start


async def measure(folder: Path, embedded: bool) -> None:
    database, script = folder / "wide.sqlite", make_script()
    make_database(database)
    endpoint = await asyncio.start_server(reply_like_a_model, "127.0.0.1")
    if not embedded:
        port = endpoint.sockets[0].getsockname()[1]
        os.environ.update(HOISQL_MODEL="load", HOISQL_MODEL_URL=f"http://127.0.0.1:{port}/v1")

    async with language_server(database) as client:
        await client.command("reindex", {})
        await client.open("file:///big.sql", script)
        typist = Typist(client, "file:///big.sql")
        runs = {"Idle": await typist.measure()}
        runs["Indexing"] = await under_load(typist, lambda: client.command("reindex", {}))
        await client.open("file:///ask.sql", f"-- ? ten cua {table_name(1)} co loai la kho")
        place = {"uri": "file:///ask.sql", "position": {"line": 0, "character": 0}}
        runs["Generating"] = await under_load(typist, lambda: client.command("generate", place))
    rows = [
        (name, *(f"{1000 * percentile(run[name], 0.95):.0f}" for run in runs.values()))
        for name in runs["Idle"]
    ]
    report(f"Replies in ms, p95 of {_SAMPLES}", ["Request", *runs], rows)

    files = {"One statement": script.partition(";")[0], "5,000 lines": script}
    starts = [
        (name, f"{percentile([await start_up(database, text) for _ in range(5)], 0.5):.2f}")
        for name, text in files.items()
    ]
    report("Server start to first diagnostics, warm cache, median of 5", ["File", "s"], starts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not used: the database is generated")
    parser.add_argument("--embedded", action="store_true", help="generate with the real model")
    embedded = parser.parse_args().embedded
    with scratch_home() as folder:
        asyncio.run(measure(folder, embedded))


if __name__ == "__main__":
    main()
