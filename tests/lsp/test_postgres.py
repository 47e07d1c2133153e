"""What only a database server can show: its dialect, outages, and queries stopped there."""

import asyncio

import pytest
from pygls.exceptions import JsonRpcException, JsonRpcRequestCancelled

from support.editor import start_editor, until
from support.needs import started
from support.servers import PASSWORD, PostgresServer

ENDLESS = "SELECT COUNT(*) FROM generate_series(1, 100000) a, generate_series(1, 1000000) b"


@pytest.fixture
def postgres():
    with started(PostgresServer()) as server:
        yield server


async def test_a_day_with_a_server(workspace, postgres, capfd):
    url = postgres.create_database("kho", "CREATE TABLE hang (ten text, gia numeric(20, 2))")
    postgres.execute("INSERT INTO hang VALUES ('Trà', 123456789012345678.10)", "kho")

    def is_running():
        return any("generate_series" in sql or "FETCH" in sql for sql in postgres.running())

    async def start_endless(request_id):
        place = editor.open(ENDLESS).place
        reply = asyncio.ensure_future(editor.request("hoisql/run", place, request_id))
        await until(is_running)
        return reply

    async with start_editor(workspace, db=url, richClient=True) as editor:
        query = editor.open("SELECT $$;\n-- ? no$$, gi‸a FROM hang;")
        grid = await editor.request("hoisql/run", query.place)
        assert grid["rows"] == [[";\n-- ? no", "123456789012345678.10"]]
        await until(lambda: editor.status.get("index") == "ready")

        reply = await start_endless("cancelled")
        editor.cancel("cancelled")
        with pytest.raises(JsonRpcRequestCancelled):
            await reply
        await until(lambda: not is_running())

        postgres.stop()
        with pytest.raises(JsonRpcException) as outage:
            await editor.request("hoisql/run", query.place)
        assert outage.value.data["key"].startswith("database.")
        assert "gia" in [item.label for item in await query.completions()]
        postgres.start()

        reply = await start_endless("left running")
    await asyncio.gather(reply, return_exceptions=True)
    await until(lambda: not is_running())
    assert PASSWORD not in f"{outage.value} {editor.status} {capfd.readouterr()}"
