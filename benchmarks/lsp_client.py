"""An editor's side of the language server, over stdio."""

import asyncio
import itertools
import json
import sys
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

_CAPABILITIES = {
    "workspace": {"applyEdit": True},
    "textDocument": {
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
    },
}

Json = dict[str, Any]


class Client:
    """Plain JSON, so that a client library's parsing is not counted as the server's time."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin
        assert process.stdout
        self._incoming, self._outgoing = process.stdout, process.stdin
        self._ids = itertools.count()
        self.pid = process.pid
        self.diagnostics: dict[str, list[Json]] = {}
        """The latest, by document."""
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

    def close(self) -> None:
        self._outgoing.close()

    async def listen(self) -> None:
        while True:
            header = await self._incoming.readuntil(b"\r\n\r\n")
            message = json.loads(await self._incoming.readexactly(int(header.split()[1])))
            method, params = message.get("method"), message.get("params")
            if method == "workspace/applyEdit":
                self._send({"id": message["id"], "result": {"applied": True}})
            elif method == "textDocument/publishDiagnostics":
                self.diagnostics[params["uri"]] = params["diagnostics"]
                self._deliver((params["uri"], params.get("version")), params["diagnostics"])
            elif method is None:
                self._deliver(message["id"], message.get("result"))

    def _deliver(self, key: object, value: object) -> None:
        if (future := self._awaited.pop(key, None)) and not future.done():
            future.set_result(value)

    def _send(self, message: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._outgoing.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))


@asynccontextmanager
async def language_server(database: str, workspace: Path) -> AsyncIterator[Client]:
    pipe = asyncio.subprocess.PIPE
    command = [sys.executable, "-m", "hoisql", "lsp"]
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
    client = Client(process)
    listening = asyncio.create_task(client.listen())
    params = {"capabilities": _CAPABILITIES, "rootUri": workspace.as_uri()}
    await client.request("initialize", params | {"initializationOptions": {"db": database}})
    client.notify("initialized", {})
    try:
        yield client
    finally:
        listening.cancel()
        client.close()
        await process.wait()
